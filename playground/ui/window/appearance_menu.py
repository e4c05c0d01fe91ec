"""Choosing the theme and the text size, which are remembered."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from playground.ui.state.preferences import Preferences
from playground.ui.style.appearance import SYSTEM, TEXT_SCALES, Appearance
from playground.ui.style.theme import THEMES
from playground.ui.teaching.presenter import Presenter
from playground.ui.widgets.action_set import ActionSet

NARROWEST_WINDOW = 850  # pixels at 100 %


def recall_appearance(preferences: Preferences) -> None:
    scales = {str(scale): scale for scale in TEXT_SCALES}
    text_scale = scales.get(preferences.recall("text_scale", ""), 1.0)
    Appearance.shared().choose(preferences.recall("theme", SYSTEM), text_scale)


class AppearanceActions(ActionSet):
    def __init__(self, window: QWidget, preferences: Preferences, presenter: Presenter) -> None:
        super().__init__(window)
        self._presenter = presenter
        self._preferences, self._appearance = preferences, Appearance.shared()
        self.theme_menu, self.size_menu = QMenu("&Theme", window), QMenu("Te&xt size", window)
        for name in (SYSTEM, *THEMES):
            title = "Follow the system" if name == SYSTEM else name.capitalize()
            self.theme_menu.addAction(self.add(name, title, partial(self._choose, theme=name)))
        larger = self.add("larger", "&Larger text", partial(self._resize, 1), "Ctrl++ Ctrl+=")
        smaller = self.add("smaller", "&Smaller text", partial(self._resize, -1), "Ctrl+-")
        self.size_menu.addActions([larger, smaller, self.size_menu.addSeparator()])
        for scale in TEXT_SCALES:
            choose = partial(self._choose, scale=scale)
            self.size_menu.addAction(self.add(str(scale), f"{100 * scale:.0f} %", choose))
        self.size_menu.setToolTipsVisible(True)
        for menu, name in ((self.theme_menu, "theme"), (self.size_menu, "textSize")):
            menu.setObjectName(name)
            menu.aboutToShow.connect(self._show_choice)

    def _fits(self, scale: float) -> bool:
        return scale == 1 or scale * NARROWEST_WINDOW <= self._window.screen().size().width()

    def _choose(self, theme: str = "", scale: float = 0.0) -> None:
        appearance = self._appearance
        appearance.choose(theme or appearance.theme, scale or appearance.text_scale)
        self._preferences.keep(theme=appearance.theme, text_scale=str(appearance.text_scale))

    def _resize(self, way: int) -> None:
        index = TEXT_SCALES.index(self._appearance.text_scale) + way
        if self._presenter.is_on:
            self._presenter.resize_text(way)
        elif 0 <= index < len(TEXT_SCALES) and (way < 0 or self._fits(TEXT_SCALES[index])):
            self._choose(scale=TEXT_SCALES[index])

    def _show_choice(self) -> None:
        for choice in (SYSTEM, *THEMES, *TEXT_SCALES):
            self[str(choice)].setCheckable(True)
            chosen = (self._appearance.theme, self._appearance.text_scale)
            self[str(choice)].setChecked(choice in chosen)
        for scale in TEXT_SCALES:
            why_not = None if self._fits(scale) else "This screen is too narrow for it."
            self.allow(str(scale), why_not)
