"""The weights that descent is heading for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective

Cancelled = Callable[[], bool]


class Outcome(Enum):
    FOUND = auto()
    SEPARABLE = auto()  # the cost falls for ever as the weights grow
    SATURATED = auto()  # likewise, though the data is not separable: the loss gives up on points
    SHRINKABLE = auto()  # a perceptron has no mistake, but with λ > 0 smaller weights cost less
    INSEPARABLE = auto()  # the loss asks for no mistakes, and that cannot be had
    FLAT = auto()  # there is no gradient to search by
    NO_METHOD = auto()  # no solver fits this loss
    ROUNDED = auto()  # the features are so alike that rounding hides it
    UNFINISHED = auto()


@dataclass(frozen=True, eq=False)
class Optimum:
    """The minimizer if it was found, and otherwise the best weights reached."""

    outcome: Outcome
    weights: Floats
    steps: int
    objective: Objective
    stand_in: "Optimum | None" = None  # the same weights, for a cost that far targets do not swamp

    @cached_property
    def cost(self) -> float:
        with np.errstate(all="ignore"):
            return self.objective.cost(self.weights)

    @cached_property
    def covariance_root(self) -> Floats:
        """R, where RᵀR is the inverse of the summed loss's Hessian for one output, at λ = 0."""
        objective, whitening = self.objective, self.objective.whitening
        if objective.loss.quadratic:
            return whitening.to_weights / np.sqrt(objective.points)
        z = self.weights @ objective.design
        curvatures = objective.loss.second_derivative(z, objective.targets)[0]
        values, vectors = np.linalg.eigh((whitening.design * curvatures) @ whitening.design.T)
        return (vectors / np.sqrt(values)).T @ whitening.to_weights
