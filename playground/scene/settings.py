"""The choices that define a model and its training."""

from dataclasses import dataclass
from enum import StrEnum

from playground.model.losses import BINARY_LOSSES, LOGISTIC, SOFTMAX, SQUARED_ERROR, Loss, ZeroOne
from playground.model.optimizers import OPTIMIZERS
from playground.model.penalties import PENALTIES


class Task(StrEnum):
    REGRESSION = "regression"
    BINARY = "binary"
    MULTICLASS = "multiclass"
    MULTILABEL = "multilabel"


class Scale(StrEnum):
    UNIT = "unit"
    NONE = "none"


TASK_TITLES = {
    Task.REGRESSION: "Regression",
    Task.BINARY: "Binary",
    Task.MULTICLASS: "Multi-class",
    Task.MULTILABEL: "Multi-label",
}
ONLY_LOSS = {Task.REGRESSION: SQUARED_ERROR, Task.MULTICLASS: SOFTMAX, Task.MULTILABEL: LOGISTIC}


@dataclass(frozen=True)
class Settings:
    task: Task = Task.BINARY
    degree: int = 1
    lam: float = 0.0
    alpha: float | None = None  # None follows the optimizer's default, such as 1/L
    scale: Scale = Scale.UNIT
    binary_loss: str = "cross-entropy"  # these three are keys of the model's tables
    penalty: str = "l2"
    optimizer: str = "gd"
    threshold: float = 0.0
    holdout: float = 0.0
    # Counted apart, so that one picture can be a curve to fit or a plane to divide.
    regression_inputs: int = 1
    classification_inputs: int = 2

    @property
    def inputs(self) -> int:
        if self.task is Task.REGRESSION:
            return self.regression_inputs
        return self.classification_inputs

    @property
    def loss(self) -> Loss:
        loss = ONLY_LOSS.get(self.task) or BINARY_LOSSES[self.binary_loss]
        return ZeroOne(self.threshold) if isinstance(loss, ZeroOne) else loss

    @property
    def loss_name(self) -> str:
        if self.task is Task.BINARY:
            return self.binary_loss
        return "squared" if self.task is Task.REGRESSION else "cross-entropy"

    @property
    def has_threshold(self) -> bool:
        return self.task in (Task.BINARY, Task.MULTILABEL)

    @property
    def cut(self) -> float:
        """The z from which the answer is yes."""
        return self.loss.middle + self.threshold if self.has_threshold else 0.0

    @property
    def conflict(self) -> str | None:
        """Why this combination makes no sense, if it does not."""
        optimizer = OPTIMIZERS[self.optimizer]
        if optimizer.uses_curvature and not self.loss.smooth:
            return (
                f"{optimizer.title} steps by the curvature, and the {self.loss_name} loss has none."
            )
        if optimizer.uses_curvature and not PENALTIES[self.penalty].smooth:
            return f"{optimizer.title} needs a smooth cost, and L1 has a kink at every zero."
        return None
