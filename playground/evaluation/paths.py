"""Every weight's optimum against λ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from playground.evaluation.size import require_small
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimum import Cancelled
from playground.model.solvers.lasso_path import LassoPath
from playground.model.solvers.solve import find_optimum
from playground.scene.comparison import for_optimum
from playground.scene.scene import Scene
from playground.training.problems import build_problem

VALUES = 50
LASSO_DECADES, RIDGE_DECADES = 4, 7


class Stop(NamedTuple):
    lam: float
    weights: Floats


@dataclass(frozen=True)
class WeightPath:
    scene: Scene
    count = VALUES

    @classmethod
    def of(cls, scene: Scene, penalty: str) -> "WeightPath":
        scene = for_optimum(scene)
        return cls(replace(scene, settings=scene.settings.changed(penalty=penalty, lam=0.0)))

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[Stop]:
        require_small(self.scene)
        objective = build_problem(self.scene).objective
        if len(objective.design) == objective.biases:
            raise InputError("This model has only a bias, which λ leaves alone.")
        yield from follow_path(objective, lambdas_for(objective), cancelled)


def lambdas_for(objective: Objective) -> list[float]:
    """Falling, from a power of ten at which the weights are 0, or nearly."""
    if objective.penalty.smooth:
        top, decades = 30 * objective.curvature, RIDGE_DECADES
    else:
        pulls = objective.penalized(objective.evaluate(objective.bias_alone)[1])
        top, decades = 1.1 * float(np.abs(pulls).max()), LASSO_DECADES
    power = np.clip(np.ceil(np.log10(top or 1)), -80, 80)
    return np.logspace(power, power - decades, VALUES).tolist()


def follow_path(
    objective: Objective, lambdas: list[float], cancelled: Cancelled = lambda: False
) -> Iterator[Stop]:
    lasso = LassoPath(objective) if LassoPath.suits(objective) else None
    for lam in lambdas:
        weights = lasso.at(lam) if lasso else None
        if weights is None:
            weights = find_optimum(replace(objective, lam=lam), cancelled).weights
        yield Stop(lam, weights)
