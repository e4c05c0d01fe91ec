"""The rules by which an empty cell is read. Nothing that they give is written into the table."""

from dataclasses import replace

import numpy as np

from playground.model.arrays import Floats
from playground.scene.column import Column
from playground.scene.points import last_label
from playground.scene.table import Table

X, HEIGHT, CLASS, LABELS, VALUE = range(5)  # a sketch's columns
FARTHEST_CLASS = 0.8  # as a value or a height, so that it is in view


def filled_columns(table: Table) -> tuple[Column, ...]:
    if table.is_sketch:
        return _filled_sketch(*table.columns)
    return tuple(
        each if each.cut_from is None else _filled(each, _band(each, table.columns[each.cut_from]))
        for each in table.columns
    )


def _filled_sketch(
    x: Column, height: Column, classes: Column, labels: Column, value: Column
) -> tuple[Column, ...]:
    """A class comes from the labels, or else from the band of the number, or else is the first.
    A number comes from the class, or else a value from the height."""
    is_classed = np.isfinite(classes.values) | np.isfinite(labels.values)
    if classes.has_gaps:
        bands = np.nan_to_num(_band(classes, _filled(value, height.values))) if classes.cuts else 0
        classes = _filled(classes, np.where(is_classed, last_label(labels.values), bands))
    codes = classes.values.astype(int)
    numbers = np.arange(codes.max(initial=0) + 1.0)
    if not x.name:  # named columns are in units of their own, so there it is the class's number
        numbers = np.linspace(-FARTHEST_CLASS, FARTHEST_CLASS, len(numbers))
    of_class = np.where(is_classed, numbers[codes], 0)
    height = _filled(height, of_class)
    do_classes_differ = classes.ends[0] < classes.ends[1]
    value = _filled(value, np.where(is_classed & do_classes_differ, of_class, height.values))
    return _filled(x, 0), height, classes, _filled(labels, 1 << codes), value


def _filled(column: Column, rule: Floats | int) -> Column:
    if not column.has_gaps:
        return column
    return replace(column, values=np.where(np.isnan(column.values), rule, column.values))


def _band(bands: Column, numbers: Column) -> Floats:
    return np.where(np.isnan(numbers.values), np.nan, np.searchsorted(bands.cuts, numbers.values))
