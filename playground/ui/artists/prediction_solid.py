"""The prediction over two inputs, as a surface: a fitted plane, a sigmoid, a softmax's ridges."""

from functools import cached_property

import numpy as np
from PySide6.QtGui import QPainter

from playground.geometry.camera import floor_grid, turn_facing
from playground.geometry.section import Section
from playground.geometry.shading import ramp_index
from playground.model.arrays import Floats, Mask
from playground.ui.artists.solid import BEHIND_OPACITY, Solid
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import draw_segments, pen
from playground.ui.style.theme import THEME, mix, rgb, value_ramp

STRENGTH = 0.5  # of the surface's colours, so that the points stand out
MOST_RESIDUALS = 400


class PredictionSolid(Solid):
    @property
    def key(self) -> list[Entry]:
        if not self.scene.settings.task.has_classes:
            tint = mix(THEME.card, THEME.good, STRENGTH).name()
            own = [Entry("prediction", "patch", tint), Entry("error", "upright", THEME.danger)]
        else:
            own = [Entry("boundary", "line", self.picture.ink)]
        return [*own, Entry("faint points are behind the surface")]

    @property
    def opening_turn(self) -> float:
        """It goes by the points, so that it stays while the model moves."""
        floor = self.boxed(self.scene.places[self.rows], np.zeros(len(self.rows)))
        floor[:, 2] = 1
        return turn_facing(np.linalg.lstsq(floor, self._targets)[0][:2].astype(float).round(9))

    @cached_property
    def height_axis(self) -> tuple[str, tuple[float, float]]:
        scene, loss = self.scene, self.scene.settings.loss
        if not scene.settings.task.has_classes:
            low, high = scene.value_range
            return scene.target_names[0], (low - 0.15 * (high - low), high + 0.15 * (high - low))
        if scene.settings.task.has_row_per_class:
            return "probability of the likeliest class", (0.0, 1.0)
        if loss.gives_probabilities:
            return f"probability of {scene.class_names[1]}", (0.0, 1.0)
        low, high = loss.aims
        return "logit z", (2 * low - high, 2 * high - low)

    def draw_contents(self, painter: QPainter) -> None:
        places = self.scene.places[self.rows]
        points, hidden = self.boxed(places, self._targets), np.zeros(len(places), bool)
        if self.progress:
            model = Section.of(self.progress.scene, self.progress.now.weights)
            y = self._predict(model, self.nodes)
            colours = rgb(THEME.card) + STRENGTH * (self._colours(y) - rgb(THEME.card))
            leads = None
            if len(y) > 1:  # each class has a sheet, which is shown where it is on top
                second, first = np.sort(y, axis=0)[-2:]
                leads = y - np.where(y == first, second, first) + 1e-9
            heights = self.draw_surface(painter, y, colours, leads)
            hidden = self.camera.hidden_by(heights, points)
            if self.scene.settings.task.has_classes:
                self._draw_boundaries(painter, model, heights)
            else:
                self.draw_wires(painter, np.dstack([floor_grid(len(heights) - 1), heights]))
                x = self.scene.points.coordinates[self.rows].T[self.scene.input_columns]
                fitted = self.boxed(places, np.nan_to_num(self.progress.predict(x)[0]))
                hidden |= points[:, 2] < fitted[:, 2]
                self._draw_residuals(painter, points, np.clip(fitted, -1, 1), hidden)
        for is_behind in (True, False):
            painter.setOpacity(BEHIND_OPACITY if is_behind else 1)
            self.draw_points(painter, points, hidden == is_behind)

    @property
    def _targets(self) -> Floats:
        settings, points = self.scene.settings, self.scene.points
        if not settings.task.has_classes:
            return points.values[self.rows, 0]
        if settings.task.has_row_per_class:
            return np.ones(len(self.rows))
        return np.array(settings.loss.aims)[points.classes[self.rows]]

    def _predict(self, model: Section, places: Floats) -> Floats:
        return np.nan_to_num(model.predictions(places))

    def _colours(self, y: Floats) -> Floats:
        assert self.progress
        if not self.scene.settings.task.has_classes:
            return value_ramp(256)[ramp_index(y[0], self.scene.value_range, 256)]
        if len(y) == 1:
            share = np.interp(y[0], self.scene.settings.loss.aims, (0, 1))
            y = np.array([1 - share, share])
        return y.T @ np.array([rgb(THEME.classes[n]) for n in self.progress.problem.classes])

    def _draw_boundaries(self, painter: QPainter, model: Section, heights: Floats) -> None:
        for line in self.boundaries(model.deciding_at(self.scene.settings.cut)):
            on_surface = self.boxed(line, self._predict(model, line).max(axis=0))
            self.draw_line(painter, on_surface, pen(self.picture.ink, 2.2), heights)

    def _draw_residuals(
        self, painter: QPainter, points: Floats, fitted: Floats, hidden: Mask
    ) -> None:
        segments = np.hstack([self.camera.pixels(points), self.camera.pixels(fitted)])
        is_shown = ~self.scene.held_out[self.rows]
        is_shown &= np.arange(len(points)) % (len(points) // MOST_RESIDUALS + 1) == 0
        for is_behind in (True, False):
            painter.setOpacity(BEHIND_OPACITY if is_behind else 1)
            draw_segments(
                painter, segments[is_shown & (hidden == is_behind)], pen(THEME.danger, 1.3)
            )
