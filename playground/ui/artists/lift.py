"""The lift: each point is raised by the logit's nonlinear part, and the boundary is then flat."""

from functools import cached_property

import numpy as np
from PySide6.QtGui import QPainter

from playground.geometry.camera import floor_grid, turn_facing
from playground.geometry.feasible import clip
from playground.geometry.section import Section
from playground.model.arrays import Floats
from playground.scene.span import extent
from playground.ui.artists.solid import Solid
from playground.ui.plotting.box import SQUARE
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import pen, polygon
from playground.ui.style.theme import THEME, mix, translucent

WIRE_CELLS = 30
MOST_TIED = 24  # points, beyond which lines to the plane would hide it


def split_logit(model: Section, places: Floats) -> tuple[Floats, Floats]:
    """Returns the logit's linear part, the bias included, and the rest."""
    linear = np.isin(np.arange(model.basis.size), model.basis.linear_terms)
    first, second = model.with_weights(model.weights * [linear, ~linear]).logits(places)
    return first, second


class Lift(Solid):
    extra_tilt = -6.0  # from higher up, the points above the plane and below it would mingle

    @property
    def opening_turn(self) -> float:
        if not (self.progress and (goal := self.progress.unveiled.goal)):
            return super().opening_turn
        model = Section.of(self.progress.scene, goal.weights)
        linear = split_logit(model, self.on_floor(np.array([(0, 0), (1, 0), (0, 1)])))[0]
        return turn_facing(np.nan_to_num(linear[0] - linear[1:]))

    @property
    def key(self) -> list[Entry]:
        plane = Entry("a flat dividing plane", "patch", mix(THEME.card, THEME.accent, 0.3).name())
        cut = Entry("the boundary", "line", self.picture.ink)
        return [plane, cut, Entry("the inputs’ grid, bent by the lift", "line", THEME.disabled)]

    @cached_property
    def height_axis(self) -> tuple[str, tuple[float, float]]:
        """It has room for the optimum's heights, so that the points are seen to rise."""
        progress, heights = self.progress, [np.zeros(1)]
        for each in (progress.now, progress.unveiled.goal) if progress else ():
            if progress and each:
                model = Section.of(progress.scene, each.weights)
                heights.append(split_logit(model, self.scene.places[self.rows])[1])
                if len(self.rows) <= MOST_TIED:  # then there is room for the whole plane too
                    heights.append(-split_logit(model, self.on_floor(SQUARE))[0])
        low, high = extent(np.nan_to_num(np.concatenate(heights)).clip(-1e100, 1e100))
        return "lift", (low - (high - low) / 12, high + (high - low) / 12)

    def draw_contents(self, painter: QPainter) -> None:
        places = self.scene.places[self.rows]
        if self.progress is None:
            flat = self.boxed(places, np.zeros(len(places)))
            self.draw_points(painter, flat, np.ones(len(places), bool))
            return
        model = Section.of(self.progress.scene, self.progress.now.weights)
        model = model.deciding_at(self.scene.settings.cut)
        linear, lift = split_logit(model, places)
        points, is_above = self.boxed(places, lift), linear + lift >= 0
        self._draw_sheet(painter, model)
        on_plane = self.boxed(places, -linear)[:, 2].clip(-1, 1)
        is_tied = len(places) <= MOST_TIED and model.weights.any()
        below, above = ~is_above & is_tied, is_above & is_tied
        self.draw_drop_lines(painter, points[below], on_plane[below], THEME.muted)
        self.draw_points(painter, points, ~is_above)
        self._draw_plane(painter, model)
        self.draw_drop_lines(painter, points[above], on_plane[above], THEME.ink)
        for line in self.boundaries(model):
            self.draw_line(painter, self._lifted(model, line), pen(self.picture.ink, 2.2))
        self.draw_points(painter, points, is_above)

    def _lifted(self, model: Section, places: Floats) -> Floats:
        return self.boxed(places, split_logit(model, places)[1])

    def _draw_sheet(self, painter: QPainter, model: Section) -> None:
        grid = floor_grid(WIRE_CELLS)
        sheet = self._lifted(model, self.on_floor(grid.reshape(-1, 2))).reshape(len(grid), -1, 3)
        self.draw_wires(painter, sheet)

    def _draw_plane(self, painter: QPainter, model: Section) -> None:
        """There the lift makes up for the linear part, and z is at the threshold."""
        places = self.on_floor(SQUARE)
        corners = np.column_stack([places, -split_logit(model, places)[0]])
        corners = 2 * (corners - self.ranges.mean(axis=1)) / np.ptp(self.ranges, axis=1)
        for way in (1, -1):
            corners = clip(corners, np.array([0, 0, way]), 1)
        painter.setPen(pen(THEME.accent, 1.4))
        painter.setBrush(translucent(THEME.accent, 0.3))
        painter.drawConvexPolygon(polygon(self.camera.pixels(np.nan_to_num(corners))))
