"""One table from an older file, which has its points apart from the table that they came from.

Where the two differ, the points were edited, and so they are written into the table.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import numpy as np
from msgspec.structs import asdict

from playground.files.old_format import OldColumn, OldScene, OldTable
from playground.files.stored_table import matrix, require
from playground.limits import MAX_CLASSES, InputError
from playground.model.arrays import Floats, Ints
from playground.model.tasks import Task
from playground.notation import PLAIN
from playground.scene import describing
from playground.scene.column import Column, Kind
from playground.scene.dataset import Dataset, Selection
from playground.scene.days import days_of
from playground.scene.filling import CLASS, HEIGHT, LABELS, VALUE, X
from playground.scene.points import Points
from playground.scene.settings import Settings
from playground.scene.sketch import Sketch
from playground.scene.span import Span
from playground.scene.split_keys import spread_split_keys
from playground.scene.switching import bands_of
from playground.scene.table import Table
from playground.scene.writing import TARGET, label_column, without_points, written


def old_data(old: OldScene, settings: Settings) -> Dataset:
    points = _points(old)
    if old.dataset:
        with suppress(InputError):  # an edit that its table cannot hold, as of a ratio
            return _with_ranges(old, _edited_table(old, old.dataset, points, settings.task))
    is_plane = len(old.frame) == 2 and not any(old.levels) and old.axes == (0, 1)
    if is_plane and len(old.value_names) < 2 and not old.dataset:
        return _with_ranges(old, _sketch(old, points, settings))
    return _with_ranges(old, _own_table(old, points, settings))


def _points(old: OldScene) -> Points:
    stored, classes, width = old.points, len(old.class_names), len(old.frame)
    count = len(stored.coordinates)
    rows = [-1] * count if stored.rows is None else stored.rows
    lists = (stored.classes, stored.labels, stored.values, stored.split_keys, rows)
    require(all(len(each) == count for each in lists), "its lists of points differ in length")
    named = max(stored.classes, default=0) < classes and max(stored.labels, default=0) < 2**classes
    require(named, "a point has a class with no name")
    require(len(old.column_names) in (0, width), "it needs a name for each coordinate")
    require(len(old.levels) in (0, width), "it needs a list of levels for each coordinate")
    require(not old.framing or len(old.framing.extremes) == width, "its framing does not fit")
    return Points(
        matrix(stored.coordinates, width, "coordinates"),
        np.array(stored.classes, dtype=np.int64),
        np.array(stored.labels, dtype=np.int64),
        matrix(stored.values, max(len(old.value_names), 1), "values"),
        np.array(stored.split_keys, dtype=float),
        np.array(rows, dtype=np.int64),
    )


def _coordinate(old: OldScene, points: Points, index: int) -> Column:
    name, values = "".join(old.column_names[index : index + 1]), points.coordinates[:, index]
    if old.levels and old.levels[index]:
        return _words(name, values, old.levels[index])
    if origin := "".join(old.date_origins[index : index + 1]):
        day_zero = days_of(datetime.fromisoformat(origin))
        return Column(name, values + day_zero, Kind.DATES, origin=day_zero)
    return Column(name, values)


def _words(name: str, codes: Floats, names: tuple[str, ...]) -> Column:
    spellings = {float(code): word for code, word in enumerate(names)}
    return replace(Column.of_words(name, codes, spellings), levels=tuple(spellings))


def _sketch(old: OldScene, points: Points, settings: Settings) -> Sketch:
    """Every point had a cell for every task. Those that nobody gave it are emptied."""
    task, values = settings.task, points.values[:, 0]
    sketch = Sketch.at(points.coordinates, points.classes, values, points.labels)
    table = sketch.naming(old.class_names).table
    columns = {index: _coordinate(old, points, index) for index in (X, HEIGHT)}
    columns[VALUE] = Column("".join(old.value_names), values)
    whole = Sketch(replace(table.with_columns(columns), split_keys=points.split_keys))
    is_surface = not task.has_classes and settings.inputs > 1
    unread = {
        VALUE: not is_surface,
        LABELS: not task.has_labels,
        CLASS: task.has_labels or not task.has_classes,
    }
    for index in [LABELS, CLASS, VALUE]:
        emptied = whole.with_table(whole.table.with_cells(np.arange(len(values)), {index: np.nan}))
        is_implied = np.array_equal(emptied.columns[index].values, table.columns[index].values)
        is_unset = index == VALUE and len(np.unique(values)) == 1
        if unread[index] and (is_implied or is_unset):
            whole = emptied
    if old.column_names[1:] == ("",) and not points.coordinates[:, 1].any():
        return whole.with_table(whole.table.with_cells(np.arange(len(values)), {HEIGHT: np.nan}))
    return whole


def _own_table(old: OldScene, points: Points, settings: Settings) -> Dataset:
    count, task = settings.inputs, settings.task
    require(count <= len(old.frame), "it has more inputs than coordinates")
    columns = [_coordinate(old, points, index) for index in range(count)]
    if task.has_labels:
        carried = 1.0 * points.has_label(range(len(old.class_names)))
        columns += map(label_column, old.class_names, carried)
    elif task.has_classes:
        columns.append(_words("class", points.classes.astype(float), old.class_names))
    elif count == 1 and len(old.value_names) < 2:
        columns.append(_coordinate(old, points, 1))
    else:
        columns += map(Column, old.value_names or ["y"], points.values.T)
    usual = [*PLAIN.variables("x", count), *"y" * (len(columns) - count)]
    named = (c.described(name=c.name or name) for c, name in zip(columns, usual, strict=True))
    selection = Selection(tuple(range(count)), tuple(range(count, len(columns))))
    return Dataset(
        replace(Table.of(named), split_keys=points.split_keys), selection, task.has_classes
    )


def _column(old: OldColumn) -> Column:
    values = np.array(old.values, dtype=float)
    column = Column.of_words(old.name, values, old.spellings)
    kind = column.kind if old.kind == "words" else Kind(old.kind)
    return replace(
        column, kind=kind, is_identifier=old.is_identifier, why_not=old.why_not, saving=old.saving
    )


def _unedited(old: OldScene, stored: OldTable, task: Task) -> Dataset:
    columns, chosen = [*map(_column, stored.columns)], asdict(stored.selection)
    require(len({len(each.values) for each in columns}) == 1, "its table is ragged")
    selection = replace(Selection(**chosen), classes=(), positive=None)
    named = (*selection.in_use, *selection.categorical)
    fits = selection.targets and all(0 <= index < len(columns) for index in named)
    require(fits, "its table lacks a column that it uses")
    table, target = Table.of(columns), columns[first := selection.targets[0]]
    table = replace(table, split_keys=spread_split_keys(table.ids))
    classes = tuple(map(target.value_called, chosen["classes"]))
    positive = target.value_called(chosen["positive"]) if chosen["positive"] else None
    selection = replace(selection, classes=classes, positive=positive)
    numbers = describing.with_origins(Dataset(table, selection, task.has_classes))
    describing.require_sound(numbers)
    values = target.values[numbers.rows]
    if task.has_classes and len(np.unique(values)) > MAX_CLASSES:
        table = table.with_columns({len(columns): bands_of(target, first, values, task)})
        selection = selection.aimed_at((len(columns),))
    return describing.in_use(table, selection, task.has_classes)


def _edited_table(old: OldScene, stored: OldTable, points: Points, task: Task) -> Dataset:
    data = _with_class_names(_unedited(old, stored, task), old.class_names)
    require(len(data.inputs) <= len(old.frame), "its table lacks a column that it uses")
    counts = data.selection.counts
    copies = np.ones(len(data.table)) if counts is None else np.fmax(data.columns[counts].values, 1)
    own = np.flatnonzero(data.is_used.repeat(copies.astype(int)))  # as the points number them
    is_added, kept = points.rows < 0, np.isin(own, points.rows)
    is_known = np.array_equal(own[kept], points.rows[: np.count_nonzero(~is_added)])
    require(is_known, "a point is from no row of its table")
    data = without_points(data, ~kept)
    data = data.with_table(data.table.with_split_keys(data.rows, points.split_keys[~is_added]))
    now, then = _cells(data.points, data, task), _cells(points, data, task)
    if task.has_classes == bool(old.value_names) or len(data.targets) > 1 > task.has_classes:
        del then[TARGET]  # the command line could change the task without the points
    for key, cells in then.items():
        if len(edited := np.flatnonzero(cells[: len(now[key])] != now[key])):
            data = written(data, task, edited, {key: cells[edited]}, np.empty(0))
    added: Ints = len(data.rows) + np.arange(np.count_nonzero(is_added))
    changes = {key: cells[is_added] for key, cells in then.items()}
    data = written(data, task, added, changes, points.split_keys[is_added]) if len(added) else data
    if data.targets[0].is_words and not task.has_classes and TARGET in then:
        is_held = np.array_equal(_cells(data.points, data, task)[TARGET], then[TARGET])
        if not is_held:
            raise InputError("A point’s value is the number of no word.")
    return data


def _cells(points: Points, data: Dataset, task: Task) -> dict[int, Floats]:
    count = len(data.inputs)
    number = points.coordinates[:, 1] if count == 1 else points.values[:, 0]
    target = points.labels if task.has_labels else points.classes if task.has_classes else number
    return dict(enumerate(points.coordinates.T[:count])) | {TARGET: target.astype(float)}


def _with_class_names(data: Dataset, names: tuple[str, ...]) -> Dataset:
    """Classes could be added, renamed and removed without their table."""
    if not data.has_classes:
        return data
    if (place := data.class_column) is None:
        if len(names) != len(data.targets):
            raise InputError("Its labels are not its table’s.")
        return data.described(
            {n: {"name": name} for n, name in zip(data.selection.targets, names, strict=True)}
        )
    while len(data.class_names) < len(names):
        data = describing.with_new_class(data)
    column = data.table.columns[place]
    spellings = {**column.spellings, **dict(zip(column.levels, names, strict=False))}
    return data.described({place: {"spellings": spellings}})


def _with_ranges(old: OldScene, data: Dataset) -> Dataset:
    """The ranges are those that the saved weights were trained on."""
    extremes = old.framing.extremes if old.framing else [()] * len(old.frame)
    spans = dict(zip(data.selection.inputs, map(Span, old.frame, extremes), strict=False))
    others = dict(data.spans)
    if not (data.has_classes or data.response):
        target = data.selection.targets[0]
        spans[target] = replace(data.columns[target].span, whole=old.value_range)
    for text in data.selection.transforms:
        transform = data.expression(text)
        symbols = {
            n: PLAIN.symbol("x", data.selection.inputs.index(n) + 1) for n in transform.inputs
        }
        transformed = dict(old.framing.transformed if old.framing else ())
        others[text] = Span(extremes=transformed.get(transform.written(symbols, PLAIN), ()))
    data = data.described({index: {"span": span} for index, span in spans.items()})
    return replace(data, spans=tuple(others.items()))
