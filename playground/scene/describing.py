"""Bringing a table's columns into use: checking the choice, and settling their levels, origins
and ranges. No cell changes."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from playground.limits import MAX_CLASSES, MAX_LEVELS, MAX_TERMS, InputError
from playground.model.arrays import Floats
from playground.model.expressions import Comparison
from playground.scene.column import Column, Kind
from playground.scene.dataset import UNDEFINED, Dataset, Selection
from playground.scene.filling import CLASS, LABELS
from playground.scene.sketch import Sketch
from playground.scene.span import Span
from playground.scene.split_keys import random_split_keys, spread_split_keys
from playground.scene.table import Table

Data = TypeVar("Data", bound=Dataset)


class TooManyClasses(InputError):
    def __init__(self, column: str, count: int) -> None:
        found = f"Column “{column}” has {count:,} different values"
        super().__init__(f"{found}; the limit is {MAX_CLASSES} classes.")


def in_use(table: Table, selection: Selection, has_classes: bool) -> Dataset:
    """Raises InputError if these columns make no points."""
    data = Dataset(table, selection, has_classes)
    require_sound(data)
    data = with_origins(unsettled(data))
    _require_rows(data)
    return with_spans(with_levels(_with_classes(data)))


def unsettled(data: Data) -> Data:
    """What was settled for an earlier choice may tell of rows that are deleted later."""
    headings: dict[int, dict[str, object]] = {}
    for index, column in enumerate(data.table.columns):
        if data.table.is_sketch and index not in (CLASS, LABELS):
            headings[index] = {"levels": (), "span": Span(column.span.whole)}
        elif not data.table.is_sketch and (column.levels or column.span.extremes):
            headings[index] = {"levels": (), "origin": 0.0, "span": Span()}
    return data.described(headings)


def require_sound(data: Dataset) -> None:
    selection, names = data.selection, data.names
    if not 0 < len(selection.inputs) <= MAX_TERMS:
        found = f"{len(selection.inputs):,} inputs are over the limit of {MAX_TERMS} terms."
        raise InputError(found if selection.inputs else "The model needs at least one input.")
    for index in selection.targets:
        if index in selection.inputs and not selection.response:
            raise InputError(f"“{names[index]}” is the target, so it cannot be an input too.")
    if selection.counts is not None and selection.counts in (*selection.inputs, *selection.targets):
        name = names[selection.counts]
        raise InputError(f"“{name}” holds the counts, so it cannot be an input or the target too.")
    for index in sorted(selection.in_use):
        if data.columns[index].why_not:
            raise InputError(data.columns[index].why_not)
    if selection.counts is not None:
        _require_counts(data.columns[selection.counts])
    if data.has_classes and data.response and not isinstance(data.response, Comparison):
        raise InputError(f"{selection.response} is a number, so the task must be regression.")
    if data.has_classes and len(selection.targets) > MAX_CLASSES:
        count = len(selection.targets)
        raise InputError(f"There are {count} targets; the limit is {MAX_CLASSES} labels.")


def _require_counts(column: Column) -> None:
    odd = column.distinct[(column.distinct < 0) | (column.distinct % 1 != 0)]
    if column.kind is not Kind.NUMBERS or len(odd):
        kind = "words" if column.is_words else column.kind
        found = f"has {column.label(odd[0])}" if len(odd) else f"holds {kind}"
        raise InputError(f"Counts are whole numbers from 0, but “{column.name}” {found}.")


def _require_rows(data: Dataset) -> None:
    if not data.is_complete.any():
        cause = "a missing value" + " or a count of 0" * (data.selection.counts is not None)
        raise InputError(f"Every row has {cause} in these columns.")
    left = data.is_complete
    for name, rows in data.undefined.items():
        if not (left := left & ~rows).any():
            raise InputError(f"No row is left, as {name} is {UNDEFINED} in all that remain.")


def _with_free_levels(data: Dataset) -> set[int]:
    """A sketch's classes are those that the user has named, with points or without."""
    return data.selection.in_use - ({CLASS, LABELS} if data.table.is_sketch else set())


def with_origins(data: Data) -> Data:
    """A date counts days from the earliest in the rows that have every column."""
    dates = (n for n in data.selection.in_use if data.columns[n].kind is Kind.DATES)
    days = {n: data.columns[n].values[data.is_complete] for n in dates}
    return data.described(
        {n: {"origin": float(d.min()) if len(d) else 0.0} for n, d in days.items()}
    )


def _values_in_use(data: Dataset, column: Column) -> list[float]:
    return (column.distinct if data.is_whole else np.unique(column.values[data.is_used])).tolist()


def with_levels(data: Data) -> Data:
    """A category's levels are those of the rows in use."""
    levels = {}
    for index in filter(data.is_category, _with_free_levels(data) & {*data.selection.inputs}):
        column = data.columns[index]
        levels[index] = values = _values_in_use(data, column)
        if len(values) > MAX_LEVELS:
            found = f"Column “{column.name}” has {len(values):,} different values"
            raise InputError(f"{found}; a category may have at most {MAX_LEVELS} levels.")
        if len(values) < 2:
            only = column.label(values[0]) if values else ""
            found = f"Column “{column.name}” is “{only}” in every row that is used."
            raise InputError(f"{found} If only capitals tell its levels apart, match case.")
    return data.described({index: {"levels": tuple(values)} for index, values in levels.items()})


def _with_classes(data: Dataset) -> Dataset:
    targets = [n for n in data.selection.targets if n in _with_free_levels(data)]
    if data.response or not (data.has_classes and targets):
        return data
    if len(targets) > 1:
        return data.described({n: {"levels": _no_and_yes(data, data.columns[n])} for n in targets})
    column, positive = data.targets[0], data.selection.positive
    classes = _values_in_use(data, column)
    if len(classes) > MAX_CLASSES:
        raise TooManyClasses(column.name, len(classes))
    if positive is not None and positive not in classes:
        name = column.label(positive)
        raise InputError(f"The positive class “{name}” is not among the classes in use.")
    if positive is not None:
        classes.remove(positive)
        classes.insert(1, positive)
    data = data.described({targets[0]: {"levels": tuple(classes)}})
    return data if len(classes) > 1 else with_new_class(data)  # the window needs a second to offer


def _no_and_yes(data: Dataset, column: Column) -> tuple[float, ...]:
    """A label is where its column has the second of two values."""
    values = _values_in_use(data, column)
    if len(values) > 2:
        raise InputError(f"A label has two values, but “{column.name}” has {len(values):,}.")
    if column.kind is not Kind.CATEGORY and {*values} <= {0, 1}:
        return 0.0, 1.0
    return (*values, values[0] + 1)[:2]


def with_new_class(data: Data) -> Data:
    """Among numbers it is the next number, and among words the next free letter."""
    assert data.class_column is not None
    column, selection = data.table.columns[data.class_column], data.selection
    taken = [*column.levels, *(() if data.table.is_sketch else column.distinct.tolist())]
    value, name = max(taken) + 1, free_letter([*map(column.label, taken)], len(column.levels))
    heading: dict[str, object] = {"levels": (*column.levels, value)}
    if column.is_words:
        heading |= {"spellings": {**column.spellings, value: name}, "kind": Kind.CATEGORY}
    classes = (*selection.classes, value) if selection.classes else ()
    return replace(
        data.described({data.class_column: heading}), selection=replace(selection, classes=classes)
    )


def free_letter(names: list[str], first: int) -> str:
    letters = map(chr, range(ord("A") + first, ord("A") + first + len(names) + 1))
    return next(letter for letter in letters if letter not in names)


def with_spans(data: Data) -> Data:
    """The ranges are those of the points. A sketch keeps those that it was drawn in, too."""
    selection, columns = data.selection, data.columns
    order = np.argsort(-data.split_keys) if data.table.is_split or not data.is_used.any() else None

    def span_of(cells: Floats) -> Span:
        values = data.of_points(cells)
        if order is None:
            return Span.unsplit(float(values.min()), float(values.max()))
        return Span.of(data.split_keys[order], values[order])

    headings = {}
    for index in (
        *selection.inputs,
        *(() if data.has_classes or data.response else selection.targets),
    ):
        column = columns[index]
        is_known = order is None and data.is_whole and column.coded is column.values
        span = Span.unsplit(*column.ends) if is_known else span_of(column.coded)
        headings[index] = {
            "span": replace(span, whole=column.span.whole) if data.table.is_sketch else span
        }
    response = {selection.response: data.targets[0].values} if data.response else {}
    others = tuple((text, span_of(each)) for text, each in (data.transformed | response).items())
    return replace(data.described(headings), spans=others, kept_ranges=())


def resplit(data: Data, seed: int, is_steady: bool = False, only_points: bool = False) -> Data:
    """The data with other rows held out. Rows that are not in use take part too, if they have a
    target, so that every choice of inputs and classes is tested on the same rows."""
    rows = data.rows if only_points else data.points_in(data.has_target)
    if data.has_classes and len(data.targets) == 1 and not only_points:
        classes = np.unique(data.targets[0].values[rows], return_inverse=True)[1]
    else:
        classes = data.classes_in(rows)[0]
    split_keys = random_split_keys(classes, seed, is_steady)
    table = replace(data.table, split_keys=spread_split_keys(data.table.ids)).with_split_keys(
        rows, split_keys
    )
    has_ranges = not isinstance(data, Sketch) or data.inputs[0].span.extremes
    return with_spans(data.with_table(table)) if has_ranges else data.with_table(table)
