"""What a task is known by: its data and what it asks, which no name, place or wording changes.

Hand-ins hold these digests, so what goes into one must never change.
"""

from hashlib import sha256
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from playground.lessons.attempts import MOST_SCENES, Identity
from playground.lessons.lesson import Lesson, Page
from playground.lessons.lesson_format import WrittenPage
from playground.lessons.personal import drawn_scenes
from playground.scene.settings import FILE_KEYS, Settings

_KNOWN = WeakKeyDictionary[Lesson, list[Identity]]()


def identities_of(lesson: Lesson) -> list[Identity]:
    """One for each page. They are the same for every student, and in the students' copy."""
    lesson = lesson.common or lesson
    if lesson not in _KNOWN:
        drawn = drawn_scenes(lesson) if lesson.document.personal else []
        scenes = [_scene_digest(page, page.script.scene in drawn) for page in lesson.pages]
        some = tuple(sorted({*scenes} - {""})[:MOST_SCENES])
        _KNOWN[lesson] = [
            Identity(lesson.document.id, some, scene, what_it_asks(page.script))
            for page, scene in zip(lesson.pages, scenes, strict=True)
        ]
    return _KNOWN[lesson]


def what_it_asks(script: WrittenPage) -> str:
    """It tells nothing of the right answer."""
    if challenge := script.challenge:
        goal = {name: (repr(each.min), repr(each.max)) for name, each in challenge.goal.items()}
        return _digest(goal, sorted(challenge.may_change), challenge.converged)
    if (question := script.question) and question.kind == "number" and (key := question.key):
        return _digest(key.of, key.when, key.term, key.output, key.at)
    return question.asks if question else ""


def _scene_digest(page: Page, is_drawn: bool) -> str:
    """An example that is drawn for each student is known by its recipe."""
    if page.script.text_only:
        return ""
    scene, usual = page.played.scene, Settings()
    values = ((key, getattr(scene.settings, name), name) for key, name in FILE_KEYS.items())
    settings = {key: value for key, value, name in values if value != getattr(usual, name)}
    start = (
        [f"{weight:.6g}" for row in scene.start.weights for weight in row] if scene.start else []
    )
    setup = (settings, scene.seed, start, page.script.steps)
    if is_drawn and (sample := scene.sample):
        return _digest(setup, sample.example, sample.size, sample.noise)
    points = scene.points
    numbers = np.column_stack([points.coordinates, points.classes, points.values]) + 0.0
    with np.errstate(all="ignore"):  # systems differ in the last digits
        return _digest(setup, sha256(numbers.astype("<f4").tobytes()).hexdigest())


def _digest(*parts: object) -> str:
    return sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:12]
