"""Training and held-out error at the optimum, as one setting varies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from playground.model.optimum import Cancelled
from playground.scene.comparison import unpin_all
from playground.scene.scene import Scene
from playground.training.problem import NothingToLearn
from playground.training.problems import build_problem

LAMBDAS = tuple(float(f"{10 ** (half_power / 2):.1g}") for half_power in range(-16, 3))
MOST_TRAINING_SHARE = 0.8  # so that a fair number of points is always left to test on


class Swept(StrEnum):
    """Each is the name of the setting that varies."""

    DEGREE = "degree"
    LAMBDA = "lambda"
    POINTS = "holdout"


@dataclass(frozen=True)
class Trial:
    position: float  # the degree, λ, or number of training points
    setting: float
    training: float  # RMSE, or the share of wrong answers
    held_out: float  # NaN when nothing is held out


@dataclass(frozen=True)
class Sweep:
    """Two sweeps are equal when they would give the same results."""

    scene: Scene
    swept: Swept

    @classmethod
    def of(cls, scene: Scene, swept: Swept) -> "Sweep":
        settings = scene.settings.changed(alpha=None, optimizer="gd", **{swept: 0})
        return cls(replace(unpin_all(scene), settings=settings, start=None, held=()), swept)

    def settings(self) -> list[float]:
        if self.swept is Swept.DEGREE:
            return list(range(self.scene.max_degree + 1))
        if self.swept is Swept.LAMBDA:
            return list(LAMBDAS)
        # The shares that leave ever more points to train on. All the others are held out.
        lots = np.sort(self.scene.points.lots)[::-1]
        most = int(MOST_TRAINING_SHARE * len(lots))
        counts = sorted({round(n) for n in np.geomspace(2, most, 16).tolist()} if most >= 2 else ())
        return [float(lots[count - 1] + lots[count]) / 2 for count in counts]

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[Trial]:
        for value in self.settings():
            settings = self.scene.settings.changed(**{self.swept: value})
            try:
                problem = build_problem(replace(self.scene, settings=settings))
            except NothingToLearn:
                continue
            weights = problem.find_optimum(cancelled).weights
            if cancelled():
                return
            scored = problem.scores(weights, settings.cut)
            scores = [each.value if each else np.nan for each in scored]
            errors = [1 - score if problem.classes else score for score in scores]
            position = problem.objective.points if self.swept is Swept.POINTS else value
            yield Trial(position, value, *errors)

    def best(self, trials: Sequence[Trial]) -> Trial | None:
        """The lowest held-out error; of equals, the simplest model."""
        trials = [trial for trial in trials if np.isfinite(trial.held_out)]
        simplest_first = trials if self.swept is Swept.DEGREE else trials[::-1]
        return min(simplest_first, key=lambda trial: trial.held_out, default=None)
