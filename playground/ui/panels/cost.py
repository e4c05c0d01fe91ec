"""The cost against the step."""

import numpy as np
from PySide6.QtGui import QPainter, QPen, QResizeEvent

from playground.geometry.snapping import round_up
from playground.model.arrays import Floats
from playground.scene.comparison import model_names
from playground.training.frame import Frame, Progress
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import (
    draw_legend,
    draw_lines_quickly,
    draw_segments,
    pen,
    point,
)
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME, mix
from playground.ui.widgets.basic import check_box, column

MOST_DECADES = 12
LOWEST_WITH_TITLE = 70  # pixels; in less it would run into the legend
COST, HELD_OUT = 1, 2  # rows of the progress's curves


Legend = list[tuple[str, QPen]]
Heads = list[tuple[Floats, str]]  # where each curve has got to, and its colour


class CostPanel(Panel):
    key, title = "cost", "Cost"
    tip = "The cost at each step. Thin upright lines mark edits."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart(zooms=False)
        self.chart.titles = ("step", "")
        self.chart.axes["bottom"].whole_numbers = True
        self._layer = self.chart.add_layer(self._draw)
        self.logarithmic = check_box("log", "logCost", "Show the cost on a logarithmic scale.")
        self.logarithmic.setParent(self)  # over the chart, which has little height
        self.logarithmic.toggled.connect(self.refresh)
        self.setLayout(column(self.chart))
        self.logarithmic.raise_()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.logarithmic.adjustSize()
        self.logarithmic.move(round(self.width() * 0.3), 2)

    def refresh(self) -> None:
        progresses = self.frame.progresses if self.frame else []
        logarithmic = self.logarithmic.isChecked()
        steps = round_up(max([10, *(each.history[-1].step for each in progresses)]))
        costs = np.concatenate([[], *(np.append(p.curves[COST:], p.cost) for p in progresses)])
        costs = costs[(costs > 1e-300) & (costs < 1e300)]
        highest = costs.max() if len(costs) else 1.0
        if len(progresses) > 1:  # one model's explosion must not flatten the others
            start = max(each.history[0].cost for each in progresses)
            highest = min(highest, start * (100 if logarithmic else 2)) or highest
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
        frame, view = self.frame, self.chart.view
        if frame is None or not frame.progresses:
            return
        steps = np.array(frame.progresses[0].edited_steps, float)
        edits = set(self._pixels(steps, steps)[:, 0] // 1 + 0.5)
        marks = np.array([(x, 0, x, view.height) for x in edits])
        draw_segments(painter, marks, pen(THEME.outline))
        if frame.compared:
            legend, heads = self._draw_comparison(painter, frame)
        else:
            legend, heads = self._draw_one(painter, frame.progresses[0])
        lowest = max(pixel[1] for pixel, _ in heads)
        if view.height > LOWEST_WITH_TITLE:
            gap = view.height - lowest
            self.chart.draw_titles(painter, lift=gap + 15 if gap < 24 else 0)
        if legend:
            draw_legend(painter, self.chart.area, legend, bottom=lowest < 0.45 * view.height)
        for pixel, colour in heads:
            draw_marker(painter, point(pixel), 0, colour, 4.5)

    def _draw_one(self, painter: QPainter, progress: Progress) -> tuple[Legend, Heads]:
        legend = [("cost J", pen(THEME.ink, 2))]
        if progress.held_out:
            legend.append(("held-out loss", pen(THEME.held_out, 2)))
            self._draw_curve(painter, progress, HELD_OUT, THEME.held_out)
        now = self._draw_curve(painter, progress, COST, THEME.ink)
        if progress.minimum:
            legend.append(("at the optimum", pen(THEME.muted, 1.2, dashed=True)))
            level = self._pixels(np.zeros(1), np.array([progress.minimum.cost]))[0, 1]
            line = np.array([[0, level, self.chart.view.width, level]])
            draw_segments(painter, line, legend[-1][1])
        return legend, [(now, THEME.accent)]

    def _draw_comparison(self, painter: QPainter, frame: Frame) -> tuple[Legend, Heads]:
        legend, heads = [], []
        names = model_names(frame.scene)
        for own, name, colour in zip(frame.models, names, THEME.models, strict=False):
            if own.progress:
                legend.append((name, pen(colour, 2)))
                heads.append((self._draw_curve(painter, own.progress, COST, colour), colour))
        fits = all(len(name) <= self.chart.view.width / 15 for name, _ in legend)
        return legend if fits else [], heads  # the canvases’ headings have the same colours

    def _draw_curve(self, painter: QPainter, progress: Progress, row: int, colour: str) -> Floats:
        """Returns the pixel of the current step's cost."""
        now = self._pixels(np.array([progress.step]), np.array([progress.cost]))[0]
        line = self.curve_pixels(progress, row)
        past = np.count_nonzero(line[:, 0] <= now[0])
        # What lies beyond a scrubbed-to step may not happen again.
        faded = pen(mix(THEME.card, colour, 0.3), 2)
        draw_lines_quickly(painter, [line[max(past - 1, 0) :]], faded)
        draw_lines_quickly(painter, [line[:past]], pen(colour, 2))
        return now
