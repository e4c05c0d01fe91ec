"""The columns of a table that are in use, and the points that they give."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from playground.formula.arithmetic import read_arithmetic
from playground.limits import MAX_POINTS, InputError
from playground.model.arrays import Floats, Ints, Mask, stacked
from playground.model.expressions import Comparison, Expression
from playground.notation import PLAIN
from playground.scene.column import Column, Kind
from playground.scene.filling import CLASS, filled_columns
from playground.scene.points import Points, last_label
from playground.scene.span import KeptRanges, Span
from playground.scene.table import Table

UNDEFINED = "undefined or too large"
USUAL_CLASSES = ("A", "B", "C")


@dataclass(frozen=True)
class Selection:
    """Columns by their positions, from 0, and classes by their values."""

    inputs: tuple[int, ...]
    targets: tuple[int, ...]
    categorical: tuple[int, ...] = ()  # numbers that are to be read as categories
    classes: tuple[float, ...] = ()  # those whose rows are used; none stands for all
    positive: float | None = None
    counts: int | None = None  # says how many points each row stands for
    response: str = ""  # arithmetic on the targets' columns, if that is what is predicted
    transforms: tuple[str, ...] = ()  # arithmetic on the inputs: a row is used if all are defined
    offered: tuple[int, ...] = ()  # of a sketch, those that a formula calls x and, the last, y

    def has_target_of(self, other: "Selection") -> bool:
        return (self.targets, self.response) == (other.targets, other.response)

    def aimed_at(self, targets: tuple[int, ...], response: str = "") -> "Selection":
        """Another target has other classes."""
        if (targets, response) == (self.targets, self.response):
            return self
        return replace(self, targets=targets, response=response, classes=(), positive=None)

    @property
    def in_use(self) -> set[int]:
        return {*self.inputs, *self.targets, *(() if self.counts is None else [self.counts])}


@dataclass(frozen=True)
class Dataset:
    table: Table
    selection: Selection
    has_classes: bool = False  # whether the targets are read as classes, or else as numbers
    spans: tuple[tuple[str, Span], ...] = ()  # of the response and the transforms, by their text
    kept_ranges: tuple[KeptRanges, ...] = ()

    def with_table(self, table: Table) -> Self:
        return replace(self, table=table)

    def described(self, headings: Mapping[int, Mapping[str, Any]]) -> Self:
        """The same cells, with these changes to what some columns say of themselves."""
        old = self.table.columns
        new = {index: old[index].described(**changes) for index, changes in headings.items()}
        is_same = all(column is old[index] for index, column in new.items())
        return self if is_same else self.with_table(self.table.with_columns(new))

    @cached_property
    def emptied(self) -> Self:
        return self.with_table(self.table.emptied)

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """The table's, with what the rules give for empty cells, and by the names in a formula."""
        columns, offered = filled_columns(self.table), self.selection.offered
        if not offered:
            return columns
        usual = [*PLAIN.variables("x", len(offered) - 1), "y"]
        names = {n: columns[n].name or name for n, name in zip(offered, usual, strict=True)}
        return tuple(each.described(name=names.get(n, "")) for n, each in enumerate(columns))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def usable_inputs(self) -> tuple[int, ...]:
        taken = {*self.selection.targets, self.selection.counts}
        taken |= {self.columns[index].cut_from for index in self.selection.targets}
        others = self.selection.offered or range(len(self.columns))
        return tuple(n for n in others if n not in taken and self.columns[n].is_usable)

    def is_category(self, index: int) -> bool:
        return self.columns[index].is_words or index in self.selection.categorical

    @cached_property
    def inputs(self) -> list[Column]:
        return [self.columns[index] for index in self.selection.inputs]

    @cached_property
    def targets(self) -> list[Column]:
        if self.response is None:
            return [self.columns[index] for index in self.selection.targets]
        span = dict(self.spans).get(self.selection.response, Span())
        column = Column(
            self.response.written(self.names, PLAIN), self._value(self.response), span=span
        )
        if isinstance(self.response, Comparison):
            levels = (1.0, 0.0) if self.selection.positive == 0 else (0.0, 1.0)
            column = replace(column, kind=Kind.YES_NO, spellings={0: "False", 1: "True"})
            column = replace(column, levels=levels if self.has_classes else ())
        return [column]

    @cached_property
    def coordinates(self) -> list[Column]:
        """The inputs, and as the canvas needs a second coordinate, perhaps the target or zeros."""
        if len(self.inputs) > 1:
            return self.inputs
        zeros = Column("", np.broadcast_to(0.0, len(self.table)), span=Span((0.0, 0.0)))
        return [*self.inputs, zeros if self.has_classes else self.targets[0]]

    @cached_property
    def response(self) -> Expression | None:
        return self.expression(self.selection.response) if self.selection.response else None

    @cached_property
    def transformed(self) -> dict[str, Floats]:
        """Each transform's value in every row, by its text."""
        return {text: self._value(self.expression(text)) for text in self.selection.transforms}

    def expression(self, text: str) -> Expression:
        def code_of(index: int, level: str) -> float:
            column = self.columns[index]
            with suppress(InputError):
                value = column.value_called(level, "level")
                return column.levels.index(value) if value in column.levels else value
            return -1  # its last row has been deleted

        return read_arithmetic(text, self.names, code_of)

    def _value(self, expression: Expression) -> Floats:
        return expression.value({index: self.columns[index].coded for index in expression.inputs})

    @property
    def class_column(self) -> int | None:
        """The one whose levels are the classes. There is none for a column for each label, nor for
        a comparison."""
        first, *others = self.selection.targets
        if self.columns[first].kind is Kind.LABELS:
            return CLASS
        return None if others or self.response or not self.has_classes else first

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        if self.class_column is not None:
            return self.table.columns[self.class_column].level_names
        if len(self.targets) == 1 or not self.has_classes:
            return self.targets[0].level_names or USUAL_CLASSES
        return tuple(each.name for each in self.targets)

    def rows_with(self, columns: Collection[int]) -> Mask:
        """The rows that have a value in each of these columns."""
        rows = np.ones(len(self.table), dtype=bool)
        for column in (self.columns[index] for index in columns):
            if column.has_gaps:
                rows &= np.isfinite(column.values)
        return rows

    @cached_property
    def is_of_other_class(self) -> Mask:
        if not (self.has_classes and self.selection.classes):
            return np.zeros(len(self.table), dtype=bool)
        values = self.targets[0].values
        return np.isfinite(values) & ~np.isin(values, self.selection.classes)

    @cached_property
    def has_target(self) -> Mask:
        """The rows that some choice of inputs and classes could use."""
        rows, counts = self.rows_with(self.selection.targets), self.selection.counts
        return rows if counts is None else rows & (self.columns[counts].values > 0)

    @cached_property
    def is_complete(self) -> Mask:
        return self.has_target & self.rows_with(self.selection.inputs) & ~self.is_of_other_class

    @cached_property
    def undefined(self) -> dict[str, Mask]:
        """For each transform and the response, the rows that have its columns but give it no
        value."""
        values = {
            self.expression(text).written(self.names, PLAIN): each
            for text, each in self.transformed.items()
        }
        values |= {self.targets[0].name: self.targets[0].values} if self.response else {}
        return {name: self.is_complete & np.isnan(each) for name, each in values.items()}

    @cached_property
    def is_used(self) -> Mask:
        used = self.is_complete.copy()
        for rows in self.undefined.values():
            used &= ~rows
        return used

    @cached_property
    def rows(self) -> Ints:
        """The row of each point."""
        return np.arange(len(self.table)) if self.is_whole else self.points_in(self.is_used)

    def points_in(self, rows: Mask) -> Ints:
        """Each of these rows, as often as the points that it stands for."""
        places, counts = np.flatnonzero(rows), self.selection.counts
        if counts is None:
            return places
        column = self.columns[counts]
        if (total := column.values[rows].sum()) > MAX_POINTS:
            found = f"The counts in “{column.name}” come to {PLAIN.number(total, 12)} points"
            raise InputError(f"{found}; the limit is {MAX_POINTS:,}.")
        return places.repeat(column.values[rows].astype(int))

    @property
    def skipped(self) -> int:
        """How many rows lack a value, or give a transform none."""
        lacking = [~self.rows_with(self.selection.in_use), *self.undefined.values()]
        return int(np.count_nonzero(np.any(lacking, axis=0)))

    @cached_property
    def is_whole(self) -> bool:
        """Whether each row is one point."""
        return self.selection.counts is None and bool(self.is_used.all())

    def of_points(self, cells: Floats) -> Floats:
        return cells if self.is_whole else cells[self.rows]

    @cached_property
    def split_keys(self) -> Floats:
        return self.table.split_keys if self.is_whole else self.table.split_keys_of(self.rows)

    def classes_in(self, rows: Ints | slice) -> tuple[Ints, Ints]:
        """The class of each of these rows, and its labels."""
        first, *others = self.targets
        if not self.has_classes:
            count = len(first.values[rows])
            return np.broadcast_to(np.int64(0), count), np.broadcast_to(np.int64(1), count)
        if not others and first.kind is not Kind.LABELS:
            classes = first.coded[rows].astype(np.int64)
            return classes, 1 << classes
        bits = (each.coded[rows] * 2**n for n, each in enumerate(self.targets))
        labels = np.fmax(sum(bits), 0).astype(np.int64)
        return last_label(labels).astype(np.int64), labels

    @cached_property
    def points(self) -> Points:
        rows = slice(None) if self.is_whole else self.rows
        x = stacked([each.coded[rows] for each in self.coordinates])  # read a column at a time
        numbers = [each.coded[rows] for each in self.targets]
        values = np.broadcast_to(0.0, (x.shape[1], 1)) if self.has_classes else stacked(numbers).T
        return Points(x.T, *self.classes_in(rows), values, self.split_keys, self.table.ids[rows])
