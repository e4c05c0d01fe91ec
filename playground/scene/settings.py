"""The choices that define a model and its training."""

from dataclasses import dataclass
from enum import StrEnum


class Task(StrEnum):
    REGRESSION = "regression"
    BINARY = "binary"
    MULTICLASS = "multiclass"


class Scale(StrEnum):
    UNIT = "unit"
    NONE = "none"


@dataclass(frozen=True)
class Settings:
    task: Task = Task.BINARY
    degree: int = 1
    lam: float = 0.0
    alpha: float | None = None  # None follows 1/L
    scale: Scale = Scale.UNIT
    # Counted apart, so that one picture can be a curve to fit or a plane to divide.
    regression_inputs: int = 1
    classification_inputs: int = 2

    @property
    def inputs(self) -> int:
        if self.task is Task.REGRESSION:
            return self.regression_inputs
        return self.classification_inputs
