"""The cost as a landscape over a plane of weights, with the path of descent down it."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtGui import QPainter

from playground.geometry.camera import floor_grid, height_at, subdivided, unboxed
from playground.geometry.cost_surface import costs_at
from playground.geometry.planes import PathPlane, Plane, Slice
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.ui.artists.solid import MOVING_CELLS, RESTING_CELLS, Solid
from playground.ui.plotting.key import Entry
from playground.ui.plotting.markers import STAR, draw_marker
from playground.ui.plotting.painting import pen, point
from playground.ui.style.theme import THEME, rgb

MOST_LOGITS = 1500  # at each node; beyond that the cost is estimated from some of the points
MOST_STEPS, VERTICES = 60, 100  # of the path, and of its line as it is laid on the surface
RIM = 0.3  # of the bowl's depth: the walls are cut off this far above the route's highest cost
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
            reach = 1.6 * np.abs(visited - visited[-1]).max() or 1.0
            self.titles = ("weight w", "bias b") if objective.biases else ("weight w₁", "weight w₂")
            self.spans = [(x - reach, x + reach) for x in visited[-1]]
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
        self._costs: dict[int, Floats] = {}

    def costs(self, cells: int) -> Floats:
        if cells not in self._costs:
            nodes = unboxed(floor_grid(cells).reshape(-1, 2), self.spans)
            self._costs[cells] = np.nan_to_num(
                np.asarray(costs_at(self.plane, nodes, penalized=True))
            )
        return self._costs[cells]


@lru_cache(maxsize=4)
def _landscape(objective: Objective, shape: tuple[int, ...], route: bytes) -> Landscape:
    """The route comes by value, so that this is worked out again only when it has changed."""
    return Landscape(objective, np.frombuffer(route).reshape(shape))


class Bowl(Solid):
    extra_tilt, underside_alpha = 14.0, 60  # to see into it

    @cached_property
    def landscape(self) -> Landscape | None:
        if self.progress is None or self.progress.now.weights.size < 2:
            return None
        route = np.array(self.progress.route, dtype=float)
        with np.errstate(all="ignore"):
            return _landscape(self.progress.problem.objective, route.shape, route.tobytes())

    @property
    def key(self) -> list[Entry]:
        if self.progress is None or self.landscape is None:
            return []
        entries = [
            Entry("the weights now", 0, THEME.accent),
            Entry("their path", "line", self.picture.ink),
        ]
        entries += [Entry("best fit", STAR, THEME.ink)] if self.progress.minimum else []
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
        depth = np.sqrt(np.interp(costs, (costs.min(), self.ranges[2, 1]), (0, 1)))[:, None]
        colours = rgb(THEME.card) + (0.15 + 0.85 * depth) * (rgb(THEME.surface) - rgb(THEME.card))
        heights = self.draw_surface(painter, costs[None], colours)

        def laid(positions: Floats) -> Floats:
            places = self.boxed(positions, np.zeros(len(positions)))
            places[:, 2] = height_at(heights, places)
            return places

        visited = landscape.plane.project(progress.outline(MOST_STEPS))
        path = laid(subdivided(visited, VERTICES * (1 + 3 * self.picture.at_rest)))
        self.draw_line(painter, path, pen(self.picture.ink, 2))
        marks = [(visited[-1], 0, THEME.accent)]
        if progress.minimum:
            marks.insert(0, (landscape.plane.project(progress.minimum.weights), STAR, THEME.ink))
        for position, shape, colour in marks:
            place = laid(position[None])[0]
            if np.abs(place).max() <= 1:
                draw_marker(painter, point(self.camera.pixels(place)), shape, colour, 6.5)
