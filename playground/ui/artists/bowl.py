"""The cost as a landscape over a plane of weights, with the path of descent down it."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtGui import QPainter

from playground.geometry.camera import floor_grid, height_at, subdivided, turn_downhill, unboxed
from playground.geometry.cost_surface import costs_at
from playground.geometry.field import Field
from playground.geometry.planes import PathPlane, Plane, Slice
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimizer import State
from playground.model.optimizers import GradientDescent
from playground.ui.artists.solid import MOVING_CELLS, RESTING_CELLS, Solid
from playground.ui.plotting.key import Entry
from playground.ui.plotting.markers import STAR, draw_marker
from playground.ui.plotting.painting import pen, point
from playground.ui.style.theme import THEME, mix, rgb

MOST_LOGITS = 1500  # at each node; beyond that the cost is estimated from some of the points
MOST_STEPS, VERTICES = 60, 100  # of the path, and of its line as it is laid on the surface
RIM = 0.3  # of the bowl's depth: the walls are cut off this far above the route's highest cost
CONTOUR_SHARES = np.array([0.008, 0.03, 0.1, 0.25, 0.5, 0.85])  # of the route's fall
NO_VIEW = Viewport(0, 1, 0, 1, 1, 1)


class Landscape:
    def __init__(self, objective: Objective, route: Floats) -> None:
        stride = 1 if objective.loss.quadratic else objective.targets.size // MOST_LOGITS + 1
        self.is_estimate = stride > 1
        if self.is_estimate:
            rows = np.random.default_rng(0).permutation(objective.points)[::stride]
            objective = replace(
                objective, design=objective.design[:, rows], targets=objective.targets[:, rows]
            )
        self.plane: Plane
        costs = [*map(objective.cost, route)]
        self.highest_visited, self.floor = max(costs), objective.floor
        if route[0].shape == (1, 2):
            across, up = ((0, 1), (0, 0)) if objective.biases else ((0, 0), (0, 1))
            self.plane = Slice(objective, route[0], across, up, NO_VIEW)
            visited = self.plane.project(route)
            reach = 1.25 * np.abs(visited - visited[-1]).max(axis=0)
            reach = np.maximum(reach, reach.max() / 3 or 1.0)
            self.titles = ("weight w", "bias b") if objective.biases else ("weight w₁", "weight w₂")
            self.spans = list(zip(visited[-1] - reach, visited[-1] + reach, strict=True))
        else:
            self.plane = plane = PathPlane(
                objective, route[0], list(route), costs[0] - costs[-1], NO_VIEW
            )
            along, off, stretch = plane.ranges(shape=1)
            self.titles = (
                "weights: distance from the start",
                "off the direct way" + (" (magnified)" if stretch > 1.5 else ""),
            )
            length = along[1] - along[0]
            self.spans = [(along[0] + 0.05 * length, along[1] + 0.45 * length), off]
        # The view opens on where the route is bound to go, so that it does not swing in mid-run.
        first_step = State(route[0], objective.loss_gradient(route[0]))
        elbow = GradientDescent().step(objective, first_step, 1 / objective.curvature).weights
        course = [route[0], *([elbow] if isinstance(self.plane, Slice) else []), route[-1]]
        self.course = self.plane.project(np.array(course))
        self.course_costs = np.array([*map(objective.cost, course)])
        self.opening_turns: dict[float, float] = {}  # by tilt
        self._costs: dict[int, Floats] = {}

    def costs(self, cells: int) -> Floats:
        if cells not in self._costs:
            nodes = unboxed(floor_grid(cells).reshape(-1, 2), self.spans)
            self._costs[cells] = np.nan_to_num(
                np.asarray(costs_at(self.plane, nodes, penalized=True))
            )
        return self._costs[cells]

    @cached_property
    def contours(self) -> list[Floats]:
        """They close in on the bottom, which from no one angle looks like the lowest place."""
        costs = self.costs(RESTING_CELLS).reshape(RESTING_CELLS + 1, -1)
        across, up = (np.linspace(*span, RESTING_CELLS + 1) for span in self.spans)
        levels = costs.min() + (self.highest_visited - costs.min()) * CONTOUR_SHARES
        rings = Field(across, up, costs[None]).lines_at(costs, levels)
        return [ring for level in rings for ring in level]


@lru_cache(maxsize=4)
def _landscape(objective: Objective, shape: tuple[int, ...], route: bytes) -> Landscape:
    """The route comes by value, so that this is worked out again only when it has changed."""
    return Landscape(objective, np.frombuffer(route).reshape(shape))


class Bowl(Solid):
    extra_tilt, underside_alpha = 6.0, 70  # to see into it

    @cached_property
    def landscape(self) -> Landscape | None:
        if self.progress is None or self.progress.now.weights.size < 2:
            return None
        route = np.array(self.progress.unveiled.route, dtype=float)
        with np.errstate(all="ignore"):
            return _landscape(self.progress.problem.objective, route.shape, route.tobytes())

    @property
    def opening_turn(self) -> float:
        if (landscape := self.landscape) is None:
            return super().opening_turn
        if self.tilt not in landscape.opening_turns:
            route = self.boxed(landscape.course, landscape.course_costs)
            landscape.opening_turns[self.tilt] = turn_downhill(route, self.tilt)
        return landscape.opening_turns[self.tilt]

    @property
    def key(self) -> list[Entry]:
        if self.progress is None or self.landscape is None:
            return []
        entries = [
            Entry("the weights now", 0, THEME.accent),
            Entry("their path", "line", self.picture.ink),
            Entry("equal cost", "line", THEME.surface),
        ]
        entries += [Entry("best fit", STAR, THEME.ink)] if self.progress.goal else []
        return entries + (
            [Entry("cost estimated from a sample")] if self.landscape.is_estimate else []
        )

    @property
    def floor_axes(self) -> list[tuple[str, tuple[float, float]]]:
        if self.landscape is None:
            return [("weights", (-1.0, 1.0))] * 2
        return list(zip(self.landscape.titles, self.landscape.spans, strict=True))

    @cached_property
    def height_axis(self) -> tuple[str, tuple[float, float]]:
        if self.landscape is None:
            return "cost", (0.0, 1.0)
        lowest, highest = (
            float(self.landscape.costs(MOVING_CELLS).min()),
            self.landscape.highest_visited,
        )
        depth = max(highest - lowest, 1e-9 * highest) or 1.0
        return "cost", (max(lowest - RIM * depth, self.landscape.floor), highest + RIM * depth)

    def draw_contents(self, painter: QPainter) -> None:
        progress, landscape = self.progress, self.landscape
        if progress is None or landscape is None:
            return
        costs = landscape.costs(RESTING_CELLS if self.picture.at_rest else MOVING_CELLS)
        rise = self.boxed(self.nodes, costs)[:, 2:].clip(-1, 1)
        depth = np.sqrt((rise - rise.min()) / (1 - rise.min() or 1))
        colours = rgb(THEME.card) + (0.15 + 0.85 * depth) * (rgb(THEME.surface) - rgb(THEME.card))
        heights = self.draw_surface(painter, costs[None], colours)

        def laid(positions: Floats) -> Floats:
            places = self.boxed(positions, np.zeros(len(positions)))
            places[:, 2] = height_at(heights, places)
            return places

        ring_pen = pen(mix(THEME.surface, THEME.ink, 0.35))
        for ring in landscape.contours:
            self.draw_line(painter, laid(ring), ring_pen)
        visited = landscape.plane.project(progress.outline(MOST_STEPS))
        path = laid(subdivided(visited, VERTICES * (1 + 3 * self.picture.at_rest)))
        if np.abs(path[-1]).max() <= 1:
            self.draw_drop_lines(painter, path[-1:], -np.ones(1), THEME.accent)
        self.draw_line(painter, path, pen(self.picture.ink, 2.4))
        marks = [(visited[-1], 0, THEME.accent)]
        if progress.goal:
            marks.insert(0, (landscape.plane.project(progress.goal.weights), STAR, THEME.ink))
        for position, shape, colour in marks:
            place = laid(position[None])[0]
            if np.abs(place).max() <= 1:
                draw_marker(painter, point(self.camera.pixels(place)), shape, colour, 7.5)
