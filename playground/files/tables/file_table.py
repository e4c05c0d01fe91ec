"""A file's table: named columns over rows of text."""

from dataclasses import replace
from functools import cached_property

from playground.files.tables.body import Body
from playground.files.tables.cells import is_value
from playground.files.tables.grid import Grid
from playground.files.tables.grids import read_grid
from playground.files.tables.header import find_header
from playground.files.tables.offer import Fault, Offer
from playground.files.tables.reading import ALL, Reading, Unsettled
from playground.files.tables.rectangle import column_of, numbers_of
from playground.files.tables.text_column import TextColumn
from playground.limits import InputError
from playground.model.arrays import Floats

MOST_ROWS_SIDEWAYS = 12


class FileColumn(TextColumn):
    """Its cells are cut from the rows only when need be."""

    def __init__(self, body: Body, index: int, name: str, is_named: bool = True) -> None:
        super().__init__(body, name)
        self._body, self._index, self.is_named = body, index, is_named
        self.has_row_names = index == 0 and (self.has_row_names or not is_named)
        self.is_declared, self.is_unused = index in body.grid.categories, index in body.grid.unused

    @cached_property
    def cells(self) -> list[str]:  # type: ignore[override]
        """They are empty in a row that is set aside."""
        self._body.report(self._index / self._body.width)
        own = column_of(self._body.rows, self._index)
        for row in self._body.set_aside:
            own[row] = ""
        return own

    @property
    def _spread(self) -> list[str]:
        return column_of(self._body.spread, self._index)

    @property
    def _first_cells(self) -> list[str]:
        first = enumerate(column_of(self._body.rows[:50], self._index))
        return [cell for row, cell in first if row not in self._body.set_aside]

    @property
    def _known_numbers(self) -> Floats | None:
        return None if self._body.set_aside else numbers_of(self._body.rows, self._index)

    @property
    def is_sparse(self) -> bool:
        return 2 * self.cells.count("") > len(self.cells)


class FileTable(Offer):
    def __init__(self, grid: Grid, reading: Reading) -> None:
        _check_lines(grid, reading)
        reading, wanted = _with_whole_marks(grid, reading), grid.without(reading.skip)
        if not (wanted.rows or reading.header_row):
            raise InputError(f"{grid.name} is empty{', but for those lines' if grid.rows else ''}.")
        header = find_header(wanted, reading)
        self.body = body = Body(grid, header, reading)
        if body.width < 2:
            raise InputError(f"{grid.name} has only one column; an input and a target need two.")
        names = [*(header.names or ()), *[""] * body.width][: body.width]
        self.columns = [
            FileColumn(body, n, name or f"column {n + 1}", bool(name or not header.names))
            for n, name in enumerate(names)
        ]
        super().__init__(grid.name, [column.name for column in self.columns], len(body.rows))
        self.notes = [*grid.notes, *body.notes(), *filter(None, [header.note])]
        self.wordings, self.unused = header.wordings, grid.unused
        self.marked_target = None if grid.target is None else min(grid.target, body.width - 1)
        by_choice = body.guessed | body.doubtful | body.skipped
        self.set_aside = {
            row: Fault(reason, row not in body.skipped, row not in by_choice)
            for row, reason in body.set_aside.items()
        }

    def __getitem__(self, index: int) -> FileColumn:
        return self.columns[index]

    def place_of(self, row: int) -> str:
        return self.body.place_of(row)

    def is_worth_naming(self, index: int) -> bool:
        return bool(self[index].sample)

    @cached_property
    def proper(self) -> list[int]:
        """The columns of the table itself, without the remarks and results that stand beside it."""
        kept = [index for index in range(len(self.names)) if index not in self.unused]
        for place, column in enumerate(map(self.__getitem__, kept[2:]), start=2):
            rest = (self[index] for index in kept[place:])
            if not column.is_named and all(not each.is_named or each.is_sparse for each in rest):
                return kept[:place] if not column.sample or column.is_sparse else kept
        return kept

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


def read_table(name: str, content: bytes, reading: Reading) -> FileTable:
    return FileTable(read_grid(name, content, reading, lambda _: None), reading)
