"""A student's answer to a challenge: what they changed, which is replayed to see if it works."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from playground.files.migration import with_old_signs, with_old_terms
from playground.files.scene_file import model_from, stored_model
from playground.files.scene_format import StoredPin
from playground.lessons.attempts import AddedPoint, Solution
from playground.lessons.challenge import changed_without_leave, shortfall
from playground.lessons.identity import identities_of
from playground.lessons.lesson import Lesson, Page
from playground.lessons.lesson_format import Goal
from playground.lessons.page_setup import with_formula_of_page, with_task_of_page
from playground.lessons.playing import opening_frame
from playground.limits import MAX_MARKED_STEPS
from playground.scene.comparison import unpin_all
from playground.scene.point_edits import Paint, with_cells, with_class
from playground.scene.scene import TARGET, Scene
from playground.scene.settings import RUN
from playground.training.fit import fit_all
from playground.training.frame import Frame


def solution_of(lesson: Lesson, number: int, frame: Frame) -> Solution:
    page, model = lesson.pages[number], stored_model(frame.scene, None)
    assert page.script.challenge and frame.progress
    new = frame.scene.points.select(slice(len(page.played.scene.points), None))
    columns = (new.coordinates, new.classes, new.labels, new.values[:, 0], new.split_keys)
    added = list(map(AddedPoint, *(column.tolist() for column in columns)))
    where = (lesson.name, lesson.title, number + 1, page.script.challenge.task)
    how = (model.settings, model.start, added, frame.progress.step)
    return Solution(*where, *how, lesson.student, identities_of(lesson)[number])


def why_unsolved(page: Page, solution: Solution) -> str | None:
    """Why the solution fails this copy of the page's challenge, or None if it solves it. On an
    older lesson, it may have been found while its formula held out other rows."""
    reason = _why_unsolved(page, solution, splits_afresh=False)
    has_own_formula = solution.settings.get("formula", "") != page.played.scene.settings.formula
    if reason and page.splits_afresh and has_own_formula:
        return _why_unsolved(page, solution, splits_afresh=True) and reason
    return reason


def _why_unsolved(page: Page, solution: Solution, splits_afresh: bool) -> str | None:
    challenge, given = page.script.challenge, page.played.scene
    assert challenge
    try:
        scene = _scene_of(given, solution, splits_afresh=False)
        if changed := changed_without_leave(challenge, given, scene):
            return f"it changes the {changed}"
        scene = _scene_of(given, solution, splits_afresh) if splits_afresh else scene
        reasons = []
        for frame in _replays(page, scene, solution.step):
            if (reason := shortfall(challenge, given, frame)) is None:
                return None
            reasons.append(reason)
    except ValueError as error:
        return f"it does not fit the page: {str(error).rstrip('.')}"
    return reasons[0 if "steps" in challenge.goal else -1]  # the end of the run, unless it counts


def why_too_easy(page: Page) -> str | None:
    """How the page's challenge is solved with nothing changed, if it is."""
    challenge, given = page.script.challenge, page.played.scene
    assert challenge
    if shortfall(challenge, given, opening_frame(page)) is None:
        return "It is solved already as the page opens."
    is_trained = is_met_by(page, given)
    return "Play or Solve alone solves it, with nothing changed." if is_trained else None


def is_met_by(page: Page, scene: Scene) -> bool:
    """Whether this model meets the goal, before its run or at the end of it."""
    challenge, given = page.script.challenge, page.played.scene
    assert challenge
    return any(not shortfall(challenge, given, each) for each in _replays(page, scene, 0))


def _scene_of(given: Scene, solution: Solution, splits_afresh: bool) -> Scene:
    stated = with_old_signs(solution.settings)
    scene, formula = with_task_of_page(given, stated), stated.get("formula", "")
    if isinstance(formula, str) and formula != given.settings.formula:
        scene = with_formula_of_page(scene, formula, splits_afresh)
    settings = with_old_terms(stated, scene)  # if it is from before format 3
    if settings.get("drop") != list(given.settings.drop):
        settings = stated
    if added := solution.added:
        pin, _ = model_from(StoredPin(settings, None, None), scene)
        scene = _with_added(replace(scene, settings=pin.settings), added)
    pin, _ = model_from(StoredPin(settings, solution.start, None), scene)
    return replace(scene, settings=pin.settings, start=pin.start)


def _with_added(scene: Scene, added: list[AddedPoint]) -> Scene:
    if any(len(point.coordinates) != len(scene.ranges) for point in added):
        raise ValueError("a point has the wrong number of coordinates")
    if scene.settings.task.has_classes:
        scene = with_class(scene, max(max(p.point_class, p.labels.bit_length() - 1) for p in added))
    places = np.array([point.coordinates for point in added]).T
    changes = dict(
        enumerate(places[: scene.settings.inputs + (scene.is_curve and scene.settings.inputs == 1)])
    )
    if len(changes) == scene.settings.inputs:
        changes[TARGET] = np.array(
            [Paint(p.point_class, p.labels, p.value).target_in(scene) for p in added]
        )
    split_keys = np.array([point.split_key for point in added])
    return with_cells(scene, len(scene.points) + np.arange(len(added)), changes, split_keys)


def _replays(page: Page, scene: Scene, step: int) -> Iterator[Frame]:
    """The step that was claimed; then the end of the run, since an edit in mid-run may have
    got there sooner than a run from the start does."""
    given, scene = page.played.scene, unpin_all(scene)
    assert page.script.challenge
    goal = page.script.challenge.goal
    continues = (scene.signature(RUN), scene.start) == (given.signature(RUN), given.start)
    checkpoint = page.played.checkpoint if continues else None
    if checkpoint and checkpoint.record.step > step > 0:
        checkpoint = None
    most = int(np.clip(goal.get("steps", Goal()).max, 0, MAX_MARKED_STEPS))
    first = checkpoint.record.step if checkpoint else 0
    yield fit_all(scene, min(step - first, most), [checkpoint], rests=True)
    if checkpoint:
        yield fit_all(scene, min(step, most), (), rests=True)
    yield fit_all(scene, most if "solves" in goal else None, (), rests=True)
