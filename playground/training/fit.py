"""Training a scene to the end in one call, as the command line does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from playground.model.linear import LinearModel
from playground.model.optimum import Outcome
from playground.scene.scene import Scene
from playground.training.frame import Frame, Progress
from playground.training.history import Checkpoint
from playground.training.problem import Problem
from playground.training.problems import build_problem
from playground.training.run import Run
from playground.training.status import Status

STATUS_OF_OUTCOME = {
    Outcome.FOUND: Status.CONVERGED,
    Outcome.SEPARABLE: Status.SEPARABLE,
    Outcome.SATURATED: Status.STALLED,
    Outcome.FLAT: Status.STALLED,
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


def fit_all(
    scene: Scene, steps: int | None, checkpoints: Sequence[Checkpoint | None], rests: bool = False
) -> Frame:
    """`fit` for every model of a comparison, as the frame that the window would show."""
    frames = []
    for model, checkpoint in zip_longest(scene.models, checkpoints):
        result = fit(model, steps, checkpoint, rests) if len(scene.points) else None
        status, progress = (result.status, result.progress) if result else (Status.WAITING, None)
        frames.append(Frame(model, status, False, False, (), progress, "points"))
    return replace(frames[scene.place], compared=tuple(frames) if scene.pinned else ())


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
        optimum = run.optimum = run.problem.find_optimum()
        if steps is None:
            run.jump_to(optimum)
            return Fit(
                Progress.of(run, optimum),
                optimum.steps,
                STATUS_OF_OUTCOME.get(optimum.outcome, Status.STOPPED),
            )
        if checkpoint:
            run.resume(checkpoint)
        first_step = run.now.step
        run.take(steps, lambda: rests and run.is_at_rest)
        separable = optimum.outcome is Outcome.SEPARABLE and run.problem.objective.loss.convex
        status = run.verdict or (Status.SEPARABLE if separable else Status.STOPPED)
        return Fit(Progress.of(run, optimum), run.now.step - first_step, status)
