"""A scene's table, to its file and back. Reading raises ValueError if the file is wrong."""

from dataclasses import replace
from datetime import datetime

import numpy as np
from msgspec.structs import astuple
from msgspec.structs import replace as replace_fields

from playground.files.scene_format import Matrix, StoredColumn, StoredRows, StoredTable
from playground.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_POINTS, InputError
from playground.model.arrays import Floats
from playground.scene.column import Column, Kind, no_cells
from playground.scene.dataset import Dataset
from playground.scene.days import days_of
from playground.scene.describing import require_sound
from playground.scene.filling import CLASS, HEIGHT, LABELS, VALUE, X
from playground.scene.scene import TARGET, Scene
from playground.scene.sketch import Sketch
from playground.scene.table import Table


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def matrix(rows: Matrix, width: int, what: str) -> Floats:
    fits = all(len(row) == width for row in rows)
    require(fits, f"each row of its {what} needs {width} numbers")
    return np.array(rows, dtype=float).reshape(len(rows), width)


def stored_table(data: Dataset) -> StoredTable:
    table, selection = data.table, None if isinstance(data, Sketch) else data.selection
    columns = [
        replace_fields(StoredColumn(**c.heading), spellings=_in_use(c)) for c in table.columns
    ]
    return StoredTable(
        columns, table.is_sketch, selection, data.spans, data.kept_ranges, table.saves_all_rows
    )


def _in_use(column: Column) -> dict[float, str]:
    """The spellings of its values, without those that only rows which have gone had."""
    values = [*column.levels, *column.distinct.tolist()] if column.spellings else []
    values += range(len(column.cuts) + 1) if column.cuts else ()
    return {float(value): column.spellings[value] for value in values if value in column.spellings}


def stored_rows(table: Table) -> object:
    further = table.further_split_keys[:, np.isin(table.further_split_keys[0], table.ids)]
    cells = [no_cells(0) if each.is_empty else each.values for each in table.columns]
    return {"ids": table.ids, "lots": table.split_keys, "further_lots": further, "cells": cells}


def data_from(stored: StoredTable, rows: StoredRows, has_classes: bool) -> Dataset:
    count, (ids, split_keys) = len(rows.ids), rows.further_split_keys
    is_even = len(rows.split_keys) == count and all(len(each) in (0, count) for each in rows.cells)
    require(is_even and len(ids) == len(split_keys), "its table is ragged")
    require(len(rows.cells) == len(stored.columns), "it needs cells for each column")
    require(rows.ids == sorted(rows.ids) and ids == sorted(ids), "its rows are out of order")
    columns = tuple(
        Column(each.name, np.array(cells, float) if cells else no_cells(count), *astuple(each)[1:])
        for each, cells in zip(stored.columns, rows.cells, strict=True)
    )
    arrays = (
        np.array(rows.ids, np.int64),
        np.array(rows.split_keys),
        np.array(rows.further_split_keys),
    )
    table = Table(columns, *arrays, stored.is_sketch, stored.saves_all_rows)
    require(stored.selection or stored.is_sketch, "its table has no columns in use")
    data = Dataset(table, stored.selection, has_classes) if stored.selection else Sketch(table)
    return replace(data, spans=stored.spans, kept_ranges=stored.kept_ranges)


def check_data(data: Dataset) -> None:
    """Whatever would fail later, when points are derived from it or edited."""
    table, selection = data.table, data.selection
    sources = (each.cut_from for each in table.columns if each.cut_from is not None)
    named = (*selection.in_use, *selection.categorical, *selection.offered, *sources)
    fits = selection.targets and all(0 <= index < len(table.columns) for index in named)
    require(fits, "its table lacks a column that it uses")
    for column in table.columns:
        _check_column(column)
    if table.is_sketch:
        _check_sketch(table)
    spans = [*(each.span for each in table.columns), *dict(data.spans).values()]
    ranges = [*(span.whole for span in spans), *(r for k in data.kept_ranges for r in k.ranges)]
    require(all(low <= high for low, high in ranges), "a range is upside down")
    sizes = [*np.ravel(ranges), *(value for span in spans for _, value in span.extremes)]
    require(np.abs(sizes).max() <= 1e20 * MAX_MAGNITUDE, "a range is too large")
    are_whole = (len(kept.ranges) == len(selection.inputs) for kept in data.kept_ranges)
    require(all(are_whole), "its kept ranges do not fit its inputs")
    try:
        require_sound(data)
        _check_points(data)
    except InputError as mistake:
        raise ValueError(str(mistake).rstrip(".")) from mistake


def _check_column(column: Column) -> None:
    if column.kind is Kind.DATES:
        first, last = days_of(datetime.min), days_of(datetime.max)
        days = [column.origin, *column.distinct[:1], *column.distinct[-1:]]
        require(all(first <= day < last for day in days), "a date is out of range")
    require(len({*column.levels}) == len(column.levels) != 1, "a column’s levels are not distinct")
    require(column.spellings or column.is_empty or not column.is_words, "a word has no spelling")


def _check_sketch(table: Table) -> None:
    require(len(table.columns) == VALUE + 1, "a sketch has five columns")
    classes, labels = table.columns[CLASS], table.columns[LABELS]
    count = len(classes.levels)
    is_named = count > len(classes.cuts) and classes.levels == tuple(range(count))
    is_named &= bool(np.isin(classes.distinct, classes.levels).all())
    are_bits = count <= MAX_CLASSES and np.isin(labels.distinct, range(2**count)).all()
    require(is_named and are_bits, "a point has a class with no name")
    are_numbers = not any(table.columns[n].is_words for n in (X, HEIGHT, VALUE))
    require(are_numbers and labels.kind is Kind.LABELS, "a sketch’s columns are of the wrong kinds")


def _check_points(data: Dataset) -> None:
    require(2 <= len(data.class_names) <= MAX_CLASSES, f"it needs 2 to {MAX_CLASSES} classes")
    for column in (*data.inputs, *data.targets):
        is_coded = np.isfinite(column.coded[data.is_used]).all()
        require(is_coded, "a point has a level with no name")
    are_told_apart = (c.levels for c in data.targets if c.kind is not Kind.LABELS)
    require(not data.has_classes or all(are_told_apart), "its table does not suit its task")
    require(len(data.rows) <= MAX_POINTS, f"it has more than {MAX_POINTS:,} points")


def check_axes(scene: Scene) -> None:
    width, (across, up) = len(scene.ranges), scene.axes
    inputs = min(model.settings.inputs for model in scene.models)
    are_inputs = across != up and 0 <= across < inputs > 1 and TARGET <= up < inputs
    require(scene.axes == (0, 1) or are_inputs, "its axes are not among its inputs")
    require(len(scene.held) in (0, width), "it needs a held value for each coordinate")
    require(scene.held or (width == 2 and scene.axes == (0, 1)), "it has no held values")
    for levels, held in zip(scene.levels, scene.held, strict=False):
        require(not levels or held in range(len(levels)), "it is held at a level with no name")
