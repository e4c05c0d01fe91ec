"""The Scene that the arguments describe."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from playground.cli.arguments import OPTIONS
from playground.files.disk import read_bytes
from playground.files.scene_file import Saved, decode, is_scene_file
from playground.files.tables.cells import DateOrder, Decimal
from playground.files.tables.table import Reading, Table, read_table
from playground.files.tables.table_scene import ColumnChoice, Skipped, choose, table_scene
from playground.lessons.course import find_page
from playground.lessons.lesson import Lesson, is_lesson_file
from playground.limits import InputError
from playground.model.tasks import Task
from playground.scene.edits import change_settings, with_auto
from playground.scene.examples import example_scene
from playground.scene.scene import Scene
from playground.scene.setting import Invalidates
from playground.scene.settings import Settings
from playground.scene.view_options import Perspective

OPENING_EXAMPLE = "blobs"
TABLE_OPTIONS = ("inputs", "target", "sheet", "decimal", "date_order")


@dataclass(frozen=True)
class Source:
    saved: Saved
    skipped: Sequence[Skipped] = ()
    choice: ColumnChoice | None = None  # a table's columns
    path: Path | None = None  # a scene's file
    page: tuple[Lesson, int] | None = None

    @property
    def scene(self) -> Scene:
        return self.saved.scene


def load_source(options: Namespace, auto: bool = False) -> Source:
    """With `auto`, that is the optimizer unless the source or an option has its own."""
    if options.lesson is not None or (options.file and is_lesson_file(options.file.name)):
        lesson, number = find_page(str(options.file or options.lesson))
        source = Source(lesson.pages[number].opening, page=(lesson, number))
    else:
        source = _file(options) if options.file else _example(options)
    if source.choice is None:
        for option in TABLE_OPTIONS:
            if getattr(options, option) is not None:
                raise InputError(f"--{option.replace('_', '-')} applies only to a table.")
    old = source.scene
    stated = {name: value for name in OPTIONS if (value := getattr(options, name)) is not None}
    changes = {name: OPTIONS[name].read(value) for name, value in stated.items()}
    wanted = old.settings.changed(**changes)
    unusual = (name for name in changes if changes[name] != Settings(wanted.task)[name])
    if refusal := wanted.conflict or next(filter(None, map(wanted.why_not, unusual)), None):
        raise InputError(refusal)
    scene = change_settings(old, **changes)
    if auto and not (source.path or source.page or changes.keys() & {"optimizer", "alpha"}):
        scene = with_auto(scene)
    if options.seed not in (None, scene.seed):
        scene = replace(scene, seed=options.seed, points=scene.points.dealt(options.seed))
    continues = scene.signature(Invalidates.RUN) == old.signature(Invalidates.RUN)
    checkpoint = source.saved.checkpoint if continues else None
    if checkpoint and scene.settings != old.settings:
        checkpoint = checkpoint._replace(
            record=checkpoint.record._replace(solved=False), diverged=False
        )
    saved = source.saved.with_current(scene, checkpoint)
    if view := getattr(options, "view", None):
        if refusal := Perspective(view).why_not(scene):
            raise InputError(refusal)
        show = saved.arrangement.show | {"view": view}
        saved = replace(saved, arrangement=msgspec.structs.replace(saved.arrangement, show=show))
    return replace(source, saved=saved)


def _file(options: Namespace) -> Source:
    name, content = options.file.name, read_bytes(options.file)
    if is_scene_file(name, content):
        return Source(decode(name, content), path=options.file)
    decimal = options.decimal and Decimal(options.decimal)
    date_order = options.date_order and DateOrder(options.date_order)
    table = read_table(name, content, Reading(options.sheet, decimal, date_order))
    inputs, targets = (_column_list(table, each) for each in (options.inputs, options.target))
    choice = choose(table, options.task and Task(options.task), inputs, targets)
    loaded = table_scene(table, choice)
    return Source(Saved(loaded.scene), loaded.skipped, choice)


def _column_list(table: Table, text: str | None) -> list[str]:
    """Split at the commas, except those that are part of a column's name."""
    names = {column.name.casefold().replace(" ", "") for column in table.columns}
    parts, columns = [] if text is None else text.split(","), []
    while parts:
        squeezed = ["".join(part.casefold().split()) for part in parts]
        spans = (n for n in range(len(parts), 1, -1) if ",".join(squeezed[:n]) in names)
        span = next(spans, 1)
        columns.append(",".join(parts[:span]))
        parts = parts[span:]
    return columns


def _example(options: Namespace) -> Source:
    if options.example is None:
        return Source(Saved(example_scene(OPENING_EXAMPLE, seed=options.seed or 0)))
    scene = example_scene(options.example.lower(), seed=options.seed or 0)
    # The options' defaults hold for every source, so the example's degree and λ are dropped.
    return Source(Saved(change_settings(scene, degree=1, lam=0.0)))
