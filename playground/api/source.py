"""The Scene that the arguments describe."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from playground.api.options import SETTINGS
from playground.api.tables import (
    load_data,
    load_table,
    refuse_beside_formula,
    with_formula_option,
    with_saved_columns,
    with_table_options,
    without_terms,
)
from playground.files.disk import read_bytes
from playground.files.scene_file import Saved, decode, is_scene_file
from playground.lessons.course import find_page
from playground.lessons.lesson import Lesson, is_lesson_file
from playground.lessons.personal import for_student, require_use_for
from playground.limits import InputError
from playground.model.tasks import Task
from playground.scene.edits import change_settings, for_watching, reopened
from playground.scene.examples import USUAL_EXAMPLES, example_scene
from playground.scene.scene import UNDRAWABLE, Scene
from playground.scene.setting import Invalidates
from playground.scene.settings import Settings
from playground.scene.view_options import Perspective

if TYPE_CHECKING:
    from playground.api.data import Data
    from playground.files.tables.table_scene import Loaded, Skipped

MOST_WARNINGS = 10


@dataclass(frozen=True)
class Source:
    saved: Saved
    table: "Loaded | None" = None
    path: Path | None = None  # a scene's file
    page: tuple[Lesson, int] | None = None

    @property
    def scene(self) -> Scene:
        return self.saved.scene

    @property
    def skipped(self) -> Sequence["Skipped"]:
        return self.table.skipped if self.table else ()

    def require_drawable(self) -> None:
        if not self.scene.is_drawable:
            raise InputError(f"{UNDRAWABLE} Choose it with --target, or use “playground fit”.")

    def warnings(self, with_notes: bool = True) -> list[str]:
        """What was guessed in reading a table, and which of its rows are damaged."""
        title, notes = self.scene.title, self.table.notes if self.table and with_notes else ()
        damaged = [row for row in self.skipped if row.is_notable]
        lines = [f"{title}: {note}" for note in notes]
        lines += [f"skipped {title}, {row}." for row in damaged[:MOST_WARNINGS]]
        if len(damaged) > MOST_WARNINGS:
            lines.append(f"and {len(damaged) - MOST_WARNINGS:,} more such rows.")
        return lines


def names_source(options: Namespace) -> bool:
    return bool(options.file or options.example or options.lesson)


def load_for_training(options: Namespace, data: "Data | None" = None) -> Source:
    if not (data or names_source(options)):
        raise InputError("This needs a table, a scene, --example NAME or --lesson NAME.")
    source = load_source(options, data=data)
    scene = source.scene
    if not (source.table and scene.dataset and scene.usable_classes):
        return source
    if (classes := np.count_nonzero(scene.class_counts())) > scene.usable_classes:
        found = f"“{scene.dataset.targets[0].name}” has {classes}"
        advice = "Use --task multiclass, or name two with --classes."
        raise InputError(f"A binary task needs two classes, but {found}. {advice}")
    return source


def load_source(options: Namespace, for_window: bool = False, data: "Data | None" = None) -> Source:
    """For the window, Auto is the optimizer unless the source or an option has its own."""
    refuse_beside_formula(options)
    keeps_all = for_window or options.save_columns is not None
    if data:
        loaded = load_data(options, data, keeps_all)
        source = Source(Saved(loaded.scene), loaded)
    elif options.lesson is not None or (options.file and is_lesson_file(options.file.name)):
        lesson, number = find_page(str(options.file or options.lesson), not for_window)
        lesson = for_student(lesson, options.student or "")
        source = Source(lesson.pages[number].opening, page=(lesson, number))
    else:
        source = _file(options, keeps_all) if options.file else _example(options)
    if options.student is not None:
        require_use_for(options.student, source.page[:1] if source.page else ())
    if source.table is None:
        chosen = with_table_options(with_formula_option(source.scene, options), options)
        if chosen is not source.scene:
            source = replace(source, saved=Saved(chosen, (), source.saved.arrangement))
    if options.save_columns is not None:
        marked = with_saved_columns(source.scene, options.save_columns)
        source = replace(source, saved=replace(source.saved, scene=marked))
    old = source.scene
    stated = {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}
    scene = _with_settings(old, stated) if stated else old
    if options.drop is not None:
        scene = without_terms(scene, options.drop)
    if for_window and not (source.path or source.page or stated.keys() & {"optimizer", "alpha"}):
        scene = for_watching(scene)
    elif for_window and source.path:
        scene = reopened(scene)
    needs_lots = scene.settings.holdout or getattr(options, "save", None)
    if options.seed not in (None, scene.seed) or (needs_lots and source.table and not keeps_all):
        scene = scene.dealt(options.seed or 0)
    checkpoint = source.saved.checkpoint
    if checkpoint and scene.signature(Invalidates.RUN) != old.signature(Invalidates.RUN):
        checkpoint = None
    if checkpoint and scene.settings != old.settings:
        checkpoint = checkpoint._replace(
            record=checkpoint.record._replace(solved=False), diverged=False
        )
    saved = source.saved.with_current(scene, checkpoint)
    if view := getattr(options, "view", None):
        if view == Perspective.SURFACE and source.table:
            scene = scene.with_usual_axes(prefers_plane=True)
            saved = replace(saved, scene=scene)
        if refusal := Perspective(view).why_not(scene):
            raise InputError(refusal)
        show = saved.arrangement.show | {"view": view}
        saved = replace(saved, arrangement=msgspec.structs.replace(saved.arrangement, show=show))
    return replace(source, saved=saved)


def _with_settings(scene: Scene, stated: Mapping[str, object]) -> Scene:
    changes = {name: SETTINGS[name].read(value) for name, value in stated.items()}
    wanted = scene.settings.changed(**changes)
    unusual = (name for name in changes if changes[name] != Settings(wanted.task)[name])
    if refusal := wanted.conflict or next(filter(None, map(wanted.why_not, unusual)), None):
        raise InputError(refusal)
    return change_settings(scene, **changes)


def _file(options: Namespace, keeps_all: bool) -> Source:
    name, content = options.file.name, read_bytes(options.file)
    if is_scene_file(name, content):
        return Source(decode(name, content), path=options.file)
    loaded = load_table(options, content, keeps_all)
    return Source(Saved(loaded.scene), loaded)


def _example(options: Namespace) -> Source:
    if options.example is None:
        name = USUAL_EXAMPLES[Task(options.task or Task.BINARY)]
        return Source(Saved(example_scene(name, seed=options.seed or 0)))
    scene = example_scene(options.example.lower(), seed=options.seed or 0)
    # The options' defaults hold for every source, so the example's degree and λ are dropped.
    return Source(Saved(change_settings(scene, degree=1, lam=0.0)))
