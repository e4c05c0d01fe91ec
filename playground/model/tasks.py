"""What there is to predict."""

from enum import StrEnum


class Task(StrEnum):
    REGRESSION = "regression"
    BINARY = "binary"
    MULTICLASS = "multiclass"
    MULTILABEL = "multilabel"

    @property
    def has_classes(self) -> bool:
        """Or labels, rather than values."""
        return self is not Task.REGRESSION

    @property
    def has_labels(self) -> bool:
        """Whether a point may be in several classes, or in none."""
        return self is Task.MULTILABEL

    @property
    def has_threshold(self) -> bool:
        """Whether each output is a yes or a no."""
        return self in (Task.BINARY, Task.MULTILABEL)

    @property
    def has_row_per_class(self) -> bool:
        return self in (Task.MULTICLASS, Task.MULTILABEL)
