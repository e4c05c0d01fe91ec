"""The frame round a panel: its title, its buttons, and the cover that may stand in for it."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStackedWidget, QToolTip

from playground.ui.panels.panel import Panel
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.icons import set_icon
from playground.ui.style.text import explanation
from playground.ui.widgets.basic import STRETCH, Card, DropDown, button, column, label, row, timer

ENLARGED, MOST_ENLARGED = 1.5, 2.0
MOST_TERMS = 16
SECOND = "second"


class PanelCard(Card):
    """It stays empty until it has been painted, so that it appears at once."""

    view_chosen = Signal(str)  # the key of the panel that is to take its place
    second_view_asked = Signal()
    height_wanted = Signal()

    def __init__(self, session: Session, kind: type[Panel], views: list[type[Panel]]) -> None:
        """`views` are the panels that answer the same question, this one among them."""
        super().__init__()
        self._session, self.kind, self.key, self.views = session, kind, kind.key, views
        self._panel: Panel | None = None
        self._fill_soon = timer(self, 0, lambda: self.current)
        self._scale, self._is_presented, self._is_staged = 1.0, False, False
        self._about = self._button("about", "What this panel shows", "question")
        self._about.clicked.connect(self._explain)
        self.enlarge = self._button("enlarge", "Enlarge this panel, or put it back", "enlarge")
        self.enlarge.setCheckable(True)
        self.enlarge.toggled.connect(self._refresh)
        self.closer = self._button("close", "Close this panel", "close")
        self._cover = label(wrap=True)
        self._cover.setObjectName("veil")
        self._cover.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._cover)
        self._title = label(kind.title, "title")
        titles = {each.key: each.title for each in views} | {SECOND: "Two at once"}
        self._switch = DropDown(f"view-{self.key}", titles, self._choose)
        self._switch.describe("View", "Choose another chart in place of this one.")
        self._switch.setProperty("role", "title")
        self._switch.show_value(self.key)
        top = row(
            self._title, self._switch, self._about, STRETCH, self.enlarge, self.closer, spacing=4
        )
        self.setLayout(column(top, self._pages, spacing=3, margins=(9, 6)))
        # Stated, so that no panel's contents can push the canvas about.
        self.setMinimumSize(320, 80)
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        session.follow_setup(lambda _: self._refresh())
        self._veil = session.options.veil, session.options.hides_model
        session.view_state.changed.connect(self._follow_veil)

    @property
    def current(self) -> Panel:
        if self._panel is None:
            self._panel, kind = self.kind(self._session), self.kind
            self._about.setToolTip(explanation(f"{kind.terms} {kind.tip}", kind.tip, MOST_TERMS))
            self._panel.note_usual_switches()
            self._panel.height_wanted.connect(self.height_wanted)
            self._panel.retitled.connect(self._title.setText)
            self._pages.addWidget(self._panel)
            apply_appearance(self._panel, self._scale)
            self._refresh()
        return self._panel

    @property
    def why_covered(self) -> str | None:
        options = self._session.options
        if options.veil < self.kind.veiled_from:
            return self.kind.why_not(self._session.scene)
        is_by_hand = options.hides_model
        return "The model is hidden. H shows it." if is_by_hand else "Hidden for now: think first."

    @property
    def least_height(self) -> int | None:
        needed = self._panel and self._panel.least_height
        return needed + self._title.sizeHint().height() + 26 if needed else None

    def present(self, is_presented: bool, is_staged: bool) -> None:
        self._is_presented, self._is_staged, are_shown = is_presented, is_staged, not is_presented
        self._refresh()
        for each in (self._about, self.enlarge, self.closer):
            each.setVisible(are_shown)
        has_switch = are_shown and len(self.views) > 1
        self._switch.setVisible(has_switch)
        self._title.setHidden(has_switch)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._panel is None:
            self._fill_soon.start()

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self.setMinimumWidth(round(30 + 290 * scale) if scale < 1.5 else round(250 * scale))
        self._refresh()

    def _button(self, name: str, description: str, icon: str) -> QPushButton:
        result = button("", f"{name}-{self.key}", f"{description}.", "bare")
        result.setAccessibleName(description)
        set_icon(result, icon, "muted")
        return result

    def _choose(self, key: str) -> None:
        self._switch.show_value(self.key)
        if key == SECOND:
            self.second_view_asked.emit()
        elif key != self.key:
            self.view_chosen.emit(key)

    def _explain(self) -> None:
        below = self._about.mapToGlobal(QPoint(0, 10))
        QToolTip.showText(below, self._about.toolTip(), self._about)

    def _follow_veil(self) -> None:
        options = self._session.options
        if (veil := (options.veil, options.hides_model)) != self._veil:
            self._veil = veil
            self._refresh()

    def _refresh(self) -> None:
        is_enlarged, reason, scale = self.enlarge.isChecked(), self.why_covered, self._scale
        set_icon(self.enlarge, "shrink" if is_enlarged else "enlarge", "muted")
        self._cover.setText(reason or "")
        if self._panel is None:
            return
        self._pages.setCurrentWidget(self._cover if reason else self._panel)
        self._panel.stage(self._is_staged)
        if is_enlarged and not self._is_presented:  # which is large already
            scale = max(min(scale * ENLARGED, MOST_ENLARGED), scale)
        if self._panel.magnification != scale:
            apply_appearance(self._panel, scale)
