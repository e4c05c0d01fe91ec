"""The rules by which an empty cell is read. Nothing that they give is written into the table."""

from functools import cache

import numpy as np

from playground.model.arrays import Floats, Mask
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
    is_classed = (
        np.isfinite(classes.values) | np.isfinite(labels.values) if classes.has_gaps else np.True_
    )
    if classes.has_gaps:
        bands = (
            np.nan_to_num(_band(classes, _filled(value, height.values))) if classes.cuts else 0.0
        )
        classes = _filled(
            classes,
            bands if labels.is_empty else np.where(is_classed, last_label(labels.values), bands),
        )
    codes, (first, last) = classes.values.astype(int), classes.ends
    numbers, bits = _of_classes(int(max(last, 0)) + 1, is_named=bool(x.name))
    of_class = numbers.take(codes)
    height = _filled(height, of_class * is_classed) if height.has_gaps else height
    value = _filled(value, _where(is_classed & (first < last), of_class, height.values))
    return _filled(x, 0.0), height, classes, _filled(labels, bits.take(codes)), value


@cache
def _of_classes(count: int, is_named: bool) -> tuple[Floats, Floats]:
    """A number and a label for each. Named columns have units of their own, so there the number is
    the class's place."""
    places = np.arange(float(count))
    return places if is_named else np.linspace(-FARTHEST_CLASS, FARTHEST_CLASS, count), 2**places


def _where(is_so: Mask | np.bool_, then: Floats, otherwise: Floats) -> Floats:
    return then if is_so.all() else np.where(is_so, then, otherwise)


def _filled(column: Column, rule: Floats | float) -> Column:
    if not column.has_gaps:
        return column
    if column.is_empty:
        return column.with_values(np.broadcast_to(rule, len(column.values)))
    return column.with_values(np.where(np.isnan(column.values), rule, column.values))


def _band(bands: Column, numbers: Column) -> Floats:
    return np.where(np.isnan(numbers.values), np.nan, np.searchsorted(bands.cuts, numbers.values))
