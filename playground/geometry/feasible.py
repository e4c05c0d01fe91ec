"""The weights that classify every point correctly: each point allows one half of a plane."""

from dataclasses import dataclass, replace

import numpy as np

from playground.geometry.planes import Slice
from playground.model.arrays import Floats, Mask
from playground.model.losses import LOGISTIC
from playground.model.metrics import tied_with
from playground.model.objective import Objective
from playground.model.optimum import Cancelled, Outcome
from playground.model.solvers.solve import find_optimum


@dataclass(frozen=True, eq=False)
class HalfPlanes:
    """A point is classified correctly where normal · position + offset is positive."""

    normals: Floats
    offsets: Floats
    met_everywhere: Mask  # of the points that neither axis affects

    @property
    def unaffected(self) -> Mask:
        return np.count_nonzero(self.normals, axis=1) == 0


def half_planes(plane: Slice, cut: float) -> HalfPlanes:
    objective = plane.objective
    positive = objective.targets[0] == 1
    signs = np.where(positive, 1.0, -1.0)
    z_at_origin = (plane.weights_at(np.zeros(2)) @ objective.design)[0]
    normals = (objective.design[[plane.across[1], plane.up[1]]] * signs).T
    return HalfPlanes(
        normals, signs * (z_at_origin - cut), (z_at_origin >= tied_with(cut)) == positive
    )


def clip(polygon: Floats, normal: Floats, offset: float) -> Floats:
    """The part of a convex polygon inside one half-plane."""
    margins = polygon @ normal + offset
    corners = []
    for index in range(len(polygon)):
        before, here = margins[index - 1], margins[index]
        if (before < 0) != (here < 0):
            corners.append((here * polygon[index - 1] - before * polygon[index]) / (here - before))
        if here >= 0:
            corners.append(polygon[index])
    return np.array(corners).reshape(-1, len(normal))


def overlap(planes: HalfPlanes, polygon: Floats) -> Floats:
    """The part of a convex polygon inside all the half-planes; empty if that has no area."""
    if (planes.unaffected & ~planes.met_everywhere).any():
        return polygon[:0]
    normals, offsets = planes.normals[~planes.unaffected], planes.offsets[~planes.unaffected]
    while len(offsets) and len(polygon):
        # The deepest cut first: it makes most of the others needless.
        worst = (polygon @ normals.T).min(axis=0) + offsets
        deepest = worst.argmin()
        polygon = clip(polygon, normals[deepest], offsets[deepest])
        worst[deepest] = 0
        normals, offsets = normals[worst < 0], offsets[worst < 0]
    return polygon if _has_area(polygon) else polygon[:0]


def is_separable(objective: Objective, cancelled: Cancelled) -> bool | None:
    """Whether any weights at all get every point right; None if that could not be settled.

    Unpenalized cross-entropy finds such weights if there are any.
    """
    optimum = find_optimum(replace(objective, loss=LOGISTIC, lam=0.0), cancelled)
    margins = (optimum.weights @ objective.design) * (2 * objective.targets - 1)
    if (margins > 1e-6).all():
        return True
    return None if optimum.outcome is Outcome.UNFINISHED else False


def area(polygon: Floats) -> float:
    x, y = (polygon - polygon[0]).T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def _has_area(polygon: Floats) -> bool:
    if len(polygon) < 3:
        return False
    return bool(area(polygon) > 1e-13 * np.abs(polygon).max() * np.ptp(polygon, axis=0).max())
