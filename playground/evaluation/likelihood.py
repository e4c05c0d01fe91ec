"""How likely a model makes its training targets, for a loss that is minus a log-likelihood."""

from dataclasses import dataclass

import numpy as np

from playground.model.links import LOG
from playground.notation import number
from playground.training.frame import Progress

MOST_SPREAD = 2  # times the variance that a Poisson model allows


@dataclass(frozen=True)
class Likelihood:
    """Each is a logarithm, summed over the points."""

    fitted: float
    of_bias_alone: float
    of_perfect_fit: float

    @classmethod
    def of(cls, progress: Progress) -> "Likelihood":
        objective = progress.problem.objective
        base = objective.loss.log_base_measure(objective.targets)
        fitted = objective.loss.per_point(progress.training.logits, objective.targets).mean()
        losses = (float(fitted), objective.floor + objective.reducible_cost, objective.floor)
        return cls(*(base - objective.points * loss for loss in losses))

    @property
    def deviance(self) -> float:
        return max(2 * (self.of_perfect_fit - self.fitted), 0.0)

    @property
    def pseudo_r2(self) -> float:
        """McFadden's."""
        return 1 - self.fitted / self.of_bias_alone

    def aic(self, terms: int) -> float:
        return 2 * terms - 2 * self.fitted


@np.errstate(all="ignore")
def doubt_about_counts(progress: Progress) -> str:
    """Why a Poisson model's standard errors are not to be trusted, if they are not. They take the
    variance of a count to be its mean."""
    objective = progress.problem.objective
    if objective.loss.link is not LOG:
        return ""
    t, y = objective.targets, objective.loss.predict(progress.training.logits)
    if (t % 1).any():
        cause = "Some targets are not whole, so they are not counts"
        return f"{cause}, and the Poisson standard errors and p-values do not hold."
    freedom = objective.points - progress.problem.basis.size
    spread = float(np.nansum((t - y) ** 2 / y)) / freedom if freedom > 0 else 0
    if spread <= max(MOST_SPREAD, 1 + 3 * np.sqrt(2 / max(freedom, 1))):  # which chance can give
        return ""
    cause = f"The counts vary {number(spread, 2)} times as much as a Poisson model allows"
    return f"{cause}, so the standard errors are about {number(spread**0.5, 2)} times too small."
