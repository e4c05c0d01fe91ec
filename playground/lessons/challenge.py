"""Checking a challenge against the model as it is."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import isfinite, nan

import numpy as np

from playground.evaluation.folds import CrossValidation
from playground.evaluation.goodness import Goodness
from playground.lessons.lesson_format import WrittenChallenge
from playground.limits import InputError
from playground.model.arrays import Ints
from playground.scene.formulas import with_formula
from playground.scene.scene import Scene
from playground.scene.settings import DECLARED, FILE_KEYS, WEIGHTS
from playground.training.frame import Frame, Progress
from playground.training.problem import Problem
from playground.training.status import Status

FOLDS = 5
OWN_FREEDOMS = {"weights": "the weights, by hand", "points": "the points, by adding some"}


@dataclass(frozen=True)
class Measure:
    title: str
    of: Callable[[Progress, int], float]  # given how many points the page began with


def _wrong_rows(progress: Progress) -> Ints:
    return progress.training.split.rows[progress.training.wrong]


def _missed(progress: Progress, _: int) -> float:
    return int(np.count_nonzero(progress.scene.points.classes[_wrong_rows(progress)] == 1))


def _r2(progress: Progress, _: int) -> float:
    r2 = None if progress.problem.classes else Goodness.of(progress).r2
    return nan if r2 is None else r2


@lru_cache(maxsize=1)  # it is asked for at every step, and does not depend on the weights
@np.errstate(all="ignore")
def _cross_validated(problem: Problem, seed: int, is_steady: bool, cut: float) -> float:
    try:
        return CrossValidation(problem, FOLDS, seed, is_steady).score(cut).value
    except InputError:
        return nan


MEASURES = {
    "cost": Measure("cost", lambda now, _: now.cost),
    "score": Measure("training score", lambda now, _: now.training.value),
    "held_out_score": Measure(
        "held-out score", lambda now, _: now.held_out.value if now.held_out else nan
    ),
    "cv_score": Measure(
        "cross-validated score",
        lambda now, _: _cross_validated(
            now.problem, now.scene.seed, now.scene.is_steady, now.scene.settings.cut
        ),
    ),
    "r2": Measure("R²", _r2),
    "terms": Measure("terms", lambda now, _: now.problem.basis.size),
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
FREEDOMS = (*FILE_KEYS, *OWN_FREEDOMS)


def what_may_change(challenge: WrittenChallenge) -> str:
    """A sentence that tells the student what may be changed."""
    names = [OWN_FREEDOMS.get(name) or _setting_words(name) for name in challenge.may_change]
    return f"You may change {'; '.join(dict.fromkeys(names))}." if names else ""


def _setting_words(name: str) -> str:
    setting = DECLARED[FILE_KEYS[name]]
    noun = setting.noun or setting.name
    return noun if len(noun) == 1 else f"the {noun}"


def shortfall(challenge: WrittenChallenge, opening: Scene, frame: Frame) -> str | None:
    """What still stands in the way, or None once it is solved."""
    if changed := changed_without_leave(challenge, opening, frame.scene):
        return f"the {changed} must stay as given; Restore puts the page back"
    progress = frame.progress
    if progress is None:
        return f"waiting for {frame.lacking}"
    for name, bounds in challenge.goal.items():
        value = MEASURES[name].of(progress, len(opening.points))
        if not bounds.min <= value <= bounds.max:
            shown = f"{value:,}" if isinstance(value, int) else f"{value:.3g}".replace("-", "−")
            title = MEASURES[name].title.replace("score", progress.problem.measure)
            return f"{title} {shown if isfinite(value) else 'unknown'}"
    if challenge.converged and frame.status is not Status.CONVERGED:
        return "not converged yet"
    return None


def _changes_terms(freedom: str) -> bool:
    return freedom in FILE_KEYS and DECLARED[FILE_KEYS[freedom]].invalidates is WEIGHTS


def changed_without_leave(challenge: WrittenChallenge, opening: Scene, now: Scene) -> str | None:
    free = challenge.may_change
    if "formula" in free and now.settings.formula != opening.settings.formula:
        with suppress(InputError):  # then more than the formula differs
            opening = with_formula(opening, now.settings.formula).scene
    given = len(opening.points)
    for name, setting in FILE_KEYS.items():
        is_changed = getattr(now.settings, setting) != getattr(opening.settings, setting)
        if name not in free and is_changed and now.settings.task in DECLARED[setting].tasks:
            return f"{name.replace('_', ' ')} setting"
    # A change of terms leaves the page's weights behind, and the model then starts from zero.
    is_afresh = now.start is None and any(map(_changes_terms, free))
    if "weights" not in free and now.start != opening.start and not is_afresh:
        return "starting weights"
    points = now.points
    if "points" in free and len(points) > given:
        points = points.select(np.arange(given))
    return None if points == opening.points else "page’s own points"
