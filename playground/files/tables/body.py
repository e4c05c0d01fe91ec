"""A table's rows of data, under its header, and those of them that are set aside."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from playground.files.tables import cells
from playground.files.tables.cells import Decimal
from playground.files.tables.grid import Grid, Report, too_many_rows
from playground.files.tables.header import Header
from playground.files.tables.reading import ALL, Note, Reading, spoken_lines
from playground.files.tables.totals import Summaries, find_summaries
from playground.limits import MAX_POINTS, InputError

SAMPLE_CELLS = 300
COMMENT = re.compile("# |#$|```")


class Body:
    """Each of its dictionaries goes from a row to the reason for setting it aside."""

    def __init__(self, grid: Grid, header: Header, reading: Reading) -> None:
        self.grid, self.reading = grid, reading
        self.report: Report = lambda _: None
        self.stated_decimal = reading.decimal or grid.decimal
        start = bisect_left(grid.lines, header.first_line)
        numbered = zip(grid.lines[start:], grid.rows[start:], strict=True)
        kept = [(line, row) for line, row in numbered if not _is_prose(row, header.width)]
        self.lines, self.rows = [line for line, _ in kept], [row for _, row in kept]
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
        """The decimal mark that the table's unmistakable numbers agree on, if they do."""
        seen: set[Decimal] = set()
        for cell in {cell for row in self.rows[:SAMPLE_CELLS] for cell in row[:100]}:
            bare = cells.split_unit(cell)[0]
            fits = [each for each in Decimal if cells.read_number(bare, each) is not None]
            seen.update(fits if len(fits) == 1 else ())
        return seen.pop() if len(seen) == 1 else None

    def notes(self) -> Iterator[Note]:
        """About rows that are used, though the user may not mean them to be."""
        remarks = {
            "Rows that are hidden in the sheet are read too": self._rows_at(self.grid.hidden),
            "Totals that do not add up are read as points": {*self._unmatched},
        }
        for remark, rows in remarks.items():
            if lines := sorted(self.lines[row] for row in rows - self.set_aside.keys()):
                yield Note(f"{remark}: {spoken_lines(lines)}.", "skip", "Leave them out with {}.")

    def _rows_at(self, lines: tuple[int, ...]) -> set[int]:
        wanted = set(lines)
        return {row for row, line in enumerate(self.lines) if line in wanted} if lines else set()

    def _guesses(self) -> Summaries:
        """Summaries and rows that are commented out, unless the user has settled them."""
        keep = self.reading.keep
        if keep == ALL:
            return Summaries({}, {})
        comments = {n: "it is a comment" for n, r in enumerate(self.rows) if COMMENT.match(r[0])}
        decimal = self.stated_decimal or self.decimal or Decimal.POINT
        found = find_summaries(self.rows, self.lines, decimal, self.skipped | comments)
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
        least = width if self.grid.delimiter == " " else 0
        return {
            number: f"its {len(row)} cells do not match the {width} columns"
            for number, row in enumerate(self.rows)
            if len(row) < least or (len(row) > width and row[width])
        }


def _is_prose(row: list[str], width: int) -> bool:
    """Whether it is a comment that could not be taken for a row."""
    return bool(COMMENT.match(row[0])) and not (len(row) == width and any(map(cells.is_value, row)))
