"""The theme and the size of text: choosing them, and passing a change on to every widget."""

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from playground.ui.style.icons import refresh_icon
from playground.ui.style.theme import SMALL_TEXT, THEMES, apply_theme, text_font, use_theme

SYSTEM = "system"
TEXT_SCALES = (1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
SMALL_ROLES = ("caption", "heading", "link")
BOLD_ROLES = ("heading", "fold", "primary", "title")


class Appearance(QObject):
    """The whole application shares one."""

    changed = Signal()

    def __init__(self, app: QApplication, is_guest: bool) -> None:
        super().__init__(app)
        self._app, self._is_guest = app, is_guest
        self.theme, self.text_scale = SYSTEM, 1.0
        self._applied: tuple[str, float] | None = None
        app.styleHints().colorSchemeChanged.connect(self._apply)
        app.styleHints().accessibility().contrastPreferenceChanged.connect(self._apply)
        self._apply()

    @classmethod
    def shared(cls, is_guest: bool = False) -> "Appearance":
        """The first call says whether the application is somebody else's, and keeps its looks."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        return app.findChild(cls) or cls(app, is_guest)

    def choose(self, theme: str, text_scale: float) -> None:
        self.theme = theme if theme in THEMES else SYSTEM
        self.text_scale = text_scale if text_scale in TEXT_SCALES else 1.0
        self._apply()

    def _apply(self) -> None:
        wanted = (system_theme() if self.theme == SYSTEM else self.theme, self.text_scale)
        if wanted != self._applied:
            self._applied = wanted
            if self._is_guest:
                use_theme(wanted[0])
            else:
                apply_theme(self._app, *wanted)
            self.changed.emit()


def system_theme() -> str:
    hints = QApplication.styleHints()
    if hints.accessibility().contrastPreference() is Qt.ContrastPreference.HighContrast:
        return "high contrast"
    return "dark" if hints.colorScheme() is Qt.ColorScheme.Dark else "light"


def apply_appearance(widget: QWidget, scale: float) -> None:
    """Set fonts and icons all the way down. A widget with sizes or colours of its own has a method
    `adopt_appearance(scale)`, which is called after its children's."""
    role = widget.property("role")
    size = SMALL_TEXT if role in SMALL_ROLES else 1
    widget.setFont(text_font(scale * size, role in BOLD_ROLES))
    if isinstance(widget, QAbstractButton):
        widget.setIconSize(QSize(16, 16) * scale)
        refresh_icon(widget)
    for child in widget.children():
        if isinstance(child, QWidget) and not child.isWindow():
            apply_appearance(child, scale)
    if adopt_appearance := getattr(widget, "adopt_appearance", None):
        adopt_appearance(scale)
