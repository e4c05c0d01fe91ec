"""The same model fitted to other samples: fresh ones of an example, or else bootstrap samples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from playground.evaluation.size import require_small
from playground.evaluation.sweep import NO_DEGREE, Swept
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimum import Cancelled
from playground.model.solvers.solve import find_optimum
from playground.scene.comparison import for_optimum
from playground.scene.examples import EXAMPLES, is_as_generated, with_sample
from playground.scene.scene import Sample, Scene
from playground.training.problem import NothingToLearn
from playground.training.problems import build_problem

FAN, SPREAD, SPLIT = 30, 200, 100  # how many samples each takes
TEST_POINTS = 200
HIGHEST_SPLIT_DEGREE = 10


@dataclass(frozen=True)
class Resampling:
    scene: Scene
    count: int

    @classmethod
    def of(cls, scene: Scene, count: int) -> "Resampling":
        return cls(for_optimum(scene), count)

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[Floats]:
        """The weights of each fit."""
        require_small(self.scene)
        problem, random = build_problem(self.scene), np.random.default_rng([self.scene.seed, 1])
        whole, is_fresh = problem.objective, is_as_generated(self.scene)
        for other in fresh_samples(self.scene, self.count) if is_fresh else ():
            if (objective := _objective_like(other, whole)) is not None:
                yield find_optimum(objective, cancelled).weights
        for _ in range(0 if is_fresh else self.count):
            drawn = whole.on_points(random.integers(whole.points, size=whole.points))
            yield find_optimum(drawn, cancelled).weights


def fresh_samples(scene: Scene, count: int) -> Iterator[Scene]:
    assert scene.sample
    for seed in np.random.default_rng([scene.seed, 1]).integers(2**62, size=count).tolist():
        yield with_sample(scene, scene.sample, seed)


def _objective_like(scene: Scene, usual: Objective) -> Objective | None:
    """The objective of a sample, or None if the sample lacks a class."""
    try:
        objective = build_problem(scene).objective
    except NothingToLearn:
        return None
    return objective if len(objective.targets) == len(usual.targets) else None


class ErrorParts(NamedTuple):
    """The parts that add up to the expected squared error at a new point."""

    setting: float
    bias2: float
    variance: float
    noise: float


@dataclass(frozen=True)
class BiasVariance:
    """The bias and variance over fresh samples of the example that the scene began as."""

    scene: Scene
    swept: Swept

    @classmethod
    def of(cls, scene: Scene, swept: Swept) -> "BiasVariance":
        scene = for_optimum(scene).without_points
        return cls(replace(scene, settings=scene.settings.changed(**{swept: 0})), swept)

    @property
    def values(self) -> tuple[float, ...]:
        usual = self.swept.usual_values(self.scene)
        return usual[: HIGHEST_SPLIT_DEGREE + 1] if self.swept is Swept.DEGREE else usual[::2]

    @property
    def count(self) -> int:
        return len(self.values)

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[ErrorParts]:
        sample = self._sample()
        truth = with_sample(
            self.scene, replace(sample, size=TEST_POINTS, noise=0.0), self.scene.seed
        )
        samples = list(fresh_samples(self.scene, SPLIT))
        for value in self.values:
            settings = self.scene.settings.changed(**{self.swept: value})
            try:
                exact = replace(truth, settings=replace(settings, holdout=0.0))
                test = build_problem(exact).objective
                problems = (build_problem(replace(each, settings=settings)) for each in samples)
                fits = [find_optimum(p.objective).weights[0] for p in problems if not cancelled()]
            except NothingToLearn:
                continue
            if cancelled():
                return
            predictions = test.loss.predict(np.array(fits) @ test.design)
            bias2 = np.mean((predictions.mean(axis=0) - test.targets[0]) ** 2)
            yield ErrorParts(value, bias2, predictions.var(axis=0).mean(), sample.noise**2)

    def _sample(self) -> Sample:
        sample, settings = self.scene.sample, self.scene.settings
        made_for = EXAMPLES[sample.example].suggested if sample else None
        if not (sample and made_for and made_for.task is settings.task):
            raise InputError("Bias needs the true function: choose an example such as Sine.")
        if self.swept is Swept.DEGREE and settings.formula:
            raise InputError(NO_DEGREE)
        if made_for.inputs != settings.inputs:
            raise InputError("This example’s true function has another number of inputs.")
        return sample
