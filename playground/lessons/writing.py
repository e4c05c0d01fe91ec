"""Saving a lesson as one file that needs no other."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace as replace_in
from pathlib import Path

import msgspec
from msgspec.structs import replace

from playground.files.disk import refuse_if_too_large, write_bytes
from playground.files.scene_file import encode
from playground.files.sharing import FOR_ONESELF, left_out_sentences, to_share, with_saving
from playground.lessons.lesson import Lesson
from playground.lessons.lesson_format import VERSION
from playground.lessons.personal import drawn_scenes
from playground.lessons.reading import SAVED_OPENS, refuse_if_too_long
from playground.lessons.scenes import keys_of, refuse_if_too_many_points, text_of
from playground.limits import InputError
from playground.model.arrays import Mask
from playground.scene.column import Saving
from playground.scene.formulas import read_for
from playground.scene.scene import Scene

BULKY = "rows"  # scenes that agree on this keep it once
Keys = dict[str, msgspec.Raw]


def save_lesson(path: Path, lesson: Lesson, kept: Sequence[Saving] = FOR_ONESELF) -> str:
    """Returns which columns and classes were left out, if any were."""
    shared = {
        name: to_share(_with_needs(lesson, name), kept, _rows_on_pages(lesson, name))
        for name in _embedded(lesson)
    }
    scenes = {name: replace_in(lesson.scenes[name], scene=shared[name].scene) for name in shared}
    save_whole_lesson(path, replace_in(lesson, scenes={**lesson.scenes, **scenes}))
    return left_out_sentences(shared.values())


def save_whole_lesson(path: Path, lesson: Lesson) -> None:
    """Save a lesson with every column, for a file that nobody else gets."""
    if not lesson.pages:
        raise InputError("A lesson needs at least one page.")
    # What could not be opened again is refused.
    refuse_if_too_many_points("The lesson", (lesson.scenes[name] for name in _used(lesson)))
    text = lesson_text(lesson)
    refuse_if_too_long("The lesson", text)
    refuse_if_too_large("The lesson", len(content := text.encode()))
    write_bytes(path, content)


def _with_needs(lesson: Lesson, name: str) -> Scene:
    """The scene, with the columns marked that its pages' formulas bring in."""
    scene, needed = lesson.scenes[name].scene, set[int]()
    if scene.table.is_sketch:
        return scene
    for script in lesson.document.page:
        setups = [each for each in (script, script.then) if each]
        if name in (each.scene for each in setups):
            changes = (c for setup in setups for c in (setup.settings, *setup.compare))
            for text in filter(None, (each.get("formula") for each in changes)):
                with suppress(InputError):  # it may be for the page's other scene
                    formula = read_for(scene, text)
                    needed |= {
                        *formula.mentioned,
                        *(formula.target.inputs if formula.target else ()),
                    }
    return with_saving(scene, needed, Saving.CHOSEN)


def _rows_on_pages(lesson: Lesson, name: str) -> Mask:
    """Those that some page has points for, or that a student's own formula may bring in."""
    rows = lesson.scenes[name].scene.data.is_used.copy()
    for page in lesson.pages:
        then, first = page.script.then, page.script.scene
        for saved, source in ((page.opening, first), (page.played, (then and then.scene) or first)):
            data, has_editor = saved.scene.data, "formula" in saved.arrangement.panels
            if source == name:
                rows |= data.has_target & ~data.is_of_other_class if has_editor else data.is_used
    return rows


def _used(lesson: Lesson) -> list[str]:
    setups = (setup for script in lesson.document.page for setup in (script, script.then) if setup)
    return [name for name in dict.fromkeys(setup.scene for setup in setups) if name]


def _embedded(lesson: Lesson) -> list[str]:
    """The scenes that are written as a scene file's text, and not as they were typed."""
    typed = {name for name, data in lesson.document.scenes.items() if not (data.saved or data.file)}
    return [name for name in _used(lesson) if name not in typed]


def lesson_text(lesson: Lesson) -> str:
    document, embedded = lesson.document, _embedded(lesson)
    written = {name: document.scenes[name] for name in _used(lesson) if name not in embedded}
    drawn = [name for name in drawn_scenes(lesson) if name in embedded] if document.personal else []
    document = replace(document, version=VERSION, scenes=written, drawn=drawn)
    parts = [msgspec.toml.encode(document).decode()]
    whole: dict[str, Keys] = {}
    for name in embedded:
        keys = keys_of(encode(lesson.scenes[name]).decode())
        like = next((other for other in whole if keys[BULKY] == whole[other][BULKY]), "")
        if like:
            keys = {key: value for key, value in keys.items() if value != whole[like].get(key)}
        else:
            whole[name] = keys
        heading = msgspec.toml.encode({"scenes": {name: {"like": like} if like else {}}}).decode()
        # A literal string is read many times faster, but cannot hold these two characters.
        text = text_of(keys).replace("'", r"\u0027").replace("\x7f", r"\u007f")
        parts.append(f"{heading}{SAVED_OPENS}\n{text}'''\n")
    return "\n".join(parts)
