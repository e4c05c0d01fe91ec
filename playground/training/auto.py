"""The Auto optimizer: plain descent if the class will see it arrive, and else preconditioned."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimizer import Optimizer, State
from playground.model.optimizers import (
    OPTIMIZERS,
    PLAIN_DESCENT,
    PRECONDITIONED,
    REWEIGHTED,
    GradientDescent,
)
from playground.model.solvers.rescaled_steps import BarzilaiBorwein
from playground.notation import number
from playground.scene.settings import Settings


class Patience(NamedTuple):
    valley: float  # the longest that plain descent is tried in, as a condition number
    steps: int  # that it is given


USUAL_PATIENCE = Patience(400, 6000)  # five such runs of steps fit in five seconds
# A first course's models are to be seen under the textbook's method, and their steps are cheap.
CLASSROOM_PATIENCE = Patience(8000, 60_000)
CLASSROOM_DEGREE, CLASSROOM_ENTRIES = 3, 3000
CONFIDENT_SHARE = 0.03  # of its bound, the curvature that is left once most points are right
GLIDING_ALPHA = 0.05  # each step goes this share of the remaining way
# On a convex cost, this share of a full step never makes more than a third of the fall.
GENTLEST_SHARE = 0.15
BOLDER_SHARES, LARGEST_FALL = (1, 0.7, 0.5, 0.35, 0.25), 0.31
TRIAL_STEPS, TRIAL_POINTS = 8, 300
TIED_REASON = (
    "Auto preconditions: with more terms than points many weights fit equally well, and this way "
    "it reaches the smallest."
)
PLAIN_REASON = "Auto uses plain gradient descent, as that reaches the optimum in a few seconds."
KINKED_REASON = "Auto uses plain gradient descent, as this cost has no curvature to steer by."
REWEIGHTED_REASON = (
    "Auto reweights: it rescales each step by how near the points are to this loss’s kink, where "
    "plain descent would hover for ever."
)
VALLEY_REASON = (
    "Auto preconditions: it rescales each step to suit the slope, because the cost is a valley "
    "{} times as long as wide, where plain descent would crawl."
)
LATE_REASON = "Auto preconditions: it rescales each step, because plain descent did not arrive."
ADAPTING_REASON = " It also raises α as the cost flattens."
BARZILAI_BORWEIN = BarzilaiBorwein()


class InUse(NamedTuple):
    settings: Settings  # with a real optimizer in Auto's place
    reason: str = ""  # for Auto's choice
    adapts_alpha: bool = False  # by Barzilai and Borwein's rule
    by_hand: str = ""  # the optimizer for an α that the user sets, if it is another

    @property
    def optimizer(self) -> Optimizer:
        return BARZILAI_BORWEIN if self.adapts_alpha else self.settings.stepper


def patience(settings: Settings, objective: Objective) -> Patience:
    is_simple = settings.degree <= CLASSROOM_DEGREE and not settings.formula
    is_small = objective.design.size <= CLASSROOM_ENTRIES
    if not (is_simple and is_small):
        return USUAL_PATIENCE
    may_never_arrive = objective.loss.may_lack_minimum and not objective.lam
    return (
        CLASSROOM_PATIENCE._replace(steps=USUAL_PATIENCE.steps)
        if may_never_arrive
        else CLASSROOM_PATIENCE
    )


def resolve_auto(
    settings: Settings, objective: Objective, start: Floats, is_late: bool = False
) -> InUse:
    """`is_late` once plain descent has had its steps, and so proved the forecast wrong."""

    def using(name: str) -> Settings:
        alpha = watchable_alpha(OPTIMIZERS[name], objective, start)
        return replace(settings, optimizer=name, alpha=alpha, decay=0.0)

    def suits(name: str) -> bool:
        return not replace(settings, optimizer=name).conflict

    if suits(REWEIGHTED):
        return InUse(using(REWEIGHTED), REWEIGHTED_REASON)
    if not suits(PRECONDITIONED):
        return InUse(using(PLAIN_DESCENT), KINKED_REASON)
    adapts_alpha = not objective.loss.quadratic  # it flattens as it falls
    adapting = ADAPTING_REASON if adapts_alpha else ""
    if is_late:
        return InUse(using(PRECONDITIONED), LATE_REASON + adapting, adapts_alpha)
    ratio, limits = _expected_condition(objective), patience(settings, objective)
    if ratio > limits.valley:
        reason = VALLEY_REASON.format(number(ratio**0.5, 2)) + adapting
        return InUse(using(PRECONDITIONED), reason, adapts_alpha)
    has_ties = not objective.lam and len(objective.design) > objective.points
    if has_ties and limits is USUAL_PATIENCE:
        return InUse(using(PRECONDITIONED), TIED_REASON + adapting, adapts_alpha, PLAIN_DESCENT)
    return InUse(using(PLAIN_DESCENT), PLAIN_REASON)


def watchable_alpha(optimizer: Optimizer, objective: Objective, start: Floats) -> float:
    """An α with which no step makes more than a third of the fall in cost. A full step can be
    there at once, which leaves nothing to watch."""
    full = optimizer.default_alpha(objective)
    if isinstance(optimizer, GradientDescent):
        return _tried_alpha(objective, start, full)
    is_round = optimizer.uses_curvature and objective.loss.quadratic
    return GLIDING_ALPHA if is_round else _short(GENTLEST_SHARE * full)


def _tried_alpha(objective: Objective, start: Floats, full: float) -> float:
    """A few full steps, on some of the points, show how far the cost can fall at least."""
    stride = objective.points // TRIAL_POINTS + 1
    some = objective.on_points(np.arange(0, objective.points, stride)) if stride > 1 else objective

    def stepped(weights: Floats, gradient: Floats, alpha: float) -> Floats:
        state = State(weights, gradient)
        return OPTIMIZERS[PLAIN_DESCENT].step(some, state, alpha).weights

    first_cost, first_gradient = some.evaluate(start)
    weights, gradient = start, first_gradient
    for _ in range(TRIAL_STEPS):
        weights = stepped(weights, gradient, full)
        cost, gradient = some.evaluate(weights)
    for alpha in (_short(share * full) for share in BOLDER_SHARES):
        fall = first_cost - some.cost(stepped(start, first_gradient, alpha))
        if 0 < fall <= LARGEST_FALL * (first_cost - cost):
            return alpha
    return _short(GENTLEST_SHARE * full)


def _short(alpha: float) -> float:
    return float(f"{alpha:.2g}")


def _expected_condition(objective: Objective) -> float:
    """Near the optimum. With more terms than points, descent ignores the level directions."""
    curvatures, ridge = objective.eigenvalues, objective.ridge
    flattest = float(curvatures[0 if ridge else max(len(curvatures) - objective.points, 0)])
    if objective.loss.may_lack_minimum:  # it flattens, as its predictions near 0 or 1
        flattest = min(flattest, ridge + CONFIDENT_SHARE * (flattest - ridge))
    return objective.curvature / max(flattest, 1e-16 * objective.curvature)
