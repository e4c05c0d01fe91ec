"""Planes through weight space, each with the part of it that is in view."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.scene.scene import Range

Parameter = tuple[int, int]
"""The row and column of one weight."""

VALLEY_ROOM = 2.0  # half the height of a view, at most, in widths of the valley
STRAIGHT = 1e-9  # a path that strays by less than this share of its length has no second direction


@dataclass(frozen=True, eq=False)
class Plane(ABC):
    objective: Objective
    weights: Floats  # some that lie in it

    @property
    @abstractmethod
    def directions(self) -> Floats:
        """The plane's two axes, orthonormal, each shaped like the weights."""

    @property
    def position(self) -> Floats:
        return self.project(self.weights)

    def project(self, weights: Floats) -> Floats:
        """The position in the plane of one set of weights, or of a stack of them."""
        return np.einsum("aij,...ij->...a", self.directions, weights)

    def weights_at(self, position: Floats) -> Floats:
        corner = self.weights - np.tensordot(self.position, self.directions, 1)
        return corner + np.tensordot(position, self.directions, 1)


@dataclass(frozen=True, eq=False)
class Slice(Plane):
    """Two parameters vary, and the others are held still."""

    across: Parameter
    up: Parameter
    view: Viewport

    @cached_property
    def directions(self) -> Floats:
        directions = np.zeros((2, *self.weights.shape))
        directions[0][self.across] = directions[1][self.up] = 1
        return directions


@dataclass(frozen=True, eq=False)
class PathPlane(Plane):
    """The plane through the start, the goal, and where the path strays furthest from the line
    between them. Positions count from the start."""

    route: Sequence[Floats]  # weights along the path, and last the goal
    fall: float  # of the cost, from the start to the goal
    view: Viewport

    @cached_property
    def directions(self) -> Floats:
        objective, start = self.objective, self.weights
        offsets = (np.array(self.route) - start).reshape(len(self.route), -1)
        along = _unit(offsets[-1])
        if along is None or (aside := _furthest_from(along, offsets)) is None:
            # Before the path bends, the slope at the start says which way it will.
            downhill = -(objective.evaluate(start)[1] + objective.penalty_gradient(start)).ravel()
            spare = np.eye(2, start.size)
            along = next(u for u in (along, _unit(downhill), spare[0]) if u is not None)
            aside = _furthest_from(along, downhill[None])
            aside = _furthest_from(along, spare) if aside is None else aside
        return np.array([along, aside]).reshape(2, *start.shape)

    def project(self, weights: Floats) -> Floats:
        return super().project(weights - self.weights)

    def seen_in(self, view: Viewport) -> "PathPlane":
        plane = copy(self)  # with its directions, if they have been worked out
        object.__setattr__(plane, "view", view)
        return plane

    def ranges(self, shape: float) -> tuple[Range, Range, float]:
        """Around the route, for a view this many times as high as wide; and by how much the
        second is magnified, where the valley would otherwise be too narrow to see."""
        across, aside = self.project(np.array(self.route)).T
        length = float(np.ptp(across)) or 1.0
        reach = max(0.85 * length, 0.75 * float(np.ptp(aside)) / shape)
        height = min(reach * shape, max(VALLEY_ROOM * self._valley_width, float(np.ptp(aside))))
        x, y = (float(each.min() + each.max()) / 2 for each in (across, aside))
        return (x - reach, x + reach), (y - height, y + height), reach * shape / height

    @cached_property
    def _valley_width(self) -> float:
        """About how far aside from the goal the cost is as high as at the start."""
        objective, aside = self.objective, self.directions[1]
        spread = np.sum((aside @ objective.design[:, :: objective.points // 2000 + 1]) ** 2, axis=0)
        curvature = objective.loss_curvature * spread.mean() + objective.ridge
        return float(np.sqrt(2 * max(self.fall, 0) / max(curvature, 1e-300))) or np.inf


def _unit(vector: Floats) -> Floats | None:
    length = np.linalg.norm(vector)
    return vector / length if 0 < length < np.inf else None


def _furthest_from(along: Floats, offsets: Floats) -> Floats | None:
    strays = offsets - np.outer(offsets @ along, along)
    distances = np.linalg.norm(strays, axis=1)
    if not distances.max() > STRAIGHT * np.abs(offsets).max():
        return None
    furthest = strays[distances.argmax()]
    return _unit(furthest - (furthest @ along) * along)
