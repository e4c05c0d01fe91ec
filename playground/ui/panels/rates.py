"""Try every value, for α: the cost after so many steps."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from playground.evaluation.rates import (
    DECADES_ABOVE,
    DECADES_BELOW,
    MOST_STEPS,
    USUAL_STEPS,
    Rate,
    RateSweep,
)
from playground.geometry.snapping import round_up
from playground.model.arrays import Floats
from playground.model.optimizers import AUTO, PLAIN_DESCENT
from playground.notation import number
from playground.scene.scene import Scene
from playground.ui.panels.study_panel import StudyPanel
from playground.ui.plotting.key import Entry
from playground.ui.plotting.markers import draw_marker, ring_sprite, stamp
from playground.ui.plotting.painting import Labels, draw_lines, pen, point
from playground.ui.speech.run import sentences
from playground.ui.state.session import Session
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font
from playground.ui.widgets.basic import DropDown, button

STEPS = {n: f"After {n:,} steps" for n in (3, 10, USUAL_STEPS, 100, 300, MOST_STEPS)}


class RatesPanel(StudyPanel[Rate]):
    key, title, family = "rates", "Try every α", "Try every value"
    terms = "α, cost, step"
    tip = "The cost after some steps from the start, for each learning rate. Click a value."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.steps = DropDown("ratesSteps", STEPS, self.restart)
        self.steps.describe("Steps", "How many steps each α is given.")
        self.steps.show_value(USUAL_STEPS)
        self.use_best = button(
            "", "useBestRate", "Take the α with the lowest cost.", "small", self._use_best
        )
        self.chart.picked.connect(self._pick)
        self.chart.add_key(self._entries)
        self.chart.titles = ("learning rate α", "")
        self.chart.set_labels("", "cost")
        self.chart.axes["bottom"].powers_of_ten = True
        self.bar.addWidget(self.steps)
        self.bar.addStretch()
        self.bar.addWidget(self.stop)
        self.bar.addWidget(self.use_best)

    def request(self, scene: Scene) -> tuple[RateSweep, int]:
        """Under Auto it tries the optimizer that setting α would keep."""
        optimizer, in_use = scene.settings.optimizer, self.progress and self.progress.in_use
        if optimizer == AUTO:
            optimizer = (in_use.by_hand or in_use.settings.optimizer) if in_use else PLAIN_DESCENT
        sweep = RateSweep.of(scene, optimizer, self.steps.value)
        return sweep, sweep.count

    def refresh(self) -> None:
        self.restart()  # Auto may have chosen anew
        self.chart.viewport().update()

    @property
    def _best(self) -> Rate | None:
        stable = (each for each in self.study.results if not each.is_unstable)
        return min(stable, key=lambda each: each.cost, default=None)

    def show_results(self, rates: list[Rate]) -> None:
        best = self._best
        self.use_best.setVisible(bool(best) and self.stop.isHidden())
        self.use_best.setText(f"Use best: {number(best.alpha)}" if best else "Use best")
        if rates:
            lowest, first = min(0, *(each.cost for each in rates)), rates[0].first_cost
            height, left = round_up(1.1 * (first - lowest) or 1), np.log10(rates[0].alpha)
            self.chart.suggest_ranges(
                (left - 0.1, left + DECADES_BELOW + DECADES_ABOVE + 0.1),
                (lowest - 0.04 * height, lowest + height),
            )

    def tell_results(self, rates: list[Rate]) -> str:
        best, unstable = self._best, [each.alpha for each in rates if each.is_unstable]
        least = f"α = {number(rates[0].alpha)} leaves a cost of {number(rates[0].cost)}"
        return sentences(
            f"{self.steps.currentText()}, {least}",
            f"The lowest cost is {number(best.cost)}, at α = {number(best.alpha)}" if best else "",
            f"From α = {number(unstable[0])} up, the run never settles" if unstable else "",
        )

    def pixels(self, rates: list[Rate]) -> Floats:
        view, (alphas, costs) = self.chart.view, np.transpose([each[:2] for each in rates])
        return view.to_pixels(np.column_stack([np.log10(alphas), np.fmin(costs, view.top)]))

    def _entries(self) -> list[Entry]:
        return [
            Entry("cost", "line", THEME.ink),
            Entry("never settles", "patch", _warning().name()),
            Entry("in use", "upright", THEME.accent),
        ]

    def _use_best(self) -> None:
        if best := self._best:
            self.session.set("alpha", best.alpha)

    def _pick(self, pixel: Floats, drag: object) -> None:
        if rates := self.study.results:
            nearest = int(np.abs(self.pixels(rates)[:, 0] - pixel[0]).argmin())
            self.session.set("alpha", rates[nearest].alpha, drag)

    def draw_results(self, painter: QPainter, rates: list[Rate]) -> None:
        view, line = self.chart.view, self.pixels(rates)
        if unstable := [n for n, each in enumerate(rates) if each.is_unstable]:
            left = line[max(unstable[0] - 1, 0) : unstable[0] + 1, 0].mean()
            painter.fillRect(QRectF(left, 0, view.width - left, view.height), _warning())
        if self.progress:
            self.draw_upright(painter, np.log10(self.progress.alpha))
        draw_lines(painter, [line], pen(THEME.ink, 2))
        for pixel in line:
            draw_marker(painter, point(pixel), 0, THEME.ink, 2.6)
        self.chart.draw_titles(painter)
        if best := self._best:
            ratio, labels, up = self.chart.pixel_ratio, Labels(self.chart.area), np.array([0, -1.0])
            stamp(painter, ring_sprite(THEME.good, 8, ratio), ring := self.pixels([best]), ratio)
            labels.add(
                number(best.cost),
                text_font(SMALL_TEXT, True),
                QColor(THEME.good),
                ring[0] + 9 * up,
                up,
            )
            labels.draw(painter)


def _warning() -> QColor:
    return mix(THEME.card, THEME.danger, 0.15)
