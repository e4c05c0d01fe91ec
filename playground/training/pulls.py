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
    move: Floats  # of the weights, in the next step

    @classmethod
    def of(cls, progress: Progress) -> "Pulls":
        objective = progress.problem.objective
        with np.errstate(all="ignore"):
            logits = progress.now.weights @ objective.design
            errors = objective.loss.derivative(logits, objective.targets)
            update, weights = progress.next_update, progress.now.weights
            move = update.weights - weights if update else -progress.loss_gradient
            return cls(errors, objective.design, 0 * move if progress.has_arrived else move)

    def of_point(self, index: int) -> Floats:
        """A point's pull: its error times each of its terms, shaped like the weights."""
        return np.outer(self.errors[:, index], self.design[:, index])

    @cached_property
    def leverages(self) -> Floats:
        """The length of each point's terms, which its error is multiplied by."""
        return np.sqrt(np.einsum("ij,ij->j", self.design, self.design))

    @cached_property
    def strengths(self) -> Floats:
        """The size of each point's pull."""
        return np.nan_to_num(np.abs(self.errors).max(axis=0) * self.leverages)

    @property
    def hardest(self) -> int | None:
        """The point with the largest part in the gradient, if it has that to itself. One that the
        others outpull, so that the model moves away from it, is passed over."""
        with np.errstate(all="ignore"):
            is_followed = (self.errors * (self.move @ self.design)).sum(axis=0) < 0
        strengths = self.strengths * is_followed
        is_alone = np.count_nonzero(strengths >= strengths.max() * (1 - 1e-9)) == 1
        return int(strengths.argmax()) if is_alone and strengths.max() > 0 else None
