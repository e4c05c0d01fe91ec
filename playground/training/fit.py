"""Training a scene to the end in one call, as the command line does."""

from dataclasses import dataclass

import numpy as np

from playground.model.linear import LinearModel
from playground.model.optimum import Outcome, find_optimum
from playground.scene.scene import Scene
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
    problem: Problem
    model: LinearModel
    cost: float
    score: float  # RMSE or accuracy
    held_out_score: float | None
    steps: int
    status: Status


def fit(scene: Scene, steps: int | None = None) -> Fit:
    """Take exactly this many steps (fewer only on divergence), or else find the optimum."""
    problem = build_problem(scene)
    with np.errstate(all="ignore"):
        if steps is None:
            optimum = find_optimum(problem.objective)
            weights, cost, taken = optimum.weights, optimum.cost, optimum.steps
            status = STATUS_OF_OUTCOME[optimum.outcome]
        else:
            run = Run(problem, scene)
            status = _descend(run, steps)
            weights, cost, taken = run.now.weights, run.now.cost, run.now.step
        cut = scene.settings.cut
        score = problem.score(problem.training, weights, cut).value
        held_out = problem.score(problem.held_out, weights, cut).value if problem.held_out else None
    return Fit(problem, problem.model(weights), cost, score, held_out, taken, status)


def _descend(run: Run, steps: int) -> Status:
    for taken in range(1, steps + 1):
        run.step()
        if run.now.step < taken:
            return Status.DIVERGED
    run.optimum = find_optimum(run.problem.objective)
    separable = run.optimum.outcome is Outcome.SEPARABLE and run.problem.objective.loss.convex
    return run.verdict or (Status.SEPARABLE if separable else Status.STOPPED)
