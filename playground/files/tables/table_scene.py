"""From a table, and a selection of its columns, to a Scene."""

from dataclasses import dataclass, replace

import numpy as np

from playground.files.tables.cells import is_error, is_value
from playground.files.tables.column import Column
from playground.files.tables.reading import Note, Unsettled, spoken_lines
from playground.files.tables.table import Table
from playground.formula.formula import Formula
from playground.limits import MAX_CLASSES, MAX_MAGNITUDE, InputError
from playground.model.tasks import Task
from playground.scene.dataset import Dataset, Selection, Series
from playground.scene.edits import change_settings
from playground.scene.formulas import require_suitable
from playground.scene.projection import UNDEFINED, project, too_many_classes, undefined_rows
from playground.scene.reselecting import likely_task
from playground.scene.scene import Scene

MOST_DAMAGED_SHARE = 0.2  # with more, the column is more likely misread than damaged


@dataclass(frozen=True)
class Skipped:
    row: int
    place: str
    reason: str
    is_notable: bool  # damaged or a total, rather than merely missing a value

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True)
class Loaded:
    scene: Scene
    skipped: list[Skipped]
    notes: list[Note]

    @property
    def described(self) -> str:
        assert self.scene.dataset
        inputs, targets = self.scene.dataset.inputs, self.scene.dataset.targets
        names = (", ".join(series.name for series in part) for part in (targets, inputs))
        return "{} of {} on {}".format(self.scene.settings.task, *names)


def table_scene(
    table: Table, selection: Selection, task: Task | None = None, keeps_all: bool = True
) -> Loaded:
    """Without `keeps_all`, the columns that are not used are not even read, and the points
    are not dealt."""
    inputs, targets = (
        [table.columns[n] for n in ns] for ns in (selection.inputs, selection.targets)
    )
    if task is None:
        likely = [_series(column, column.is_words) for column in targets]
        task = likely_task(likely, len(set(selection.classes)))
        task = Task.REGRESSION if selection.response else task
    declared = (*selection.categorical, *table.body.grid.categories)
    as_words = {column: _is_category(column, column.index in declared) for column in inputs}
    as_words |= {column: task.has_classes and column.is_words for column in targets}
    if selection.counts is not None:
        as_words.setdefault(table.columns[selection.counts], False)
    used = {column: _series(column, is_words) for column, is_words in as_words.items()}
    skipped = _skipped_rows(table, used)
    columns = (used.get(c) or (_spare(c) if keeps_all else _unread(c)) for c in table.columns)
    dataset = Dataset(tuple(columns), selection)
    _check_targets(dataset, task)
    notes = [note for column, is_words in as_words.items() for note in column.notes(is_words)]
    if guessed := sorted(table.body.lines[row] for row in table.body.guessed):
        text = f"These lines do not look like points, and are set aside: {spoken_lines(guessed)}."
        notes.append(Note(text, "keep", "Use them with {}."))
    scene = replace(project(dataset, task, deals=keeps_all).scene, title=table.name)
    skipped = sorted([*skipped, *_undefined(table, dataset, task)], key=lambda each: each.row)
    return Loaded(scene, skipped, [*table.notes, *notes])


def formula_scene(
    table: Table, selection: Selection, formula: Formula, task: Task | None, keeps_all: bool
) -> Loaded:
    """The selection is the formula's own."""
    columns = [_unread(column) for column in table.columns]
    for index in (*selection.inputs, *selection.targets):
        column, declared = table.columns[index], index in selection.categorical
        columns[index] = _series(column, _is_category(column, declared))
    require_suitable(formula, columns)
    loaded = table_scene(table, selection, task, keeps_all)
    terms = formula.written_terms([column.name for column in table.columns])
    return replace(loaded, scene=change_settings(loaded.scene, formula=terms))


def spare_columns(table: Table) -> tuple[Series, ...]:
    """Each as it is read when nothing is asked of it."""
    return tuple(map(_spare, table.columns))


def _is_category(column: Column, is_declared: bool) -> bool:
    """Among numbers, a word such as "2+" is a level if it comes too often to be damage."""
    if not (column.is_numeric and column.is_words):
        return not column.is_numeric
    words = sum(not is_value(cell) for cell in column.sample)
    return is_declared or words > MOST_DAMAGED_SHARE * len(column.sample)


def _series(column: Column, as_words: bool) -> Series:
    series = column.series(as_words)
    if all(abs(end) <= MAX_MAGNITUDE for end in series.ends):
        return series
    if (is_beyond := np.abs(series.values) > MAX_MAGNITUDE).any():
        row = int(is_beyond.argmax())
        place = f"{column.body.grid.name}, {column.body.place_of(row)}"
        cell = f"“{column.cell(row)[:40]}” in column “{column.name}”"
        raise InputError(f"{place}: {cell} is beyond the limit of ±{MAX_MAGNITUDE:g}.")
    return series


def _spare(column: Column) -> Series:
    column.body.report(column.index / column.body.width)
    try:
        series = _series(column, column.is_words)
    except Unsettled as doubt:
        return _unread(column, f"{doubt.note.text} Open the file again to say which.")
    except InputError as refusal:
        return _unread(column, str(refusal))
    damaged = np.count_nonzero(np.isnan(series.values) & ~column.is_missing)
    if damaged > max(MOST_DAMAGED_SHARE * len(series.values), 1):
        return _unread(column, f"{damaged:,} cells of “{column.name}” are not numbers.")
    return series


def _unread(column: Column, why: str = "It was not read.") -> Series:
    nothing = np.broadcast_to(np.nan, len(column.body.lines))
    return Series(column.name, nothing, why_not=why)


def _check_targets(dataset: Dataset, task: Task) -> None:
    selection, target = dataset.selection, dataset.targets[0]
    if len(dataset.targets) > 1 and task.has_classes and not task.has_labels:
        raise InputError(f"A {task} task takes one target column.")
    has_one_of_classes = task.has_classes and len(selection.targets) == 1 and not selection.response
    if selection.classes and not has_one_of_classes:
        raise InputError("Classes can be chosen only when the target is one column of classes.")
    if selection.positive and task is not Task.BINARY:
        raise InputError("Only a binary task has a positive class.")
    if not has_one_of_classes or len(target.distinct) <= MAX_CLASSES:
        return
    is_used = dataset.rows_with((*selection.inputs, *selection.targets))
    if (count := len(selection.classes) or len(np.unique(target.values[is_used]))) > MAX_CLASSES:
        question = str(too_many_classes(target.name, count))
        raise Unsettled(question, "target", "Predict another with {}, or pick some with --classes.")


def _undefined(table: Table, dataset: Dataset, task: Task) -> list[Skipped]:
    reasons: dict[int, str] = {}
    for name, rows in undefined_rows(dataset, task).items():
        for row in np.flatnonzero(rows).tolist():
            reasons.setdefault(row, f"{name} is {UNDEFINED}")
    return [Skipped(row, table.body.place_of(row), reason, True) for row, reason in reasons.items()]


def _skipped_rows(table: Table, used: dict[Column, Series]) -> list[Skipped]:
    body = table.body
    faults = {row: (reason, row not in body.skipped) for row, reason in body.set_aside.items()}
    damaged_rows = set(body.misaligned) - set(body.guessed | body.doubtful | body.skipped)
    for column, series in used.items():
        if not series.has_gaps:
            continue
        for row in np.flatnonzero(np.isnan(series.values) & ~column.is_missing).tolist():
            kind = "date" if column.is_dates else "number"
            kind = f"{kind} in {column.unit}" if column.unit else kind
            fault = f"“{column.cells[row][:40]}” in column “{column.name}” is not a {kind}"
            faults.setdefault(row, (fault, True))
            damaged_rows.add(row)
        for row in np.flatnonzero(column.is_missing).tolist():
            cell = column.cell(row)
            fault = f"{cell if is_error(cell) else 'no value'} in column “{column.name}”"
            faults.setdefault(row, (fault, is_error(cell)))
    skipped = [Skipped(row, body.place_of(row), *fault) for row, fault in sorted(faults.items())]
    damaged = [each for each in skipped if each.row in damaged_rows]
    if len(damaged) > max(MOST_DAMAGED_SHARE * len(body.lines), 1):
        what = f"{table.name}, {damaged[0]}; {len(damaged) - 1:,} more rows have such faults."
        raise Unsettled(what, "inputs", "Choose other columns with {} and --target.")
    if len(skipped) == len(body.lines):
        what = f"Every row of {table.name} has a missing value in the columns used ({skipped[0]})."
        raise InputError(what)
    return skipped
