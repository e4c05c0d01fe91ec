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
from playground.ui.panels.tuning_panel import TuningPanel
from playground.ui.plotting.key import Entry
from playground.ui.plotting.markers import draw_marker, ring_sprite, stamp
from playground.ui.plotting.painting import Labels, draw_lines, pen, point
from playground.ui.speech.run import sentences
from playground.ui.state.session import Session
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font
from playground.ui.widgets.basic import DropDown

STEPS = {n: f"After {n:,} steps" for n in (3, 10, USUAL_STEPS, 100, 300, MOST_STEPS)}


class RatesPanel(TuningPanel[Rate]):
    key, title = "rates", "Try every α"
    terms = "α, cost, step"
    tip = "The cost after some steps from the start, for each learning rate. Click a value."
    best_tip = "Take the α with the lowest cost."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.steps = DropDown("ratesSteps", STEPS, self.restart)
        self.steps.describe("Steps", "How many steps each α is given.")
        self.steps.show_value(USUAL_STEPS)
        self.chart.titles = ("learning rate α", "")
        self.chart.set_labels("", "cost")
        self.chart.axes["bottom"].powers_of_ten = True
        self.fill_bar(self.steps)

    def request(self, scene: Scene) -> tuple[RateSweep, int]:
        sweep = RateSweep.of(scene, self._optimizer, self.steps.value)
        return sweep, sweep.count

    @property
    def _optimizer(self) -> str:
        """Under Auto it tries the one that setting α would keep."""
        chosen, in_use = (
            self.session.scene.settings.optimizer,
            self.progress and self.progress.in_use,
        )
        if chosen != AUTO:
            return chosen
        return (in_use.by_hand or in_use.settings.optimizer) if in_use else PLAIN_DESCENT

    def refresh(self) -> None:
        tried = self.study.request
        if isinstance(tried, RateSweep) and tried.scene.settings.optimizer != self._optimizer:
            self.restart()
        super().refresh()
        self.chart.viewport().update()  # its mark follows the frame, not the scene

    @property
    def _best(self) -> Rate | None:
        stable = (each for each in self.study.results if not each.is_unstable)
        return min(stable, key=lambda each: each.cost, default=None)

    @property
    def best_in_words(self) -> str:
        return number(self._best.alpha) if self._best else ""

    def show_results(self, rates: list[Rate]) -> None:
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

    def key_entries(self) -> list[Entry]:
        return [
            Entry("cost", "line", THEME.ink),
            Entry("never settles", "patch", _warning().name()),
            Entry("in use", "upright", THEME.accent),
        ]

    def take_best(self) -> None:
        if best := self._best:
            self.session.set("alpha", best.alpha)

    def pick(self, pixel: Floats, drag: object) -> None:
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
