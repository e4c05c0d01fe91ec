"""The cost over a plane through weight space."""

from dataclasses import dataclass

import numpy as np

from playground.geometry.field import Field
from playground.geometry.planes import PathPlane, Plane, Slice
from playground.model.arrays import Floats
from playground.model.optimum import Cancelled

BANDS = 11
ENTRIES_AT_A_TIME = 200_000  # small enough to stay in cache, and to cancel promptly


@dataclass(frozen=True, eq=False)
class Surface:
    field: Field  # its one "logit" is the cost
    bands: list[list[Floats]]  # the rings around where the cost is above each level, rising

    @property
    def lowest_pixel(self) -> Floats | None:
        """None if the cost falls on beyond the grid's edge."""
        field = self.field
        row, column = np.unravel_index(field.logits[0].argmin(), field.logits[0].shape)
        is_inside = 0 < row < len(field.rows) - 1 and 0 < column < len(field.columns) - 1
        return np.array([field.columns[column], field.rows[row]]) if is_inside else None


def cost_surface(plane: Slice | PathPlane, penalized: bool, cancelled: Cancelled) -> Surface | None:
    quick = plane.objective.loss.quadratic or plane.objective.points <= 150
    side = max(plane.view.width, plane.view.height)
    columns, rows = plane.view.grid(side / (90 if quick else 40))
    nodes = plane.view.to_data(np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2))
    costs = costs_at(plane, nodes, penalized, cancelled)
    if costs is None or not np.isfinite(costs).all():
        return None
    field = Field(columns, rows, costs.reshape(1, len(rows), len(columns)))
    # Squared spacing puts a bowl's rings at even distances.
    levels = costs.min() + np.ptp(costs) * (np.arange(1, BANDS) / BANDS) ** 2
    return Surface(field, field.rings_above(field.logits[0], levels if np.ptp(costs) else []))


def costs_at(
    plane: Plane, positions: Floats, penalized: bool, cancelled: Cancelled = lambda: False
) -> Floats | None:
    """J, or the mean loss alone, at each position. None if cancelled."""
    objective, weights = plane.objective, plane.weights
    shifts = np.vstack([(0, 0), positions - plane.position])
    if objective.loss.quadratic:
        changes: Floats | None = _quadratic_losses(plane, shifts)
    else:
        changes = _losses(plane, shifts, cancelled)
    if changes is None:
        return None
    costs = objective.mean_loss(weights) + changes[1:] - changes[0]
    if penalized and objective.lam:
        size, directions = objective.penalty.per_weight, objective.penalized(plane.directions)
        w = objective.penalized(weights)
        penalties = np.full(len(positions), objective.penalty.value(w))
        moves = directions.any(axis=0)
        for weight, rates in zip(w[moves], directions[:, moves].T, strict=True):
            penalties += size(weight + shifts[1:] @ rates) - size(weight)
        costs += objective.lam * penalties
    return costs


def _quadratic_losses(plane: Plane, shifts: Floats) -> Floats:
    """Squared error is exactly a paraboloid, so the points are needed only once."""
    objective = plane.objective
    rates = (plane.directions @ objective.design).reshape(2, -1)  # of the logits
    hessian = rates @ rates.T / objective.points
    gradient = np.sum(plane.directions * objective.evaluate(plane.weights)[1], axis=(1, 2))
    return shifts @ gradient + np.sum(shifts @ hessian * shifts, axis=1) / 2


def _losses(plane: Plane, shifts: Floats, cancelled: Cancelled) -> Floats | None:
    """The mean loss at each shift, up to a constant: outputs that stay put are left out."""
    objective = plane.objective
    moving = np.flatnonzero(plane.directions.any(axis=(0, 2)))
    rates = plane.directions[:, moving] @ objective.design
    all_z = plane.weights @ objective.design
    z, t = all_z[moving], objective.targets[moving]
    if objective.loss.ignores_shift and len(all_z) > len(moving):
        # For a softmax, the classes that stay put act as one.
        z = np.vstack([z, np.logaddexp.reduce(np.delete(all_z, moving, axis=0))])
        t = np.vstack([t, 1 - t.sum(axis=0)])
    losses = []
    chunks = min(len(shifts) * z.size // ENTRIES_AT_A_TIME + 1, len(shifts))
    for chunk in np.array_split(shifts, chunks):
        if cancelled():
            return None
        shifted = np.repeat(z[:, None], len(chunk), axis=1)
        shifted[: len(moving)] += chunk @ rates.swapaxes(0, 1)
        losses.append(objective.loss.per_point(shifted, t[:, None]).mean(axis=1))
    return np.concatenate(losses)


def penalty_outline(plane: Slice, through: Floats) -> list[Floats]:
    """The positions with the same penalty as this one: a circle for L2, a diamond for L1, and
    two straight lines when one axis is the bias, which is free."""
    penalized = np.array([plane.across[1], plane.up[1]]) >= plane.objective.biases
    if not penalized.any():
        return []
    if not penalized.all():
        view = plane.view
        span = np.array([[view.left, view.bottom], [view.right, view.top]])
        return [np.where(penalized, side * through, span) for side in (-1, 1)]
    order = 2 if plane.objective.penalty.smooth else 1
    angles = np.linspace(0, 2 * np.pi, 97 if order == 2 else 5)
    return [np.linalg.norm(through, order) * np.column_stack([np.cos(angles), np.sin(angles)])]
