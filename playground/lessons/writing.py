"""Saving a lesson as one file that needs no other."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from playground.files.disk import refuse_if_too_large, write_bytes
from playground.files.scene_file import encode
from playground.lessons.lesson import SAVED_OPENS, Lesson, refuse_if_too_long
from playground.lessons.lesson_format import VERSION
from playground.lessons.scenes import keys_of, text_of
from playground.limits import InputError

BULKY = ("dataset", "points")  # scenes that agree on one of these keep it once
Keys = dict[str, msgspec.Raw]


def save_lesson(path: Path, lesson: Lesson) -> None:
    if not lesson.pages:
        raise InputError("A lesson needs at least one page.")
    text = lesson_text(lesson)
    refuse_if_too_long("The lesson", text)  # it could not be opened again
    refuse_if_too_large("The lesson", len(content := text.encode()))
    write_bytes(path, content)


def lesson_text(lesson: Lesson) -> str:
    document = lesson.document
    setups = (setup for script in document.page for setup in (script, script.then) if setup)
    used = [name for name in dict.fromkeys(setup.scene for setup in setups) if name]
    written = {
        name: data
        for name, data in document.scenes.items()
        if name in used and not (data.saved or data.file)
    }
    parts = [msgspec.toml.encode(replace(document, version=VERSION, scenes=written)).decode()]
    whole: dict[str, Keys] = {}
    for name in (name for name in used if name not in written):
        keys = keys_of(encode(lesson.scenes[name]).decode())
        like = next((other for other in whole if _shares(keys, whole[other])), "")
        if like:
            keys = {key: value for key, value in keys.items() if value != whole[like].get(key)}
        else:
            whole[name] = keys
        heading = msgspec.toml.encode({"scenes": {name: {"like": like} if like else {}}}).decode()
        # A literal string is read many times faster, but cannot hold these two characters.
        text = text_of(keys).replace("'", r"\u0027").replace("\x7f", r"\u007f")
        parts.append(f"{heading}{SAVED_OPENS}\n{text}'''\n")
    return "\n".join(parts)


def _shares(keys: Keys, other: Keys) -> bool:
    return any(keys[key] == other[key] and bytes(keys[key]) != b"null" for key in BULKY)
