"""The weights that descent is heading for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from playground.model.arrays import Floats
from playground.model.interior_point import InteriorPoint
from playground.model.losses import SquaredError, ZeroOne
from playground.model.objective import Objective
from playground.model.second_order import damping, loss_hessian, newton_direction

MAX_NEWTON_STEPS = 300


class Outcome(Enum):
    FOUND = auto()
    SEPARABLE = auto()  # the cost falls for ever as the weights grow
    SATURATED = auto()  # likewise, though the data is not separable: the loss gives up on points
    FLAT = auto()  # there is no gradient to search by
    UNFINISHED = auto()


@dataclass(frozen=True, eq=False)
class Optimum:
    """The minimizer if it was found, and otherwise the best weights reached."""

    outcome: Outcome
    weights: Floats
    cost: float
    steps: int


def find_optimum(objective: Objective, cancelled: Callable[[], bool] = lambda: False) -> Optimum:
    """For a loss that is not convex, this is the local minimum that zero weights lead to."""
    if isinstance(objective.loss, ZeroOne):
        outcome, weights, steps = Outcome.FLAT, objective.zero_weights(), 0
    elif not objective.is_smooth:
        weights, steps, reached = InteriorPoint(objective).solve(cancelled)
        outcome = Outcome.FOUND if reached else Outcome.UNFINISHED
    elif isinstance(objective.loss, SquaredError):
        outcome, weights, steps = Outcome.FOUND, direct_solution(objective), 0
    else:
        outcome, weights, steps = newton(objective, cancelled)
    return Optimum(outcome, weights, objective.cost(weights), steps)


def direct_solution(objective: Objective) -> Floats:
    """Least squares: in an orthonormal basis, each weight is the targets' projection."""
    basis = objective.whitening
    mean = objective.targets.mean(axis=1, keepdims=True)
    projections = (objective.targets - mean) @ basis.design[1:].T / objective.points
    return np.hstack([mean, projections]) @ basis.to_weights


def newton(objective: Objective, cancelled: Callable[[], bool]) -> tuple[Outcome, Floats, int]:
    """Damped Newton's method: step by −H⁻¹g, halved until the cost falls.

    Near a minimum both the gain and the step vanish. On separable data the gain vanishes, but
    every step still moves some logit by about 1: that tells the two apart.
    """
    loss, targets, points = objective.loss, objective.targets, objective.points
    basis = objective.whitening
    design, penalty_hessian = basis.design, basis.penalty_hessian(objective.ridge)

    def cost_at(v: Floats) -> float:
        penalty = float(np.vdot(v, v @ penalty_hessian)) / 2
        return float(loss.per_point(v @ design, targets).mean()) + penalty

    v = np.zeros((len(targets), len(design)))
    cost = cost_at(v)
    outcome, steps, gainless_steps = Outcome.UNFINISHED, 0, 0
    while outcome is Outcome.UNFINISHED and steps < MAX_NEWTON_STEPS and not cancelled():
        z = v @ design
        gradient = loss.derivative(z, targets) @ design.T / points + v @ penalty_hessian
        hessian = loss_hessian(loss, z, targets, design)
        step = newton_direction(loss, hessian, penalty_hessian, gradient)
        gain, logit_change = -float(np.vdot(gradient, step)), np.abs(step @ design).max()
        # A long step could land on a plateau of a loss that is not convex, and stay there.
        most = 1.0 if loss.convex else min(1.0, (2 + np.abs(z).max()) / max(logit_change, 1e-300))
        v = v + step * damping(lambda share: cost_at(v + share * step), cost, gain, most)  # noqa: B023
        cost = cost_at(v)
        steps += 1
        if gain < 1e-11:
            gainless_steps += 1
            if logit_change < 1e-4 and (loss.convex or objective.lam or gainless_steps < 4):
                outcome = Outcome.FOUND
            elif gainless_steps >= 5:
                endless = Outcome.SEPARABLE if loss.convex else Outcome.SATURATED
                settled = objective.lam or (loss.convex and logit_change < 0.5)
                outcome = Outcome.FOUND if settled else endless
        if cost * points < 1e-3 and not objective.lam:  # so every point is on its own side
            outcome = Outcome.SEPARABLE

    if loss.ignores_shift:
        v = v - v.mean(axis=0)
    return outcome, v @ basis.to_weights, steps
