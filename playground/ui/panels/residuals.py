"""Regression's errors, point by point, whatever the number of inputs."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.evaluation.influence import Influence, influence, normal_quantiles
from playground.geometry.snapping import round_up
from playground.model.arrays import Floats, Ints
from playground.model.links import LOG
from playground.notation import number
from playground.scene.rows import name_of_point
from playground.scene.scene import Range, Scene
from playground.scene.span import extent
from playground.scene.view_options import Veil
from playground.training.frame import Progress
from playground.ui.artists.points import draw_markers
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.markers import ring_sprite, stamp
from playground.ui.plotting.painting import Labels, draw_segments, pen
from playground.ui.speech.run import listed, sentences
from playground.ui.state.session import Session
from playground.ui.style.text import shorten
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font
from playground.ui.widgets.basic import column

MOST_POINTS, NEAR_PIXELS = 1500, 8


class ScatterPanel(Panel):
    """Each point at a place of the panel's choosing, linked to the canvas by the pointer."""

    family = "Residuals and leverage"
    picks = False
    guide_name = ""
    guide_slope = 0  # of the line through the origin, from which a point stands out

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart(picks=self.picks)
        self._layer = self.chart.add_layer(self._draw)
        self.chart.hovered.connect(lambda pixel: session.view_state.hover(self.row_near(pixel)))
        session.view_state.hover_changed.connect(lambda: self._layer.update())
        self.rows, self.places = np.empty(0, np.int64), np.empty((0, 2))
        self.why_empty = "There is nothing to predict yet."
        self.bar.addStretch()
        self.setLayout(column(self.put_away(self.bar), self.chart, spacing=0))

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

    def tell(self, progress: Progress) -> str:
        if not len(self.rows):
            return self.why_empty
        axes = zip(self.chart.titles, self.chart.axes.values(), strict=True)
        across, up = (title or axis.labelText for title, axis in axes)
        order = np.argsort(self.places[:, 0])
        x, y = self.places[order].T
        thirds = [number(part.mean(), 2) for part in np.array_split(y, min(3, len(y)))]
        far = int(np.abs(y - x * self.guide_slope).argmax())
        name = name_of_point(progress.scene, int(self.rows[order[far]]))
        return sentences(
            f"Across is {across}, from {number(x[0])} to {number(x[-1])}",
            f"Up is {up}, from {number(y.min())} to {number(y.max())}",
            f"In the left, middle and right thirds the points’ mean heights are {listed(thirds)}",
            f"The one that stands out most is {name}, at ({number(x[far])}, {number(y[far])})",
        )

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
        if self.guide_name and len(guide):
            named, above = Labels(chart.area), np.array([0.0, -1.0])
            middle = (guide[0, :2] + guide[0, 2:]) / 2
            named.add(self.guide_name, text_font(SMALL_TEXT), QColor(THEME.muted), middle, above)
            named.draw(painter)
        radius = 3.4 if len(self.rows) <= 200 else 2.2
        draw_markers(painter, progress.scene, self.rows, self.places, radius, chart)
        hovered = self.session.view_state.hovered_point
        lit = view.to_pixels(self.places[self.rows == hovered])
        ring = ring_sprite(THEME.ink, 8, chart.pixel_ratio)
        stamp(painter, ring, lit[view.contains(lit)], chart.pixel_ratio)
        if view.contains(lit).any() and hovered is not None:
            name, labels = shorten(name_of_point(progress.scene, hovered), 40), Labels(chart.area)
            way = np.array([0, -1.0 if lit[0, 1] > view.height / 2 else 1.0])
            labels.add(name, text_font(bold=True), QColor(THEME.ink), lit[0] + 10 * way, way)
            labels.draw(painter)


def _predictions(progress: Progress) -> tuple[Ints, Floats, Floats]:
    """Rows, their targets and their predictions."""
    rows = np.concatenate([score.split.rows for score in progress.scores])
    predicted = np.concatenate([score.predictions[0] for score in progress.scores])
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


class ErrorsPanel(ScatterPanel):
    key, title, guide_slope = "errors", "Predictions", 1
    tip = "Each point’s prediction against its true value. On the line, they are equal."

    def place(self, progress: Progress) -> tuple[Ints, Floats]:
        rows, actual, predicted = _predictions(progress)
        self.chart.suggest_ranges(span := _span(progress, predicted), span)
        self.chart.titles = (f"actual {shorten(progress.scene.target_names[0])}", "predicted")
        return rows, np.column_stack([actual, predicted])

    def guide(self) -> list[tuple[float, float]]:
        view = self.chart.view
        return [(view.left, view.left), (view.right, view.right)]


class ResidualPlotPanel(ScatterPanel):
    key, title = "residualPlot", "Residuals"
    tip = "Each residual against its fitted value. A pattern shows what the model has missed."

    def place(self, progress: Progress) -> tuple[Ints, Floats]:
        rows, actual, predicted = _predictions(progress)
        low, high = _span(progress, predicted)
        reach = 1.15 * round_up(max(np.abs(actual - predicted).max(), 1e-6 * (high - low)))
        self.chart.suggest_ranges((low, high), (-reach, reach))
        self.chart.set_labels("fitted value", "actual − fitted")
        return rows, np.column_stack([predicted, actual - predicted])

    def guide(self) -> list[tuple[float, float]]:
        return [(self.chart.view.left, 0), (self.chart.view.right, 0)]


class InfluencePanel(ScatterPanel):
    """For what is worked out from the least-squares fit with no penalty."""

    veiled_from = Veil.RESULTS

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        for_counts = "This is for least squares, and the Poisson loss has no such formula."
        return for_counts if scene.settings.loss.link is LOG else ScatterPanel.why_not(scene)

    def influence_in(self, progress: Progress) -> Influence | None:
        """Returns None if it cannot be had, and then `why_empty` says why."""
        optimum, points = progress.optimum, progress.problem.objective.points
        self.why_empty = "This is for a fit with no penalty: λ must be 0."
        if progress.scene.settings.lam:
            return None
        self.why_empty = "Working it out…"
        if optimum is None or optimum.objective.lam or optimum.objective.points != points:
            return None
        return _influence(optimum.objective)


_influence = lru_cache(maxsize=1)(influence)


class QuantilesPanel(InfluencePanel):
    key, title, guide_slope = "quantiles", "Normal Q–Q plot", 1
    terms = "studentized residual, quantile"
    tip = "Are the best fit’s errors bell-shaped, as p-values assume? Then they lie on the line."

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        is_other = not (scene.settings.task.has_classes or scene.settings.loss.quadratic)
        return "This is for the squared loss." if is_other else ScatterPanel.why_not(scene)

    def place(self, progress: Progress) -> tuple[Ints, Floats]:
        if (found := self.influence_in(progress)) is None:
            return self.rows, self.places
        defined = np.flatnonzero(np.isfinite(found.studentized))
        self.why_empty = "It needs some errors, and two more points than the model has terms."
        if not len(defined):
            return self.rows, self.places
        residuals = found.studentized[defined]
        places = np.column_stack([normal_quantiles(residuals), residuals])
        wide, high = 1.08 * np.ceil(np.abs(places).max(axis=0))
        self.chart.suggest_ranges((-wide, wide), (-max(wide, high), max(wide, high)))
        self.chart.titles = ("normal quantile", "studentized residual")
        shown = _thinned(np.abs(places))
        return progress.problem.training.rows[defined[shown]], places[shown]

    def guide(self) -> list[tuple[float, float]]:
        view = self.chart.view
        return [(view.left, view.left), (view.right, view.right)]


class LeveragePanel(InfluencePanel):
    key, title = "leverage", "Leverage"
    tip = (
        "Leverage is how far a point could pull a least-squares fit, and Cook’s distance how far "
        "it does. Click a point to see the fit without it."
    )
    picks = True
    guide_name = "great influence above this"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.bar.addWidget(self.option_box("without_point", "Fit without a point"))
        self.chart.picked.connect(self._leave_out)
        session.view_state.changed.connect(lambda: self._layer.update())

    def place(self, progress: Progress) -> tuple[Ints, Floats]:
        if (found := self.influence_in(progress)) is None:
            return self.rows, self.places
        rows = progress.problem.training.rows
        places = np.nan_to_num(np.column_stack([found.leverages, found.cooks]))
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
