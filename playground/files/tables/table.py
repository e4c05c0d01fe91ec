"""A table: named columns over rows of data."""

from dataclasses import replace

from playground.files.tables.body import Body
from playground.files.tables.cells import is_value
from playground.files.tables.column import Column
from playground.files.tables.grid import Grid
from playground.files.tables.grids import read_grid
from playground.files.tables.header import find_header
from playground.files.tables.reading import ALL, Reading, Unsettled
from playground.limits import InputError

MOST_ROWS_SIDEWAYS = 12


class Table:
    def __init__(self, grid: Grid, reading: Reading) -> None:
        _check_lines(grid, reading)
        reading, wanted = _with_whole_marks(grid, reading), grid.without(reading.skip)
        if not (wanted.rows or reading.header_row):
            raise InputError(f"{grid.name} is empty{', but for those lines' if grid.rows else ''}.")
        header = find_header(wanted, reading)
        self.name, self.body = grid.name, Body(grid, header, reading)
        self.header_note = header.note
        self.notes = [*grid.notes, *self.body.notes(), *filter(None, [header.note])]
        blanks = [""] * self.body.width
        names, wordings = (header.names or []) + blanks, [*header.wordings, *blanks]
        self.columns = [
            Column(self.body, n, name or f"column {n + 1}", bool(name or not header.names), wording)
            for n, (name, wording, _) in enumerate(zip(names, wordings, blanks, strict=False))
        ]
        if len(self.columns) < 2:
            raise InputError(f"{self.name} has only one column; an input and a target need two.")
        marked = grid.target
        self.marked_target = None if marked is None else self.columns[: marked + 1][-1]

    def column(self, wanted: str) -> Column:
        """The column with this name, or else at this position counted from 1."""
        wanted = " ".join(wanted.split())
        matches = (
            [column for column in self.columns if column.name == wanted]
            or [column for column in self.columns if column.name.casefold() == wanted.casefold()]
            or [column for column in self.columns if column.wording == wanted != ""]
        )
        if len(matches) > 1:
            raise InputError(f"{self.name} has several columns “{wanted}”; give a position.")
        if matches:
            return matches[0]
        if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(self.columns):
            return self.columns[int(wanted) - 1]
        self.refuse_if_sideways()
        names = ", ".join(column.name for column in self.columns[:30])
        lacking = f"{self.name} has no column “{wanted}”. Its columns are: {names}."
        raise InputError(f"{lacking} {self.header_note or ''}".rstrip())

    def refuse_if_doubtful(self) -> None:
        """Refuse doubtful rows on the command line, where nobody sees that they would be set
        aside."""
        if doubtful := sorted(self.body.doubtful.items()):
            lines = [self.body.lines[row] for row, _ in doubtful]
            question = f"{self.name}, line {lines[0]}: {doubtful[0][1]}."
            listed = ",".join(map(str, lines))
            raise Unsettled(question, "skip", f"Say which with {{}} {listed} or --keep {listed}.")

    def refuse_if_sideways(self) -> None:
        """A few long rows of numbers that each begin with a name, and no header."""
        rows, reading = self.body.rows, self.body.reading
        is_settled = reading.transpose or reading.header_row is not None
        is_long = 1 < len(rows) <= min(MOST_ROWS_SIDEWAYS, len(self.columns) - 3)
        is_named = self.columns[-1].name != f"column {len(self.columns)}"
        if is_settled or not is_long or (is_named and len(self.columns) <= 3 * len(rows)):
            return
        if not any(is_value(row[0]) for row in rows) and all(
            c.is_numeric for c in self.columns[1:]
        ):
            question = f"{self.name} seems to lie sideways, with a variable in each row."
            raise Unsettled(question, "transpose", "If so, use {}; if not, --header-row.")


def _check_lines(grid: Grid, reading: Reading) -> None:
    kept, last = set(() if reading.keep == ALL else reading.keep), max(grid.lines, default=0)
    if both := kept.intersection(reading.skip):
        raise InputError(f"Line {min(both)} cannot be both skipped and kept.")
    if (named := max([0, *kept, *reading.skip])) > last:
        raise InputError(f"{grid.name} has no line {named}: its last row is on line {last}.")


def _with_whole_marks(grid: Grid, reading: Reading) -> Reading:
    """Marks are listed between commas, but -999,0 is one mark if the table has such a cell."""
    marks = list(reading.missing or ())
    for place in reversed(range(len(marks) - 1)):
        whole = ",".join(marks[place : place + 2])
        if any(whole in row for row in grid.rows):
            marks[place : place + 2] = [whole]
    return replace(reading, missing=tuple(marks)) if marks else reading


def read_table(name: str, content: bytes, reading: Reading) -> Table:
    return Table(read_grid(name, content, reading, lambda _: None), reading)
