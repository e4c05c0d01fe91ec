"""Finding the optimum despite one huge value, such as 999999999 for "missing".

A solver stops when the cost changes by a tiny share of itself. A far point can make up nearly all
of the cost, or of an input's range, and then all the other points look settled when they are not.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.objective import Objective
from playground.model.optimum import Cancelled, Outcome
from playground.model.solvers.newton import newton
from playground.model.whitening import Whitening

Spanning = Callable[[Ints | slice], Floats]  # a design for these points that loses less to rounding
FAR = 100  # times the targets' usual distance from their median
SETTLED = 1e-7  # a point whose loss has a smaller slope no longer pulls
LONG_PATIENCE = 100


def with_nearer_targets(objective: Objective) -> Iterator[Objective]:
    """Yield the objective with its far targets brought in, less far each time, until none is moved.

    Where a loss is straight, a point pulls just as hard from nearer by. So these have the same
    optimum, as long as the fit stays clear of the points that were moved.
    """
    t = objective.targets
    middle = np.median(t, axis=1, keepdims=True)
    distances = np.abs(t - middle)
    reach = FAR * np.median(distances, axis=1, keepdims=True)
    reach = np.where(reach > 0, reach, np.maximum(np.abs(middle), 1))
    while (distances > reach).any():
        yield replace(objective, targets=np.clip(t, middle - reach, middle + reach))
        reach = reach * FAR


def stays_clear(weights: Floats, nearer: Objective, objective: Objective) -> bool:
    """Whether each moved point pulls these weights as it would from its own place."""
    moved, slope = nearer.targets != objective.targets, objective.loss.derivative
    z, brought_in = (weights @ objective.design)[moved], nearer.targets[moved]
    halfway_in = (brought_in + np.median(nearer.targets, axis=1)[moved.nonzero()[0]]) / 2
    return bool(np.array_equal(slope(z, halfway_in), slope(z, objective.targets[moved])))


def newton_despite_far_points(
    objective: Objective, cancelled: Cancelled, span: Spanning | None
) -> tuple[Outcome, Floats, int]:
    """A far point on its own side looks separable for dozens of steps, while the points that it
    has squeezed together hardly move. So the search goes on in a whitening that suits those."""
    outcome, weights, steps = newton(objective, cancelled)
    if objective.lam:
        return outcome, weights, steps
    slopes = objective.loss.derivative(weights @ objective.design, objective.targets)
    pulling = np.flatnonzero(np.abs(slopes).max(axis=0) > SETTLED)
    is_all_right = np.abs(slopes).max() < 0.1
    if is_all_right or len(pulling) == objective.points:
        return outcome, weights, steps
    if not objective.newton_coordinates.on_points(pulling).is_squeezed:
        return outcome, weights, steps
    others = objective.on_points(pulling)
    whitening, directions = others.whitening, len(objective.whitening.design)
    if whitening.rank < directions:  # they lie in a plane, unless rounding has flattened them
        is_flattened = span is not None and len(span(pulling)) > whitening.rank
        return Outcome.ROUNDED if is_flattened else outcome, weights, steps
    to_weights = whitening.to_weights
    suited = Whitening(to_weights @ objective.design, to_weights, objective.biases)
    outcome, weights, more = newton(objective, cancelled, (weights, suited), LONG_PATIENCE)
    if outcome is not Outcome.FOUND and newton(others, cancelled)[0] is Outcome.FOUND:
        outcome = Outcome.UNFINISHED  # more points cannot make these separable
    return outcome, weights, steps + more
