"""Explanations of awkward states, each with its remedy if it has one."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from playground.model.optimum import Optimum, Outcome
from playground.scene.scene import Scene
from playground.scene.settings import Task
from playground.training.problem import Problem
from playground.training.run import Run
from playground.training.status import Status

SUGGESTED_LAMBDA = 0.01
MOST_POINTS_CHECKED_FOR_DUPLICATES = 100  # in a larger table they are normal, and no puzzle


class Remedy(Enum):
    SAFE_ALPHA = auto()
    ADD_LAMBDA = auto()


@dataclass(frozen=True)
class Notice:
    kind: str
    text: str
    remedy: Remedy | None = None
    urgent: bool = False


def waiting_notice(scene: Scene, missing: str) -> Notice:
    if not len(scene.points):
        return Notice("no-points", f"{missing} Click on the canvas to place some.")
    if np.count_nonzero(scene.class_counts()[: scene.usable_classes]) == 1:
        return Notice("one-class", f"{missing} Pick another above, then click.")
    return Notice("waiting", missing)


def run_notices(run: Run) -> Iterator[Notice]:
    """What is wrong with the learning rate."""
    limit = 2 / run.problem.objective.curvature
    advice = f"α = {run.alpha:.3g} overshoots; below 2/L = {limit:.4g} the cost always falls."
    shrink_factor = 1 - run.alpha * run.problem.objective.lam
    if shrink_factor < -1:
        advice += f" Here λ alone does it: 1 − αλ = {shrink_factor:.3g}.".replace("-", "−")
    if run.verdict is Status.DIVERGED:
        text = f"Diverged after step {run.now.step:,}, which is shown. {advice}"
        yield Notice("diverged", text, Remedy.SAFE_ALPHA, urgent=True)
    elif run.verdict is Status.OSCILLATING:
        text = f"The cost keeps bouncing. {advice}"
        yield Notice("oscillating", text, Remedy.SAFE_ALPHA, urgent=True)


def optimum_notices(optimum: Optimum) -> Iterator[Notice]:
    """Why there is no optimum to show."""
    if optimum.outcome is Outcome.SEPARABLE:
        what = "The classes are" if optimum.cost < 1e-3 else "Some of the points are"
        yield Notice(
            "separable",
            f"{what} separable: larger weights always cost less, so there is no optimum.",
            Remedy.ADD_LAMBDA,
        )
    elif optimum.outcome is Outcome.UNFINISHED:
        yield Notice(
            "no-optimum",
            "Newton’s method found no optimum: the classes are separable, or very nearly.",
            Remedy.ADD_LAMBDA,
        )


def data_notices(scene: Scene, problem: Problem) -> Iterator[Notice]:
    """What is odd about the points themselves."""
    yield from _too_few_points(scene, problem)
    yield from _duplicates(scene, problem)
    yield from _classes_left_out(scene)


def _too_few_points(scene: Scene, problem: Problem) -> Iterator[Notice]:
    if problem.degree == 0:
        return
    terms, points = problem.objective.design.shape
    if points == 1:
        yield Notice("one-point", "One point: every line through it fits exactly. Add another.")
    elif scene.is_curve and np.ptp(problem.x) == 0:
        yield Notice(
            "vertical",
            "The points form a vertical line. A function has one value there, so the best it "
            "can do is their mean, at any slope.",
        )
    elif terms > points and not problem.objective.lam:
        text = f"More terms ({terms}) than points ({points}): many weights fit equally well."
        if problem.task is Task.REGRESSION:
            text += " The optimum shown has the smallest."
        yield Notice("more-terms", text, Remedy.ADD_LAMBDA)


def _duplicates(scene: Scene, problem: Problem) -> Iterator[Notice]:
    if len(problem.rows) > MOST_POINTS_CHECKED_FOR_DUPLICATES:
        return
    places = [tuple(place) for place in scene.points.coordinates[problem.rows].tolist()]
    hidden = len(places) - len(set(places))
    if not hidden:
        return
    text = "1 point lies" if hidden == 1 else f"{hidden} points lie"
    text += " exactly on another. Each counts in the cost."
    classes = scene.points.classes[problem.rows].tolist()
    if problem.classes and len(set(zip(places, classes, strict=True))) > len(set(places)):
        text += " Where their classes differ, no boundary gets both right."
    yield Notice("duplicates", text)


def _classes_left_out(scene: Scene) -> Iterator[Notice]:
    counts, names = scene.class_counts(), scene.class_names
    if scene.settings.task is Task.BINARY and counts[2:].any():
        text = f"Binary tells “{names[0]}” from “{names[1]}”. The grey points stay out of the fit."
        yield Notice("greyed", text)
    elif scene.settings.task is Task.MULTICLASS and not counts.all():
        empty = [f"“{name}”" for name, count in zip(names, counts, strict=True) if not count]
        verb = "has no points, so it stays" if len(empty) == 1 else "have no points, so they stay"
        yield Notice("empty-class", f"{', '.join(empty)} {verb} out of the fit.")
