"""A table's rows of data, under its header."""

import re
from functools import cached_property

from playground.files.tables import cells
from playground.files.tables.cells import Decimal
from playground.files.tables.grid import Grid, Report, too_many_rows
from playground.files.tables.header import Header
from playground.files.tables.reading import Reading
from playground.files.tables.totals import summary_rows
from playground.limits import MAX_POINTS, InputError

SAMPLE_CELLS = 300
COMMENT = re.compile("# |#$|```")


class Body:
    def __init__(self, grid: Grid, header: Header, reading: Reading) -> None:
        self.grid, self.reading = grid, reading
        self.report: Report = lambda _: None
        self.stated_decimal = reading.decimal or grid.decimal
        numbered = zip(grid.lines[header.first_row :], grid.rows[header.first_row :], strict=True)
        kept = [(line, row) for line, row in numbered if not COMMENT.match(row[0])]
        self.lines, self.rows = [line for line, _ in kept], [row for _, row in kept]
        if not self.rows:
            raise InputError(f"{grid.name} has a header but no rows.")
        self.summaries = summary_rows(self.rows)
        if len(self.rows) - len(self.summaries) > MAX_POINTS:
            raise too_many_rows(grid.name)
        # In text, a row with too many cells, or too few between spaces, has lost its alignment.
        self.width = header.width if grid.delimiter else max(header.width, *map(len, self.rows))
        least = self.width if grid.delimiter == " " else 0
        misaligned = {
            number: f"its {len(row)} cells do not match the {self.width} columns"
            for number, row in enumerate(self.rows)
            if not least <= len(row) <= self.width
        }
        self.set_aside = misaligned | self.summaries

    @cached_property
    def decimal(self) -> Decimal | None:
        """The decimal mark that the table's unmistakable numbers agree on, if they do."""
        seen: set[Decimal] = set()
        for cell in {cell for row in self.rows[:SAMPLE_CELLS] for cell in row[:100]}:
            bare = cells.split_unit(cell)[0]
            fits = [each for each in Decimal if cells.read_number(bare, each) is not None]
            seen.update(fits if len(fits) == 1 else ())
        return seen.pop() if len(seen) == 1 else None
