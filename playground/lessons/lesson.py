"""Opening a lesson. Its file is only ever data, and all of it is checked before a page is shown."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace as replace_fields

from playground.files.disk import as_text, read_bytes
from playground.files.scene_file import Saved
from playground.files.scene_format import Stamp
from playground.lessons.challenge import FREEDOMS, MEASURES
from playground.lessons.lesson_format import (
    VERSION,
    WORDS,
    WrittenChallenge,
    WrittenData,
    WrittenLesson,
    WrittenPage,
)
from playground.lessons.page_setup import require_known, set_up
from playground.lessons.prose import escape_dollars
from playground.lessons.scenes import keys_of, scene_in_file, text_of, written_scene
from playground.limits import InputError
from playground.scene.settings import OFFERED
from playground.scene.view_options import Veil

SUFFIXES = (".lesson", ".toml")
MOST_WRITTEN, MOST_UNPACKED = 1_000_000, 200_000_000  # characters: without saved scenes, and with
SAVED_OPENS = "saved = '''"
Part = TypeVar("Part", WrittenPage, WrittenChallenge)
CONTROLS = (
    "task",
    *(name for name in OFFERED if OFFERED[name].section),
    "shading",
    "view",
    "points",
    "axes",
)


@dataclass(frozen=True, eq=False)
class Page:
    script: WrittenPage
    opening: Saved
    played: Saved  # the same, unless playing the page changes something

    @property
    def has_action(self) -> bool:
        """Whether there is something to do or to tell before the next page."""
        script = self.script
        return bool(script.play != "none" or script.then or script.answer or script.ask)

    @property
    def veil(self) -> Veil:
        """What it hides until its question is answered, or its challenge solved."""
        script = self.script
        return Veil[script.hide.upper()] if script.ask or script.challenge else Veil.NOTHING


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    document: WrittenLesson  # every page of which names its scene
    scenes: Mapping[str, Saved]  # by those names
    pages: tuple[Page, ...]

    @property
    def title(self) -> str:
        return self.document.title or self.name

    @property
    def summary(self) -> str:
        return self.document.summary

    @property
    def cover(self) -> Page:
        return self.pages[min(self.document.cover, len(self.pages)) - 1]


def is_lesson_file(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def read_lesson(path: Path) -> Lesson:
    document = _document(path.name, read_bytes(path))
    scenes = {}
    for name, data in document.scenes.items():
        with _blaming(f"{path.name}, scene “{name}”"):
            scenes[name] = written_scene(document.title or path.stem, data, path.parent)
    return lesson_from(path, document, scenes)


def lesson_from(path: Path, document: WrittenLesson, known: Mapping[str, Saved]) -> Lesson:
    """Any scene that is not known is a file beside it."""
    scenes = dict(known)

    def scene_named(name: str) -> Saved:
        if name not in scenes:
            scenes[name] = scene_in_file(path.parent, name)
        return scenes[name]

    pages, scene = [], ""
    for number, script in enumerate(document.page, start=1):
        with _blaming(f"{path.name}, page {number}"):
            scene = script.scene or scene
            if not scene:
                raise ValueError("it needs a scene")
            pages.append(
                _page(replace_fields(script, scene=scene), scene_named(scene), scene_named)
            )
    document = replace_fields(document, page=[page.script for page in pages])
    return Lesson(path.stem, document, scenes, tuple(pages))


def _page(script: WrittenPage, base: Saved, scene_named: Callable[[str], Saved]) -> Page:
    played = opening = set_up(replace(base, checkpoints=()) if script.rewind else base, script)
    if then := script.then:
        if then.scene:
            played = set_up(scene_named(then.scene), script)
        played = replace(set_up(played, then), checkpoints=())
    if re.search("[\b\t\f\r]", script.formula):  # what \beta, \theta and \frac turn into
        raise ValueError("put a formula in 'single quotes', which keep its backslashes")
    require_known("control", script.controls, CONTROLS)
    if challenge := script.challenge:
        require_known("measure", challenge.goal, MEASURES)
        require_known("thing to change", challenge.may_change, FREEDOMS)
    return Page(script, opening, played)


def refuse_if_too_long(name: str, text: str) -> None:
    saved = sum(len(part.partition("'''")[0]) for part in text.split(SAVED_OPENS)[1:])
    if len(text) - saved > MOST_WRITTEN:
        raise InputError(f"{name} is over the limit of 1 MB for a lesson, saved scenes aside.")


def _document(name: str, content: bytes) -> WrittenLesson:
    text, _ = as_text(name, content)
    refuse_if_too_long(name, text)
    with _blaming(name):
        try:
            table = tomllib.loads(re.sub(r"\r\n?", "\n", text))
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"{error}{_toml_hint(text, str(error))}") from error
        version = msgspec.convert(table, Stamp).version
        if version < 1:
            raise ValueError("a lesson begins with the line “version = 1”")
        if version > VERSION:
            formats = f"format {version}; this one reads up to {VERSION}"
            raise ValueError(f"it is from a newer release ({formats})")
        document = _unpacked(msgspec.convert(table, WrittenLesson))
        return _without_maths(document) if version == 1 else document


def _unpacked(document: WrittenLesson) -> WrittenLesson:
    """With each saved scene whole."""
    scenes, size = dict(document.scenes), 0
    for name, data in document.scenes.items():
        if data.like:
            require_known("scene", [data.like], document.scenes)
            if (size := size + len(shared := document.scenes[data.like].saved)) > MOST_UNPACKED:
                raise ValueError(f"its scenes come to more than {MOST_UNPACKED // 10**6} MB")
            scenes[name] = WrittenData(saved=text_of(keys_of(shared) | keys_of(data.saved)))
    return replace_fields(document, scenes=scenes)


def _without_maths(document: WrittenLesson) -> WrittenLesson:
    """In version 1 a dollar sign is only that."""

    def escaped(part: Part, *keys: str) -> Part:
        return replace_fields(part, **{key: escape_dollars(getattr(part, key)) for key in keys})

    pages = [escaped(page, *WORDS) for page in document.page]
    for page in pages:
        page.challenge = page.challenge and escaped(page.challenge, "task", "solved")
    return replace_fields(document, page=pages)


def _toml_hint(text: str, complaint: str) -> str:
    if re.search("escape|hex value", complaint, re.IGNORECASE):
        return ". Put text with a backslash in 'single quotes'"
    return ". Quotes round a value must be straight" if re.search(r"=\s*[“‘„]", text) else ""


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError) as error:
        # The library counts pages from 0.
        cause = re.sub(r"`\$\.page\[(\d+)\]\.?", lambda at: f"page {int(at[1]) + 1} `", str(error))
        raise InputError(f"{place}: {cause.replace(' ``', '').rstrip('.')}.") from error
