"""Rows of cells, whatever kind of file they came from."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from playground.files.tables.cells import Decimal
from playground.files.tables.reading import Note
from playground.files.tables.rectangle import Rows
from playground.limits import MAX_COLUMNS, MAX_POINTS, InputError

MOST_ROWS = MAX_POINTS + 100  # room for a title and headers; the table checks the exact limit

Report = Callable[[float], None]
"""Takes the share that is done. It may raise, to cancel."""


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows that are not empty, with stray spaces and trailing empty cells removed."""

    name: str
    rows: Rows
    lines: list[int]  # where each is in the file
    delimiter: str = ""
    widths: Counter[int] = field(default_factory=Counter)  # as written, empty cells included
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    notes: tuple[Note, ...] = ()
    hidden: tuple[int, ...] = ()  # lines
    # What a format of its own states:
    has_header: bool = False
    decimal: Decimal | None = None
    categories: tuple[int, ...] = ()
    target: int | None = None
    unused: tuple[int, ...] = ()  # columns that are not for learning from

    def add(self, line: int, cells: list[str]) -> None:
        assert isinstance(self.rows, list)
        self.widths[len(cells)] += any(cells)
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise too_many_columns(self.name)
        if len(self.rows) == MOST_ROWS:
            raise too_many_rows(self.name)
        if cells:
            self.rows.append(cells)
            self.lines.append(line)

    def without(self, lines: Collection[int]) -> "Grid":
        if not (left_out := set(lines)):
            return self
        kept = [n for n, line in enumerate(self.lines) if line not in left_out]
        return replace(self, rows=[self.rows[n] for n in kept], lines=[self.lines[n] for n in kept])

    def transposed(self) -> "Grid":
        """The grid with rows and columns swapped, and without any title. Its "lines" are then the
        file's columns."""
        turned, widest = (
            replace(self, rows=[], lines=[], widths=Counter()),
            max(map(len, self.rows)),
        )
        full = (row for row in self.rows if 2 * len(row) > widest)
        for line, cells in enumerate(zip_longest(*full, fillvalue=""), start=1):
            turned.add(line, list(cells))
        return turned


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} has more rows than the limit of {MAX_POINTS:,} points.")


def too_many_columns(name: str) -> InputError:
    return InputError(f"{name} has more columns than the limit of {MAX_COLUMNS:,}.")


def has_weights(name: str) -> InputError:
    return InputError(f"{name} gives its rows an instance weight. Save it without the weights.")
