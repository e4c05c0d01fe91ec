"""The model's terms, each of which can be switched off."""

from collections.abc import Callable

from playground.notation import PLAIN, SCREEN, WORDS
from playground.scene.scene import Scene
from playground.ui.widgets.check_list import CheckList

MOST_TERMS_SHOWN = 5


class TermList(CheckList[str]):
    def __init__(self, name: str, chosen: Callable[[tuple[str, ...]], None]) -> None:
        """`chosen` gets the names of those to drop."""
        super().__init__(name, "Terms", self._switch, MOST_TERMS_SHOWN)
        self._chosen, self._dropped = chosen, tuple[str, ...]()

    def show_scene(self, scene: Scene) -> None:
        self._dropped, offered = scene.settings.drop, scene.terms.offered
        terms = [] if scene.terms.why_too_many else scene.terms.offered_names(PLAIN)
        if scene.column_names:
            titles = scene.terms.offered_names(WORDS)
        else:
            titles = offered.term_names(offered.coding.symbols(SCREEN), SCREEN)
        titles[: offered.biases] = ["intercept (bias)"] * offered.biases
        kept = [term for term in terms if term not in self._dropped]
        self.show_entries(dict(zip(terms, titles, strict=False)), kept)

    def _switch(self, term: str, is_wanted: bool) -> None:
        others = tuple(each for each in self._dropped if each != term)
        self._chosen(others if is_wanted else (*others, term))
