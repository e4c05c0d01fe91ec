"""A binary model at every threshold: the ROC and precision–recall curves."""

from dataclasses import dataclass
from math import floor, log10

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.metrics import tied_with
from playground.training.problem import Score


@dataclass(frozen=True, eq=False)
class Ranking:
    """Stage n says yes to the n highest of the different logits, so stage 0 always says no."""

    logits: Floats  # falling
    true_yes: Ints  # at each stage
    false_yes: Ints

    @classmethod
    def of(cls, score: Score) -> "Ranking | None":
        """The ranking of a score's points, or None unless there are points of both classes."""
        order = np.argsort(-score.logits[0])
        z, is_positive = score.logits[0, order], score.split.answers[0, order]
        if is_positive.all() or not is_positive.any() or not np.isfinite(z).all():
            return None
        ends = np.flatnonzero(np.append(z[1:] < tied_with(z[:-1]), True))
        true_yes = np.cumsum(is_positive)[ends]
        return cls(z[ends], np.append(0, true_yes), np.append(0, ends + 1 - true_yes))

    @property
    def recalls(self) -> Floats:
        return self.true_yes / self.true_yes[-1]

    @property
    def false_alarms(self) -> Floats:
        return self.false_yes / self.false_yes[-1]

    @property
    def precisions(self) -> Floats:
        """Stage 0 has none, and is drawn level with stage 1."""
        precisions = self.true_yes[1:] / (self.true_yes + self.false_yes)[1:]
        return np.append(precisions[0], precisions)

    @property
    def auc(self) -> float:
        """The share of positive–negative pairs in the right order, a tie counting a half."""
        return float(np.trapezoid(self.recalls, self.false_alarms))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recalls) @ self.precisions[1:])

    def stage_at(self, cut: float) -> int:
        return int(np.count_nonzero(self.logits >= tied_with(cut)))

    def cut_for(self, stage: int) -> float:
        """A round number near the middle of all those that give it."""
        z = self.logits
        high = float(z[stage - 1] if stage else z[0] + 1)
        low = float(z[stage] if stage < len(z) else z[-1] - 1)
        return round((low + high) / 2, -floor(log10((high - low) / 2))) if high > low else high
