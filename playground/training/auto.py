"""The Auto optimizer: plain descent if the class will see it arrive, and else preconditioned."""

from dataclasses import replace
from typing import NamedTuple

from playground.model.objective import Objective
from playground.model.optimizers import (
    AUTO,
    OPTIMIZERS,
    PLAIN_DESCENT,
    REWEIGHTED,
    BarzilaiBorwein,
    Optimizer,
)
from playground.notation import number
from playground.scene.settings import Settings

LONGEST_VALLEY = 400  # as a condition number: five such runs of steps fit in five seconds
PATIENCE = 6000  # steps
CONFIDENT_SHARE = 0.03  # of its bound, the curvature that is left once most points are right
GLIDING_ALPHA = 0.05  # each step goes this share of the remaining way
GENTLEST_SHARE = 0.2  # of 1/L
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
        return BARZILAI_BORWEIN if self.adapts_alpha else OPTIMIZERS[self.settings.optimizer]


def resolve_auto(settings: Settings, objective: Objective, is_late: bool = False) -> InUse:
    """`is_late` once plain descent has had its PATIENCE, and so proved the forecast wrong."""
    if settings.optimizer != AUTO:
        return InUse(settings)
    plain = replace(settings, optimizer=PLAIN_DESCENT)
    adapts_alpha = not objective.loss.quadratic  # it flattens as it falls, so a full step glides
    alpha = None if adapts_alpha else GLIDING_ALPHA
    preconditioned = replace(settings, optimizer="preconditioned", alpha=alpha)
    reweighted = replace(settings, optimizer=REWEIGHTED, alpha=None)
    if not reweighted.conflict:
        return InUse(reweighted, REWEIGHTED_REASON)
    if preconditioned.conflict:
        return InUse(plain, KINKED_REASON)
    ratio = _expected_condition(objective)
    adapting = ADAPTING_REASON if adapts_alpha else ""
    if is_late:
        return InUse(preconditioned, LATE_REASON + adapting, adapts_alpha)
    if ratio <= LONGEST_VALLEY and not objective.lam and len(objective.design) > objective.points:
        return InUse(preconditioned, TIED_REASON + adapting, adapts_alpha, PLAIN_DESCENT)
    if ratio <= LONGEST_VALLEY:
        return InUse(replace(plain, alpha=_gentle_alpha(objective, ratio)), PLAIN_REASON)
    reason = VALLEY_REASON.format(number(ratio**0.5, 2)) + adapting
    return InUse(preconditioned, reason, adapts_alpha)


def _gentle_alpha(objective: Objective, condition: float) -> float | None:
    """In a round bowl, α = 1/L would be there in one step, which leaves nothing to watch."""
    share = max(condition / 100, GENTLEST_SHARE)
    return float(f"{share / objective.curvature:.2g}") if share < 1 else None


def _expected_condition(objective: Objective) -> float:
    """Near the optimum. With more terms than points, descent ignores the level directions."""
    curvatures, ridge = objective.eigenvalues, objective.ridge
    flattest = float(curvatures[0 if ridge else max(len(curvatures) - objective.points, 0)])
    if objective.loss.may_lack_minimum:  # it flattens, as its predictions near 0 or 1
        flattest = min(flattest, ridge + CONFIDENT_SHARE * (flattest - ridge))
    return objective.curvature / max(flattest, 1e-16 * objective.curvature)
