"""The test error at the optimum, as the degree and λ vary together."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from playground.evaluation.folds import CrossValidation, FoldCount
from playground.evaluation.size import require_small
from playground.evaluation.sweep import MOST_FOLDS_SHOWN, NO_DEGREE, Swept
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.model.optimum import Cancelled
from playground.model.solvers.ridge_path import RidgePaths
from playground.scene.comparison import for_optimum
from playground.scene.scene import Scene
from playground.training.problem import Problem
from playground.training.problems import build_problem

LAMBDAS = (10.0, *(float(f"{n}e{power}") for power in range(0, -8, -1) for n in (5, 2, 1)))
HIGHEST_DEGREE = 10
NO_TEST = "The map needs points to test on. Hold some out, or choose folds."


class DegreeErrors(NamedTuple):
    degree: int
    errors: Floats  # for each λ: the RMSE, or the share of wrong answers


@dataclass(frozen=True)
class ErrorGrid:
    scene: Scene
    degrees: tuple[int, ...]
    folds: FoldCount  # 0 to test on the held-out points

    @classmethod
    def of(cls, scene: Scene, folds: FoldCount) -> "ErrorGrid":
        scene = for_optimum(scene)
        scene = replace(scene, settings=scene.settings.changed(degree=0, lam=0.0))
        usual = Swept.DEGREE.usual_values(scene)
        return cls(scene, tuple(int(n) for n in usual if 0 < n <= HIGHEST_DEGREE), folds)

    @property
    def count(self) -> int:
        return len(self.degrees)

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[DegreeErrors]:
        if self.scene.settings.formula:
            raise InputError(NO_DEGREE)
        for degree in self.degrees:
            scene = replace(self.scene, settings=self.scene.settings.changed(degree=degree))
            require_small(scene)
            yield DegreeErrors(degree, self._errors(build_problem(scene), cancelled))

    def _errors(self, problem: Problem, cancelled: Cancelled) -> Floats:
        """Cross-validated errors are pooled over all the left-out predictions."""
        paths = RidgePaths(LAMBDAS, cancelled)
        if self.folds:
            folds = CrossValidation(problem, self.folds, self.scene.seed, self.scene.is_steady)
            if folds.count > MOST_FOLDS_SHOWN:
                raise InputError(f"The map takes at most {MOST_FOLDS_SHOWN} folds.")
            tested, z = problem.training, np.zeros((len(LAMBDAS), *problem.objective.targets.shape))
            for left_out in (folds.left_out(n) for n in range(folds.count) if not cancelled()):
                z[..., left_out] = _test_logits(problem.parted(left_out), paths)
        elif problem.held_out:
            tested, z = problem.held_out, _test_logits(problem, paths)
        else:
            raise InputError(NO_TEST)
        cut = self.scene.settings.cut
        return np.array([problem.error_of(problem.score(tested, each, cut)) for each in z])


def _test_logits(problem: Problem, paths: RidgePaths) -> Floats:
    assert problem.held_out
    return paths.of(problem.objective) @ problem.held_out.objective.design
