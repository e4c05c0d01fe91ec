"""From which α a run can no longer settle."""

from math import inf
from typing import NamedTuple

import numpy as np

from playground.model.objective import Objective
from playground.model.optimizer import Optimizer
from playground.model.optimum import Optimum, Outcome
from playground.model.solvers.second_order import loss_hessian

MOST_WEIGHTS, MOST_POINTS = 120, 1000  # whose curvature is worked out between two frames


class Limit(NamedTuple):
    alpha: float
    outcome: str  # what a run does beyond it


def alpha_limit(optimizer: Optimizer, objective: Objective, goal: Optimum | None) -> Limit | None:
    """Only a quadratic cost curves alike everywhere, and so diverges beyond 2/L. Another is flatter
    at its optimum than L allows for, and its slope may be too slight to carry it away."""
    bound = optimizer.stable_below(objective)
    if bound == inf or optimizer.slows_down:
        return None
    if objective.loss.quadratic:
        return Limit(bound, "diverges")
    if goal is None or goal.outcome is not Outcome.FOUND:
        return None
    if optimizer.uses_curvature or not objective.is_smooth:
        return None
    sharpest = _sharpest_curvature(goal) if goal.weights.size <= MOST_WEIGHTS else 0
    return Limit(bound * objective.curvature / sharpest, "bounces") if sharpest > 0 else None


def _sharpest_curvature(optimum: Optimum) -> float:
    whole, weights = optimum.objective, optimum.weights
    some = whole.on_points(np.arange(0, whole.points, whole.points // MOST_POINTS + 1))
    with np.errstate(all="ignore"):
        z = weights @ some.design
        hessian = loss_hessian(some.loss, z, some.targets, some.design).reshape(weights.size, -1)
    is_penalized = np.tile(np.arange(len(some.design)) >= some.biases, len(weights))
    hessian = hessian + some.ridge * np.diag(is_penalized)
    return float(np.linalg.eigvalsh(hessian)[-1]) if np.isfinite(hessian).all() else 0.0
