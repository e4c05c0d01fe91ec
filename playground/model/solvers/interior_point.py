"""The minimum of a cost with kinks: the hinge loss, the L1 penalty, or both.

Each kink adds max(low·a, high·a) to the cost, for some a that is linear in the weights. Writing
a = above − below, with both parts positive, removes the kink. A barrier −μ log keeps them positive,
and Newton steps follow the minimum as μ shrinks to nothing. This is the primal-dual form, which
also tracks each kink's slope, somewhere between low and high.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.model.arrays import Floats
from playground.model.losses import Hinge
from playground.model.objective import Objective
from playground.model.solvers.second_order import damping, loss_hessian
from playground.model.whitening import Whitening

MAX_STEPS = 200
TIE_BREAKING_RIDGE = 1e-10  # of the many weights with no hinge loss, this picks the widest margin


@dataclass(frozen=True, eq=False)
class Kinks:
    """a = v @ directions + offset."""

    directions: Floats
    offset: Floats
    low: Floats
    high: Floats


class InteriorPoint:
    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        self._lasso = objective.lam > objective.ridge
        terms = len(objective.design)
        # L1 is about the weights one by one, so it keeps their own basis.
        self._basis = (
            Whitening(objective.design, np.eye(terms)) if self._lasso else objective.whitening
        )
        ridge = 0.0 if self._lasso else objective.ridge or TIE_BREAKING_RIDGE
        self._penalty_hessian = self._basis.penalty_hessian(ridge)
        self._kinks = kinks = self._find_kinks()

        self._v = np.zeros((len(objective.targets), len(self._basis.design)))
        if not objective.loss.gives_probabilities and objective.loss.smooth:
            self._v[:, 0] = objective.targets.mean(axis=1)
        self._scale = objective.cost(self._v @ self._basis.to_weights) or 1.0
        a = self._v @ kinks.directions + kinks.offset
        room = self._scale / max(a.size, 1) / (kinks.high - kinks.low)  # a barrier as tall as J
        self._above, self._below = np.maximum(a, 0) + room, np.maximum(-a, 0) + room
        # Kept as distances from the two limits: one of them ends far below rounding error.
        self._to_high = (kinks.high - kinks.low) / 2 + np.zeros_like(a)
        self._to_low = self._to_high.copy()

    def solve(self, cancelled: Callable[[], bool]) -> tuple[Floats, int, bool]:
        """The weights, the steps taken, and whether the minimum was reached."""
        shrink, error, steps = 0.3, np.inf, 0
        while steps < MAX_STEPS and error > 1e-12 and not cancelled():
            gap = float(np.vdot(self._above, self._to_high) + np.vdot(self._below, self._to_low))
            mu = max(shrink * gap, 1e-14 * self._scale) / max(2 * self._above.size, 1)
            share, gain = self._step(mu)
            shrink = 1.0 if gain > gap else 0.1 if share > 0.7 else 0.6
            error = (gap + abs(gain)) / self._scale
            steps += 1
        return self._weights(), steps, error < 1e-8

    def _find_kinks(self) -> Kinks:
        objective, design = self._objective, self._basis.design
        groups = []
        if isinstance(objective.loss, Hinge):
            groups.append((design * (1 - 2 * objective.targets), 1.0, 0.0, 1 / objective.points))
        if self._lasso:
            groups.append((np.eye(len(design))[:, 1:], 0.0, -objective.lam, objective.lam))
        directions, *numbers = zip(*groups, strict=True)
        counts = [each.shape[1] for each in directions]
        return Kinks(np.hstack(directions), *(np.repeat(each, counts) for each in numbers))

    def _smooth_part(self, v: Floats) -> tuple[float, Floats]:
        objective, design = self._objective, self._basis.design
        gradient = v @ self._penalty_hessian
        cost = float(np.vdot(v, gradient)) / 2
        if objective.loss.smooth:
            total, dloss_dz = objective.loss.evaluate(v @ design, objective.targets)
            return (
                cost + total / objective.points,
                gradient + dloss_dz @ design.T / objective.points,
            )
        return cost, gradient

    def _step(self, mu: float) -> tuple[float, float]:
        """Returns the share of the Newton step that was taken, and the gain it promised."""
        kinks, v, above, below = self._kinks, self._v, self._above, self._below
        to_high, to_low = self._to_high, self._to_low
        stiffness = 1 / (above / to_high + below / to_low)
        misfit = above - below - mu / to_high + mu / to_low
        smooth_gradient = self._smooth_part(v)[1]
        slopes = kinks.low + to_low + stiffness * misfit
        dv = self._direction(smooth_gradient + slopes @ kinks.directions.T, stiffness)

        dslope = stiffness * (misfit + dv @ kinks.directions)
        dabove = (mu + above * dslope) / to_high - above
        dbelow = (mu - below * dslope) / to_low - below

        def barrier_cost(share: float) -> float:
            up, down = above + share * dabove, below + share * dbelow
            kinked = kinks.high * up - kinks.low * down - mu * np.log(up * down)
            return self._smooth_part(v + share * dv)[0] + float(kinked.sum())

        gain = -float(
            np.vdot(smooth_gradient, dv)
            + np.vdot(kinks.high - mu / above, dabove)
            - np.vdot(kinks.low + mu / below, dbelow)
        )
        most = min(_staying_positive(above, dabove), _staying_positive(below, dbelow))
        share = damping(barrier_cost, barrier_cost(0) + 1e-15 * self._scale, gain, most)
        self._v = v + share * dv
        self._above, self._below = above + share * dabove, below + share * dbelow
        slope_share = min(_staying_positive(to_high, -dslope), _staying_positive(to_low, dslope))
        self._to_high, self._to_low = to_high - slope_share * dslope, to_low + slope_share * dslope
        return min(share, slope_share), gain

    def _direction(self, gradient: Floats, stiffness: Floats) -> Floats:
        objective, design, directions = self._objective, self._basis.design, self._kinks.directions
        y = objective.loss.predict(self._v @ design)
        hessian = loss_hessian(objective.loss, y, objective.targets, design)
        for output, of_output in enumerate(stiffness):
            hessian[output, :, output] += (
                self._penalty_hessian + (directions * of_output) @ directions.T
            )
        if objective.loss.ignores_shift:
            hessian[:, 0, :, 0] += hessian[0, 0, 0, 0]  # nothing else holds the biases' sum
        matrix = hessian.reshape(gradient.size, gradient.size)
        sizes = np.sqrt(matrix.diagonal()) + 1e-150
        balanced = matrix / np.outer(sizes, sizes) + 1e-15 * np.eye(len(matrix))
        return -(np.linalg.solve(balanced, gradient.ravel() / sizes) / sizes).reshape(
            gradient.shape
        )

    def _weights(self) -> Floats:
        """With exact zeros wherever L1's slope ended well inside its limits."""
        objective, weights = self._objective, self._v @ self._basis.to_weights
        penalized = len(objective.design) - 1
        if not (self._lasso and penalized):
            return weights
        slack = np.minimum(self._to_high, self._to_low)[:, -penalized:] / objective.lam
        feature_sizes = np.sqrt(np.mean(objective.design[1:] ** 2, axis=1))
        sparse = weights.copy()
        sparse[:, 1:][np.abs(weights[:, 1:]) * feature_sizes <= slack * np.sqrt(self._scale)] = 0
        harmless = objective.cost(sparse) <= objective.cost(weights) + 1e-11 * self._scale
        return sparse if harmless else weights


def _staying_positive(values: Floats, changes: Floats) -> float:
    """The share of a step, at most all of it, that goes 99 % of the way to the first zero."""
    return 1 / max(float(np.max(-changes / values, initial=0)) / 0.99, 1)
