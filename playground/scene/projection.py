"""From a table's chosen columns to a Scene."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.limits import MAX_CLASSES, MAX_LEVELS, MAX_TERMS, InputError
from playground.model.arrays import Floats, Ints, Mask, taken
from playground.model.tasks import Task
from playground.names import position_of
from playground.notation import PLAIN, number
from playground.scene.dataset import Dataset, Kind, Series
from playground.scene.days import date_text
from playground.scene.framing import Framing
from playground.scene.from_arrays import undealt_scene
from playground.scene.scene import Scene

UNDEFINED = "undefined or too large"
BAND_NAMES = {2: ("low", "high"), 3: ("low", "middle", "high")}


class Projection(NamedTuple):
    scene: Scene
    remark: str  # what had to be done to the target
    classes: Floats  # the target's value for each class, unless they are bands or labels


def project(table: Dataset, task: Task, deals: bool = True) -> Projection:
    """Dealing the lots, by which points are held out, takes longer than most fits."""
    _check(table, task)
    dataset, selection = table.expanded, table.selection
    complete = _complete_rows(dataset, task)
    rows = _rows_used(dataset, task, complete)
    coded = [_input(dataset, index, rows, complete) for index in selection.inputs]
    targets, names, remark, keys = _targets(dataset, task, rows)
    columns, origins, levels = (list(each) for each in zip(*coded, strict=True))
    scene = undealt_scene(columns, targets, task)
    shown = [each.name for each in dataset.inputs]
    if len(shown) == 1:  # the canvas needs a second coordinate
        target = dataset.targets[0]
        is_date = target.kind is Kind.DATES and not task.has_classes
        shown.append("" if task.has_classes else target.name)
        origins.append(date_text(target.values[rows].min()) if is_date else "")
        levels.append(())
    scene = replace(
        scene,
        points=replace(scene.points, rows=rows),
        class_names=names,
        column_names=tuple(shown),
        date_origins=tuple(origins),
        levels=tuple(levels),
        value_names=() if task.has_classes else tuple(each.name for each in dataset.targets),
        dataset=table,
    )
    if deals:
        points = scene.points.dealt(0)
        scene = replace(scene, points=points, framing=Framing.of(points, dataset.transforms))
    elif selection.transforms:
        values = ((each, each.value(scene.points.coordinates.T)) for each in dataset.transforms)
        scene = replace(scene, framing=Framing.undealt(scene.frame, values))
    return Projection(scene.with_usual_axes(), remark, keys)


def class_order(names: Sequence[str], wanted: Sequence[str], positive: str) -> list[int]:
    """The classes that are wanted, with any positive one second."""
    order = sorted({position_of(name, names) for name in wanted}) or list(range(len(names)))
    if positive:
        if (chosen := position_of(positive, names)) not in order:
            raise InputError(f"The positive class “{positive}” is not among the classes in use.")
        order.remove(chosen)
        order.insert(1, chosen)
    return order


def bands(values: Floats, count: int) -> tuple[Ints, tuple[str, ...], str]:
    """Classes with equal shares of the points, their names, and a remark that says so."""
    highest_cut = np.unique(values)[-2]
    cuts = np.unique(np.minimum(np.quantile(values, np.arange(1, count) / count), highest_cut))
    remark = f"The target’s values are now classes, cut at {' and '.join(map(number, cuts))}."
    return np.searchsorted(cuts, values), BAND_NAMES[len(cuts) + 1], remark


def _check(dataset: Dataset, task: Task) -> None:
    selection = dataset.selection
    if not 0 < len(selection.inputs) <= MAX_TERMS:
        found = f"{len(selection.inputs):,} inputs are over the limit of {MAX_TERMS} terms."
        raise InputError(found if selection.inputs else "The model needs at least one input.")
    for index in selection.targets:
        if index in selection.inputs and not selection.response:
            name = dataset.columns[index].name
            raise InputError(f"“{name}” is the target, so it cannot be an input too.")
    if selection.counts is not None and selection.counts in (*selection.inputs, *selection.targets):
        name = dataset.columns[selection.counts].name
        raise InputError(f"“{name}” holds the counts, so it cannot be an input or the target too.")
    for index in sorted(dataset.in_use):
        if dataset.columns[index].why_not:
            raise InputError(dataset.columns[index].why_not)
    if task.has_classes and selection.response:
        raise InputError(f"{selection.response} is a number, so the task must be regression.")
    if task.has_classes and len(selection.targets) > MAX_CLASSES:
        count = len(selection.targets)
        raise InputError(f"There are {count} targets; the limit is {MAX_CLASSES} labels.")


def undefined_rows(dataset: Dataset, task: Task) -> dict[str, Mask]:
    """For each of a formula's transforms, the rows that have its columns but give it no value."""
    if not (dataset.selection.transforms or dataset.selection.response):
        return {}
    complete, names = _complete_rows(dataset, task), [each.name for each in dataset.inputs]
    x = [series.from_first_day(complete) for series in dataset.inputs]
    values = {each.written(names, PLAIN): each.value(x) for each in dataset.transforms}
    if dataset.response:
        values[dataset.targets[0].name] = dataset.targets[0].values
    return {name: complete & np.isnan(each) for name, each in values.items()}


def _complete_rows(dataset: Dataset, task: Task) -> Mask:
    selection, columns = dataset.selection, dataset.columns
    used = dataset.rows_with(dataset.in_use)
    if selection.counts is not None:
        used &= columns[selection.counts].values > 0
    if task.has_classes and selection.classes:
        target = dataset.targets[0]
        order = class_order([*map(target.label, target.distinct)], selection.classes, "")
        used &= np.isin(target.values, target.distinct[order])
    return used


def _rows_used(dataset: Dataset, task: Task, complete: Mask) -> Ints:
    if not complete.any():
        has_counts = dataset.selection.counts is not None
        cause = "a missing value or a count of 0" if has_counts else "a missing value"
        raise InputError(f"Every row has {cause} in these columns.")
    used = complete
    for name, rows in undefined_rows(dataset, task).items():
        used = used & ~rows
        if not used.any():
            raise InputError(f"No row is left, as {name} is {UNDEFINED} in all that remain.")
    return np.flatnonzero(used)


def _input(
    dataset: Dataset, index: int, rows: Ints, complete: Mask
) -> tuple[Series, str, tuple[str, ...]]:
    """An input's coordinate, the date that this counts days from, and its levels."""
    series = dataset.columns[index]
    if dataset.is_category(index):
        levels, codes = np.unique(series.values[rows], return_inverse=True)
        if len(levels) > MAX_LEVELS:
            found = f"Column “{series.name}” has {len(levels):,} different values"
            raise InputError(f"{found}; a category may have at most {MAX_LEVELS} levels.")
        if len(levels) == 1:
            only = series.label(levels[0])
            found = f"Column “{series.name}” is “{only}” in every row that is used."
            raise InputError(f"{found} If only capitals tell its levels apart, match case.")
        return Series(series.name, codes.astype(float)), "", tuple(map(series.label, levels))
    if series.kind is Kind.NUMBERS and len(rows) == dataset.rows:
        return series, "", ()
    origin = date_text(series.values[complete].min()) if series.kind is Kind.DATES else ""
    return Series(series.name, series.from_first_day(complete)[rows]), origin, ()


def _targets(
    dataset: Dataset, task: Task, rows: Ints
) -> tuple[Floats | Ints | Mask, tuple[str, ...], str, Floats]:
    first, no_keys = dataset.targets[0], np.empty(0)
    if not task.has_classes:
        columns = np.array([each.values[rows] for each in dataset.targets])
        for column, series in zip(columns, dataset.targets, strict=True):
            if series.kind is Kind.DATES:
                column -= column.min()
        remark = f"Regression needs a number, so it predicts the class number of “{first.name}”."
        is_words = first.kind is Kind.WORDS
        return columns.T, Scene.class_names, remark if is_words else "", no_keys
    if len(dataset.targets) > 1:
        labels = np.column_stack([_label(each, rows) for each in dataset.targets])
        return labels, tuple(each.name for each in dataset.targets), "", no_keys
    [values] = taken(rows, first.values)
    keys = first.distinct if values is first.values else np.unique(values)
    if len(keys) > MAX_CLASSES:
        if first.kind is Kind.WORDS:
            raise too_many_classes(first.name, len(keys))
        return *bands(first.values[rows], 2 + task.has_row_per_class), no_keys
    names = [*map(first.label, keys)]
    codes = (values > keys[:-1, None]).sum(axis=0)  # with so few, quicker than a search
    order = class_order(names, (), dataset.selection.positive)
    if len(names) == 1:  # the window needs a second class to offer
        return codes, (names[0], "A" if names[0] != "A" else "B"), "", keys
    return np.argsort(order)[codes], tuple(names[n] for n in order), "", keys[order]


def too_many_classes(column: str, count: int) -> InputError:
    found = f"Column “{column}” has {count:,} different values"
    return InputError(f"{found}; the limit is {MAX_CLASSES} classes.")


def _label(series: Series, rows: Ints) -> Mask:
    """Where it has the second of its two values."""
    values = np.unique(series.values[rows])
    if len(values) > 2:
        raise InputError(f"A label has two values, but “{series.name}” has {len(values):,}.")
    is_yes = len(values) == 2 or (series.kind is Kind.NUMBERS and values[0] == 1)
    return (series.values[rows] == values[-1]) & is_yes
