"""Reading a file for the preview, on another thread."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from playground.files.disk import fingerprint, read_bytes, refuse_if_too_large
from playground.files.scene_file import Saved, decode, is_scene_file
from playground.files.tables.choice import Choice, columns_for, suggest
from playground.files.tables.file_table import FileTable
from playground.files.tables.grid import Grid, Report
from playground.files.tables.grids import read_grid
from playground.files.tables.loading import Loaded, load
from playground.files.tables.reading import Reading, Unsettled
from playground.lessons.lesson import Lesson, is_lesson_file, read_lesson
from playground.limits import InputError
from playground.model.optimum import Cancelled
from playground.scene.dataset import Dataset
from playground.scene.edits import change_settings

PASTED = "Pasted table"


class Wish(NamedTuple):
    """What is left out gets guessed."""

    choice: Choice | None = None
    drop: tuple[str, ...] = ()


@dataclass(eq=False)
class Preview:
    """What has been made of a source so far. The thread fills it in, and only then is it read."""

    source: Path | bytes
    reading: Reading = field(default_factory=Reading)
    wish: Wish = field(default_factory=Wish)
    grid: Grid | None = None
    table: FileTable | None = None
    dataset: Dataset | None = None  # there is one to choose from even if the choice is refused
    loaded: Loaded | None = None
    saved: Saved | None = None  # if it is a scene after all
    fingerprint: str | None = None  # of that scene's file
    lesson: Lesson | None = None  # or a lesson
    trouble: InputError | None = None

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else PASTED

    @property
    def can_be_settled(self) -> bool:
        """Whether the dialog has anything to offer."""
        has_rows = self.grid and (len(self.grid.rows) > 1 or len(self.grid.sheets) > 1)
        return bool(has_rows or self.reading != Reading() or isinstance(self.trouble, Unsettled))

    def again(self, reading: Reading, wish: Wish) -> "Preview":
        """With other answers, keeping whatever reading they do not affect."""
        is_same_grid = reading.of_grid == self.reading.of_grid
        table = self.table if reading == self.reading else None
        if not is_same_grid:
            return Preview(self.source, reading)
        return Preview(self.source, reading, wish, self.grid, table)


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
                preview.fingerprint = fingerprint(content)
                return
            preview.grid = read_grid(preview.name, content, preview.reading, report)
        preview.table = preview.table or FileTable(preview.grid, preview.reading)
        preview.table.body.report = report
        _choose_columns(preview, preview.table)
    except InputError as trouble:
        preview.trouble = trouble


def _choose_columns(preview: Preview, table: FileTable) -> None:
    choice, drop = preview.wish
    stated = (
        [n for n in (*(choice.inputs or ()), *(choice.target or ())) if isinstance(n, int)]
        if choice
        else []
    )
    if choice is None or max(stated, default=0) >= len(table.names):
        choice = suggest(table)
    selection, whole = columns_for(table, choice).selection, table.table({}, keeps_all=True)
    with suppress(InputError):
        selection = choice.with_classes(selection, whole.columns[selection.targets[0]])
    preview.dataset = Dataset(whole, selection)
    loaded = load(table, choice)
    scene = change_settings(loaded.scene.resplit(0), drop=drop)
    scene.require_room()
    preview.dataset, preview.loaded = scene.data, replace(loaded, scene=scene)
