"""From a table, and a choice of its columns, to a Scene."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike

from playground.files.tables.cells import date_text, is_value
from playground.files.tables.table import Column, Table
from playground.limits import MAX_CLASSES, MAX_MAGNITUDE, InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.model.tasks import Task
from playground.scene.from_arrays import scene_from_arrays
from playground.scene.scene import Scene

MOST_DAMAGED_SHARE = 0.2  # with more, the column is more likely misread than damaged


@dataclass(frozen=True)
class ColumnChoice:
    task: Task
    inputs: tuple[Column, ...]
    targets: tuple[Column, ...]

    def __str__(self) -> str:
        targets = ", ".join(column.name for column in self.targets)
        inputs = ", ".join(column.name for column in self.inputs)
        return f"{self.task} of {targets} on {inputs}"


@dataclass(frozen=True)
class Skipped:
    row: int
    line: int
    reason: str
    damaged: bool  # rather than merely missing a value

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


@dataclass(frozen=True)
class Loaded:
    scene: Scene
    skipped: list[Skipped]


def choose(
    table: Table, task: Task | None = None, inputs: Sequence[str] = (), targets: Sequence[str] = ()
) -> ColumnChoice:
    """Fill in what was not stated: the last column from the first two usable others."""
    input_columns = [table.column(name) for name in inputs]
    likeliest = [*filter(None, [table.marked_target]), *table.columns[::-1]]
    unused = (column for column in likeliest if column not in input_columns and column.sample)
    target_columns = [table.column(name) for name in targets] or list(islice(unused, 1))
    if not target_columns:
        raise InputError(f"{table.name} has no column left to be the target.")
    if not input_columns:
        numeric = (each for each in table.columns if each not in target_columns and each.is_numeric)
        first = list(islice(numeric, 3))
        input_columns = [column for column in first if not column.is_row_names][:2] or first
    if not input_columns:
        target = target_columns[0].name
        what = f"{table.name} has no column of numbers to be an input, besides “{target}”."
        raise InputError(what)
    task = task or likely_task(target_columns)
    return ColumnChoice(task, tuple(input_columns), tuple(target_columns))


def suggest(table: Table) -> ColumnChoice:
    """For the preview, where a guess can be corrected: as `choose`, unless the last column is
    clearly nothing to predict. Then a column of classes, or else the last of numbers."""

    def is_classes(column: Column) -> bool:
        distinct = len({cell.casefold() for cell in column.sample})
        return _is_words(column) and 2 <= distinct <= MAX_CLASSES

    def is_quantity(column: Column) -> bool:
        is_label = column.is_dates or column.name.casefold() in ("year", "id")
        return column.is_numeric and not is_label

    usual, columns = choose(table, Task.REGRESSION), table.columns[:100]
    others = [*filter(is_classes, columns), *filter(is_quantity, columns[::-1])]
    if usual.targets[0] in others or sum(column.is_numeric for column in columns) < 2:
        return usual
    unique = others and [column.name for column in columns].count(others[0].name) == 1
    return choose(table, Task.REGRESSION, targets=[others[0].name]) if unique else usual


def likely_task(targets: Sequence[Column]) -> Task:
    if all(len(set(_class_keys(target)) - {None}) == 2 for target in targets):
        return Task.BINARY if len(targets) == 1 else Task.MULTILABEL
    return Task.MULTICLASS if len(targets) == 1 and _is_words(targets[0]) else Task.REGRESSION


def table_scene(table: Table, choice: ColumnChoice) -> Loaded:
    for column in choice.targets:
        if column in choice.inputs:
            raise InputError(f"“{column.name}” is the target, so it cannot be an input too.")
    skipped = _skipped_rows(table, choice)
    used = np.ones(len(table.rows), dtype=bool)
    used[[each.row for each in skipped]] = False
    task, first = choice.task, choice.targets[0]
    class_names, value_names = Scene().class_names, tuple(each.name for each in choice.targets)
    targets: ArrayLike
    if not task.has_classes:
        targets = np.column_stack([_numbers(column, used) for column in choice.targets])
    elif len(choice.targets) == 1:
        targets, class_names = _classes(first, used)
    elif task.has_labels:
        targets, class_names = _labels(choice.targets, used), value_names
    else:
        raise InputError(f"A {task} task takes one target column.")

    x = np.column_stack([_numbers(column, used) for column in choice.inputs])
    shown = [*choice.inputs, *[first] * (len(choice.inputs) == 1 and not task.has_classes)]
    scene = replace(
        scene_from_arrays(x, targets, task),
        class_names=class_names,
        column_names=(*(column.name for column in shown), *[""] * (len(shown) == 1)),
        date_origins=tuple(
            date_text(each.numbers[used].min()) if each.is_dates else "" for each in shown[:2]
        ),
        value_names=() if task.has_classes else value_names,
        title=table.name,
    )
    return Loaded(scene, skipped)


def _skipped_rows(table: Table, choice: ColumnChoice) -> list[Skipped]:
    mismatch = f"its {{}} cells do not match the {len(table.columns)} columns"
    misaligned = np.flatnonzero(table.misaligned).tolist()
    faults = {row: (mismatch.format(len(table.rows[row])), True) for row in misaligned}
    for column in (*choice.inputs, *choice.targets):
        as_words = column not in choice.inputs and choice.task.has_classes and _is_words(column)
        unusable = column.is_missing if as_words else np.isnan(column.numbers)
        for row in np.flatnonzero(unusable & ~column.is_missing).tolist():
            kind = "date" if column.is_dates else "number"
            fault = f"“{column.cells[row][:40]}” in column “{column.name}” is not a {kind}"
            faults.setdefault(row, (fault, True))
        for row in np.flatnonzero(column.is_missing).tolist():
            faults.setdefault(row, (f"no value in column “{column.name}”", False))
    skipped = [Skipped(row, table.lines[row], *fault) for row, fault in sorted(faults.items())]
    damaged = [each for each in skipped if each.damaged]
    if len(damaged) > max(MOST_DAMAGED_SHARE * len(table.rows), 1):
        what = f"{table.name}, {damaged[0]}; {len(damaged) - 1:,} more rows have such faults."
        raise InputError(what)
    if len(skipped) == len(table.rows):
        what = f"Every row of {table.name} has a missing value in the columns used ({skipped[0]})."
        raise InputError(what)
    return skipped


def _numbers(column: Column, used: Mask) -> Floats:
    """A date counts days from the earliest."""
    numbers = column.numbers[used]
    if np.abs(numbers).max() > MAX_MAGNITUDE:
        row = np.flatnonzero(used)[np.abs(numbers).argmax()]
        place = f"{column.table.name}, line {column.table.lines[row]}"
        cell = f"“{column.cells[row][:40]}” in column “{column.name}”"
        raise InputError(f"{place}: {cell} is beyond the limit of ±{MAX_MAGNITUDE:g}.")
    return numbers - numbers.min() if column.is_dates else numbers


def _is_words(column: Column) -> bool:
    """A word that keeps coming among a few numbers ("1", "2", "3+") is a class, not damage."""
    counts = Counter(column.sample)
    recurring = any(count >= 3 and not is_value(cell) for cell, count in counts.items())
    return not column.is_numeric or (recurring and len(counts) <= MAX_CLASSES)


def _class_keys(column: Column) -> list[float | str | None]:
    """What makes two cells one class: 1 is 1.0, and "Setosa" is "setosa"."""
    if _is_words(column):
        pairs = zip(column.cells, column.is_missing, strict=True)
        return [None if missing else normalize("NFKC", cell).casefold() for cell, missing in pairs]
    return [None if np.isnan(number) else number for number in column.numbers.tolist()]


def _used_keys(column: Column, used: Mask) -> list[float | str]:
    keys = zip(_class_keys(column), used, strict=True)
    return [key for key, kept in keys if kept and key is not None]


def _labels(columns: Sequence[Column], used: Mask) -> Mask:
    """For each column, where it has the second of its two values."""
    if len(columns) > MAX_CLASSES:
        raise InputError(f"There are {len(columns)} targets; the limit is {MAX_CLASSES} labels.")
    labels = []
    for column in columns:
        keys = _used_keys(column, used)
        values = sorted(set(keys))
        if len(values) > 2:
            raise InputError(f"A label has two values, but “{column.name}” has {len(values):,}.")
        yes = values[-1] if len(values) == 2 else 1.0
        labels.append([key == yes for key in keys])
    return np.transpose(labels)


def _classes(column: Column, used: Mask) -> tuple[Ints, tuple[str, ...]]:
    keys = _used_keys(column, used)
    order = {key: index for index, key in enumerate(sorted(set(keys)))}
    if len(order) > MAX_CLASSES:
        found = f"Column “{column.name}” has {len(order):,} different values"
        raise InputError(f"{found}; the limit is {MAX_CLASSES} classes.")
    spellings = Counter(zip(keys, (column.cells[row] for row in np.flatnonzero(used)), strict=True))
    commonest = {key: str(cell) for (key, cell), _ in spellings.most_common()[::-1]}
    names = [commonest[key] for key in order]
    if len(names) == 1:  # the window needs a second class to offer
        names.append("A" if names[0] != "A" else "B")
    return np.array([order[key] for key in keys]), tuple(names)
