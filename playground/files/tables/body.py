"""A table's rows of data, under its header, and those of them that are set aside."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from playground.files.tables import cells
from playground.files.tables.cells import Decimal
from playground.files.tables.conventions import SAMPLE_CELLS, Context
from playground.files.tables.grid import Grid, too_many_rows
from playground.files.tables.header import Header
from playground.files.tables.reading import ALL, Note, Reading, spoken_lines
from playground.files.tables.rectangle import Rectangle, Rows, column_of, numbers_of
from playground.files.tables.totals import Summaries, find_summaries
from playground.limits import MAX_POINTS, InputError

COMMENT = re.compile("# |#$|```")
FULL_MARKS = re.compile(
    r"(?i)(points?|marks?) (possible|available)|(max\w*\.?|full) (points|marks)"
)


class Body(Context):
    """Each of its dictionaries goes from a row to the reason for setting it aside."""

    def __init__(self, grid: Grid, header: Header, reading: Reading) -> None:
        super().__init__(grid.name, reading)
        self.grid, self.delimiter = grid, grid.delimiter
        self.stated_decimal = reading.decimal or grid.decimal
        start = bisect_left(grid.lines, header.first_line)
        below = replace(grid, rows=grid.rows[start:], lines=grid.lines[start:])
        prose = [n for n in _commented(below.rows) if not _is_row(below.rows[n], header.width)]
        kept = below.without([below.lines[n] for n in prose])
        self.lines, self.rows = kept.lines, kept.rows
        if not self.rows:
            raise InputError(f"{grid.name} has a header but no rows.")
        self.width = header.width if grid.delimiter else max(header.width, *map(len, self.rows))
        self.skipped = dict.fromkeys(self._rows_at(reading.skip), "you left it out")
        self.guessed, self.doubtful, self._unmatched = self._guesses()
        self.misaligned = self._misaligned()
        self.set_aside = self.misaligned | self.guessed | self.doubtful | self.skipped
        if len(self.rows) - len(self.guessed | self.doubtful | self.skipped) > MAX_POINTS:
            raise too_many_rows(grid.name)

    @cached_property
    def decimal(self) -> Decimal | None:
        """The one that the table's unmistakable numbers agree on."""
        seen: set[Decimal] = set()
        for cell in {cell for row in self.rows[:SAMPLE_CELLS] for cell in row[:100]}:
            bare = cells.split_unit(cell)[0]
            fits = [each for each in Decimal if cells.read_number(bare, each) is not None]
            seen.update(fits if len(fits) == 1 else ())
        return seen.pop() if len(seen) == 1 else None

    @cached_property
    def spread(self) -> Rows:
        """Some of the rows that are in use, from all through the file."""
        chosen = range(0, len(self.rows), len(self.rows) // SAMPLE_CELLS + 1)
        return [self.rows[row] for row in chosen if row not in self.set_aside]

    def place_of(self, row: int) -> str:
        return f"line {self.lines[row]}"

    def notes(self) -> Iterator[Note]:
        """About rows that are used or set aside, though the user may not mean them to be."""
        remarks = {
            "Rows that are hidden in the sheet are read too": self._rows_at(self.grid.hidden),
            "Totals that do not add up are read as points": {*self._unmatched},
        }
        for remark, rows in remarks.items():
            if lines := sorted(self.lines[row] for row in rows - self.set_aside.keys()):
                yield Note(f"{remark}: {spoken_lines(lines)}.", "skip", "Leave them out with {}.")
        if guessed := sorted(self.lines[row] for row in self.guessed):
            text = "These lines do not look like points, and are set aside"
            yield Note(f"{text}: {spoken_lines(guessed)}.", "keep", "Use them with {}.")

    def _rows_at(self, lines: tuple[int, ...]) -> set[int]:
        wanted = set(lines)
        return {row for row, line in enumerate(self.lines) if line in wanted} if lines else set()

    def _guesses(self) -> Summaries:
        """Summaries, full marks and comments, unless the user has settled them."""
        keep = self.reading.keep
        if keep == ALL:
            return Summaries({}, {})
        comments = dict.fromkeys(_commented(self.rows), "it is a comment")
        for row, (first, *_) in enumerate(self.rows[:2]):  # as under a gradebook's header
            if FULL_MARKS.fullmatch(first):
                comments[row] = f"“{first}” describes the columns"
        decimal = self.stated_decimal or self.decimal or Decimal.POINT
        found = find_summaries(self.rows, list(self.lines), decimal, self.skipped | comments)
        settled = self._rows_at(keep) | self.skipped.keys()
        return Summaries(
            {row: reason for row, reason in (found.sure | comments).items() if row not in settled},
            {row: reason for row, reason in found.doubtful.items() if row not in settled},
            tuple(row for row in found.unmatched if row not in settled),
        )

    def _misaligned(self) -> dict[int, str]:
        """In text, a row with too many cells, or too few between spaces, has lost its alignment.
        What stands to the right of an empty cell is beside the table, not part of the row."""
        width = self.width
        if isinstance(self.rows, Rectangle) and self.rows.width <= width:
            return {}
        least = width if self.grid.delimiter == " " else 0
        return {
            number: f"its {len(row)} cells do not match the {width} columns"
            for number, row in enumerate(self.rows)
            if len(row) < least or (len(row) > width and row[width])
        }


def _commented(rows: Rows) -> list[int]:
    if numbers_of(rows, 0) is not None:
        return []
    return [row for row, cell in enumerate(column_of(rows, 0)) if COMMENT.match(cell)]


def _is_row(comment: list[str], width: int) -> bool:
    """Whether it is a row that was commented out, and not prose."""
    return len(comment) == width and any(map(cells.is_value, comment))
