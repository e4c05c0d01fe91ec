"""Training a scene to the end in one call, as the command line does."""

from dataclasses import dataclass

import numpy as np

from playground.model.linear import LinearModel
from playground.model.optimum import Outcome, find_optimum
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.training.history import Checkpoint
from playground.training.problem import Problem, build_problem
from playground.training.run import Run
from playground.training.status import Status

STATUS_OF_OUTCOME = {
    Outcome.FOUND: Status.CONVERGED,
    Outcome.SEPARABLE: Status.SEPARABLE,
    Outcome.SATURATED: Status.STALLED,
    Outcome.FLAT: Status.STALLED,
    Outcome.UNFINISHED: Status.STOPPED,
}


@dataclass(frozen=True, eq=False)
class Fit:
    progress: Progress
    steps: int  # those taken here
    status: Status

    @property
    def problem(self) -> Problem:
        return self.progress.problem

    @property
    def model(self) -> LinearModel:
        return self.progress.model

    @property
    def cost(self) -> float:
        return self.progress.cost

    @property
    def score(self) -> float:
        """RMSE or accuracy."""
        return self.progress.training.value

    @property
    def held_out_score(self) -> float | None:
        return self.progress.held_out.value if self.progress.held_out else None


def fit(
    scene: Scene,
    steps: int | None = None,
    checkpoint: Checkpoint | None = None,
    rests: bool = False,
) -> Fit:
    """Take exactly this many steps (fewer only on divergence), or else find the optimum.
    With `rests`, also stop where the window would."""
    with np.errstate(all="ignore"):
        run = Run(build_problem(scene), scene)
        optimum = run.optimum = find_optimum(run.problem.objective)
        if steps is None:
            run.jump_to(optimum)
            return Fit(Progress.of(run, optimum), optimum.steps, STATUS_OF_OUTCOME[optimum.outcome])
        if checkpoint:
            run.resume(checkpoint)
        first_step = run.now.step
        run.take(steps, lambda: rests and run.is_at_rest)
        separable = optimum.outcome is Outcome.SEPARABLE and run.problem.objective.loss.convex
        status = run.verdict or (Status.SEPARABLE if separable else Status.STOPPED)
        return Fit(Progress.of(run, optimum), run.now.step - first_step, status)
