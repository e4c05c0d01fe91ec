"""What there is to predict."""

from enum import StrEnum


class Task(StrEnum):
    REGRESSION = "regression"
    BINARY = "binary"
    MULTICLASS = "multiclass"
    MULTILABEL = "multilabel"

    def __init__(self, name: str) -> None:
        self.has_classes = name != "regression"  # or labels, rather than values
        self.has_labels = name == "multilabel"  # a point may be in several classes, or in none
        self.has_threshold = name in ("binary", "multilabel")  # each output is a yes or a no
        self.has_row_per_class = name in ("multiclass", "multilabel")  # of the weights
