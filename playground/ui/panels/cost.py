"""The cost against the step."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QCheckBox

from playground.model.arrays import Floats
from playground.training.frame import Progress
from playground.ui.markers import draw_marker
from playground.ui.painting import draw_legend, draw_lines_quickly, draw_segments, pen, point
from playground.ui.panels.chart import Chart, round_up
from playground.ui.panels.panel import Panel
from playground.ui.session import Session
from playground.ui.theme import THEME, mix
from playground.ui.widgets.basic import column

MOST_DECADES = 12
COST, HELD_OUT = 1, 2  # rows of the progress's curves


class CostPanel(Panel):
    key, title = "cost", "Cost"
    tip = "The cost at each step. Thin upright lines mark edits."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart(zooms=False)
        self.chart.titles = ("step", "")
        self.chart.axes["bottom"].whole_numbers = True
        self._layer = self.chart.add_layer(self._draw)
        self.logarithmic = QCheckBox("log", self)
        self.logarithmic.setObjectName("logCost")
        self.logarithmic.setToolTip("Show the cost on a logarithmic scale.")
        self.logarithmic.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.logarithmic.toggled.connect(self.refresh)
        self.setLayout(column(self.chart))
        self.logarithmic.raise_()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.logarithmic.adjustSize()
        self.logarithmic.move(
            round(self.width() * 0.3), 2
        )  # over the chart, which has little height

    def refresh(self) -> None:
        progress, logarithmic = self.progress, self.logarithmic.isChecked()
        steps, costs = 10.0, np.array([1.0])
        if progress:
            steps = round_up(max(progress.history[-1].step, 10))
            costs = np.append(progress.curves[COST:], progress.cost)
            costs = costs[(costs > 1e-300) & (costs < 1e300)]
        highest = costs.max() if len(costs) else 1.0
        if logarithmic:
            lowest = min(costs.min(initial=highest), self._optimum_cost() or np.inf)
            top = np.ceil(np.log10(highest))
            bottom = min(max(np.floor(np.log10(lowest)), top - MOST_DECADES), top - 1)
        else:
            bottom, top = 0.0, round_up(highest)
        margin = 0.05 * (top - bottom)  # so that the marker is whole at the ends
        self.chart.axes["left"].powers_of_ten = logarithmic
        self.chart.suggest_ranges((-0.025 * steps, 1.04 * steps), (bottom - margin, top + margin))
        self._layer.update()

    def curve_pixels(self, progress: Progress, row: int) -> Floats:
        """One of the histories, with at most a few vertices for each pixel across."""
        known = progress.curves[:, np.isfinite(progress.curves[row])]
        pixels = self._pixels(known[0], known[row])
        if not len(pixels):
            return pixels
        starts = np.flatnonzero(np.diff(pixels[:, 0] // 2, prepend=-1))
        highs, lows = (f.reduceat(pixels[:, 1], starts) for f in (np.minimum, np.maximum))
        owner = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(pixels)))
        keep = (pixels[:, 1] == highs[owner]) | (pixels[:, 1] == lows[owner])
        keep &= (lows - highs > 0.5)[owner]
        keep[starts] = keep[-1] = True
        return pixels[keep]

    def _optimum_cost(self) -> float | None:
        return self.progress.minimum.cost if self.progress and self.progress.minimum else None

    def _pixels(self, steps: Floats, costs: Floats) -> Floats:
        view = self.chart.view
        heights = np.log10(np.maximum(costs, 1e-300)) if self.logarithmic.isChecked() else costs
        return view.to_pixels(np.column_stack([steps, np.clip(heights, view.bottom, view.top)]))

    def _draw(self, painter: QPainter) -> None:
        progress, view = self.progress, self.chart.view
        if progress is None:
            return
        edits = (
            np.unique(self._pixels(*np.array([progress.edited_steps] * 2, float))[:, 0] // 1) + 0.5
        )
        draw_segments(
            painter, np.array([(x, 0, x, view.height) for x in edits]), pen(THEME.outline)
        )
        legend = [("cost J", pen(THEME.ink, 2))]
        if progress.held_out:
            legend.append(("held-out loss", pen(THEME.held_out, 2)))
        now = self._pixels(np.array([progress.step]), np.array([progress.cost]))[0]
        for row, (_, line_pen) in reversed(list(enumerate(legend, start=COST))):
            line = self.curve_pixels(progress, row)
            past = np.count_nonzero(line[:, 0] <= now[0])
            # What lies beyond a scrubbed-to step may not happen again.
            faded = pen(mix(THEME.card, line_pen.color().name(), 0.3), 2)
            draw_lines_quickly(painter, [line[max(past - 1, 0) :]], faded)
            draw_lines_quickly(painter, [line[:past]], line_pen)
        if progress.minimum:
            legend.append(("at the optimum", pen(THEME.muted, 1.2, dashed=True)))
            level = self._pixels(np.zeros(1), np.array([progress.minimum.cost]))[0, 1]
            draw_segments(painter, np.array([[0, level, view.width, level]]), legend[-1][1])
        self.chart.draw_titles(painter, lift=gap + 15 if (gap := view.height - now[1]) < 24 else 0)
        draw_legend(painter, self.chart.area, legend, bottom=now[1] < 0.45 * view.height)
        draw_marker(painter, point(now), 0, THEME.accent, 4.5)
