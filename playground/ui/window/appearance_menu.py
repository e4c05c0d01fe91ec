"""Choosing the theme and the text size, which are remembered."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from playground.ui.state.preferences import Preferences
from playground.ui.style.appearance import SYSTEM, TEXT_SCALES, Appearance
from playground.ui.style.theme import THEMES
from playground.ui.widgets.action_set import ActionSet

NARROWEST_WINDOW = 850  # pixels at 100 %


def recall_appearance(preferences: Preferences) -> None:
    scales = {str(scale): scale for scale in TEXT_SCALES}
    text_scale = scales.get(preferences.recall("text_scale", ""), 1.0)
    Appearance.shared().choose(preferences.recall("theme", SYSTEM), text_scale)


class AppearanceActions(ActionSet):
    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._preferences, self._appearance = preferences, Appearance.shared()
        titles = {SYSTEM: "Follow the system"} | {name: name.capitalize() for name in THEMES}
        self.themes = {
            name: self.add(f"theme-{name}", title, "", "", partial(self._choose, theme=name))
            for name, title in titles.items()
        }
        self.sizes = {
            scale: self.add("", f"{100 * scale:.0f} %", "", "", partial(self._choose, scale=scale))
            for scale in TEXT_SCALES
        }
        larger = self.add(
            "larger", "&Larger text", ["Ctrl++", "Ctrl+="], "", partial(self._resize, 1)
        )
        smaller = self.add("smaller", "&Smaller text", "Ctrl+-", "", partial(self._resize, -1))
        self.theme_menu, self.size_menu = QMenu("&Theme", window), QMenu("Te&xt size", window)
        self.theme_menu.addActions(list(self.themes.values()))
        self.size_menu.addActions([larger, smaller, self.size_menu.addSeparator()])
        self.size_menu.addActions(list(self.sizes.values()))
        self.size_menu.setToolTipsVisible(True)
        for menu in (self.theme_menu, self.size_menu):
            menu.aboutToShow.connect(self._show_choice)

    def _fits(self, scale: float) -> bool:
        return scale == 1 or scale * NARROWEST_WINDOW <= self._window.screen().size().width()

    def _choose(self, theme: str = "", scale: float = 0.0) -> None:
        appearance = self._appearance
        appearance.choose(theme or appearance.theme, scale or appearance.text_scale)
        self._preferences.keep(theme=appearance.theme, text_scale=str(appearance.text_scale))

    def _resize(self, way: int) -> None:
        index = TEXT_SCALES.index(self._appearance.text_scale) + way
        if 0 <= index < len(TEXT_SCALES) and (way < 0 or self._fits(TEXT_SCALES[index])):
            self._choose(scale=TEXT_SCALES[index])

    def _show_choice(self) -> None:
        for choice, action in (*self.themes.items(), *self.sizes.items()):
            action.setCheckable(True)
            action.setChecked(choice in (self._appearance.theme, self._appearance.text_scale))
        for scale, action in self.sizes.items():
            self.allow(action, None if self._fits(scale) else "This screen is too narrow for it.")
