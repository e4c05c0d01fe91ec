"""From a lesson file's bytes to what is written in it, within limits that keep that quick."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace as replace_fields

from playground.files.disk import as_text
from playground.files.scene_format import Stamp
from playground.lessons.lesson_format import VERSION, WrittenData, WrittenLesson
from playground.lessons.page_setup import require_known
from playground.lessons.scenes import MOST_UNPACKED, keys_of, text_of
from playground.limits import InputError

MOST_WRITTEN = 1_000_000  # characters, saved scenes aside
MOST_KEY_PARTS = 32  # the TOML reader's time and memory grow with the square of their number
SAVED_OPENS = "saved = '''"
_SAVED = re.compile(rf"(?m)^({SAVED_OPENS})((?:[^']++|'(?!''))*+)(?=''')")
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:{_KEY_PART}){{{MOST_KEY_PARTS}}}")


def read_document(name: str, content: bytes) -> WrittenLesson:
    text = re.sub(r"\r\n?", "\n", as_text(name, content)[0])
    refuse_if_too_long(name, text)
    with blaming(name):
        table = _parsed(text)
        version = msgspec.convert(table, Stamp).version
        if version < 1:
            raise ValueError(f"a lesson begins with the line “version = {VERSION}”")
        if version > VERSION:
            formats = f"format {version}; this one reads up to {VERSION}"
            raise ValueError(f"it is from a newer release ({formats})")
        return _unpacked(msgspec.convert(table, WrittenLesson))


def refuse_if_too_long(name: str, text: str) -> None:
    if len(text) - sum(len(found[2]) for found in _SAVED.finditer(text)) > MOST_WRITTEN:
        raise InputError(f"{name} is over the limit of 1 MB for a lesson, saved scenes aside.")


def _parsed(text: str) -> dict[str, Any]:
    """Saved scenes go round the TOML reader, so that it never gets more than the limit."""
    saved: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        ticket = f"scene {len(saved)}" + "\n" * found[2].count("\n")  # lines keep their numbers
        saved[ticket] = found[2]
        return found[1] + ticket

    text = _SAVED.sub(set_aside, text)
    if _LONG_KEY.search(text):
        raise ValueError(f"a dotted key is over the limit of {MOST_KEY_PARTS} parts")
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{error}{_toml_hint(text, str(error))}") from error
    scenes = table.get("scenes")
    for scene in scenes.values() if isinstance(scenes, dict) else ():
        if isinstance(scene, dict) and isinstance(ticket := scene.get("saved"), str):
            scene["saved"] = saved.get(ticket, ticket)
    return table


def _unpacked(document: WrittenLesson) -> WrittenLesson:
    """The document with each saved scene whole."""
    scenes, size = dict(document.scenes), 0
    for name, data in document.scenes.items():
        if data.like:
            require_known("scene", [data.like], document.scenes)
            if (size := size + len(shared := document.scenes[data.like].saved)) > MOST_UNPACKED:
                raise ValueError(f"its scenes come to more than {MOST_UNPACKED // 10**6} MB")
            scenes[name] = WrittenData(saved=text_of(keys_of(shared) | keys_of(data.saved)))
    return replace_fields(document, scenes=scenes)


def _toml_hint(text: str, complaint: str) -> str:
    if re.search("escape|hex value", complaint, re.IGNORECASE):
        return ". Put text with a backslash in 'single quotes'"
    return ". Quotes round a value must be straight" if re.search(r"=\s*[“‘„]", text) else ""


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError) as error:
        # The library counts pages from 0.
        cause = re.sub(r"`\$\.page\[(\d+)\]\.?", lambda at: f"page {int(at[1]) + 1} `", str(error))
        raise InputError(f"{place}: {cause.replace(' ``', '').rstrip('.')}.") from error
