"""Training a scene to the end in one call, as the command line does."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from playground.model.optimum import Outcome
from playground.scene.scene import Scene
from playground.training.frame import Frame, Progress
from playground.training.history import Checkpoint
from playground.training.problems import build_problem
from playground.training.run import Run
from playground.training.status import Status

STATUS_OF_OUTCOME = {
    Outcome.FOUND: Status.CONVERGED,
    Outcome.SHRINKABLE: Status.CONVERGED,
    Outcome.SEPARABLE: Status.SEPARABLE,
    Outcome.SATURATED: Status.STALLED,
    Outcome.FLAT: Status.STALLED,
}


class FinishedRun(Progress):
    def __init__(self, run: Run, steps: int, status: Status) -> None:
        super().__init__(run, run.optimum)
        self.steps, self.status = steps, status  # the steps that this call took


def fit_all(
    scene: Scene, steps: int | None, checkpoints: Sequence[Checkpoint | None], rests: bool = False
) -> Frame:
    """`fit` for every model of a comparison, as the frame that the window would show."""
    frames = []
    for model, checkpoint in zip_longest(scene.models, checkpoints):
        result = fit(model, steps, checkpoint, rests) if len(scene.points) else None
        status = result.status if result else Status.WAITING
        frames.append(Frame(model, status, False, False, (), result, "points"))
    return replace(frames[scene.current], compared=tuple(frames) if scene.pinned else ())


def fit(
    scene: Scene, steps: int | None = None, start: Checkpoint | None = None, rests: bool = False
) -> FinishedRun:
    """Take exactly this many steps (fewer only on divergence), or else find the optimum.
    With `rests`, also stop where the window would."""
    return Solved(scene).fit(steps, start, rests)


class Solved:
    """A scene's problem with its optimum. Every fit begins with these."""

    @np.errstate(all="ignore")
    def __init__(self, scene: Scene) -> None:
        self.scene, self.problem = scene, build_problem(scene)
        self.optimum = self.problem.find_optimum()

    @np.errstate(all="ignore")
    def fit(self, steps: int | None, start: Checkpoint | None, rests: bool = False) -> FinishedRun:
        run = Run(self.problem, self.scene)
        optimum = run.optimum = self.optimum
        if steps is None:
            run.jump_to(optimum)
            return FinishedRun(
                run, optimum.steps, STATUS_OF_OUTCOME.get(optimum.outcome, Status.STOPPED)
            )
        if start:
            run.resume(start)
        first_step = run.now.step
        run.take(steps, lambda: rests and run.is_at_rest)
        separable = optimum.outcome is Outcome.SEPARABLE and run.problem.objective.loss.convex
        status = run.verdict or (Status.SEPARABLE if separable else Status.STOPPED)
        return FinishedRun(run, run.now.step - first_step, status)
