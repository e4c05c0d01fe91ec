"""The losses against the logit, with the points on the one in use."""

from itertools import cycle

import numpy as np
from PySide6.QtGui import QPainter, QPen

from playground.geometry.curve import clip_to_height
from playground.geometry.loss_curves import along_loss_curve, loss_curve
from playground.geometry.snapping import round_up
from playground.model.arrays import Floats, Ints
from playground.model.loss import Loss
from playground.model.losses import losses_for
from playground.model.tasks import Task
from playground.scene.settings import SETTINGS
from playground.training.frame import Progress
from playground.ui.painters.points import draw_markers
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.painting import draw_legend, draw_lines, pen
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import column, label

MOST_POINTS = 1000
ALONG = {
    Task.REGRESSION: "the residual y − t",
    Task.BINARY: "z, mirrored for negative points",
    Task.MULTICLASS: "own z − log Σ exp(others)",
    Task.MULTILABEL: "each z, mirrored where absent",
}


class LossesPanel(Panel):
    key, title = "losses", "Losses"
    tip = "What a point costs, against its logit. Scroll to zoom; right-click to refit."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart()
        self.caption = label(role="caption")
        self.caption.setMinimumWidth(1)
        self._curves = self.chart.add_layer(self._draw_curves, cached=True)
        self._points = self.chart.add_layer(self._draw_points)
        self._legend = self.chart.add_layer(self._draw_legend, cached=True)
        self._settings = session.scene.settings
        self.rows: Ints = np.empty(0, dtype=np.int64)
        self.places: Floats = np.empty((0, 2))
        self.setLayout(column(self.chart, self.caption, spacing=0))

    def refresh(self) -> None:
        assert self.frame
        if self.frame.scene.settings != self._settings:
            self._settings = self.frame.scene.settings
            self._curves.update()
            self._legend.update()
        self.rows, self.places = self.rows[:0], self.places[:0]
        if self.progress:
            self._place_points(self.progress)
        if not self._settings.task.has_classes:
            widest = np.abs(self.places[:, 0]).max() if len(self.rows) else 1
            reach = round_up(float(np.clip(widest, 1e-12, 1e100)))
            top = loss_curve(self._settings.loss, self._settings.task, np.array([reach]))[0]
            self.chart.suggest_ranges((-1.1 * reach, 1.1 * reach), (-0.08 * top, 1.24 * top))
        else:
            self.chart.suggest_ranges((-5, 7), (-0.3, 4.6))
        view = self.chart.view
        outside = np.count_nonzero(~view.contains(view.to_pixels(self.places)))
        off = f"; {outside:,} off chart" * bool(outside)
        self.caption.setText(f"Against {ALONG[self._settings.task]}" + off)
        self._points.update()

    def _place_points(self, progress: Progress) -> None:
        split, settings = progress.problem.training, self._settings
        every = slice(None, None, len(split.rows) // MOST_POINTS + 1)
        z, t = progress.training.logits[:, every], split.objective.targets[:, every]
        along = along_loss_curve(settings, z, t)
        self.rows = np.tile(split.rows[every], len(along))
        losses = loss_curve(settings.loss, settings.task, along.ravel())
        self.places = np.column_stack([along.ravel(), losses])

    def _overlaid(self) -> list[tuple[Loss, QPen]]:
        settings = self._settings
        palette = cycle((THEME.accent, THEME.ink, *THEME.classes[4:1:-1], *THEME.classes[5:]))
        colours = dict(zip(SETTINGS["loss"].choices, palette, strict=False))
        losses = losses_for(settings.task) | {settings.loss.name: settings.loss}
        widths = {name: 3 if name == settings.loss.name else 1.1 for name in losses}
        return [(loss, pen(colours[name], widths[name])) for name, loss in losses.items()]

    def _draw_curves(self, painter: QPainter) -> None:
        view = self.chart.view
        along = np.linspace(view.left, view.right, int(view.width) + 2)
        for loss, line_pen in self._overlaid():
            curve = np.column_stack([along, loss_curve(loss, self._settings.task, along)])
            draw_lines(painter, clip_to_height(view.to_pixels(curve), view), line_pen)

    def _draw_points(self, painter: QPainter) -> None:
        if self.progress:
            draw_markers(painter, self.progress.scene, self.rows, self.places, 3.4, self.chart)

    def _draw_legend(self, painter: QPainter) -> None:
        entries = [(loss.title, line) for loss, line in self._overlaid()]
        draw_legend(painter, self.chart.area, entries)
