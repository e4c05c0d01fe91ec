"""The cost against the step."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from playground.geometry.curve import clip_to_height
from playground.model.arrays import Floats
from playground.model.optimum import Outcome
from playground.training.frame import Frame, Progress
from playground.ui.markers import draw_marker
from playground.ui.painting import draw_lines, draw_lines_quickly, pen, point
from playground.ui.plot import Plot
from playground.ui.theme import THEME, text_font


def round_up(value: float) -> float:
    """To a round number, so that an axis moves now and then rather than at every frame."""
    power = 10 ** np.floor(np.log10(value))
    return next(step * power for step in (1, 1.2, 1.5, 2, 3, 4, 6, 8, 10) if step * power >= value)


class CostPanel(Plot):
    def __init__(self) -> None:
        super().__init__(widest_tick="0.000")
        self.setObjectName("cost")
        self.setAccessibleName("Cost against step")
        self.progress: Progress | None = None
        self.set_labels("step", "cost J")
        self._show_up_to(10, 1)
        self._layer = self.add_layer(self._draw)

    def show_frame(self, frame: Frame) -> None:
        self.progress = progress = frame.progress
        if progress:
            last_step = max(int(progress.steps[-1]), 9)
            highest = min(max(progress.costs.max(), progress.cost), 1e300)
            self._show_up_to(round_up(last_step), round_up(highest) if highest > 1e-300 else 1)
        self._layer.update()

    def curve_pixels(self) -> Floats:
        """The history, with at most a few vertices for each pixel across."""
        if self.progress is None:
            return np.empty((0, 2))
        pixels = self.view.to_pixels(np.column_stack([self.progress.steps, self.progress.costs]))
        starts = np.flatnonzero(np.diff(pixels[:, 0] // 2, prepend=-1))
        highs, lows = (f.reduceat(pixels[:, 1], starts) for f in (np.minimum, np.maximum))
        owner = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(pixels)))
        keep = (pixels[:, 1] == highs[owner]) | (pixels[:, 1] == lows[owner])
        keep &= (lows - highs > 0.5)[owner]
        keep[starts] = keep[-1] = True
        return pixels[keep]

    def _show_up_to(self, step: float, cost: float) -> None:
        """With a margin all round, so that the marker is whole at the ends."""
        self.set_ranges((-0.025 * step, 1.04 * step), (-0.04 * cost, 1.04 * cost))

    def _draw(self, painter: QPainter) -> None:
        progress, view = self.progress, self.view
        if progress is None:
            return
        if progress.optimum and progress.optimum.outcome is Outcome.FOUND:
            level = view.to_pixels((0, progress.optimum.cost))[1]
            dashes = pen(THEME.muted, 1.2, dashed=True)
            line = np.array([[0, level], [view.width, level]])
            draw_lines(painter, clip_to_height(line, view), dashes)
            painter.setFont(text_font(0.92))
            text = "at the optimum"
            left = view.width - painter.fontMetrics().horizontalAdvance(text) - 4
            top = 12 if level > 26 else view.height - 14
            draw_lines(painter, [np.array([[left - 32, top], [left - 7, top]])], dashes)
            painter.setPen(QColor(THEME.ink))
            painter.drawText(QPointF(left, top + 4), text)
        draw_lines_quickly(painter, [self.curve_pixels()], pen(THEME.ink, 2))
        now = view.to_pixels((progress.step, progress.cost))
        draw_marker(painter, point(now), 0, THEME.accent, 4.5)
