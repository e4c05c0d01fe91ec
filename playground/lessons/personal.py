"""Each student's own data. An ID must get the same in every later release, or marking fails."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from unicodedata import normalize

import numpy as np

from playground.files.scene_file import Saved
from playground.lessons.lesson import Lesson, lesson_from
from playground.limits import MAX_ID, MAX_MARKED_STEPS, InputError
from playground.scene.examples import sample_sketch, with_sample
from playground.scene.scene import Scene, View
from playground.scene.split_keys import random_split_keys
from playground.scene.writing import without_points
from playground.training.fit import fit
from playground.training.history import Checkpoint
from playground.training.problem import NothingToLearn

LEFT_OUT = 1 / 5


def id_key(student: str) -> str:
    """IDs with one key are one student's."""
    return normalize("NFKC", student).strip().casefold()


def for_student(lesson: Lesson, student: str) -> Lesson:
    """A lesson that is not personal is the same for everyone."""
    common = lesson.common or lesson
    if not (common.document.personal and id_key(student)):
        return common
    trained = {script.scene for script in common.document.page if not script.rewind}
    drawn = drawn_scenes(common)
    scenes = {
        name: _own(saved, _own_scene(saved.scene, student, name in drawn), name in trained)
        for name, saved in common.scenes.items()
    }
    own = lesson_from(common.name, common.document, scenes, f"{common.name}, for “{student}”")
    return replace(own, path=common.path, student=student.strip(), common=common)


def require_use_for(student: str, lessons: Sequence[Lesson]) -> None:
    """Refuse a student's ID, given as an option, that cannot be used."""
    if not any(lesson.document.personal for lesson in lessons):
        raise InputError("--student applies only to a personal lesson.")
    if not 0 < len(id_key(student)) <= MAX_ID:
        raise InputError(f"A student’s ID has 1 to {MAX_ID} characters.")


def drawn_scenes(lesson: Lesson) -> list[str]:
    """The unedited examples. A saved lesson lists them, since another machine's NumPy may not
    generate the same points, and would then take them for edited."""
    listed = lesson.document.drawn
    return [
        name for name, saved in lesson.scenes.items() if name in listed or _is_example(saved.scene)
    ]


def _is_example(scene: Scene) -> bool:
    """Systems differ in the last digit of a sine."""
    if scene.sample is None or scene.sample.size != len(scene.points):
        return False
    generated = sample_sketch(scene.sample, scene.seed).points
    pairs = zip(scene.points.columns(), generated.columns(), strict=True)
    return all(a.shape == b.shape and np.allclose(a, b, rtol=0, atol=1e-9) for a, b in pairs)


def _own(saved: Saved, scene: Scene, is_shown_trained: bool) -> Saved:
    runs = zip(scene.models, saved.checkpoints, strict=False) if is_shown_trained else ()
    return replace(saved, scene=scene, checkpoints=[_trained_as_far(*run) for run in runs])


def _own_scene(scene: Scene, student: str, is_drawn: bool) -> Scene:
    digest = sha256(f"{scene.seed}:{id_key(student)}".encode(errors="replace")).digest()
    seed = int.from_bytes(digest[:6])
    if scene.sample and is_drawn:
        sample = replace(scene.sample, is_steady=True)
        own = replace(with_sample(scene, sample, seed), seed=seed)
        return replace(own, view=_widened(scene.view, own.view_of_points(equal_axes=False)))
    is_left_out = random_split_keys(scene.points.classes, seed, is_steady=True) < LEFT_OUT
    own = replace(scene, data=without_points(scene.data, is_left_out))
    if len(np.unique(own.points.split_keys)) <= 2:  # the lesson names the points that are held out
        return own
    # The lesson's own split came from NumPy, and a later NumPy may draw another.
    return replace(own.resplit(seed + 1, is_steady=True, only_points=True), seed=scene.seed)


def _widened(view: View, needed: View) -> View:
    x, y = ((min(*a, *b), max(*a, *b)) for a, b in ((view.x, needed.x), (view.y, needed.y)))
    return replace(view, x=x, y=y)


def _trained_as_far(model: Scene, checkpoint: Checkpoint | None) -> Checkpoint | None:
    if checkpoint is None:
        return None
    steps = None if checkpoint.record.solved else min(checkpoint.record.step, MAX_MARKED_STEPS)
    try:
        return fit(model, steps).checkpoint
    except NothingToLearn:
        return None
