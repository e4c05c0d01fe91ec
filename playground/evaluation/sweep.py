"""Training and test error at the optimum, as one setting varies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from playground.evaluation.folds import CrossValidation, FoldCount
from playground.evaluation.size import is_small, require_small
from playground.limits import InputError
from playground.model.optimum import Cancelled
from playground.scene.comparison import for_optimum
from playground.scene.edits import change_settings
from playground.scene.scene import Scene
from playground.training.problem import NothingToLearn, Problem
from playground.training.problems import build_problem

NO_DEGREE = "The formula sets the terms, so there is no degree to vary. Try λ."
LAMBDAS = tuple(float(f"{10 ** (half_power / 2):.1g}") for half_power in range(-16, 3))
MOST_TRAINING_SHARE = 0.8  # so that a fair number of points is always left to test on
MOST_FOLDS_SHOWN = 200


class Swept(StrEnum):
    """Each is the name of the setting or view option that varies."""

    DEGREE = "degree"
    LAMBDA = "lambda"
    POINTS = "holdout"
    FOLD = "fold"

    def usual_values(self, scene: Scene) -> tuple[float, ...]:
        if self is Swept.DEGREE:
            degrees = range(scene.terms.max_degree + 1)
            return tuple(n for n in degrees if n < 2 or is_small(change_settings(scene, degree=n)))
        if self is not Swept.POINTS:
            return LAMBDAS if self is Swept.LAMBDA else ()
        # The shares that leave ever more points to train on. All the others are held out.
        split_keys = np.sort(scene.points.split_keys)[::-1]
        most = int(MOST_TRAINING_SHARE * len(split_keys))
        counts = sorted({round(n) for n in np.geomspace(2, most, 16).tolist()} if most >= 2 else ())
        return tuple(float(split_keys[count - 1] + split_keys[count]) / 2 for count in counts)


@dataclass(frozen=True)
class Trial:
    position: float  # the degree, λ, fold, or number of training points
    setting: float
    training: float  # RMSE, or the share of wrong answers
    held_out: float  # or cross-validated; NaN when there is nothing to test on


@dataclass(frozen=True)
class Sweep:
    """Two sweeps are equal when they would give the same results."""

    scene: Scene
    swept: Swept
    values: tuple[float, ...]
    folds: FoldCount  # 0 to test on the held-out points

    @classmethod
    def of(
        cls, scene: Scene, swept: Swept, values: Sequence[float] = (), folds: FoldCount = 0
    ) -> "Sweep":
        scene = for_optimum(scene)
        if swept is Swept.FOLD:
            return cls(scene, swept, (), folds)
        scene = replace(scene, settings=scene.settings.changed(**{swept: 0}))
        folds = 0 if swept is Swept.POINTS else folds
        return cls(scene, swept, tuple(values) or swept.usual_values(scene), folds)

    @property
    def count(self) -> int:
        points = int(np.count_nonzero(~self.scene.held_out))
        return len(self.values) or (points if self.folds == "all" else self.folds)

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[Trial]:
        largest = self.scene
        if self.swept is Swept.DEGREE and largest.settings.formula:
            raise InputError(NO_DEGREE)
        if self.swept is Swept.DEGREE:
            largest = change_settings(largest, degree=max(self.values))
        require_small(largest)
        if self.swept is Swept.FOLD:
            yield from self._fold_by_fold(build_problem(self.scene), cancelled)
        for value in self.values:
            settings = self.scene.settings.changed(**{self.swept: value})
            try:
                problem = build_problem(replace(self.scene, settings=settings))
            except NothingToLearn:
                continue
            training, test = problem.scores(problem.find_optimum(cancelled).weights, settings.cut)
            if self.folds:
                folds = CrossValidation(problem, self.folds, self.scene.seed, self.scene.is_steady)
                test = folds.score(settings.cut, cancelled)
            position = problem.objective.points if self.swept is Swept.POINTS else value
            error = problem.error_of(test) if test else np.nan
            yield Trial(position, value, problem.error_of(training), error)

    def best(self, trials: Sequence[Trial]) -> Trial | None:
        """The lowest test error; of equals, the simplest model."""
        trials = [trial for trial in trials if np.isfinite(trial.held_out)]
        simplest_first = trials if self.swept is Swept.DEGREE else trials[::-1]
        return min(simplest_first, key=lambda trial: trial.held_out, default=None)

    def _fold_by_fold(self, problem: Problem, cancelled: Cancelled) -> Iterator[Trial]:
        folds = CrossValidation(problem, self.folds, self.scene.seed, self.scene.is_steady)
        if folds.count > MOST_FOLDS_SHOWN:
            raise InputError(f"At most {MOST_FOLDS_SHOWN} folds are shown one by one.")
        for index, (_, parted, weights) in enumerate(folds.folds(cancelled), 1):
            scores = parted.scores(weights, self.scene.settings.cut)
            yield Trial(index, index, *(problem.error_of(each) for each in scores if each))
