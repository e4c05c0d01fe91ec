"""The cost after so many steps, as the learning rate varies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from playground.evaluation.size import require_small
from playground.model.optimum import Cancelled
from playground.scene.scene import Scene, View
from playground.training.problems import build_problem
from playground.training.run import Run
from playground.training.stability import alpha_limit

USUAL_STEPS, MOST_STEPS = 30, 2000
COUNT, DECADES_BELOW, DECADES_ABOVE = 36, 2.5, 1.5  # around the optimizer's default


class Rate(NamedTuple):
    alpha: float
    cost: float
    first_cost: float
    is_unstable: bool  # whether the run diverges, or bounces for ever


@dataclass(frozen=True)
class RateSweep:
    scene: Scene
    steps: int
    count = COUNT

    @classmethod
    def of(cls, scene: Scene, optimizer: str, steps: int) -> "RateSweep":
        settings = replace(scene.settings, optimizer=optimizer, alpha=None)
        return cls(replace(scene, settings=settings, pinned=(), current=0, view=View()), steps)

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[Rate]:
        require_small(self.scene)
        problem = build_problem(self.scene)
        usual = Run(problem, self.scene)
        limit = alpha_limit(usual.optimizer, problem.objective, problem.find_optimum(cancelled))
        spread = usual.alpha * np.logspace(-DECADES_BELOW, DECADES_ABOVE, COUNT)
        for alpha in (float(f"{each:.2g}") for each in spread):
            run = Run(
                problem, replace(self.scene, settings=replace(self.scene.settings, alpha=alpha))
            )
            run.take(self.steps, cancelled)
            is_unstable = run.has_diverged or (limit is not None and alpha > limit.alpha)
            yield Rate(
                alpha, np.inf if run.has_diverged else run.now.cost, usual.now.cost, is_unstable
            )
