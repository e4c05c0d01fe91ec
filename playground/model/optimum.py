"""The weights that descent is heading for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations_with_replacement

import numpy as np

from playground.model.arrays import Floats
from playground.model.losses import Loss, SquaredError
from playground.model.objective import Objective
from playground.model.whitening import whiten

MAX_NEWTON_STEPS = 300


class Outcome(Enum):
    FOUND = auto()
    SEPARABLE = auto()  # the cost falls for ever as the weights grow
    UNFINISHED = auto()


@dataclass(frozen=True, eq=False)
class Optimum:
    """The minimizer if it was found, and otherwise the best weights reached."""

    outcome: Outcome
    weights: Floats
    cost: float
    steps: int
    unique: bool


def find_optimum(objective: Objective, cancelled: Callable[[], bool] = lambda: False) -> Optimum:
    if isinstance(objective.loss, SquaredError):
        return direct_solution(objective)
    return newton(objective, cancelled)


def direct_solution(objective: Objective) -> Optimum:
    """Least squares: in an orthonormal basis, each weight is the targets' projection."""
    basis = whiten(objective.design, objective.lam)
    mean = objective.targets.mean(axis=1, keepdims=True)
    projections = (objective.targets - mean) @ basis.design[1:].T / objective.points
    weights = np.hstack([mean, projections]) @ basis.to_weights
    unique = len(basis.design) == len(objective.design)
    return Optimum(Outcome.FOUND, weights, objective.cost(weights), 0, unique)


def newton(objective: Objective, cancelled: Callable[[], bool]) -> Optimum:
    """Damped Newton's method: step by −H⁻¹g, halved until the cost falls.

    Near a minimum both the gain and the step vanish. On separable data the gain vanishes, but
    every step still moves some logit by 1 or more: that tells the two apart.
    """
    loss, targets, points = objective.loss, objective.targets, objective.points
    basis = whiten(objective.design, objective.lam / loss.curvature_bound)
    design = basis.design
    penalty = (basis.to_weights * objective.lam_per_term) @ basis.to_weights.T

    def evaluate(v: Floats) -> tuple[float, Floats]:
        total_loss, dloss_dz = loss.evaluate(v @ design, targets)
        pull = v @ penalty
        cost = total_loss / points + float(np.vdot(v, pull)) / 2
        return cost, dloss_dz @ design.T / points + pull

    v = np.zeros((len(targets), len(design)))
    cost, gradient = evaluate(v)
    outcome, steps, gainless_steps = Outcome.UNFINISHED, 0, 0
    while outcome is Outcome.UNFINISHED and steps < MAX_NEWTON_STEPS and not cancelled():
        hessian = _hessian(loss, v @ design, design, penalty)
        step: Floats = -np.linalg.solve(hessian, gradient.ravel()).reshape(v.shape).astype(float)
        gain = -float(np.vdot(gradient, step))
        v, cost, gradient = _backtrack(evaluate, v, step, cost, gain)
        steps += 1
        if gain < 1e-11:
            gainless_steps += 1
            logit_change = np.abs(step @ design).max()
            if logit_change < 1e-4:
                outcome = Outcome.FOUND
            elif gainless_steps >= 5:
                endless = logit_change > 0.5 and not objective.lam
                outcome = Outcome.SEPARABLE if endless else Outcome.FOUND
        if cost * points < 1e-3 and not objective.lam:  # so every point is on its own side
            outcome = Outcome.SEPARABLE

    if loss.ignores_shift:
        v = v - v.mean(axis=0)
    weights = v @ basis.to_weights
    unique = len(design) == len(objective.design)
    return Optimum(outcome, weights, objective.cost(weights), steps, unique)


def _hessian(loss: Loss, z: Floats, design: Floats, penalty: Floats) -> Floats:
    """J's second derivatives, a block per pair of outputs, made safely invertible."""
    outputs, (terms, points) = len(z), design.shape
    y = loss.predict(z)
    blocks = np.zeros((outputs, terms, outputs, terms))
    for i, j in combinations_with_replacement(range(outputs), 2):
        curvature = loss.second_derivative(y, i, j)
        if curvature is not None:
            blocks[i, :, j] = blocks[j, :, i] = (design * curvature) @ design.T / points
    for i in range(outputs):
        blocks[i, :, i] += penalty
    hessian = blocks.reshape(outputs * terms, outputs * terms)
    size = hessian.diagonal().max()
    if loss.ignores_shift:
        # J is flat along a shift of all outputs, where the gradient is 0: any curvature will do.
        blocks += size / outputs * np.eye(terms)[:, None, :]
    hessian[np.diag_indices_from(hessian)] += 1e-15 * size
    return hessian


def _backtrack(
    evaluate: Callable[[Floats], tuple[float, Floats]],
    v: Floats,
    step: Floats,
    cost: float,
    gain: float,
) -> tuple[Floats, float, Floats]:
    """The longest of step, step/2, step/4, … that delivers some of the promised gain."""
    for halvings in range(50):
        share = 0.5**halvings
        trial = v + share * step
        trial_cost, trial_gradient = evaluate(trial)
        if trial_cost <= cost - 1e-4 * share * gain + 1e-14 * cost:
            break
    return trial, trial_cost, trial_gradient
