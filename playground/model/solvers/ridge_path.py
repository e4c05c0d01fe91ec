"""The optima of one smooth, convex cost at many values of λ, far sooner than one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimum import Cancelled
from playground.model.solvers.second_order import loss_hessian, newton_direction
from playground.model.solvers.solve import find_optimum

MOST_STEPS = 10
SETTLED = 1e-4  # after a step that moves no logit further, the error is about its square
LARGEST_TERM = 1e3  # beyond it the terms are too unlike in size for these plain methods


def ridge_path(objective: Objective, lambdas: Sequence[float], cancelled: Cancelled) -> Floats:
    """The weights at each λ. These must be falling, and above 0."""
    loss = objective.loss
    is_plain = objective.penalty.smooth and np.abs(objective.design).max() < LARGEST_TERM
    if is_plain and loss.quadratic:
        return _by_singular_values(objective, np.array(lambdas))
    follows = is_plain and loss.smooth and loss.convex and loss.may_lack_minimum
    return np.array([*_one_by_one(objective, lambdas, follows, cancelled)])


def _by_singular_values(objective: Objective, lambdas: Floats) -> Floats:
    """With the centred terms written as U S Vᵀ, ridge shrinks each direction by its own share."""
    terms, t, biases = objective.design[objective.biases :], objective.targets, objective.biases
    term_means, t_means = (each.mean(axis=1, keepdims=True) * biases for each in (terms, t))
    u, s, vt = np.linalg.svd(terms - term_means, full_matrices=False)
    gains = s / (s**2 + objective.points * lambdas[:, None])
    w = ((t - t_means) @ vt.T * gains[:, None]) @ u.T
    return np.concatenate([(t_means - w @ term_means)[..., :biases], w], axis=2)


def _one_by_one(
    objective: Objective, lambdas: Sequence[float], follows: bool, cancelled: Cancelled
) -> Iterator[Floats]:
    """If it `follows`, each optimum is the start for the next, which is a few Newton steps away."""
    weights = objective.bias_alone
    for lam in lambdas:
        near = _by_newton(objective, lam, weights) if follows and not cancelled() else None
        weights = (
            find_optimum(replace(objective, lam=lam), cancelled).weights if near is None else near
        )
        yield weights


def _by_newton(objective: Objective, lam: float, weights: Floats) -> Floats | None:
    """Returns None if full steps do not settle."""
    loss, design, t = objective.loss, objective.design, objective.targets
    ridge = np.diag(np.where(np.arange(len(design)) >= objective.biases, lam, 0.0))
    z = weights @ design
    for _ in range(MOST_STEPS):
        gradient = loss.derivative(z, t) @ design.T / objective.points + weights @ ridge
        step = newton_direction(loss, loss_hessian(loss, z, t, design), ridge, gradient)
        change = step @ design
        weights, z = weights + step, z + change
        if not np.isfinite(size := np.abs(change).max()):
            return None
        if size < SETTLED:
            return weights
    return None
