"""The optima of one smooth, convex cost at many values of λ, far sooner than one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimum import Cancelled
from playground.model.solvers.newton import POINTS_A_WEIGHT
from playground.model.solvers.second_order import loss_hessian, newton_direction
from playground.model.solvers.solve import find_optimum

MOST_STEPS = 16
SETTLED = 1e-3  # a step that moves no logit further leaves a small share of that as the error
FAST_ENOUGH = 0.2  # a Hessian is kept while each step is at most this share of the last
LARGEST_TERM = 1e3  # beyond it the terms are too unlike in size for these plain methods


class Solution(NamedTuple):
    weights: Floats
    hessian: Floats | None = None  # of the loss, at or near those weights


class RidgePaths:
    """For one cost on one fold after another. Each optimum is a few Newton steps from that of the
    last λ. With many points it is nearer still to the last fold's, whose Hessian serves again."""

    def __init__(self, lambdas: Sequence[float], cancelled: Cancelled) -> None:
        """The values of λ must be falling, and above 0."""
        self._lambdas, self._cancelled = lambdas, cancelled
        self._of_last_fold: dict[float, Solution] = {}

    def of(self, objective: Objective) -> Floats:
        """The weights at each λ."""
        loss = objective.loss
        is_plain = objective.penalty.smooth and np.abs(objective.design).max() < LARGEST_TERM
        if is_plain and loss.quadratic:
            return _by_singular_values(objective, np.array(self._lambdas))
        follows = is_plain and loss.smooth and loss.convex and loss.may_lack_minimum
        return np.array([*self._one_by_one(objective, follows)])

    def _one_by_one(self, objective: Objective, follows: bool) -> Iterator[Floats]:
        found = Solution(objective.bias_alone)
        are_folds_alike = objective.points >= POINTS_A_WEIGHT * found.weights.size
        for lam in self._lambdas:
            start = self._of_last_fold.get(lam, Solution(found.weights))
            near = _by_newton(objective, lam, start) if follows and not self._cancelled() else None
            found = near or self._afresh(replace(objective, lam=lam))
            if are_folds_alike:
                self._of_last_fold[lam] = found
            yield found.weights

    def _afresh(self, objective: Objective) -> Solution:
        return Solution(find_optimum(objective, self._cancelled).weights)


def _by_singular_values(objective: Objective, lambdas: Floats) -> Floats:
    """With the centred terms written as U S Vᵀ, ridge shrinks each direction by its own share."""
    terms, t, biases = objective.design[objective.biases :], objective.targets, objective.biases
    term_means, t_means = (each.mean(axis=1, keepdims=True) * biases for each in (terms, t))
    u, s, vt = np.linalg.svd(terms - term_means, full_matrices=False)
    gains = s / (s**2 + objective.points * lambdas[:, None])
    w = ((t - t_means) @ vt.T * gains[:, None]) @ u.T
    return np.concatenate([(t_means - w @ term_means)[..., :biases], w], axis=2)


def _by_newton(objective: Objective, lam: float, start: Solution) -> Solution | None:
    """Returns None if full steps do not settle."""
    loss, design, t = objective.loss, objective.design, objective.targets
    ridge = np.diag(np.where(np.arange(len(design)) >= objective.biases, lam, 0.0))
    weights, hessian = start
    z, last_size = weights @ design, inf
    for _ in range(MOST_STEPS):
        gradient = loss.derivative(z, t) @ design.T / objective.points + weights @ ridge
        hessian = loss_hessian(loss, z, t, design) if hessian is None else hessian
        step = newton_direction(loss, hessian.copy(), ridge, gradient)
        change = step @ design
        weights, z = weights + step, z + change
        if not np.isfinite(size := np.abs(change).max()):
            return None
        if size < SETTLED:
            return Solution(weights, hessian)
        hessian, last_size = hessian if size < FAST_ENOUGH * last_size else None, size
    return None
