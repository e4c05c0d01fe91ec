"""Making a lesson in an older format say the same in today's."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from msgspec.structs import replace as replace_fields

from playground.files.migration import with_old_signs, with_old_terms, with_ranges_kept
from playground.files.scene_file import Saved
from playground.files.tables.reading import ALL
from playground.lessons.lesson_format import (
    WORDS,
    Changes,
    WrittenChallenge,
    WrittenData,
    WrittenLesson,
    WrittenPage,
    WrittenSetup,
)
from playground.lessons.prose import escape_dollars, without_markdown
from playground.lessons.scenes import Folder, written_scene
from playground.scene.scene import Scene

Part = TypeVar("Part", WrittenPage, WrittenChallenge)
Setup = TypeVar("Setup", bound=WrittenSetup)


def upgraded(
    document: WrittenLesson, scenes: Mapping[str, Saved]
) -> tuple[WrittenLesson, dict[str, Saved]]:
    """Every page of the document names its scene."""
    if document.version < 2:
        document = _without_maths(document)
    if document.version < 3:
        return _with_old_models(_without_markdown(document), dict(scenes))
    return document, dict(scenes)


def with_old_split(document: WrittenLesson) -> WrittenLesson:
    """Before version 4, each choice of columns held out other rows, and NumPy drew what was
    random. Marks depend on both. A question hid nothing, whatever its page said."""
    if document.version >= 4:
        return document

    def mended(setup: Setup) -> Setup:
        compare = [*map(with_old_signs, setup.compare)]
        return replace_fields(setup, settings=with_old_signs(setup.settings), compare=compare)

    pages = [replace_fields(mended(p), then=p.then and mended(p.then)) for p in document.page]
    for page in pages:
        if page.question and page.hide in (None, "results", "nothing"):
            page.question = replace_fields(page.question, may_look=True)
    typed = {
        name: replace_fields(data, settings=with_old_signs(data.settings))
        for name, data in document.scenes.items()
    }
    return replace_fields(document, page=pages, scenes=typed, splits_afresh=True, numpy_random=True)


def with_old_table(data: WrittenData, folder: Folder, lesson: WrittenLesson) -> WrittenData:
    """Only reading the table tells what its first level is called, and which two numbers it
    was shown over."""
    has_many = len(data.inputs) > 2 or [name.casefold() for name in data.inputs] == [ALL]
    if not ((data.file or data.table) and ("drop" in data.settings or has_many)):
        return data
    task = {key: value for key, value in data.settings.items() if key == "task"}
    plain = written_scene("", replace_fields(data, settings=task), folder, lesson).scene
    shown = plain.with_usual_axes(prefers_plane=True).inputs_on_axes
    axes = [plain.input_names[index] for index in shown if index is not None]
    return replace_fields(data, settings=with_old_terms(data.settings, plain), axes=axes)


def _without_maths(document: WrittenLesson) -> WrittenLesson:
    """In version 1 a dollar sign is only a dollar sign."""

    def escaped(part: Part, *keys: str) -> Part:
        return replace_fields(part, **{key: escape_dollars(getattr(part, key)) for key in keys})

    pages = [escaped(page, *WORDS) for page in document.page]
    for page in pages:
        page.challenge = page.challenge and escaped(page.challenge, "task", "solved")
    return replace_fields(document, page=pages)


def _without_markdown(document: WrittenLesson) -> WrittenLesson:
    """Before version 3 a star is only a star, and only the notes have line breaks."""

    def escaped(part: Part, *keys: str) -> Part:
        return replace_fields(part, **{key: without_markdown(getattr(part, key)) for key in keys})

    pages = [escaped(page, "text", "ask", "answer") for page in document.page]
    for page in pages:
        page.notes = "\n".join(map(without_markdown, page.notes.splitlines()))
        page.challenge = page.challenge and escaped(page.challenge, "task", "solved")
    return replace_fields(document, page=pages)


def _with_old_models(
    document: WrittenLesson, scenes: dict[str, Saved]
) -> tuple[WrittenLesson, dict[str, Saved]]:
    """An old lesson's terms stay as they were, and so does the scaling that starting weights were
    given in."""
    pages, typed = [], dict(document.scenes)
    for page in document.page:
        then, played = page.then, (page.then and page.then.scene) or page.scene
        then = then and _with_old_terms(then, scenes[played].scene)
        pages.append(replace_fields(_with_old_terms(page, scenes[page.scene].scene), then=then))
        changes = list(_changes(page))
        for name in {page.scene, played}:
            scene = scenes[name].scene
            free = page.challenge.may_change if page.challenge else ()
            drops = scene.settings.drop or "drop" in free or any("drop" in c for c in changes)
            stated = (each.get("holdout") for each in changes)
            shares = {scene.settings.holdout, *(n for n in stated if isinstance(n, float))}
            starts = scene.takes_ranges_from_points and (
                scene.start or any("start" in c for c in changes)
            )
            is_uncentred = drops and any(low != -high for low, high in scene.ranges)
            kept = with_ranges_kept(
                scene, shares if starts else (), {0, *shares} if is_uncentred else ()
            )
            if kept != scene:
                scenes[name] = replace(scenes[name], scene=kept)
                typed.pop(name, None)  # only a saved scene can say so
    return replace_fields(document, page=pages, scenes=typed), scenes


def _with_old_terms(setup: Setup, scene: Scene) -> Setup:
    compare = [with_old_terms(each, scene) for each in setup.compare]
    return replace_fields(setup, settings=with_old_terms(setup.settings, scene), compare=compare)


def _changes(page: WrittenPage) -> Iterator[Changes]:
    for setup in filter(None, (page, page.then)):
        yield from (setup.settings, *setup.compare)
