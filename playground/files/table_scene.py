"""From a table, and a choice of its columns, to a Scene."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.files.table import Column, Table
from playground.limits import MAX_CLASSES, MAX_MAGNITUDE, InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.scene.points import Points
from playground.scene.scene import Scene, view_around
from playground.scene.settings import Settings, Task


@dataclass(frozen=True)
class Choice:
    task: Task
    inputs: tuple[Column, ...]
    targets: tuple[Column, ...]

    def __str__(self) -> str:
        targets, inputs = (
            ", ".join(column.name for column in columns) for columns in (self.targets, self.inputs)
        )
        return f"{self.task} of {targets} on {inputs}"


@dataclass(frozen=True)
class Loaded:
    scene: Scene
    skipped: int  # rows with a missing value in a used column


def choose(
    table: Table,
    task: Task | None = None,
    inputs: Sequence[str] = (),
    targets: Sequence[str] = (),
) -> Choice:
    """Fill in what was not stated: the last column from the first two usable others."""
    input_columns = [table.column(name) for name in inputs]
    target_columns = [table.column(name) for name in targets] or [
        column for column in table.columns if column not in input_columns and any(column.cells)
    ][-1:]
    if not target_columns:
        raise InputError(f"{table.name} has no column left to be the target.")
    input_columns = (
        input_columns
        or [
            column
            for column in table.columns
            if column.is_numeric and not column.unnamed and column not in target_columns
        ][:2]
    )
    if not input_columns:
        raise InputError(f"{table.name} has no column of numbers to be an input.")
    return Choice(task or likely_task(target_columns), tuple(input_columns), tuple(target_columns))


def likely_task(targets: Sequence[Column]) -> Task:
    if all(len(set(_class_keys(target, ~target.is_missing))) == 2 for target in targets):
        return Task.BINARY if len(targets) == 1 else Task.MULTILABEL
    return Task.REGRESSION if len(targets) > 1 or targets[0].is_numeric else Task.MULTICLASS


def table_scene(table: Table, choice: Choice) -> Loaded:
    used = ~np.any([column.is_missing for column in (*choice.inputs, *choice.targets)], axis=0)
    if not used.any():
        raise InputError(f"Every row of {table.name} has a missing value in the columns used.")
    columns = [_numbers(table, column, used) for column in choice.inputs]
    column_names = [column.name for column in choice.inputs]
    inputs = len(columns)
    classes: Ints | int = 0
    class_names, values, labels = Scene().class_names, None, None

    if choice.task is Task.REGRESSION:
        values = np.column_stack([_numbers(table, column, used) for column in choice.targets])
        settings = Settings(choice.task, regression_inputs=inputs)
        if inputs == 1:
            columns.append(values[:, 0])
            column_names.append(choice.targets[0].name)
    else:
        if len(choice.targets) == 1:
            classes, class_names = _classes(choice.targets[0], used)
        elif choice.task is Task.MULTILABEL:
            labels = _labels(choice.targets, used)
            classes = np.log2(np.maximum(labels, 1)).astype(np.int64)
            class_names = tuple(column.name for column in choice.targets)
        else:
            raise InputError(f"A {choice.task} task takes one target column.")
        settings = Settings(choice.task, classification_inputs=inputs)
        if inputs == 1:
            columns.append(np.zeros(len(classes)))
            column_names.append("")

    points = Points.at(np.column_stack(columns), classes, 0 if values is None else values, labels)
    low, high = float(points.values.min()), float(points.values.max())
    scene = Scene(
        points.dealt(0),
        settings,
        class_names,
        column_names=tuple(column_names),
        value_names=tuple(column.name for column in choice.targets if values is not None),
        frame=tuple((float(column.min()), float(column.max())) for column in columns),
        value_range=(low, high)
        if low < high
        else (low - max(abs(low), 1), high + max(abs(low), 1)),
        view=view_around(points.coordinates, equal_axes=False),
        title=table.name,
    )
    return Loaded(scene, skipped=int(np.sum(~used)))


def _numbers(table: Table, column: Column, used: Mask) -> Floats:
    for bad, fault in (
        (column.is_text, "is not a number"),
        (np.abs(column.numbers) > MAX_MAGNITUDE, f"is beyond the limit of ±{MAX_MAGNITUDE:g}"),
    ):
        _refuse_first(table, column, bad & used, fault)
    return column.numbers[used]


def _refuse_first(table: Table, column: Column, bad: Mask, fault: str) -> None:
    if bad.any():
        row = int(bad.argmax())
        raise InputError(
            f"{table.name}, line {table.lines[row]}: “{column.cells[row][:40]}” "
            f"in column “{column.name}” {fault}."
        )


def _class_keys(column: Column, used: Mask) -> list[float | str]:
    """What makes two cells one class: 1 is 1.0, and "Setosa" is "setosa"."""
    if not (column.is_text & used).any():
        return column.numbers[used].tolist()
    return [column.cells[row].casefold() for row in np.flatnonzero(used)]


def _labels(columns: Sequence[Column], used: Mask) -> Ints:
    """A bit for each column, set where it has the second of its two values."""
    if len(columns) > MAX_CLASSES:
        raise InputError(f"There are {len(columns)} targets; the limit is {MAX_CLASSES} labels.")
    labels = np.zeros(np.count_nonzero(used), dtype=np.int64)
    for bit, column in enumerate(columns):
        keys = _class_keys(column, used)
        values = sorted(set(keys))
        if len(values) > 2:
            raise InputError(f"A label has two values, but “{column.name}” has {len(values):,}.")
        yes = values[-1] if len(values) == 2 else 1.0
        labels |= np.array([key == yes for key in keys], dtype=np.int64) << bit
    return labels


def _classes(column: Column, used: Mask) -> tuple[Ints, tuple[str, ...]]:
    keys = _class_keys(column, used)
    distinct = len(set(keys))
    if distinct > MAX_CLASSES:
        raise InputError(
            f"Column “{column.name}” has {distinct:,} different values; "
            f"the limit is {MAX_CLASSES} classes."
        )
    spellings: dict[float | str, str] = {}
    for key, row in zip(keys, np.flatnonzero(used), strict=True):
        spellings.setdefault(key, column.cells[row])
    order = {key: index for index, key in enumerate(sorted(spellings))}
    names = [spellings[key] for key in order]
    if len(names) == 1:  # the window needs a second class to offer
        names.append("A" if names[0] != "A" else "B")
    return np.array([order[key] for key in keys]), tuple(names)
