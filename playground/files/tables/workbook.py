"""Spreadsheets' own files: .xlsx, .ods and .xls."""

import io
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from playground.files.tables.cells import Exact
from playground.files.tables.grid import Grid, Report
from playground.files.tables.reading import Note
from playground.files.tables.sheet_markup import Markup, Merge, markup_of, refuse_if_too_many_cells
from playground.limits import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

ZIPPED, COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIPPED, COMPOUND))


def read_workbook(name: str, content: bytes, wanted: str | None, report: Report) -> Grid:
    """Read the sheet that is wanted, or else the first visible one that has a table."""
    from python_calamine import CalamineWorkbook

    try:
        if content.startswith(ZIPPED):
            refuse_if_too_many_cells(name, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        grids = []
        for title in _candidates(name, book, wanted):
            grids.append(_read_sheet(name, content, book, title, report))
            if sum(len(row) - row.count("") > 1 for row in grids[-1].rows[:200]) > 1:
                return grids[-1]
        return next((grid for grid in grids if grid.rows), grids[0])
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # the library's panics are no Exceptions
        cause = " ".join(str(error).split())
        raise InputError(f"{name} is damaged, or not a workbook ({cause}).") from error


def _candidates(name: str, book: "CalamineWorkbook", wanted: str | None) -> list[str]:
    from python_calamine import SheetVisibleEnum

    if wanted is None:
        sheets = book.sheets_metadata
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        return visible or book.sheet_names
    if named := [each for each in book.sheet_names if each.casefold() == wanted.strip().casefold()]:
        return named
    listed = ", ".join(book.sheet_names)
    raise InputError(f"{name} has no sheet “{wanted}”. Its sheets are: {listed}.")


def _read_sheet(
    name: str, content: bytes, book: "CalamineWorkbook", title: str, report: Report
) -> Grid:
    titles = tuple(book.sheet_names)
    markup = markup_of(content, titles.index(title)) if content.startswith(ZIPPED) else Markup()
    sheet = book.get_sheet_by_name(title, load_merged_cells=not markup.is_ods)
    rows = sheet.to_python(skip_empty_area=False)
    _fill_down(rows, markup.merges if markup.is_ods else sheet.merged_cell_ranges)
    grid = Grid(name, [], [], sheets=titles, sheet=title)
    for line, cells in enumerate(rows, start=1):
        if line % 2000 == 0:
            report(line / len(rows))
        grid.add(line, [_cell_text(cell) for cell in cells])
    return replace(grid, notes=tuple(_notes(grid)), hidden=_hidden(grid.lines, markup))


def _fill_down(rows: list[list[Any]], merges: list[Merge]) -> None:
    """A cell that is merged with those below it stands in each of their rows. A row with
    nothing of its own only makes the one above it taller."""
    is_a_record = [any(cell != "" for cell in cells) for cells in rows]
    for (top, column), (bottom, _) in merges:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            cells = rows[row]
            if column >= len(cells) or cells[column] != "" or rows[top][column] == "":
                break
            if is_a_record[row]:
                cells[column] = rows[top][column]


def _notes(grid: Grid) -> Iterator[Note]:
    if others := [title for title in grid.sheets if title != grid.sheet]:
        text = f"This is the sheet “{grid.sheet}”. The workbook also has {', '.join(others[:10])}."
        yield Note(text, "sheet", "Choose one with {}.")


def _hidden(lines: list[int], markup: Markup) -> tuple[int, ...]:
    places = (slice(*(bisect_left(lines, end) for end in (r.start, r.stop))) for r in markup.hidden)
    return tuple(line for place in places for line in lines[place])


def _cell_text(cell: object) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return Exact(repr(cell).removesuffix(".0"))
    if isinstance(cell, timedelta):  # Python would write 25 hours as "1 day, 1:00:00"
        minutes, seconds = divmod(abs(cell).total_seconds(), 60)
        time = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return f"-{time}" if cell < timedelta() else time
    return " ".join(str(cell).split())
