"""Regression's errors, point by point, whatever the number of inputs."""

import numpy as np
from PySide6.QtGui import QPainter

from playground.model.arrays import Floats
from playground.scene.scene import Scene, extent
from playground.ui.painters.points import draw_markers
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.markers import ring_sprite, stamp
from playground.ui.plotting.painting import draw_segments, pen
from playground.ui.state.session import Session
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import column

MOST_POINTS, NEAR_PIXELS = 1500, 8


class ResidualsPanel(Panel):
    key, title = "errors", "Errors"
    tip = "Each point’s prediction against its true value. On the line, they are equal."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart()
        self._layer = self.chart.add_layer(self._draw)
        self.chart.hovered.connect(self._hover)
        session.view_state.hover_changed.connect(lambda: self._layer.update())
        self.rows, self.places = np.empty(0, np.int64), np.empty((0, 2))
        self.setLayout(column(self.chart, spacing=0))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        return "Only regression has residuals." if scene.settings.task.has_classes else None

    def refresh(self) -> None:
        self._layer.update()
        if (progress := self.progress) is None:
            self.rows, self.places = self.rows[:0], self.places[:0]
            return
        stride, scores = len(progress.scene.points) // MOST_POINTS + 1, progress.scores
        self.rows = np.concatenate([score.split.rows[::stride] for score in scores])
        predicted = np.concatenate([score.logits[0, ::stride] for score in scores])
        actual = progress.scene.regression_targets[:, 0]
        self.places = np.column_stack([actual[self.rows], np.nan_to_num(predicted)])
        low, high = extent(actual)
        span = (low - 0.1 * (high - low), high + 0.1 * (high - low))
        self.chart.suggest_ranges(span, span)
        self.chart.titles = (f"actual {shorten(progress.scene.target_names[0])}", "predicted")

    def _hover(self, pixel: Floats | None) -> None:
        row = None
        if pixel is not None and len(self.rows):
            distances = np.hypot(*(self.chart.view.to_pixels(self.places) - pixel).T)
            row = int(self.rows[distances.argmin()]) if distances.min() < NEAR_PIXELS else None
        self.session.view_state.hover(row, None)

    def _draw(self, painter: QPainter) -> None:
        chart, view, progress = self.chart, self.chart.view, self.progress
        if progress is None:
            chart.say(painter, "There is nothing to predict yet.")
            return
        equal = view.to_pixels([(view.left, view.left), (view.right, view.right)])
        draw_segments(painter, view.clip_segments(equal), pen(THEME.muted, 1.2, dashed=True))
        radius = 3.4 if len(self.rows) <= 200 else 2.2
        draw_markers(painter, progress.scene, self.rows, self.places, radius, chart)
        lit = view.to_pixels(self.places[self.rows == self.session.view_state.hovered_point])
        ring = ring_sprite(THEME.ink, 8, chart.pixel_ratio)
        stamp(painter, ring, lit[view.contains(lit)], chart.pixel_ratio)
        chart.draw_titles(painter)
