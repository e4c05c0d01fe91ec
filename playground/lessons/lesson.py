"""Opening a lesson. Its file is only ever data, and all of it is checked before a page is shown."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec

from playground.files.disk import as_text, read_bytes
from playground.files.scene_file import Saved, decode
from playground.files.scene_format import Stamp
from playground.lessons.challenge import FREEDOMS, MEASURES
from playground.lessons.lesson_format import VERSION, WrittenLesson, WrittenPage
from playground.lessons.page_setup import require_known, set_up, written_scene
from playground.limits import InputError
from playground.scene.scene import UNDRAWABLE
from playground.scene.settings import OFFERED

SUFFIXES = (".lesson", ".toml")
MOST_BYTES = 1_000_000
CONTROLS = (
    "task",
    *(name for name in OFFERED if OFFERED[name].section),
    "shading",
    "view",
    "points",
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
        return bool(script.play != "none" or script.then or script.answer)


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    title: str
    summary: str
    pages: tuple[Page, ...]
    cover: Page


def is_lesson_file(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def read_lesson(path: Path) -> Lesson:
    document = _document(path.name, read_bytes(path))
    title = document.title or path.stem
    written = {}
    for name, data in document.scenes.items():
        with _blaming(f"{path.name}, scene “{name}”"):
            written[name] = written_scene(title, data)

    @cache
    def scene_named(name: str) -> Saved:
        if name in written:
            return written[name]
        file = path.parent / name.replace("\\", "/")
        saved = decode(file.name, read_bytes(file))
        if not saved.scene.is_drawable:
            raise ValueError(UNDRAWABLE)
        return saved

    pages, scene = [], ""
    for number, script in enumerate(document.page, start=1):
        with _blaming(f"{path.name}, page {number}"):
            scene = script.scene or scene
            if not scene:
                raise ValueError("it needs a scene")
            pages.append(_page(script, scene_named(scene), scene_named))
    cover = pages[min(document.cover, len(pages)) - 1]
    return Lesson(path.stem, title, document.summary, tuple(pages), cover)


def _page(script: WrittenPage, base: Saved, scene_named: Callable[[str], Saved]) -> Page:
    played = opening = set_up(base, script)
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


def _document(name: str, content: bytes) -> WrittenLesson:
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of 1 MB for a lesson.")
    text, _ = as_text(name, content)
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
        return msgspec.convert(table, WrittenLesson)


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
