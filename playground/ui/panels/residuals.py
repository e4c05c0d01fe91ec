"""Regression's errors, point by point, whatever the number of inputs."""

import numpy as np
from PySide6.QtGui import QPainter

from playground.evaluation.influence import influence
from playground.geometry.snapping import round_up
from playground.model.arrays import Floats, Ints
from playground.scene.scene import Range, Scene, extent
from playground.training.frame import Progress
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


class PointsPanel(Panel):
    """Each point at a place of the panel's choosing, linked to the canvas by the pointer."""

    tab = "Errors"
    picks = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart(picks=self.picks)
        self._layer = self.chart.add_layer(self._draw)
        self.chart.hovered.connect(lambda pixel: session.view_state.hover(self.row_near(pixel)))
        session.view_state.hover_changed.connect(lambda: self._layer.update())
        self.rows, self.places = np.empty(0, np.int64), np.empty((0, 2))
        self.why_empty = "There is nothing to predict yet."
        self.bar.addStretch()
        self.setLayout(column(self.bar, self.chart, spacing=0))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        return "Only regression has residuals." if scene.settings.task.has_classes else None

    def place(self, progress: Progress) -> tuple[Ints, Floats]:
        """The rows that are shown and their places. It sets the chart's ranges and titles too."""
        raise NotImplementedError

    def guide(self) -> list[tuple[float, float]]:
        """The ends of the dashed line."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._layer.update()
        self.rows, self.places = self.rows[:0], self.places[:0]
        if self.progress:
            with np.errstate(all="ignore"):
                self.rows, self.places = self.place(self.progress)

    def row_near(self, pixel: Floats | None) -> int | None:
        if pixel is None or not len(self.rows):
            return None
        distances = np.hypot(*(self.chart.view.to_pixels(self.places) - pixel).T)
        return int(self.rows[distances.argmin()]) if distances.min() < NEAR_PIXELS else None

    def _draw(self, painter: QPainter) -> None:
        chart, view, progress = self.chart, self.chart.view, self.progress
        if progress is None or not len(self.rows):
            chart.say(painter, self.why_empty)
            return
        guide = view.clip_segments(view.to_pixels(self.guide()))
        draw_segments(painter, guide, pen(THEME.muted, 1.2, dashed=True))
        chart.draw_titles(painter)
        radius = 3.4 if len(self.rows) <= 200 else 2.2
        draw_markers(painter, progress.scene, self.rows, self.places, radius, chart)
        lit = view.to_pixels(self.places[self.rows == self.session.view_state.hovered_point])
        ring = ring_sprite(THEME.ink, 8, chart.pixel_ratio)
        stamp(painter, ring, lit[view.contains(lit)], chart.pixel_ratio)


def _predictions(progress: Progress) -> tuple[Ints, Floats, Floats]:
    """Rows, their targets and their predictions."""
    rows = np.concatenate([score.split.rows for score in progress.scores])
    predicted = np.concatenate([score.logits[0] for score in progress.scores])
    actual, predicted = (
        progress.scene.regression_targets[rows, 0],
        np.clip(predicted, -1e120, 1e120),
    )
    shown = _thinned(np.column_stack([np.abs(actual - predicted), predicted, -predicted]))
    return rows[shown], actual[shown], predicted[shown]


def _thinned(sizes: Floats) -> Ints:
    """Of very many points some, and among them those that are largest in any of these columns."""
    shown = np.arange(0, len(sizes), len(sizes) // MOST_POINTS + 1)
    if len(shown) == len(sizes):
        return shown
    return np.union1d(shown, np.argpartition(-sizes, 50, axis=0)[:50])


def _span(progress: Progress, predicted: Floats) -> Range:
    """Of the targets, widened for the predictions in whole steps, so that it seldom moves."""
    low, high = extent(progress.scene.regression_targets[:, 0])
    step = (high - low) / 4
    beyond = np.nan_to_num([low - predicted.min(), predicted.max() - high]) / step - 0.1
    below, above = (step * round_up(np.ceil(each)) if each > 0 else 0 for each in beyond)
    margin = 0.1 * (high + above - low + below)
    return low - below - margin, high + above + margin


class ErrorsPanel(PointsPanel):
    key, title = "errors", "Predictions"
    tip = "Each point’s prediction against its true value. On the line, they are equal."

    def place(self, progress: Progress) -> tuple[Ints, Floats]:
        rows, actual, predicted = _predictions(progress)
        self.chart.suggest_ranges(span := _span(progress, predicted), span)
        self.chart.titles = (f"actual {shorten(progress.scene.target_names[0])}", "predicted")
        return rows, np.column_stack([actual, predicted])

    def guide(self) -> list[tuple[float, float]]:
        view = self.chart.view
        return [(view.left, view.left), (view.right, view.right)]


class ResidualPlotPanel(PointsPanel):
    key, title = "residualPlot", "Residuals"
    tip = "Each residual against its fitted value. A pattern shows what the model has missed."

    def place(self, progress: Progress) -> tuple[Ints, Floats]:
        rows, actual, predicted = _predictions(progress)
        low, high = _span(progress, predicted)
        reach = 1.15 * round_up(max(np.abs(actual - predicted).max(), 1e-6 * (high - low)))
        self.chart.suggest_ranges((low, high), (-reach, reach))
        self.chart.titles = ("fitted value", "actual − fitted")
        return rows, np.column_stack([predicted, actual - predicted])

    def guide(self) -> list[tuple[float, float]]:
        return [(self.chart.view.left, 0), (self.chart.view.right, 0)]


class LeveragePanel(PointsPanel):
    key, title = "leverage", "Leverage"
    tip = (
        "Leverage is how far a point could pull a least-squares fit, and Cook’s distance how far "
        "it does. Click a point to see the fit without it."
    )
    picks = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.bar.addWidget(self.option_box("without_point", "Fit without a point"))
        self.chart.picked.connect(self._leave_out)
        session.view_state.changed.connect(lambda: self._layer.update())

    def place(self, progress: Progress) -> tuple[Ints, Floats]:
        rows, optimum = progress.problem.training.rows, progress.optimum
        self.why_empty = "Leverage is for a fit with no penalty: λ must be 0."
        if progress.scene.settings.lam:
            return self.rows, self.places
        self.why_empty = "Working it out…"
        if optimum is None or optimum.objective.lam or optimum.objective.points != len(rows):
            return self.rows, self.places
        places = np.nan_to_num(np.column_stack(influence(optimum.objective)))
        widest, highest = (round_up(max(each, 1e-9)) for each in places.max(axis=0))
        self.chart.suggest_ranges((-0.03 * widest, 1.06 * widest), (-0.08 * highest, 1.1 * highest))
        self.chart.titles = ("leverage", "Cook’s distance")
        shown = _thinned(places)
        return rows[shown], places[shown]

    def guide(self) -> list[tuple[float, float]]:
        return [(self.chart.view.left, 1), (self.chart.view.right, 1)]

    def _leave_out(self, pixel: Floats, drag: object) -> None:
        if (row := self.row_near(pixel)) is not None:
            self.session.view_state.set(without_point=True, point=row + 1, fold=0)
