"""Checking a challenge against the model as it is."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite, nan

import numpy as np

from playground.lessons.lesson_format import WrittenChallenge
from playground.limits import InputError
from playground.model.arrays import Ints
from playground.scene.formulas import with_formula
from playground.scene.scene import Scene
from playground.scene.settings import FILE_KEYS
from playground.training.frame import Frame, Progress
from playground.training.status import Status


@dataclass(frozen=True)
class Measure:
    title: str
    of: Callable[[Progress, int], float]  # given how many points the page began with


def _wrong_rows(progress: Progress) -> Ints:
    return progress.training.split.rows[progress.training.wrong]


def _missed(progress: Progress, _: int) -> float:
    return int(np.count_nonzero(progress.scene.points.classes[_wrong_rows(progress)] == 1))


MEASURES = {
    "cost": Measure("cost", lambda now, _: now.cost),
    "score": Measure("training score", lambda now, _: now.training.value),
    "held_out_score": Measure(
        "held-out score", lambda now, _: now.held_out.value if now.held_out else nan
    ),
    "norm": Measure("‖W‖", lambda now, _: float(np.linalg.norm(now.model.feature_weights))),
    "degree": Measure("degree", lambda now, _: now.scene.settings["degree"]),
    "steps": Measure("steps taken", lambda now, _: now.step),
    "solves": Measure("uses of Solve", lambda now, _: sum(each.solved for each in now.history)),
    "mistakes": Measure("mistakes", lambda now, given: int((_wrong_rows(now) < given).sum())),
    "missed": Measure("positives missed", _missed),
    "new_points": Measure("points added", lambda now, given: len(now.scene.points) - given),
    "new_mistakes": Measure(
        "added points misclassified", lambda now, given: int((_wrong_rows(now) >= given).sum())
    ),
}
FREEDOMS = (*FILE_KEYS, "weights", "points")


def shortfall(challenge: WrittenChallenge, opening: Scene, frame: Frame) -> str | None:
    """What still stands in the way, or None once it is solved."""
    if changed := changed_without_leave(challenge, opening, frame.scene):
        return f"the {changed} must stay as given; Home restores the page"
    progress = frame.progress
    if progress is None:
        return f"waiting for {frame.lacking}"
    for name, bounds in challenge.goal.items():
        value = MEASURES[name].of(progress, len(opening.points))
        if not bounds.min <= value <= bounds.max:
            shown = f"{value:,}" if isinstance(value, int) else f"{value:.3g}"
            title = MEASURES[name].title.replace("score", progress.problem.measure)
            return f"{title} {shown if isfinite(value) else 'unknown'}"
    if challenge.converged and frame.status is not Status.CONVERGED:
        return "not converged yet"
    return None


def changed_without_leave(challenge: WrittenChallenge, opening: Scene, now: Scene) -> str | None:
    free = challenge.may_change
    if "formula" in free and now.settings.formula != opening.settings.formula:
        with suppress(InputError):  # then more than the formula differs
            opening = with_formula(opening, now.settings.formula).scene
    given = len(opening.points)
    for name, setting in FILE_KEYS.items():
        is_changed = getattr(now.settings, setting) != getattr(opening.settings, setting)
        if name not in free and is_changed:
            return f"{name.replace('_', ' ')} setting"
    if "weights" not in free and now.start != opening.start:
        return "starting weights"
    points = now.points
    if "points" in free and len(points) > given:
        points = points.select(np.arange(given))
    return None if points == opening.points else "page’s own points"
