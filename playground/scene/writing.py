"""Writing an edit of some points into their table, in the columns' own units."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from playground.limits import MAX_MAGNITUDE, InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.model.expressions import FUNCTIONS, Call, Input
from playground.model.tasks import Task
from playground.scene.column import Column, Kind, Saving
from playground.scene.dataset import Dataset
from playground.scene.days import date_text
from playground.scene.sketch import Sketch, target_of

TARGET = -1  # as a coordinate: the target, or for classes the prediction
Data = TypeVar("Data", bound=Dataset)
Changes = Mapping[int, ArrayLike]
"""By coordinate. A level or a class is its number, and labels are their bits."""


def written(data: Data, task: Task, points: Ints, changes: Changes, split_keys: Floats) -> Data:
    """The data with these points changed. Those past the last are new, and get the split keys."""
    numbers = {key: np.full(len(points), each, float) for key, each in changes.items()}
    if task.has_labels and TARGET in numbers:
        data = _with_room_for(data, numbers[TARGET].astype(int))
    data = _singled_out(data, old := points[points < len(data.rows)])
    table, new_rows = data.table, len(data.table) + np.arange(len(split_keys))
    if len(split_keys):
        counts = data.selection.counts
        table = table.with_blank_rows(split_keys).with_cells(
            new_rows, {} if counts is None else {counts: 1}
        )
    cells = {n: new for key in numbers for n, new in _cells(data, task, key, numbers[key]).items()}
    for index, days in cells.items():
        if table.columns[index].kind is Kind.DATES:
            date_text(days.min()), date_text(days.max())  # which refuses one beyond the calendar
    return data.with_table(table.with_cells(np.append(data.rows[old], new_rows), cells))


def without_points(data: Data, doomed: Mask) -> Data:
    """A row that stands for several points counts fewer, and goes with its last."""
    table, counts = data.table, data.selection.counts
    left = np.bincount(data.rows[~doomed], minlength=len(table))
    if counts is not None:
        table = table.with_cells(data.is_used, {counts: left[data.is_used]})
        table = table.with_split_keys(data.rows[~doomed], data.split_keys[~doomed])
    return data.with_table(table.only_rows(~data.is_used | (left > 0)))


def _singled_out(data: Data, points: Ints) -> Data:
    """The same points, with a row of its own for each of these."""
    counts, rows = data.selection.counts, data.rows
    if counts is None:
        return data
    begins = np.diff(rows, prepend=-1, append=-1) > 0
    begins[points] = begins[points + 1] = True
    firsts = np.flatnonzero(begins[:-1])
    parts = np.maximum(np.bincount(rows[firsts], minlength=len(data.table)), 1)
    if parts.max(initial=1) == 1:
        return data
    table = data.table.only_rows(np.arange(len(parts)).repeat(parts))
    table = table.with_cells(
        data.is_used.repeat(parts), {counts: np.diff(firsts, append=len(rows))}
    )
    return data.with_table(table.with_split_keys(data.with_table(table).rows, data.split_keys))


def _with_room_for(data: Data, labels: Ints) -> Data:
    """A column of classes has one in a cell, so for other labels each class gets a column."""
    if data.table.is_sketch or data.class_column is None or (np.bitwise_count(labels) == 1).all():
        return data
    target, first = data.targets[0], len(data.table.columns)
    if data.selection.classes:
        raise InputError(f"A row has one “{target.name}”. For other labels, use all its classes.")
    columns = {
        first + n: label_column(name, np.where(np.isnan(target.coded), np.nan, target.coded == n))
        for n, name in enumerate(data.class_names)
    }
    selection = data.selection.aimed_at(tuple(columns))
    return replace(data, table=data.table.with_columns(columns), selection=selection)


def label_column(name: str, carried: Floats) -> Column:
    """It holds edits, so it is saved even when it is no longer in use."""
    return Column(name, carried, levels=(0.0, 1.0), saving=Saving.AS_OPENED)


def _cells(data: Dataset, task: Task, coordinate: int, numbers: Floats) -> dict[int, Floats]:
    selection, target = data.selection, data.targets[0]
    if 0 <= coordinate < len(selection.inputs):
        return {selection.inputs[coordinate]: data.inputs[coordinate].cells_for(numbers)}
    if isinstance(data, Sketch):
        return {target_of(task): numbers}
    if data.response:
        return {selection.targets[0]: _before_response(data, numbers)}
    if task.has_classes and len(selection.targets) > 1:
        labels = numbers.astype(int) if task.has_labels else 1 << numbers.astype(int)
        carried = (each.cells_for(1.0 * (labels >> n & 1)) for n, each in enumerate(data.targets))
        return dict(zip(selection.targets, carried, strict=True))
    is_one_label = task.has_labels and target.kind is not Kind.LABELS
    return {selection.targets[0]: target.cells_for(np.log2(numbers) if is_one_label else numbers)}


@np.errstate(all="ignore")
def _before_response(data: Dataset, numbers: Floats) -> Floats:
    """The cells that give these values of a target such as log(y)."""
    response, name = data.response, data.targets[0].name
    if isinstance(response, Call) and isinstance(response.inner, Input):
        function = FUNCTIONS[response.function]
        cells = function.inverse(numbers) if function.inverse else np.nan * numbers
        if np.allclose(function.value(cells), numbers) and np.abs(cells).max() <= MAX_MAGNITUDE:
            return data.columns[response.inner.index].cells_for(cells)
        if function.inverse:
            raise InputError(f"No point can be there: {name} never has that value.")
    raise InputError(f"{name} is worked out from the table, so change the formula to edit it.")
