"""Between a scene's numbers and the caller's own inputs and labels."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.api.data import Data, columns_of
from playground.files.tables.column import Column
from playground.files.tables.in_memory import ArrayTable
from playground.files.tables.reading import Reading
from playground.limits import MAX_LEVELS, MAX_POINTS, InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.names import counted, position_of
from playground.scene.dataset import Kind, Series
from playground.scene.days import days_of
from playground.scene.scene import Scene

Labels = Mapping[tuple[str, str], object]
"""From a column's name and a class's to the value that the caller gave for that class."""


def own_labels(scene: Scene, data: Data | None) -> Labels:
    if not (data and scene.dataset and scene.settings.task.has_classes):
        return {}
    labels = {}
    for index in scene.dataset.selection.targets:
        series, given = scene.dataset.columns[index], data.columns[index].values
        for value in series.distinct[:MAX_LEVELS]:
            labels[series.name, series.label(value)] = given[np.argmax(series.values == value)]
    return labels


def as_labels(scene: Scene, classes: Ints, own: Labels) -> NDArray[Any]:
    target = scene.dataset.targets[0] if scene.dataset else None
    used = np.union1d(np.flatnonzero(scene.class_counts()), classes)
    labels = _array([_label(target, scene.class_names[index], own) for index in used])
    return labels[np.searchsorted(used, classes)]


def as_label_columns(scene: Scene, carried: Mask, own: Labels) -> NDArray[Any]:
    """A column for each label, from a mask of labels × points. Each is 0 or 1, unless its column
    has values of its own."""
    targets = {each.name: each for each in scene.dataset.targets} if scene.dataset else {}
    pairs: list[object] = []
    for name, row in zip(scene.class_names, carried, strict=True):
        target = targets.get(name)
        if target and len(set(row)) <= len(target.distinct) <= 2:
            pairs += [_label(target, target.label(each), own) for each in target.distinct[[0, -1]]]
        else:
            pairs += [0, 1]
    return _array(pairs)[carried.T + 2 * np.arange(len(carried))]


def _label(column: Series | None, name: str, own: Labels) -> object:
    if column is None:
        return name
    if (column.name, name) in own:
        return own[column.name, name]
    numbers = column.distinct[:MAX_LEVELS].tolist() if column.kind is Kind.NUMBERS else []
    number = next((each for each in numbers if column.label(each) == name), None)
    return name if number is None else int(number) if number.is_integer() else number


def _array(labels: list[object]) -> NDArray[Any]:
    is_mixed = len({np.asarray(label).dtype.kind for label in labels}) > 1
    return np.array(labels, dtype=object if is_mixed else None)


def inputs_of(scene: Scene) -> NDArray[Any]:
    """A row per point. Numbers, unless there are levels or dates among them."""
    x = scene.points.coordinates[:, scene.input_columns]
    if not any(scene.levels_of(index) or scene.origin_of(index) for index in scene.input_columns):
        return x
    mixed = x.astype(object)
    for index, values in enumerate(x.T):
        if levels := scene.levels_of(index):
            column = scene.dataset.inputs[index] if scene.dataset else None
            own = [_label(column, level, {}) for level in levels]
            mixed[:, index] = np.array(own, dtype=object)[values.astype(int)]
        elif origin := scene.origin_of(index):
            mixed[:, index] = [datetime.fromisoformat(origin) + timedelta(days) for days in values]
    return mixed


def targets_of(scene: Scene, own: Labels) -> NDArray[Any]:
    points, task = scene.points, scene.settings.task
    if task.has_labels:
        return as_label_columns(scene, points.has_label(range(len(scene.class_names))), own)
    if task.has_classes:
        return as_labels(scene, points.classes, own)
    return flat_if_single(scene.regression_targets.copy())


def flat_if_single(columns: NDArray[Any]) -> NDArray[Any]:
    return columns[:, 0] if columns.shape[1] == 1 else columns


def coordinates_at(scene: Scene, given: object, order: Sequence[str], reading: Reading) -> Floats:
    """The given places as inputs × points, with NaN where a value is missing. Columns that have no
    names are taken to be those of `order`, or else just those that the model uses."""
    data, needed = columns_of(given, "x"), {n: scene.input_names[n] for n in scene.inputs_in_use}
    names = _names_for(data, list(needed.values()), order)
    rows = len(data.columns[0].values)
    x = np.repeat(np.array(scene.held_inputs)[:, None], rows, axis=1)
    for start in range(0, rows if needed else 0, MAX_POINTS):  # a fine grid has more than a table
        part = slice(start, start + MAX_POINTS)
        arrays = [data.columns[names.index(name)].named(name, part) for name in needed.values()]
        for index, column in zip(needed, ArrayTable(arrays, reading).columns, strict=True):
            levels = scene.levels_of(index)
            x[index, part] = _codes(column, levels) if levels else _numbers(column, scene, index)
    return x


def _names_for(data: Data, needed: list[str], order: Sequence[str]) -> list[str]:
    if data.is_named:
        if lacking := [name for name in needed if name not in data.names]:
            found = f"X has no column “{lacking[0]}”. Its columns are: {', '.join(data.names[:30])}"
            raise InputError(f"{found}. To go by position, give an array.")
        return data.names
    for names in (order, needed):
        if len(data.columns) == len(names) and set(needed) <= set(names):
            return list(names)
    if not needed:
        return []
    found = f"X has {counted(len(data.columns), 'column')}"
    advice = " One point is a row: [[…]]." if len(data.columns) == 1 else ""
    raise InputError(f"{found}, but the model takes {len(needed)}: {', '.join(needed)}.{advice}")


def _codes(column: Column, levels: Sequence[str]) -> Floats:
    whose, is_missing = f" of “{column.name}”", column.body.reading.is_missing
    codes = {
        cell: position_of(cell, levels, "level", whose)
        for cell in dict.fromkeys(column.cells)
        if cell in levels or not is_missing(cell)
    }
    return np.array([codes.get(cell, np.nan) for cell in column.cells], dtype=float)


def _numbers(column: Column, scene: Scene, index: int) -> Floats:
    origin, numbers = scene.origin_of(index), column.numbers
    is_wrong = ~column.is_missing & (np.isnan(numbers) | (column.is_dates and not origin))
    if is_wrong.any():
        cell = column.cell(int(is_wrong.argmax()))[:40]
        raise InputError(f"“{cell}” in “{column.name}” is not a {'date' if origin else 'number'}.")
    return numbers - days_of(datetime.fromisoformat(origin)) if column.is_dates else numbers
