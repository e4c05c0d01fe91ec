"""Picking the method that a cost's properties allow, and checking what it finds."""

from dataclasses import replace

import numpy as np

from playground.model.arrays import Floats
from playground.model.losses import Hinge
from playground.model.objective import Objective
from playground.model.optimum import Cancelled, Optimum, Outcome
from playground.model.solvers.far_points import (
    Spanning,
    newton_despite_far_points,
    stays_clear,
    with_nearer_targets,
)
from playground.model.solvers.interior_point import InteriorPoint

TIE_BREAKER = 1e-10  # a ridge that picks, of many weights with no hinge loss, the widest margin
# Weights this small may be a solver's noise. They are shares of the largest target.
SMOOTH_NOISE, KINKED_NOISE = 1e-15, 1e-3
SAME_COST, SAME_DESPITE_ROUNDING = 1e-9, 1e-6  # as shares of the cost of the bias alone


def find_optimum(
    objective: Objective, cancelled: Cancelled = lambda: False, span: Spanning | None = None
) -> Optimum:
    """The weights with the lowest cost. For a loss that is not convex, this is the local minimum
    that zero weights lead to."""
    for nearer in with_nearer_targets(objective) if objective.loss.has_straight_tails else ():
        found = _find(nearer, cancelled, span)
        if stays_clear(found.weights, nearer, objective):
            return replace(found, objective=objective, stand_in=found)
    return _find(objective, cancelled, span)


def _find(objective: Objective, cancelled: Cancelled, span: Spanning | None) -> Optimum:
    loss = objective.loss
    if loss.flat:
        outcome, weights, steps = Outcome.FLAT, objective.zero_weights(), 0
    elif loss.only_separates:
        return _widest_separator(objective, cancelled)
    elif not loss.smooth and loss.kink(objective.targets) is None:
        outcome, weights, steps = Outcome.NO_METHOD, objective.zero_weights(), 0
    elif objective.is_smooth and loss.quadratic:
        outcome, weights, steps = Outcome.FOUND, direct_solution(objective), 0
    elif objective.is_smooth and loss.may_lack_minimum:
        outcome, weights, steps = newton_despite_far_points(objective, cancelled, span)
    else:
        weights, steps, reached = _by_interior_point(objective, cancelled)
        outcome = Outcome.FOUND if reached else Outcome.UNFINISHED
    found = Optimum(outcome, _without_noise(weights, objective), steps, objective)
    if outcome is Outcome.FOUND and span and _is_spoilt(found, span, cancelled):
        return replace(found, outcome=Outcome.ROUNDED)
    return found


def _without_noise(weights: Floats, objective: Objective) -> Floats:
    """Where the best model is a constant, a solver leaves specks in W. They would rank the points
    and draw a boundary, though they mean nothing."""
    constant, is_smooth = weights.copy(), objective.loss.smooth
    objective.penalized(constant)[:] = 0
    unit = np.abs(objective.targets).max()
    if np.abs(weights - constant).max() > (SMOOTH_NOISE if is_smooth else KINKED_NOISE) * unit:
        return weights
    if is_smooth:
        is_noise = np.abs((weights - constant) @ objective.design).max() <= SMOOTH_NOISE * unit
    else:
        is_noise = objective.cost(constant) <= objective.cost(weights) + 1e-11 * objective.scale
    return constant if is_noise else weights


def _widest_separator(objective: Objective, cancelled: Cancelled) -> Optimum:
    """The separator with the widest margin. The hinge alone finds one whenever there is one."""
    hinged = replace(objective, loss=Hinge(), lam=0.0)
    weights, steps, reached = _by_interior_point(hinged, cancelled)
    if len(objective.pulling_points(weights)):
        outcome = Outcome.INSEPARABLE if reached else Outcome.UNFINISHED
    else:
        outcome = Outcome.SHRINKABLE if objective.lam else Outcome.FOUND
    return Optimum(outcome, weights, steps, objective)


def direct_solution(objective: Objective) -> Floats:
    """Least squares, by the normal equations (XᵀX + NλI) w = Xᵀt, with no λ for the bias.

    They are solved in coordinates where the matrix on the left is N times the identity. There each
    weight is simply Xᵀt / N, and no inverse is needed that could lose digits.
    """
    whitening, biases = objective.whitening, objective.biases
    mean = objective.targets.mean(axis=1, keepdims=True) * biases
    projections = whitening.projections(objective.targets - mean)[:, biases:] / objective.points
    return np.hstack([mean[:, :biases], projections]) @ whitening.to_weights


def _by_interior_point(objective: Objective, cancelled: Cancelled) -> tuple[Floats, int, bool]:
    """A piecewise-linear loss alone often has many minima, and a faint ridge picks one. But where
    the best weights are enormous no ridge is faint, so the answer is held against one without."""
    if objective.loss.smooth or objective.lam:
        return InteriorPoint(objective).solve(cancelled)
    negligible = SAME_COST * objective.scale
    answer = InteriorPoint(objective, TIE_BREAKER).solve(cancelled)
    if (cost := objective.cost(answer[0])) <= negligible:
        return answer
    plain = InteriorPoint(objective).solve(cancelled)
    if cost <= (lowest := objective.cost(plain[0])) + negligible:
        return answer
    size = np.sum(objective.penalized(plain[0]) ** 2)
    fainter = InteriorPoint(objective, negligible / size).solve(cancelled)
    is_as_low = objective.cost(fainter[0]) <= lowest + 2 * negligible
    return fainter if fainter[2] and is_as_low else plain


def _is_spoilt(found: Optimum, span: Spanning, cancelled: Cancelled) -> bool:
    """Whether rounding may have kept a better fit from being found."""
    objective = found.objective
    solved_in = objective.whitening if objective.loss.quadratic else objective.newton_coordinates
    if solved_in.rank == len(objective.design):
        return False
    design, plain = span(slice(None)), replace(objective, lam=0.0) if objective.lam else objective
    whitening = plain.whitening
    if len(design) <= whitening.rank == len(whitening.design):
        return False  # what was left out really is alike, such as a repeated input
    unpenalized = find_optimum(replace(plain, design=design), cancelled)
    return not abs(found.cost - unpenalized.cost) <= SAME_DESPITE_ROUNDING * objective.scale
