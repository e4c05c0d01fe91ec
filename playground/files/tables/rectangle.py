"""Tidy text, which is cut into cells only where need be. A long table is then read much sooner."""

import csv
from collections.abc import Sequence
from functools import cached_property
from itertools import repeat
from typing import overload

import numpy as np

from playground.files.tables.cells import only_plain_numbers
from playground.model.arrays import Floats

SAMPLE_LINES = 200
Rows = Sequence[list[str]]


class Rectangle(Sequence[list[str]]):
    """Lines of equally many cells. Like any row, each comes without its trailing blanks."""

    def __init__(self, lines: list[str], delimiter: str, width: int) -> None:
        self.lines, self.delimiter, self.width = lines, delimiter, width

    def __len__(self) -> int:
        return len(self.lines)

    @overload
    def __getitem__(self, index: int) -> list[str]: ...
    @overload
    def __getitem__(self, index: slice) -> "Rectangle": ...
    def __getitem__(self, index: int | slice) -> "list[str] | Rectangle":
        if isinstance(index, slice):
            return Rectangle(self.lines[index], self.delimiter, self.width)
        return self.lines[index].rstrip(self.delimiter).split(self.delimiter)

    @cached_property
    def cells(self) -> list[str]:
        return self.delimiter.join(self.lines).split(self.delimiter) if self.lines else []

    @cached_property
    def parsed(self) -> list[np.ndarray] | None:
        """Each column as floats if it seems to hold only numbers, or else as text."""
        sample = self[:: len(self) // SAMPLE_LINES + 1]
        if len(sample) == len(self):
            return None  # for so few rows there is nothing to gain
        columns = (column_of(sample, index) for index in range(self.width))
        kinds = [
            ("", float if all(each) and only_plain_numbers(each) else object) for each in columns
        ]
        try:
            table = np.loadtxt(self.lines, np.dtype(kinds), None, self.delimiter)
        except ValueError:
            return None
        return [table[name].copy() for name in table.dtype.names or ()]


def column_of(rows: Rows, index: int) -> list[str]:
    """A new list of the cells at this place in each row, empty where a row is shorter."""
    if not (isinstance(rows, Rectangle) and index < rows.width):
        return [row[index] if index < len(row) else "" for row in rows]
    if rows.parsed and rows.parsed[index].dtype == object:
        return rows.parsed[index].tolist()
    return rows.cells[index :: rows.width]


def numbers_of(rows: Rows, index: int) -> Floats | None:
    """The column, if it is already known to hold a plain, finite number in every row."""
    if not (isinstance(rows, Rectangle) and index < rows.width and rows.parsed):
        return None
    column = rows.parsed[index]
    return column if column.dtype == float and np.isfinite(column).all() else None


def read_rectangle(text: str, delimiter: str) -> Rectangle | None:
    """The text as a Rectangle, or None unless each line is a row of the same width that needs no
    unquoting or trimming."""
    if delimiter == " " or '"' in text:
        return None
    lines = text.removesuffix("\n").split("\n")
    marks = lines[0].count(delimiter)
    if set(map(str.count, lines, repeat(delimiter))) != {marks} or delimiter * marks in lines:
        return None
    is_tidy = max(map(len, lines)) < csv.field_size_limit() and _is_trimmed(text, delimiter)
    return Rectangle(lines, delimiter, marks + 1) if is_tidy else None


def _is_trimmed(text: str, delimiter: str) -> bool:
    """Whether the only white space in its cells is a single space between two words."""
    bounded = f"|{text}|".replace("\n", "|").replace(delimiter, "|")
    has_strays = " " in bounded and any(stray in bounded for stray in ("  ", " |", "| "))
    return bounded.isprintable() and not has_strays
