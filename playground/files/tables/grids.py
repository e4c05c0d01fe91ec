"""From a file's bytes to its grid, by the reader that suits them."""

from collections import Counter
from dataclasses import replace
from pathlib import PurePath

from playground.files.disk import NotText, as_text
from playground.files.tables.delimited import delimiter_of, read_delimited
from playground.files.tables.grid import MOST_ROWS, Grid, Report
from playground.files.tables.layouts import LAYOUTS
from playground.files.tables.orange import with_orange_header
from playground.files.tables.reading import Note, Reading, Unsettled
from playground.files.tables.rectangle import read_rectangle
from playground.files.tables.workbook import is_workbook, read_workbook
from playground.limits import MAX_COLUMNS, InputError

OTHER_ENCODING = "Name another with {}, such as cp1250 or cp1251."
ASSUMED = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}
OTHER_PROGRAMS = {
    ".dta": "Stata", ".sav": "SPSS", ".sas7bdat": "SAS", ".xpt": "SAS", ".rds": "R", ".rda": "R",
    ".rdata": "R", ".mat": "MATLAB", ".npy": "NumPy", ".npz": "NumPy", ".parquet": "Parquet",
    ".feather": "Arrow", ".numbers": "Numbers",
}  # fmt: skip


def read_grid(name: str, content: bytes, reading: Reading, report: Report) -> Grid:
    if name.lower().endswith(".handin"):
        raise InputError(f"{name} is a hand-in, not a table. Use Teach → Mark, or “mark”.")
    program = OTHER_PROGRAMS.get(PurePath(name).suffix.lower())
    if program and b"\0" in content:
        raise InputError(f"{name} is in {program}’s own format. Export it as CSV, and open that.")
    if is_workbook(content):
        grid = read_workbook(name, content, reading.sheet, report)
    elif reading.sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheet “{reading.sheet}”.")
    else:
        grid = _read_text(name, content, reading, report)
    if reading.transpose and grid.rows:
        grid = grid.transposed()
    return with_orange_header(grid) if reading.header_row is None else grid


def _read_text(name: str, content: bytes, reading: Reading, report: Report) -> Grid:
    try:
        text, encoding = as_text(name, content, reading.encoding)
    except NotText as error:
        raise Unsettled(str(error), "encoding", OTHER_ENCODING) from error
    if "\0" in text:
        question = f"{name} is neither a text file in Unicode or Windows-1252, nor a workbook."
        raise Unsettled(question, "encoding", OTHER_ENCODING)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if reading.header_row and not reading.transpose:  # what is above must not even be parsed
        *above, text = text.split("\n", reading.header_row - 1)
        text = "\n" * len(above) + text
    grid = next(filter(None, (read(name, text, report) for read in LAYOUTS)), None)
    grid = grid or _read_cells(name, text, report)
    if reading.encoding or encoding not in ASSUMED:
        return grid
    assumed = f"It is not Unicode, so {ASSUMED[encoding]} was assumed."
    return replace(grid, notes=(Note(assumed, "encoding", OTHER_ENCODING),))


def _read_cells(name: str, text: str, report: Report) -> Grid:
    delimiter = delimiter_of(name, text)
    is_in_limits = (
        text.count("\n") < MOST_ROWS and text.count(delimiter, 0, text.find("\n")) < MAX_COLUMNS
    )
    if is_in_limits and (rows := read_rectangle(text, delimiter)):
        widths = Counter({rows.width: len(rows)})
        return Grid(name, rows, list(range(1, len(rows) + 1)), delimiter, widths)
    return read_delimited(Grid(name, [], [], delimiter), text, report)
