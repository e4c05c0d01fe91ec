"""Edits to a lesson. Each makes a new one, checked as a file would be, or raises InputError."""

import secrets
from contextlib import suppress
from itertools import count
from typing import Any

from msgspec.structs import replace

from playground.files.scene_file import Saved
from playground.lessons.lesson import Lesson, lesson_from
from playground.lessons.lesson_format import (
    MOST_PAGES,
    VERSION,
    Play,
    WrittenLesson,
    WrittenPage,
    WrittenSetup,
)
from playground.limits import InputError

NEW_NAME = "lesson"
AS_SAVED = {key: getattr(WrittenSetup(), key) for key in WrittenSetup.__struct_fields__[1:]}


def new_id() -> str:
    return secrets.token_hex(6)


def blank_lesson() -> Lesson:
    return Lesson(NEW_NAME, WrittenLesson(VERSION, [], id=new_id()), {}, ())


def copy_of(lesson: Lesson) -> Lesson:
    """A lesson of one's own. It holds its points, which no later NumPy can then draw otherwise."""
    own = {"title": f"{lesson.title} (copy)", "id": new_id(), "scenes": {}, "numpy_random": False}
    return lesson_from(NEW_NAME, replace(lesson.document, **own), lesson.scenes, lesson.title)


def retitle(lesson: Lesson, **words: str | bool) -> Lesson:
    return Lesson(lesson.name, replace(lesson.document, **words), lesson.scenes, lesson.pages)


def add_page(lesson: Lesson, place: int, saved: Saved, play: Play = "run") -> Lesson:
    """Add a page that opens as the scene looks now, trained as far as it is."""
    lesson, name = _with_scene(lesson, saved)
    return _insert(lesson, place, WrittenPage(scene=name, play=play))


def add_words(lesson: Lesson, place: int) -> Lesson:
    return _insert(lesson, place, WrittenPage(text_only=True))


def duplicate_page(lesson: Lesson, index: int) -> Lesson:
    return _insert(lesson, index + 1, lesson.document.page[index])


def remove_page(lesson: Lesson, index: int) -> Lesson:
    scripts = lesson.document.page
    return _with_scripts(lesson, scripts[:index] + scripts[index + 1 :])


def move_page(lesson: Lesson, index: int, place: int) -> Lesson:
    scripts = list(lesson.document.page)
    scripts.insert(place, scripts.pop(index))
    return _with_scripts(lesson, scripts)


def change_page(lesson: Lesson, index: int, **changes: Any) -> Lesson:  # noqa: ANN401
    scripts = list(lesson.document.page)
    if changes.get("choices", scripts[index].choices) != scripts[index].choices:
        changes["right"] = 0  # it may now be another
    scripts[index] = replace(scripts[index], **changes)
    return _with_scripts(lesson, scripts)


def replace_scene(lesson: Lesson, index: int, saved: Saved) -> Lesson:
    """What the click changes is kept, if it suits the new scene."""
    lesson, name = _with_scene(lesson, saved)
    script = lesson.document.page[index]
    fresh = AS_SAVED | {"scene": name, "steps": 0, "rewind": False, "text_only": False}
    then = script.then
    if then and then.scene and not _is_plain(script):  # it was written to go with the page's setup
        lesson, played = _with_scene(lesson, lesson.pages[index].played)
        then = WrittenSetup(played)
    with suppress(InputError):
        return change_page(lesson, index, **fresh, then=then)
    return change_page(lesson, index, **fresh, then=None)


def change_to_on_click(lesson: Lesson, index: int, saved: Saved) -> Lesson:
    """The page's own setup would be applied to that scene too, so it goes into the page's scene."""
    lesson, opening = _with_scene(lesson, lesson.pages[index].opening)
    lesson, played = _with_scene(lesson, saved)
    script = lesson.document.page[index]
    scene = script.scene if _is_plain(script) else opening
    return change_page(lesson, index, **AS_SAVED, scene=scene, then=WrittenSetup(played))


def _is_plain(script: WrittenPage) -> bool:
    return all(getattr(script, key) == value for key, value in AS_SAVED.items())


def _insert(lesson: Lesson, place: int, script: WrittenPage) -> Lesson:
    scripts = lesson.document.page
    if len(scripts) == MOST_PAGES:
        raise InputError(f"The limit is {MOST_PAGES} pages.")
    return _with_scripts(lesson, [*scripts[:place], script, *scripts[place:]])


def _with_scene(lesson: Lesson, saved: Saved) -> tuple[Lesson, str]:
    name = next(f"scene-{n}" for n in count(1) if f"scene-{n}" not in lesson.scenes)
    return Lesson(lesson.name, lesson.document, {**lesson.scenes, name: saved}, lesson.pages), name


def _with_scripts(lesson: Lesson, scripts: list[WrittenPage]) -> Lesson:
    document = replace(lesson.document, page=scripts)
    return lesson_from(lesson.name, document, lesson.scenes, f"{lesson.name}.lesson")
