"""The minimum of a cost with kinks or straight stretches, from its loss, from L1, or from both.

Each kink adds max(low·a, high·a) to the cost, for some a that is linear in the weights. Writing
a = above − below, with both parts positive, removes the kink. A barrier −μ log keeps them positive,
and Newton steps follow the minimum as μ shrinks to nothing. This is the primal-dual form, which
also tracks each kink's slope, somewhere between low and high.
"""

from dataclasses import dataclass
from typing import cast

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimum import Cancelled
from playground.model.solvers.second_order import damping, loss_hessian
from playground.model.whitening import Whitening

MAX_STEPS = 200
AIM, ENOUGH, MOST_ROUNDING = 1e-12, 1e-8, 1e-6  # as shares of the cost at the start
THIN = 1e-4  # with a smaller singular value, the features have to be whitened
SOFTEST = 1e-13  # the least eigenvalue of a balanced matrix that is solved as it is


@dataclass(frozen=True, eq=False)
class Kinks:
    """The kinks of a cost. Each adds max(low·a, high·a), where a = v @ directions + offset."""

    directions: Floats
    offset: Floats
    low: Floats
    high: Floats


class InteriorPoint:
    def __init__(self, objective: Objective, tie_breaker: float = 0.0) -> None:
        """The tie-breaker is a ridge, for when there is no penalty."""
        self._objective, self._lasso = objective, objective.lam > objective.ridge
        self._scale, self._whitening = objective.scale, objective.whitening
        self._sizes = np.sqrt(np.mean(objective.design**2, axis=1))
        if self._lasso and self._whitening.least_singular_value > THIN * self._sizes.max():
            # L1 is about the weights one by one, so it does without whitening while it can.
            self._whitening = Whitening(
                objective.design, np.eye(len(self._sizes)), objective.biases
            )
        self._penalty_hessian = self._whitening.penalty_hessian(objective.ridge or tie_breaker)
        self._kinks = kinks = self._find_kinks()

        self._v = objective.bias_alone[:, :1] * np.eye(1, len(self._whitening.design))
        a = self._v @ kinks.directions + kinks.offset
        room = self._scale / max(a.size, 1) / (kinks.high - kinks.low)  # a barrier as tall as J
        self._above, self._below = np.maximum(a, 0) + room, np.maximum(-a, 0) + room
        # Kept as distances from the two limits: one of them ends far below rounding error.
        self._to_high = (kinks.high - kinks.low) / 2 + np.zeros_like(a)
        self._to_low = self._to_high.copy()

    def solve(self, cancelled: Cancelled) -> tuple[Floats, int, bool]:
        """The weights, the steps taken, and whether the minimum was reached."""
        shrink, error, steps = 0.3, np.inf, 0
        while steps < MAX_STEPS and error > AIM and not cancelled():
            gap = float(np.vdot(self._above, self._to_high) + np.vdot(self._below, self._to_low))
            mu = max(shrink * gap, 1e-14 * self._scale) / max(2 * self._above.size, 1)
            share, gain = self._step(mu)
            shrink = 1.0 if gain > gap else 0.1 if share > 0.7 else 0.6
            error = (gap + abs(gain)) / self._scale
            steps += 1
        weights, kinks = self._weights(), self._kinks
        a = self._v @ kinks.directions + kinks.offset
        expected = self._smooth_part(self._v)[0] + np.maximum(kinks.low * a, kinks.high * a).sum()
        rounding = (self._objective.cost(weights) - expected) / self._scale
        return weights, steps, error < ENOUGH and rounding < MOST_ROUNDING

    def _find_kinks(self) -> Kinks:
        objective, design = self._objective, self._whitening.design
        none = objective.targets[:, :0]
        groups = [(design[:, :0], none, none, none)]
        if kink := objective.loss.kink(objective.targets):
            at, left, right = (each + 0 * objective.targets for each in map(np.asarray, kink))
            groups.append((design, -at, left / objective.points, right / objective.points))
        if self._lasso:
            lam = objective.penalized(objective.zero_weights()) + objective.lam
            groups.append((objective.penalized(self._whitening.to_weights), 0 * lam, -lam, lam))
        return Kinks(*map(np.hstack, zip(*groups, strict=True)))

    def _smooth_part(self, v: Floats) -> tuple[float, Floats]:
        objective, design = self._objective, self._whitening.design
        gradient = v @ self._penalty_hessian
        cost = float(np.vdot(v, gradient)) / 2
        if objective.loss.smooth:
            total, dloss_dz = objective.loss.evaluate(v @ design, objective.targets)
            points = objective.points
            return cost + total / points, gradient + dloss_dz @ design.T / points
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
        objective, design = self._objective, self._whitening.design
        hessian = loss_hessian(objective.loss, self._v @ design, objective.targets, design)
        shared = self._penalty_hessian
        is_bent = objective.loss.quadratic or objective.loss.may_lack_minimum
        if objective.loss.smooth and not is_bent:
            # Where the loss is straight, this keeps a step to about the spread of the targets.
            pull = np.abs(gradient / np.sqrt(np.mean(design**2, axis=1) + 1e-300)).max()
            floor = pull / (np.ptp(objective.targets) or 1) / objective.points
            shared = shared + floor * design @ design.T
        for output in range(len(gradient)):
            hessian[output, :, output] += shared
        if objective.loss.ignores_shift and objective.biases:
            hessian[:, 0, :, 0] += hessian[0, 0, 0, 0]  # nothing else holds the biases' sum
        springs = [self._kinks.directions * np.sqrt(of_output) for of_output in stiffness]
        return -_solve(hessian, springs, gradient.ravel()).reshape(gradient.shape)

    def _weights(self) -> Floats:
        """The weights, with exact zeros wherever L1's slope ended well inside its limits."""
        objective, weights = self._objective, self._v @ self._whitening.to_weights
        penalized = len(objective.design) - objective.biases
        if not (self._lasso and penalized):
            return weights
        slack = np.minimum(self._to_high, self._to_low)[:, -penalized:] / objective.lam
        sparse = weights.copy()
        effects = objective.penalized(np.abs(weights) * self._sizes)
        objective.penalized(sparse)[effects <= slack * np.sqrt(self._scale)] = 0
        harmless = objective.cost(sparse) <= objective.cost(weights) + 1e-11 * self._scale
        weights = sparse if harmless else weights
        if objective.loss.ignores_shift and len(weights) % 2 == 0:
            w = objective.penalized(weights)
            w -= [_centre(column) for column in w.T.tolist()]
        return weights


def _centre(column: list[float]) -> float:
    """L1 costs the same for any shift between the middle two of an even number of weights. The
    barrier leads to the one with the largest Σ log|w|, but only roughly."""
    low, high = sorted(column)[len(column) // 2 - 1 :][:2]
    while low < (shift := (low + high) / 2) < high:
        low, high = (shift, high) if sum(1 / (w - shift) for w in column) < 0 else (low, shift)
    return shift


def _staying_positive(values: Floats, changes: Floats) -> float:
    """The share of a step, at most all of it, that goes 99 % of the way to the first zero."""
    return 1 / max(float(np.max(-changes / values, initial=0)) / 0.99, 1)


def _solve(smooth: Floats, springs: list[Floats], right: Floats) -> Floats:
    """Solve M x = right, where M is `smooth` plus S Sᵀ for each output's spring S. Kinks can differ
    so much in stiffness that the sum loses the soft ones; then its square root is factored
    instead."""
    whole = smooth.copy()
    for output, spring in enumerate(springs):
        whole[output, :, output] += spring @ spring.T
    smooth, whole = smooth.reshape(len(right), -1), whole.reshape(len(right), -1)
    sizes = np.sqrt(whole.diagonal()) + 1e-150
    smooth, whole = smooth / np.outer(sizes, sizes), whole / np.outer(sizes, sizes)
    if not np.isfinite(whole).all() or np.linalg.eigvalsh(whole)[0] > SOFTEST:
        return np.linalg.solve(whole, right / sizes) / sizes
    values, vectors = np.linalg.eigh(smooth)
    rows = [(vectors * np.sqrt(np.maximum(values, 0) + 1e-15 * values[-1] + 1e-28)).T]
    for place, spring in zip(np.eye(len(springs)), springs, strict=True):
        rows.append(np.kron(place, spring.T) / sizes)
    root = cast(Floats, np.linalg.qr(np.vstack(rows), "r"))
    return np.linalg.solve(root, np.linalg.solve(root.T, right / sizes)) / sizes
