"""Reading a comma-separated file into named columns of text."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import charset_normalizer
import numpy as np

from playground.limits import MAX_FILE_BYTES, MAX_POINTS, InputError
from playground.model.arrays import Floats, Mask

MISSING_MARKS = {"", "na", "n/a", "nan", "null", "?"}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[str]
    unnamed: bool = False  # the header has a blank here, as above R's and pandas' row names

    @cached_property
    def _parsed(self) -> list[float | None]:
        return [parse_cell(cell) for cell in self.cells]

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell is missing or is text."""
        return np.array(self._parsed, dtype=float)

    @cached_property
    def is_text(self) -> Mask:
        return np.array([number is None for number in self._parsed], dtype=bool)

    @cached_property
    def is_missing(self) -> Mask:
        return np.isnan(self.numbers) & ~self.is_text

    @property
    def is_numeric(self) -> bool:
        """Whether numbers outnumber text: a few damaged cells do not make a column of classes."""
        return bool(np.isfinite(self.numbers).sum() > self.is_text.sum())


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: list[Column]
    lines: list[int]  # where each row is in the file

    def column(self, wanted: str) -> Column:
        """The column with this name, or else at this position counted from 1."""
        wanted = wanted.strip()
        matches = [column for column in self.columns if column.name == wanted] or [
            column for column in self.columns if column.name.casefold() == wanted.casefold()
        ]
        if len(matches) > 1:
            raise InputError(f"{self.name} has several columns “{wanted}”; give a position.")
        if matches:
            return matches[0]
        if wanted.isdecimal() and 1 <= int(wanted) <= len(self.columns):
            return self.columns[int(wanted) - 1]
        names = ", ".join(column.name for column in self.columns[:30])
        raise InputError(f"{self.name} has no column “{wanted}”. Its columns are: {names}.")


def parse_cell(cell: str) -> float | None:
    """The cell's number; NaN if it is missing or not finite; None if it is text."""
    if cell.casefold() in MISSING_MARKS:
        return np.nan
    if "_" in cell:  # float() would read 1_2 as 12
        return None
    try:
        number = float(cell.replace("−", "-"))
    except ValueError:
        return None
    return number if abs(number) < np.inf else np.nan


def read_table(path: Path) -> Table:
    lines, rows = _split_rows(path.name, _read_text(path))
    if not rows:
        raise InputError(f"{path.name} is empty.")
    width = len(rows[0])
    if width == 1 or any(";" in cell or "\t" in cell for cell in rows[-1][:1]):
        raise InputError(
            f"{path.name} does not have columns separated by commas (line {lines[0]})."
        )
    for line, row in zip(lines, rows, strict=True):
        if any(row[width:]):
            raise InputError(
                f"{path.name}, line {line}: {len(row)} cells, but line {lines[0]} has {width}."
            )
        row += [""] * (width - len(row))

    header = rows[0] if _starts_with_header(rows) else None
    if header:
        lines, rows = lines[1:], rows[1:]
    if not rows:
        raise InputError(f"{path.name} has a header but no rows.")
    if len(rows) > MAX_POINTS:
        raise _too_many_rows(path.name)
    columns = [
        Column(
            name=(header and header[index]) or f"column {index + 1}",
            cells=[row[index] for row in rows],
            unnamed=header is not None and not header[index],
        )
        for index in range(width)
    ]
    return Table(path.name, columns, lines)


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    text = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise InputError(f"{path.name} is not a text file.")
    return str(text)


def _split_rows(name: str, text: str) -> tuple[list[int], list[list[str]]]:
    lines, rows = [], []
    reader = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    try:
        for cells in reader:
            row = [cell.strip() for cell in cells]
            if any(row):
                lines.append(reader.line_num)
                rows.append(row)
            if len(rows) > MAX_POINTS + 1:
                raise _too_many_rows(name)
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: {error}.") from error
    return lines, rows


def _too_many_rows(name: str) -> InputError:
    return InputError(f"{name} has more rows than the limit of {MAX_POINTS:,} points.")


def _starts_with_header(rows: list[list[str]]) -> bool:
    """A header has text above numbers. With no numbers at all, any first row is one."""
    has_numbers = False
    for first, *below in zip(*rows[:200], strict=False):
        parsed = map(parse_cell, below)
        kinds = Counter(number is None for number in parsed if number is None or number == number)
        if kinds[False] > kinds[True]:
            has_numbers = True
            if parse_cell(first) is None:
                return True
    return not has_numbers and any(parse_cell(cell) is None for cell in rows[0])
