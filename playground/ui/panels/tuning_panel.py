"""What the panels that try every value of a setting share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from playground.evaluation.folds import FoldCount
from playground.model.arrays import Floats
from playground.ui.panels.study_panel import StudyPanel
from playground.ui.plotting.key import Entry
from playground.ui.state.session import Session
from playground.ui.state.study import Result
from playground.ui.widgets.basic import DropDown, button

TESTS: dict[FoldCount, str] = {
    0: "Held out", **{k: f"{k} folds" for k in (2, 3, 5, 10, 20)}, "all": "Leave one out",
}  # fmt: skip
USUAL_FOLDS = 5


class TuningPanel(StudyPanel[Result]):
    """A click on its chart takes a value, and a button takes the best."""

    family = "Try every value"
    best_tip = "Take the value with the lowest test error."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.use_best = button("", f"{self.key}UseBest", self.best_tip, "small", self.take_best)
        self.chart.picked.connect(self.pick)
        self.chart.add_key(self.key_entries, self.room_beside_key)
        self.study.changed.connect(self._offer_best)

    @property
    def best_in_words(self) -> str:
        """Empty while there is none to take."""
        raise NotImplementedError

    def take_best(self) -> None:
        raise NotImplementedError

    def pick(self, pixel: Floats, drag: object) -> None:
        raise NotImplementedError

    def key_entries(self) -> list[Entry]:
        raise NotImplementedError

    def room_beside_key(self) -> int:
        return 0

    def fill_bar(self, *controls: QWidget, offers: tuple[QWidget, ...] = ()) -> None:
        for control in controls:
            self.bar.addWidget(control)
        self.bar.addStretch()
        for offer in (self.stop, *offers, self.use_best):
            self.bar.addWidget(offer)

    def _offer_best(self) -> None:
        best = self.best_in_words if self.study.results else ""
        self.use_best.setText(f"Use best: {best}")
        self.use_best.setVisible(bool(best) and self.stop.isHidden())


def list_of_tests(name: str, chosen: Callable[[FoldCount], None]) -> DropDown[FoldCount]:
    tests = DropDown(name, TESTS, chosen)
    tip = "What each fit is tested on. With folds, each part of the points is left out in turn."
    tests.describe("What it is tested on", tip)
    return tests
