"""Try every value, for the degree and λ together: a map of the test error."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from playground.evaluation.grid import LAMBDAS, DegreeErrors, ErrorGrid
from playground.model.arrays import Floats
from playground.notation import number
from playground.scene.edits import change_settings
from playground.scene.scene import Scene
from playground.ui.panels.tuning_panel import USUAL_FOLDS, TuningPanel, list_of_tests
from playground.ui.plotting.key import Entry
from playground.ui.plotting.markers import STAR, draw_marker
from playground.ui.plotting.painting import pen
from playground.ui.speech.run import listed, sentences
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME, mix

POWERS = np.log10(LAMBDAS)
EDGES = np.array([POWERS[0] + 0.17, *(POWERS[1:] + POWERS[:-1]) / 2, POWERS[-1] - 0.17])
WORST_SHOWN = 4  # times the least error, or one wild fit would leave all the others alike
DARKEST = 0.85


class GridPanel(TuningPanel[DegreeErrors]):
    key, title = "grid", "Try degree and λ together"
    terms = "RMSE, degree, λ"
    tip = "The optimum’s test error for each degree and λ. Pale is good. A click sets both."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tested = list_of_tests("gridTested", self.restart)
        self.tested.show_value(0 if session.scene.settings.holdout else USUAL_FOLDS)
        self.chart.set_labels("degree", "λ")
        self.chart.axes["left"].powers_of_ten = self.chart.axes["bottom"].whole_numbers = True
        self.fill_bar(self.tested)

    def request(self, scene: Scene) -> tuple[ErrorGrid, int]:
        self.grid = ErrorGrid.of(scene, self.tested.value)
        return self.grid, self.grid.count

    @property
    def _errors(self) -> Floats:
        return np.nan_to_num([column.errors for column in self.study.results], nan=np.inf)

    @property
    def _best(self) -> tuple[int, float] | None:
        """Of equals, the lowest degree and then the largest λ."""
        if not self.study.results:
            return None
        column, row = divmod(int(self._errors.argmin()), len(LAMBDAS))
        return self.study.results[column].degree, LAMBDAS[row]

    @property
    def _scale(self) -> tuple[float, float]:
        least, most = self._errors.min(), self._errors.max()
        is_share = self.session.scene.settings.task.has_classes
        return least, most if is_share or least == 0 else min(most, WORST_SHOWN * least)

    @property
    def best_in_words(self) -> str:
        return f"degree {best[0]}, λ = {number(best[1])}" if (best := self._best) else ""

    def show_results(self, columns: list[DegreeErrors]) -> None:
        self.chart.suggest_ranges((0.5, self.grid.count + 0.5), (EDGES[-1], EDGES[0]))

    def tell_results(self, columns: list[DegreeErrors]) -> str:
        assert self._best
        (degree, lam), lowest = self._best, [number(each, 2) for each in self._errors.min(axis=1)]
        return sentences(
            f"The test error is lowest at degree {degree} and λ = {number(lam)}",
            f"From degree {columns[0].degree} up, each degree’s lowest is {listed(lowest)}",
        )

    def key_entries(self) -> list[Entry]:
        if not self.study.results:
            return []
        is_share = self.session.scene.settings.task.has_classes
        low, high = (number(each * (100 if is_share else 1), 2) for each in self._scale)
        return [
            Entry(f"{'% wrong' if is_share else 'RMSE'}: {low}"),
            Entry(high, "ramp", f"{_shade(0).name()} {_shade(1).name()}"),
            Entry("best", STAR, THEME.good),
            Entry("in use", "ring", THEME.accent),
        ]

    def take_best(self) -> None:
        if best := self._best:
            self._use(*best, None)

    def pick(self, pixel: Floats, drag: object) -> None:
        if self.study.results:
            across, up = self.chart.view.to_data(pixel)
            degree = min(self.grid.degrees, key=lambda each: abs(each - across))
            self._use(degree, LAMBDAS[int(np.abs(POWERS - up).argmin())], drag)

    def _use(self, degree: int, lam: float, drag: object) -> None:
        self.session.document.edit(
            "Change degree and λ",
            lambda scene: change_settings(scene, degree=degree, lam=lam),
            drag,
        )

    def draw_results(self, painter: QPainter, columns: list[DegreeErrors]) -> None:
        view, (low, high) = self.chart.view, self._scale
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams would show
        for column, errors in zip(columns, self._errors, strict=True):
            shares = np.clip((errors - low) / (high - low or 1), 0, 1)
            for (top, bottom), share in zip(pairwise(EDGES), shares, strict=True):
                corners = view.to_pixels(
                    [(column.degree - 0.5, top), (column.degree + 0.5, bottom)]
                )
                painter.fillRect(
                    QRectF(*(QPointF(*each) for each in corners.round())), _shade(share)
                )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        settings = self.session.scene.settings
        if best := self._best:
            draw_marker(painter, self._middle_of(*best), STAR, THEME.good, 6)
        painter.setPen(pen(THEME.accent, 2.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self._middle_of(settings.degree, settings.lam), 8, 8)

    def _middle_of(self, degree: int, lam: float) -> QPointF:
        power = np.log10(np.clip(lam, LAMBDAS[-1], LAMBDAS[0]))
        return QPointF(*self.chart.view.to_pixels((degree, power)))


def _shade(share: float) -> QColor:
    return mix(THEME.card, THEME.surface, DARKEST * share)
