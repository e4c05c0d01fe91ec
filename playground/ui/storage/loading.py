"""Reading a file for the preview, on another thread."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from playground.files.disk import read_bytes, refuse_if_too_large
from playground.files.scene_file import Saved, decode, is_scene_file
from playground.files.tables.grid import Grid, Report, read_grid
from playground.files.tables.table import Reading, Table
from playground.files.tables.table_scene import (
    ColumnChoice,
    Loaded,
    likely_task,
    suggest,
    table_scene,
)
from playground.lessons.lesson import Lesson, is_lesson_file, read_lesson
from playground.limits import InputError
from playground.model.optimum import Cancelled
from playground.model.tasks import Task

PASTED = "Pasted table"


class Wish(NamedTuple):
    """Columns by position, from 0. What is left out gets guessed."""

    inputs: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    task: Task | None = None


@dataclass(eq=False)
class Preview:
    """What has been made of a source so far. The thread fills it in, and only then is it read."""

    source: Path | bytes
    reading: Reading = field(default_factory=Reading)
    wish: Wish = field(default_factory=Wish)
    grid: Grid | None = None
    table: Table | None = None
    choice: ColumnChoice | None = None
    loaded: Loaded | None = None
    saved: Saved | None = None  # if it is a scene after all
    lesson: Lesson | None = None  # or a lesson
    trouble: InputError | None = None

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else PASTED

    def again(self, reading: Reading, wish: Wish) -> "Preview":
        """With other answers, keeping whatever reading they do not affect."""
        grid = self.grid if reading.sheet == self.reading.sheet else None
        table = self.table if reading == self.reading else None
        return Preview(self.source, reading, wish, grid, table)


def work_out(preview: Preview, cancelled: Cancelled, on_progress: Report) -> None:
    def report(share: float) -> None:
        if cancelled():
            raise InputError("Cancelled.")
        on_progress(share)

    try:
        if preview.grid is None:
            source = preview.source
            if isinstance(source, Path) and is_lesson_file(source.name):
                preview.lesson = read_lesson(source)
                return
            content = read_bytes(source) if isinstance(source, Path) else source
            refuse_if_too_large(preview.name, len(content))
            if is_scene_file(preview.name, content):
                preview.saved = decode(preview.name, content)
                return
            preview.grid = read_grid(preview.name, content, preview.reading.sheet, report)
        preview.table = table = preview.table or Table(preview.grid, preview.reading)
        table.report, wish = report, preview.wish
        inputs, targets = (tuple(table.columns[n] for n in ns) for ns in wish[:2])
        if not targets:
            inputs, targets = (guess := suggest(table)).inputs, guess.targets
        preview.choice = ColumnChoice(wish.task or Task.REGRESSION, inputs, targets)
        if wish.task is None:
            preview.choice = ColumnChoice(likely_task(targets), inputs, targets)
        preview.loaded = table_scene(table, preview.choice)
    except InputError as trouble:
        preview.trouble = trouble
