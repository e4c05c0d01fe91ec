"""The caller's own columns. Numbers, dates and declared levels stay as they are, and text is read
as it would be in a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.files.tables.cells import Decimal as Mark
from playground.files.tables.cells import Exact, read_number
from playground.files.tables.conventions import SAMPLE_CELLS, Context
from playground.files.tables.grid import too_many_columns, too_many_rows
from playground.files.tables.identifiers import may_name_rows
from playground.files.tables.offer import Offer, Offered, Ready
from playground.files.tables.reading import Note, Reading
from playground.files.tables.text_column import TextColumn, within_limit
from playground.limits import MAX_COLUMNS, MAX_POINTS, InputError
from playground.model.arrays import Floats
from playground.model.shortcuts import POINTS_AT_A_TIME
from playground.scene.column import Column, Kind
from playground.scene.days import days_of

TITLE = "data"
ABSENT = ("NoneType", "NAType", "NaTType", "MaskedConstant")  # pandas' own, without importing it
FIRST_DAY, LAST_DAY = days_of(datetime.min), days_of(datetime(9999, 12, 31))


@dataclass(frozen=True, eq=False)
class Array:
    name: str
    given: Any  # a list, an array or a series

    @cached_property
    def values(self) -> NDArray[Any]:
        values = as_array(self.given, f"“{self.name}”")
        if values.ndim == 2 and values.shape[1] != 1:
            raise InputError(f"“{self.name}” is to be one column, but has {values.shape[1]}.")
        return values.reshape(-1)

    @cached_property
    def levels(self) -> list[object] | None:
        """Those that a pandas Categorical or a Polars Enum declares, in their order."""
        kind = getattr(self.given, "dtype", None)
        is_declared = not isinstance(kind, np.dtype) and str(kind).startswith(("category", "Enum"))
        return list(kind.categories) if kind is not None and is_declared else None

    @property
    def has_numbers(self) -> bool:
        return self.levels is None and self.values.dtype.kind in "biufMm"


def as_array(data: Any, whose: str) -> NDArray[Any]:  # noqa: ANN401
    if hasattr(data, "toarray"):
        raise InputError(f"{whose} is sparse. Make it an ordinary array with .toarray().")
    try:
        values = np.asarray(data)
    except ValueError:
        raise InputError(f"The rows of {whose} are not all of one length.") from None
    if values.dtype.kind == "U" and not isinstance(data, np.ndarray):
        values = np.array(data, dtype=object)  # numbers among words stay numbers
    if np.ma.is_masked(data):
        values = np.array(data.tolist(), dtype=object)  # with None where it is masked
    if values.ndim > 2:
        raise InputError(f"{whose} has {values.ndim} dimensions. It needs a row for each point.")
    return values


class ArrayOffer(Offer):
    def __init__(self, arrays: Sequence[Array], rows: int, reading: Reading) -> None:
        if len(arrays) > MAX_COLUMNS:
            raise too_many_columns(TITLE)
        if rows > MAX_POINTS:
            raise too_many_rows(TITLE)
        super().__init__(TITLE, [array.name for array in arrays], rows)
        self._arrays, self._context = arrays, Context(TITLE, reading)
        self._offered: dict[int, Offered] = {}

    def __getitem__(self, index: int) -> Offered:
        if index not in self._offered:
            try:
                self._offered[index] = offered(self._arrays[index], self._context)
            except InputError as refusal:
                return Ready(Column.unread(self.names[index], self.rows, str(refusal)))
        return self._offered[index]

    def read(self, wants_levels: Mapping[int, bool]) -> dict[int, Column]:
        numeric = [index for index in wants_levels if self._arrays[index].has_numbers]
        copies = _as_floats([self._arrays[index].values for index in numeric])
        for index, floats in zip(numeric, copies, strict=True):
            self._offered[index] = _numbers(self._arrays[index], floats, self._context)
        for index in wants_levels.keys() - self._offered.keys():
            self._offered[index] = offered(self._arrays[index], self._context)
        return {
            n: within_limit(each, self._context) for n, each in super().read(wants_levels).items()
        }


def offered(array: Array, context: Context) -> Offered:
    if array.has_numbers:
        return _numbers(array, _as_floats([array.values])[0], context)
    if array.levels is None:
        return Strings(context, array.name, cells_of(array))
    names = [_cell(level, array.name, is_level=True) for level in array.levels]
    marks = context.reading.missing or ()
    codes = {level: float(n) for n, level in enumerate(array.levels) if names[n] not in marks}
    values = np.array([codes.get(each, np.nan) for each in list(array.given)], dtype=float)
    return Ready(Column.of_words(array.name, values, dict[float, str](enumerate(names))))


class Strings(TextColumn):
    def __init__(self, context: Context, name: str, cells: list[str]) -> None:
        super().__init__(context, name)
        self.cells = cells

    def notes(self, column: Column) -> list[Note]:
        text = next((cell for cell in self.sample if not isinstance(cell, Exact)), "")
        is_converted = text and column.kind is Kind.NUMBERS
        told = [Note(f"In “{self.name}”, text such as “{text[:30]}” is read as numbers.")]
        return [*told[: bool(is_converted)], *super().notes(column)]


def cells_of(array: Array) -> list[str]:
    values = array.values if array.values.dtype.kind == "M" else array.values.tolist()
    return [_cell(value, array.name, is_level=array.levels is not None) for value in values]


def _cell(value: object, name: str, is_level: bool = False) -> str:
    if isinstance(value, str):
        return " ".join(value.split())
    if type(value).__name__ in ABSENT:
        return ""
    if isinstance(value, bool | np.bool_):
        return str(value)
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, Integral):
        return Exact(value)
    if isinstance(value, Real | Decimal):
        return Exact(repr(float(value)).removesuffix(".0")) if isfinite(value) else ""
    if isinstance(value, date):
        return value.isoformat()
    if is_level or isinstance(value, np.datetime64):
        return str(value).replace("NaT", "")
    found = f"“{name}” holds a value of the type {type(value).__name__}"
    raise InputError(f"{found}. It may hold numbers, text, booleans or dates.")


def _numbers(array: Array, floats: Floats, context: Context) -> Ready:
    kind, name = array.values.dtype.kind, array.name
    if kind == "b":
        return Ready(Column(name, floats, Kind.YES_NO, {0.0: "False", 1.0: "True"}))
    for code in {read_number(mark, Mark.POINT) for mark in context.reading.missing or ()} - {None}:
        floats[floats == code] = np.nan
    if kind == "M" and ((floats < FIRST_DAY) | (floats > LAST_DAY)).any():
        raise InputError(f"“{name}” has a date outside the years 1 to 9999.")
    column = Column(name, floats, Kind.DATES if kind == "M" else Kind.NUMBERS)
    if column.has_gaps:
        column = column.with_values(np.where(np.isinf(floats), np.nan, floats))
    if kind != "M" and may_name_rows(name):
        first = Strings(context, name, cells_of(Array(name, floats[:SAMPLE_CELLS])))
        column = replace(column, is_identifier=first.traits.is_no_input)
    return Ready(column)


def _as_floats(columns: Sequence[NDArray[Any]]) -> Floats:
    """A new array with a row for each column. The caller's array usually has a row for each
    point, so taking whole columns would read all of it again for each."""
    floats = np.empty((len(columns), len(columns[0]) if columns else 0))
    for start in range(0, floats.shape[1], POINTS_AT_A_TIME):
        some = slice(start, start + POINTS_AT_A_TIME)
        for row, column in zip(floats[:, some], columns, strict=True):
            row[:] = _as_numbers(column[some])
    return floats


def _as_numbers(values: NDArray[Any]) -> NDArray[Any]:
    """A date is days since 1970, and a duration is seconds."""
    if values.dtype.kind == "M":
        return (values.astype("datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "D")
    if values.dtype.kind == "m":
        return values.astype("timedelta64[us]") / np.timedelta64(1, "s")
    return values
