"""A table whose columns are arrays. Text is read as in a file, and numbers stay as they are."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.files.tables.body import SAMPLE_CELLS, Body
from playground.files.tables.cells import Decimal as Mark
from playground.files.tables.cells import Exact, read_number
from playground.files.tables.column import Column
from playground.files.tables.grid import Grid, too_many_columns, too_many_rows
from playground.files.tables.identifiers import may_name_rows
from playground.files.tables.reading import Note, Reading
from playground.files.tables.table import Table
from playground.limits import MAX_COLUMNS, MAX_POINTS, InputError
from playground.model.arrays import Floats, Mask
from playground.model.shortcuts import POINTS_AT_A_TIME
from playground.scene.dataset import Kind, Series
from playground.scene.days import date_text, days_of

TITLE = "data"
ABSENT = ("NoneType", "NAType", "NaTType", "MaskedConstant")  # pandas' own, without importing it


@dataclass(frozen=True, eq=False)
class Array:
    """One of the caller's columns."""

    name: str
    values: NDArray[Any]
    is_category: bool = False

    def named(self, name: str, rows: slice = slice(None)) -> "Array":
        return Array(name, self.values[rows], self.is_category)


class ArrayTable(Table):
    def __init__(self, arrays: Sequence[Array], reading: Reading) -> None:
        if len(arrays) > MAX_COLUMNS:
            raise too_many_columns(TITLE)
        if len(arrays[0].values) > MAX_POINTS:
            raise too_many_rows(TITLE)
        self.name, self.body = TITLE, ArrayBody(arrays, reading)
        self.header_note, self.notes, self.marked_target = None, [], None
        copies = iter(_as_floats([each.values for each in arrays if _has_numbers(each)]))
        self.columns = []
        for index, array in enumerate(arrays):
            place = (self.body, index, array.name, True)
            if _has_numbers(array):
                kind = BooleanColumn if array.values.dtype.kind == "b" else NumberColumn
                self.columns.append(kind(*place, values=array.values, floats=next(copies)))
            else:
                self.columns.append(TextColumn(*place, values=array.values))


class ArrayBody(Body):
    """An array has no header, totals or comments, so no row is set aside."""

    row_word = "row"

    def __init__(self, arrays: Sequence[Array], reading: Reading) -> None:
        categories = tuple(index for index, array in enumerate(arrays) if array.is_category)
        self.grid = Grid(TITLE, [], [], delimiter=",", categories=categories)
        self.reading, self.stated_decimal, self.report = reading, reading.decimal, lambda _: None
        self.rows, self.lines, self.width = [], range(len(arrays[0].values)), len(arrays)
        self.skipped, self.guessed, self.doubtful = {}, {}, {}
        self.misaligned, self.set_aside = {}, {}


@dataclass(frozen=True, eq=False)
class TextColumn(Column):
    values: NDArray[Any] = field(kw_only=True)

    @cached_property
    def cells(self) -> list[str]:
        return [self._cell(value) for value in self.values.tolist()]

    @property
    def _first_cells(self) -> list[str]:
        return self.cells[:50]

    @property
    def _spread(self) -> list[str]:
        return self.cells[:: len(self.cells) // SAMPLE_CELLS + 1]

    def _cell(self, value: object) -> str:
        if isinstance(value, str):
            return " ".join(value.split())
        if type(value).__name__ in ABSENT:
            return ""
        if isinstance(value, bool | np.bool_):
            return str(value)
        if isinstance(value, timedelta):
            return _number_cell(value.total_seconds())
        if isinstance(value, Integral):
            return Exact(value)
        if isinstance(value, Real | Decimal):
            return _number_cell(float(value))
        if isinstance(value, date):
            return value.isoformat()
        if isinstance(value, np.datetime64):
            return str(value).replace("NaT", "")
        found = f"“{self.name}” holds a value of the type {type(value).__name__}"
        raise InputError(f"{found}. It may hold numbers, text, booleans or dates.")


@dataclass(frozen=True, eq=False)
class NumberColumn(TextColumn):
    """A column whose numbers are never written out as text and read back, which would take far
    longer."""

    floats: Floats = field(kw_only=True)  # its own copy of the values

    is_numeric, is_words, unit = True, False, ""

    @cached_property
    def is_dates(self) -> bool:
        return self.values.dtype.kind == "M"

    @cached_property
    def numbers(self) -> Floats:
        numbers = self.floats
        marks = [read_number(mark, Mark.POINT) for mark in self.body.reading.missing or ()]
        for code in {*marks} - {None}:
            numbers[numbers == code] = np.nan
        if self.is_dates and ((numbers < days_of(datetime.min)) | (numbers > _LAST_DAY)).any():
            raise InputError(f"“{self.name}” has a date outside the years 1 to 9999.")
        return numbers

    @cached_property
    def is_missing(self) -> Mask:
        return np.isnan(self.numbers)

    @cached_property
    def cells(self) -> list[str]:
        return self._written(self.numbers)

    @cached_property
    def sample(self) -> list[str]:
        present = self.numbers[~self.is_missing]
        return self._written(present[:: len(present) // SAMPLE_CELLS + 1])

    @property
    def _first_cells(self) -> list[str]:
        return self._written(self.numbers[:50])

    @property
    def is_no_input(self) -> bool:
        return may_name_rows(self.name) and super().is_no_input

    def cell(self, row: int) -> str:
        return self._written(self.numbers[row : row + 1])[0]

    def series(self, as_words: bool) -> Series:
        return self._as_numbers

    @cached_property
    def _as_numbers(self) -> Series:
        kind = Kind.DATES if self.is_dates else Kind.NUMBERS
        return Series(self.name, self.numbers, kind, is_identifier=self.is_no_input)

    def notes(self, as_words: bool) -> list[Note]:
        return []

    def _written(self, numbers: Floats) -> list[str]:
        write = date_text if self.is_dates else _number_cell
        return [write(number) if isfinite(number) else "" for number in numbers.tolist()]


class BooleanColumn(NumberColumn):
    """A column of True and False, which are two words, as they are in a file."""

    is_numeric, is_words = False, True

    @cached_property
    def _as_numbers(self) -> Series:
        return Series(self.name, self.numbers, Kind.WORDS, {0.0: "False", 1.0: "True"})

    def _written(self, numbers: Floats) -> list[str]:
        return [str(bool(number)) for number in numbers.tolist()]


_LAST_DAY = days_of(datetime(9999, 12, 31))


def _has_numbers(array: Array) -> bool:
    kind = array.values.dtype.kind
    return kind == "b" or (kind in "iufMm" and not array.is_category)


def _as_floats(columns: Sequence[NDArray[Any]]) -> Floats:
    """A new array with a row for each column, and NaN for infinity. The caller's array usually
    has a row for each point, so taking whole columns would read all of it again for each."""
    floats = np.empty((len(columns), len(columns[0]) if columns else 0))
    for start in range(0, floats.shape[1], POINTS_AT_A_TIME):
        some = slice(start, start + POINTS_AT_A_TIME)
        part = floats[:, some]
        for row, column in zip(part, columns, strict=True):
            row[:] = _as_numbers(column[some])
        part[np.isinf(part)] = np.nan
    return floats


def _as_numbers(values: NDArray[Any]) -> NDArray[Any]:
    """A date is days since 1970, and a duration is seconds."""
    if values.dtype.kind == "M":
        return (values.astype("datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "D")
    if values.dtype.kind == "m":
        return values.astype("timedelta64[us]") / np.timedelta64(1, "s")
    return values


def _number_cell(number: float) -> str:
    return Exact(repr(number).removesuffix(".0")) if isfinite(number) else ""
