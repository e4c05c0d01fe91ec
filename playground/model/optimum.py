"""The weights that descent is heading for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from playground.model.arrays import Floats

Cancelled = Callable[[], bool]


class Outcome(Enum):
    FOUND = auto()
    SEPARABLE = auto()  # the cost falls for ever as the weights grow
    SATURATED = auto()  # likewise, though the data is not separable: the loss gives up on points
    FLAT = auto()  # there is no gradient to search by
    NO_METHOD = auto()  # no solver fits this loss
    ROUNDED = auto()  # the features are so alike that rounding hides it
    UNFINISHED = auto()


@dataclass(frozen=True, eq=False)
class Optimum:
    """The minimizer if it was found, and otherwise the best weights reached."""

    outcome: Outcome
    weights: Floats
    cost: float
    steps: int
