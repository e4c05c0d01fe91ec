"""A table: named columns, each of which can be read as numbers or dates."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from playground.files.tables import cells
from playground.files.tables.cells import DateOrder, Decimal
from playground.files.tables.grid import Grid, Report, read_grid, too_many_rows
from playground.files.tables.header import find_header
from playground.limits import MAX_POINTS, InputError
from playground.model.arrays import Floats, Mask

SAMPLE_CELLS = 300
ROW_NAME_HEADERS = {"id", "index", "row", "rownames", "row names", "unnamed: 0", "#", "no", "no."}

Convention = TypeVar("Convention", Decimal, DateOrder)


@dataclass(frozen=True)
class Reading:
    """What the user has settled about a file."""

    sheet: str | None = None
    decimal: Decimal | None = None
    date_order: DateOrder | None = None


class Ambiguous(InputError):
    """The file can be read in two ways. `setting` is the field of Reading that settles it."""

    def __init__(self, question: str, setting: str, answers: Iterable[str]) -> None:
        option = "--" + setting.replace("_", "-")
        super().__init__(f"{question} Say which with {option} {' or '.join(answers)}.")
        self.question, self.setting = question, setting


@dataclass(frozen=True, eq=False)
class Column:
    table: "Table"
    index: int
    name: str
    named: bool

    @cached_property
    def cells(self) -> list[str]:
        index = self.index
        return [row[index] if index < len(row) else "" for row in self.table.rows]

    @cached_property
    def is_missing(self) -> Mask:
        missing = {cell for cell in set(self.cells) if cells.is_missing(cell)}
        return np.array([cell in missing for cell in self.cells])

    @cached_property
    def sample(self) -> list[str]:
        """Some of the cells that are not missing, from all through the file."""
        rows, index = self.table.rows, self.index
        for stride in (len(rows) // SAMPLE_CELLS + 1, 1):
            filled = (row[index] for row in rows[::stride] if index < len(row))
            present = [cell for cell in filled if not cells.is_missing(cell)]
            if len(present) > 10:
                break
        return present[:: len(present) // SAMPLE_CELLS + 1]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it mostly holds numbers or dates: a few damaged cells do not make classes."""
        return 2 * sum(map(cells.is_value, self.sample)) > len(self.sample)

    @cached_property
    def is_dates(self) -> bool:
        return 2 * sum(map(cells.looks_like_date, self.sample)) > len(self.sample)

    @property
    def is_row_names(self) -> bool:
        listed = self.name.casefold() in ROW_NAME_HEADERS
        is_distinct = len(set(self.sample)) == len(self.sample)
        return self.index == 0 and (listed or not self.named) and is_distinct

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell is missing or damaged. A date is days since 1970. Raises Ambiguous."""
        reading = self.table.reading
        if self.is_dates:
            order = reading.date_order
            meanings = self._meanings(cells.read_date, list(DateOrder), order, lambda: None)
        else:
            decimal = reading.decimal
            meanings = self._meanings(cells.read_number, list(Decimal), decimal, self.table.decimal)
        return np.array([meanings[cell, type(cell)] for cell in self.cells], dtype=float)

    def _meanings(
        self,
        read: Callable[[str, Convention], float | None],
        conventions: list[Convention],
        stated: Convention | None,
        elsewhere: Callable[[], Convention | None],
    ) -> dict[tuple[str, type], float | None]:
        """One convention holds for the whole column, judged from the cells that fit only one."""
        distinct = list(dict.fromkeys((cell, type(cell)) for cell in self.cells))
        readings = []
        for count, (cell, _) in enumerate(distinct):
            if count % 2000 == 0:
                self.table.report(count / len(distinct))
            readings.append([read(cell, each) for each in ([stated] if stated else conventions)])
        if stated:
            return {key: only for key, (only,) in zip(distinct, readings, strict=True)}

        evident = {pair.index(None) ^ 1 for pair in readings if pair.count(None) == 1}
        doubtful = [
            key[0]
            for key, (a, b) in zip(distinct, readings, strict=True)
            if a is not None and b is not None and abs(a - b) > 0
        ]
        side = next(iter(evident), 0)
        if doubtful and len(evident) != 1:
            usual = None if evident else elsewhere()
            plain_points = not self.is_dates and not evident and "," not in "".join(doubtful)
            if usual is None and not (plain_points and self.table.delimiter != ";"):
                raise self._ambiguous(doubtful[0])
            side = conventions.index(usual) if usual else 0
        return {
            key: pair[side ^ 1] if pair[side] is None else pair[side]
            for key, pair in zip(distinct, readings, strict=True)
        }

    def _ambiguous(self, cell: str) -> Ambiguous:
        line = self.table.lines[self.cells.index(cell)]
        place = f"{self.table.name}, line {line}: “{cell}” in “{self.name}”"
        if self.is_dates:
            question = f"{place} may have the day or the month first."
            return Ambiguous(question, "date_order", DateOrder)
        either = " or ".join(f"{cells.read_number(cell, each):.10g}" for each in Decimal)
        return Ambiguous(f"{place} may be {either}.", "decimal", Decimal)


class Table:
    def __init__(self, grid: Grid, reading: Reading, report: Report = lambda _: None) -> None:
        if not grid.rows:
            raise InputError(f"{grid.name} is empty.")
        header = find_header(grid)
        self.grid, self.reading, self.report = grid, reading, report
        self.name, self.delimiter = grid.name, grid.delimiter
        body = zip(grid.lines[header.first_row :], grid.rows[header.first_row :], strict=True)
        kept = [(line, row) for line, row in body if not re.match("# |#$|```", row[0])]
        self.lines, self.rows = [line for line, _ in kept], [row for _, row in kept]
        if not self.rows:
            raise InputError(f"{self.name} has a header but no rows.")
        if len(self.rows) > MAX_POINTS:
            raise too_many_rows(self.name)
        # In text, a row with too many cells, or too few between spaces, has lost its alignment.
        width = header.width if grid.delimiter else max(header.width, *map(len, self.rows))
        least = width if grid.delimiter == " " else 0
        self.misaligned = np.array([not least <= len(row) <= width for row in self.rows])
        names = (header.names or []) + [""] * width
        self.columns = [
            Column(self, index, name or f"column {index + 1}", bool(name) or not header.names)
            for index, name in enumerate(names[:width])
        ]
        if len(self.columns) < 2:
            raise InputError(f"{self.name} has only one column; an input and a target need two.")
        marked = header.target
        self.marked_target = None if marked is None else self.columns[min(marked, width - 1)]

    def decimal(self) -> Decimal | None:
        """The decimal mark that the table's unmistakable numbers agree on, if they do."""
        seen: set[Decimal] = set()
        for cell in {cell for row in self.rows[:SAMPLE_CELLS] for cell in row[:100]}:
            fits = [each for each in Decimal if cells.read_number(cell, each) is not None]
            seen.update(fits if len(fits) == 1 else ())
        return seen.pop() if len(seen) == 1 else None

    def column(self, wanted: str) -> Column:
        """The column with this name, or else at this position counted from 1."""
        wanted = " ".join(wanted.split())
        alike = [column for column in self.columns if column.name.casefold() == wanted.casefold()]
        matches = [column for column in alike if column.name == wanted] or alike
        if len(matches) > 1:
            raise InputError(f"{self.name} has several columns “{wanted}”; give a position.")
        if matches:
            return matches[0]
        if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(self.columns):
            return self.columns[int(wanted) - 1]
        names = ", ".join(column.name for column in self.columns[:30])
        raise InputError(f"{self.name} has no column “{wanted}”. Its columns are: {names}.")


def read_table(name: str, content: bytes, reading: Reading) -> Table:
    return Table(read_grid(name, content, reading.sheet, lambda _: None), reading)
