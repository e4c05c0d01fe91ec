"""From a scene's numbers back to the caller's own inputs and labels."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.api.data import Data
from playground.limits import MAX_LEVELS
from playground.model.arrays import Ints, Mask
from playground.scene.column import Column, Kind
from playground.scene.days import EPOCH
from playground.scene.scene import Scene

Labels = Mapping[tuple[str, str], object]
"""From a column's name and a class's to the value that the caller gave for that class."""


def own_labels(scene: Scene, data: Data | None) -> Labels:
    if not (data and scene.settings.task.has_classes) or scene.data.response:
        return {}
    labels = {}
    for index in scene.data.selection.targets:
        column, given = scene.table.columns[index], data.columns[index].values
        for value in column.distinct[:MAX_LEVELS]:
            labels[column.name, column.label(value)] = given[np.argmax(column.values == value)]
    return labels


def as_labels(scene: Scene, classes: Ints, own: Labels) -> NDArray[Any]:
    data, used = scene.data, np.union1d(np.flatnonzero(scene.class_counts()), classes)
    if data.response:  # a comparison
        return np.array(data.targets[0].levels, dtype=bool)[classes]
    if data.class_column is None:
        return np.array(scene.class_names)[classes]
    column = data.columns[data.class_column]
    labels = _array([_label(column, column.levels[index], own) for index in used])
    return labels[np.searchsorted(used, classes)]


def as_label_columns(scene: Scene, carried: Mask, own: Labels) -> NDArray[Any]:
    """A column for each label, from a mask of labels × points. Each is 0 or 1, unless its column
    has values of its own."""
    targets = scene.data.targets if len(scene.data.targets) > 1 else ()
    pairs = [_label(each, level, own) for each in targets for level in each.levels]
    return _array(pairs or [0, 1] * len(carried))[carried.T + 2 * np.arange(len(carried))]


def _label(column: Column, value: float, own: Labels) -> object:
    name = column.label(value)
    if (column.name, name) in own:
        return own[column.name, name]
    if column.kind is Kind.YES_NO and any(
        isinstance(each, bool | np.bool_) for each in own.values()
    ):
        return bool(value)
    is_number = column.kind is Kind.NUMBERS
    return (int(value) if float(value).is_integer() else value) if is_number else name


def _array(labels: list[object]) -> NDArray[Any]:
    is_mixed = len({np.asarray(label).dtype.kind for label in labels}) > 1
    return np.array(labels, dtype=object if is_mixed else None)


def inputs_of(scene: Scene) -> NDArray[Any]:
    """A row per point. Numbers, unless there are levels or dates among them."""
    x = scene.points.coordinates[:, scene.input_columns]
    columns = scene.chosen.inputs
    if not any(each.levels or each.kind is Kind.DATES for each in columns):
        return x
    mixed = x.astype(object)
    for index, (column, values) in enumerate(zip(columns, x.T, strict=True)):
        if column.levels:
            own = [_label(column, level, {}) for level in column.levels]
            mixed[:, index] = np.array(own, dtype=object)[values.astype(int)]
        elif column.kind is Kind.DATES:
            day_zero = EPOCH + timedelta(seconds=round(column.origin * 86_400))
            mixed[:, index] = [day_zero + timedelta(days) for days in values]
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
