"""Opening a lesson. Its file is only ever data, and all of it is checked before a page is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec.structs import replace as replace_fields

from playground.files.disk import read_bytes
from playground.files.scene_file import Saved
from playground.lessons.challenge import FREEDOMS, MEASURES
from playground.lessons.lesson_format import (
    WORDS,
    Hidden,
    WrittenLesson,
    WrittenPage,
    WrittenQuestion,
)
from playground.lessons.migration import upgraded, with_old_split, with_old_table
from playground.lessons.page_setup import require_known, set_up, with_solution
from playground.lessons.prose import require_backslashes_kept
from playground.lessons.quantities import QUANTITIES
from playground.lessons.reading import blaming, read_document
from playground.lessons.scenes import (
    BARE,
    Folder,
    refuse_if_too_many_points,
    scene_in_file,
    written_scene,
)
from playground.limits import InputError
from playground.scene.scene import Scene
from playground.scene.settings import OFFERED
from playground.scene.view_options import Veil

SUFFIXES = (".lesson", ".toml")
CONTROLS = (
    "task",
    *(name for name in OFFERED if OFFERED[name].section),
    "shading",
    "view",
    "points",
    "axes",
)
# For what may change only in a panel, the panels that can change it:
EDITORS = {"formula": ("formula",), "weights": ("weights", "weightSpace", "slope", "feasible")}


@dataclass(frozen=True, eq=False)
class Page:
    script: WrittenPage
    opening: Saved
    played: Saved  # the same, unless playing the page changes something
    splits_afresh: bool  # as its lesson does

    @property
    def play(self) -> str:
        """What the click does to the model, which a page of text lacks."""
        return "none" if self.script.text_only else self.script.play

    @property
    def has_action(self) -> bool:
        """Whether there is something to do or to tell before the next page."""
        trains = self.play != "none" and not self.is_locked
        return trains or self.has_more_to_show

    @property
    def has_more_to_show(self) -> bool:
        """Whether the click shows something, even if the model has nowhere to go."""
        script = self.script
        return bool(script.then or script.answer or script.ask or script.text_after)

    @property
    def solved_scene(self) -> Scene | None:
        """Its scene as the challenge's solution leaves it, if the file gives one."""
        solution = self.script.challenge and self.script.challenge.solution
        return with_solution(self.played.scene, solution, self.splits_afresh) if solution else None

    @property
    def is_locked(self) -> bool:
        """Whether its question keeps the model from being trained."""
        return self.script.question is not None and not self.script.question.may_look

    @property
    def hidden(self) -> Hidden:
        """Unless the page says otherwise, a number is hidden wherever it could be read."""
        question = self.script.question
        return self.script.hide or (
            "panels" if question and question.kind == "number" else "results"
        )

    @property
    def veil(self) -> Veil:
        """What it hides until its question is answered, or its challenge solved."""
        script = self.script
        return (
            Veil[self.hidden.upper()]
            if script.ask or script.challenge or self.is_locked
            else Veil.NOTHING
        )


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    document: WrittenLesson  # every page of which names its scene, unless it is text only
    scenes: Mapping[str, Saved]  # by those names
    pages: tuple[Page, ...]
    path: Path | None = None  # of the file that it was read from
    student: str = ""  # whose data it has, if it is personal
    common: "Lesson | None" = None  # then this is the lesson as it was written

    @property
    def title(self) -> str:
        return self.document.title or self.name

    @property
    def summary(self) -> str:
        return self.document.summary

    @property
    def cover(self) -> Page:
        page = self.pages[min(self.document.cover, len(self.pages)) - 1]
        return next((each for each in (page, *self.pages) if not each.script.text_only), page)

    @property
    def lacks_student(self) -> bool:
        return self.document.personal and not self.student


def is_lesson_file(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def read_lesson(path: Path) -> Lesson:
    document = _with_scenes_named(path, read_document(path.name, read_bytes(path)))
    with blaming(path.name):
        require_backslashes_kept(document.title, document.summary)
    document, scenes = _load_scenes(path, with_old_split(document))
    document, scenes = upgraded(document, scenes)
    return replace(lesson_from(path.stem, document, scenes, path.name), path=path)


def lesson_from(
    name: str, document: WrittenLesson, scenes: Mapping[str, Saved], place: str
) -> Lesson:
    """`place` is what a refusal calls it."""
    pages = []
    if not document.numpy_random:
        scenes = {name: _steady(saved) for name, saved in scenes.items()}
    for number, script in enumerate(document.page, start=1):
        with blaming(f"{place}, page {number}"):
            pages.append(_page(script, scenes, document.splits_afresh))
    return Lesson(name, document, scenes, tuple(pages))


def _steady(saved: Saved) -> Saved:
    scene = saved.scene
    return saved if scene.is_steady else replace(saved, scene=replace(scene, is_steady=True))


def _with_scenes_named(path: Path, document: WrittenLesson) -> WrittenLesson:
    """A page that names none goes on with the scene of the page before."""
    pages, scene = [], ""
    for number, page in enumerate(document.page, start=1):
        scene = page.scene or scene
        if page.text_only and document.version < 3:
            raise InputError(f"{path.name}, page {number}: text_only needs “version = 3”.")
        if not (scene or page.text_only):
            raise InputError(f"{path.name}, page {number}: it needs a scene.")
        pages.append(page if page.text_only else replace_fields(page, scene=scene))
    return replace_fields(document, page=pages)


def _load_scenes(path: Path, document: WrittenLesson) -> tuple[WrittenLesson, dict[str, Saved]]:
    """Load the scenes that are written in the lesson, and then any files that its pages name."""
    title, folder, typed = document.title or path.stem, Folder(path.parent), dict(document.scenes)
    scenes: dict[str, Saved] = {}
    for name, data in document.scenes.items():
        with blaming(f"{path.name}, scene “{name}”"):
            if document.version < 3:
                typed[name] = data = with_old_table(data, folder, document)
            scenes[name] = written_scene(title, data, folder, document)
        refuse_if_too_many_points(path.name, scenes.values())
    for number, page in enumerate(document.page, start=1):
        for name in (setup.scene for setup in (page, page.then) if setup and setup.scene):
            if name not in scenes:
                with blaming(f"{path.name}, page {number}"):
                    scenes[name] = scene_in_file(folder, name, document)
                refuse_if_too_many_points(path.name, scenes.values())
    return replace_fields(document, scenes=typed), scenes


def _page(script: WrittenPage, scenes: Mapping[str, Saved], splits_afresh: bool) -> Page:
    if script.text_only and (script.scene or script.then or script.challenge):
        raise ValueError("a page that is text only has no scene, no “then” and no challenge")
    base = Saved(Scene(), arrangement=BARE) if script.text_only else scenes[script.scene]
    base = replace(base, checkpoints=()) if script.rewind else base
    played = opening = set_up(base, script, splits_afresh)
    if then := script.then:
        if then.scene:
            played = set_up(scenes[then.scene], script, splits_afresh)
        played = replace(set_up(played, then, splits_afresh), checkpoints=())
    require_backslashes_kept(
        *(getattr(script, key) for key in WORDS), f"${script.formula}", *script.choices
    )
    require_known("control", script.controls, CONTROLS)
    if challenge := script.challenge:
        require_backslashes_kept(challenge.task, challenge.solved)
        require_known("measure", challenge.goal, MEASURES)
        require_known("thing to change", challenge.may_change, FREEDOMS)
        is_same, opening = played is opening, _with_editors(opening, challenge.may_change)
        played = opening if is_same else _with_editors(played, challenge.may_change)
    if script.question:
        _check_question(script, script.question)
    if challenge and challenge.solution:  # so that a mistake in it is not first found in a lecture
        with_solution(played.scene, challenge.solution, splits_afresh)
    return Page(script, opening, played, splits_afresh)


def _with_editors(saved: Saved, may_change: list[str]) -> Saved:
    """What may change only in a panel has that panel among the two that a projector shows."""
    old = saved.arrangement
    shown = ([old.enlarged] if old.enlarged else old.panels[:2]) if old.panels_shown else []
    lacking = [name for name in may_change if name in EDITORS and not {*EDITORS[name]} & {*shown}]
    if not lacking:
        return saved
    panels = [*lacking, *shown][:2]
    return replace(
        saved, arrangement=replace_fields(old, panels=panels, panels_shown=True, enlarged=None)
    )


def _check_question(script: WrittenPage, question: WrittenQuestion) -> None:
    require_backslashes_kept(question.task, *question.choices)
    if script.challenge or script.ask or script.answer:
        raise ValueError("a page with a question to hand in has no challenge, and no vote")
    if question.kind == "number" and script.text_only:
        raise ValueError("a number is worked out from the page’s scene, and it has none")
    if question.kind == "number" and question.key:
        require_known("quantity", [question.key.of], QUANTITIES)
