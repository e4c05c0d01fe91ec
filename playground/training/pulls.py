"""Why the model moves: each point pulls on it, and the mean of the pulls is the gradient."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats
from playground.training.frame import Progress


@dataclass(frozen=True, eq=False)
class Pulls:
    """How the training points pull on the weights. The penalty pulls too, but is no point."""

    errors: Floats  # ∂loss/∂z, outputs × points. For the usual losses it is y − t
    design: Floats  # terms × points

    @classmethod
    def of(cls, progress: Progress) -> "Pulls":
        objective = progress.problem.objective
        with np.errstate(all="ignore"):
            logits = progress.now.weights @ objective.design
            return cls(objective.loss.derivative(logits, objective.targets), objective.design)

    def of_point(self, index: int) -> Floats:
        """A point's pull: its error times each of its terms, shaped like the weights."""
        return np.outer(self.errors[:, index], self.design[:, index])

    @cached_property
    def strengths(self) -> Floats:
        """The size of each point's largest error."""
        return np.nan_to_num(np.abs(self.errors).max(axis=0))

    @property
    def hardest(self) -> int | None:
        """The point with the largest error, if it has that to itself."""
        strengths = self.strengths
        is_alone = np.count_nonzero(strengths >= strengths.max() * (1 - 1e-9)) == 1
        return int(strengths.argmax()) if is_alone and strengths.max() > 0 else None
