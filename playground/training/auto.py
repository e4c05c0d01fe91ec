"""The Auto optimizer: plain descent if the class will see it arrive, and else preconditioned."""

from dataclasses import replace
from typing import NamedTuple

from playground.model.objective import Objective
from playground.model.optimizers import AUTO, PLAIN_DESCENT
from playground.notation import number
from playground.scene.settings import Settings

LONGEST_VALLEY = 400  # as a condition number: five such runs of steps fit in five seconds
CONFIDENT_SHARE = 0.03  # of its bound, the curvature that is left once most points are right
GLIDING_ALPHA = 0.05  # each step goes this share of the remaining way
PLAIN_REASON = "Auto uses plain gradient descent, as that reaches the optimum in a few seconds."
KINKED_REASON = "Auto uses plain gradient descent, as this cost has no curvature to steer by."
VALLEY_REASON = (
    "Auto preconditions: it rescales each step to suit the slope, because the cost is a valley "
    "{} times as long as wide, where plain descent would crawl."
)


class InUse(NamedTuple):
    settings: Settings  # with a real optimizer in Auto's place
    reason: str = ""  # for Auto's choice


def resolve_auto(settings: Settings, objective: Objective) -> InUse:
    if settings.optimizer != AUTO:
        return InUse(settings)
    plain = replace(settings, optimizer=PLAIN_DESCENT)
    # Any other loss flattens as it falls, and so glides at a full step.
    alpha = GLIDING_ALPHA if objective.loss.quadratic else None
    preconditioned = replace(settings, optimizer="preconditioned", alpha=alpha)
    if preconditioned.conflict:
        return InUse(plain, KINKED_REASON)
    ratio = _expected_condition(objective)
    if ratio <= LONGEST_VALLEY:
        return InUse(plain, PLAIN_REASON)
    return InUse(preconditioned, VALLEY_REASON.format(number(ratio**0.5, 2)))


def _expected_condition(objective: Objective) -> float:
    """Near the optimum. With more terms than points, descent ignores the level directions."""
    curvatures, ridge = objective.curvatures, objective.ridge
    flattest = float(curvatures[0 if ridge else max(len(curvatures) - objective.points, 0)])
    if objective.loss.may_lack_minimum:
        flattest = min(flattest, ridge + CONFIDENT_SHARE * (flattest - ridge))
    return objective.curvature / max(flattest, 1e-16 * objective.curvature)
