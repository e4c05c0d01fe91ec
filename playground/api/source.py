"""The Scene that the arguments describe."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from playground.api import choosing
from playground.api.options import SETTINGS
from playground.api.request import Request
from playground.files.disk import read_bytes
from playground.files.scene_file import Saved, decode, is_scene_file
from playground.files.tables.loading import Loaded, Skipped
from playground.lessons.course import find_page
from playground.lessons.lesson import Lesson, is_lesson_file
from playground.lessons.personal import for_student, require_use_for
from playground.limits import InputError
from playground.model.tasks import Task
from playground.scene.edits import (
    change_settings,
    filling_width,
    for_watching,
    reopened,
    with_given_lambda,
)
from playground.scene.examples import USUAL_EXAMPLES, example_scene
from playground.scene.scene import UNDRAWABLE, Scene
from playground.scene.setting import Invalidates
from playground.scene.settings import Settings
from playground.scene.slices import with_telling_axes
from playground.scene.view_options import Perspective

if TYPE_CHECKING:
    from playground.api.data import Data

MOST_WARNINGS = 10


@dataclass(frozen=True)
class Source:
    saved: Saved
    table: Loaded | None = None  # if columns were chosen for it
    path: Path | None = None  # a scene's file
    page: tuple[Lesson, int] | None = None

    @property
    def scene(self) -> Scene:
        return self.saved.scene

    @property
    def skipped(self) -> Sequence[Skipped]:
        return self.table.skipped if self.table else ()

    def require_drawable(self) -> None:
        if not self.scene.is_drawable:
            raise InputError(f"{UNDRAWABLE} Give just one target, or fit without a picture.")

    @property
    def pictured(self) -> Saved:
        """A table comes with no axes of its own, so it gets those that tell most. They are chosen
        only here, as a plain fit has no use for them. An example's curve fills the width."""
        if self.path or self.page:
            return self.saved
        fitted = with_telling_axes(self.scene) if self.table else filling_width(self.scene)
        return replace(self.saved, scene=fitted)

    def warnings(self, with_notes: bool = True) -> list[str]:
        """What was guessed in reading a table, and which of its rows are damaged."""
        title, notes = self.scene.title, self.table.notes if self.table and with_notes else ()
        damaged = [row for row in self.skipped if row.is_notable]
        lines = [f"{title}: {note}" for note in notes]
        lines += [f"skipped {title}, {row}." for row in damaged[:MOST_WARNINGS]]
        if len(damaged) > MOST_WARNINGS:
            lines.append(f"and {len(damaged) - MOST_WARNINGS:,} more such rows.")
        return lines


def load_for_training(request: Request, data: "Data | None" = None) -> Source:
    if not (data or request.names_source):
        raise InputError("This needs a table, a scene, --example NAME or --lesson NAME.")
    source = load_source(request, data=data)
    scene = source.scene
    if not (source.table and 0 < scene.usable_classes < len(scene.class_names)):
        return source
    if (classes := np.count_nonzero(scene.class_counts())) > scene.usable_classes:
        found = f"“{scene.data.targets[0].name}” has {classes}"
        advice = "Use --task multiclass, or name two with --classes."
        raise InputError(f"A binary task needs two classes, but {found}. {advice}")
    return source


def load_source(request: Request, for_window: bool = False, data: "Data | None" = None) -> Source:
    """For the window, Auto is the optimizer unless the source or an option has its own."""
    choosing.refuse_beside_formula(request)
    source = _chosen_source(request, for_window, data)
    old, stated = source.scene, request.settings
    scene = _with_settings(old, stated) if stated else old
    if request.save_columns is not None:
        scene = choosing.with_saved_columns(scene, request.save_columns)
    if request.drop is not None:
        scene = choosing.without_terms(scene, request.drop)
    if for_window and not (
        source.path or source.page or stated.keys() & {"optimizer", "alpha", "decay"}
    ):
        scene = for_watching(scene)
    elif for_window and source.path:
        scene = reopened(scene)
    if for_window and not (source.path or source.page):
        is_blank = not (len(scene.table) or "lambda" in stated)
        scene = with_given_lambda(scene) if is_blank else scene
    # Choosing which rows would be held out takes longer than most fits.
    needs_split = (
        for_window or scene.settings.holdout or request.save
    ) and not scene.table.is_split
    if request.seed not in (None, scene.seed) or needs_split:
        scene = scene.resplit(scene.seed if request.seed is None else request.seed)
    checkpoint = source.saved.checkpoint
    if checkpoint and scene.signature(Invalidates.RUN) != old.signature(Invalidates.RUN):
        checkpoint = None
    if checkpoint and scene.settings != old.settings:
        checkpoint = checkpoint._replace(
            record=checkpoint.record._replace(solved=False), diverged=False
        )
    saved = source.saved.with_current(scene, checkpoint)
    if view := request.view:
        if view is Perspective.SURFACE and source.table:
            scene = scene.with_usual_axes(prefers_plane=True)
            saved = replace(saved, scene=scene)
        if refusal := view.why_not(scene):
            raise InputError(refusal)
        show = saved.arrangement.show | {"view": str(view)}
        saved = replace(saved, arrangement=msgspec.structs.replace(saved.arrangement, show=show))
    source = replace(source, saved=saved)
    return replace(source, saved=source.pictured) if for_window else source


def _chosen_source(request: Request, for_window: bool, data: "Data | None") -> Source:
    """The source, with the request's choice of columns."""
    keeps_all, file = for_window or request.save_columns is not None, request.file
    if request.lesson is not None or (file and is_lesson_file(file.name)):
        lesson, number = find_page(str(file or request.lesson), not for_window)
        lesson = for_student(lesson, request.student or "")
        source = Source(lesson.pages[number].opening, page=(lesson, number))
    elif file and is_scene_file(file.name, content := read_bytes(file)):
        source = Source(decode(file.name, content), path=file)
    elif file:
        source = _of_table(choosing.load_file(request, file.name, content, keeps_all))
    else:
        source = (
            _of_table(choosing.load_data(request, data, keeps_all)) if data else _example(request)
        )
    if request.student is not None:
        require_use_for(request.student, source.page[:1] if source.page else ())
    if source.table:
        return source
    scene, loaded = choosing.with_choice(source.scene, request)
    saved = source.saved if scene is source.scene else Saved(scene, (), source.saved.arrangement)
    return replace(source, saved=saved, table=loaded)


def _of_table(loaded: Loaded) -> Source:
    return Source(Saved(loaded.scene), loaded)


def _with_settings(scene: Scene, stated: Mapping[str, object]) -> Scene:
    changes = {name: SETTINGS[name].read(value) for name, value in stated.items()}
    wanted = scene.settings.changed(**changes)
    unusual = (name for name in changes if changes[name] != Settings(wanted.task)[name])
    if refusal := wanted.conflict or next(filter(None, map(wanted.why_not, unusual)), None):
        raise InputError(refusal)
    return change_settings(scene, **changes)


def _example(request: Request) -> Source:
    if request.example is None:
        name = USUAL_EXAMPLES[request.choice.task or Task.BINARY]
        return Source(Saved(example_scene(name, seed=request.seed or 0)))
    scene = example_scene(request.example.lower(), seed=request.seed or 0)
    # The options' defaults hold for every source, so the example's degree and λ are dropped.
    return Source(Saved(change_settings(scene, degree=1, lam=0.0)))
