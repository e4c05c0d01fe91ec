"""How likely a model makes its training targets, for a loss that is minus a log-likelihood."""

from dataclasses import dataclass

from playground.training.frame import Progress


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
