"""From a file's bytes to its grid, by the reader that suits them."""

from dataclasses import replace

from playground.files.disk import NotText, as_text
from playground.files.tables.delimited import delimiter_of, read_delimited
from playground.files.tables.grid import Grid, Report
from playground.files.tables.layouts import LAYOUTS
from playground.files.tables.reading import Note, Reading, Unsettled
from playground.files.tables.workbook import is_workbook, read_workbook
from playground.limits import InputError

OTHER_ENCODING = "Name another with {}, such as cp1250 or cp1251."


def read_grid(name: str, content: bytes, reading: Reading, report: Report) -> Grid:
    if name.lower().endswith(".handin"):
        raise InputError(f"{name} is a hand-in, not a table. Use Teach → Mark, or “mark”.")
    if is_workbook(content):
        grid = read_workbook(name, content, reading.sheet, report)
    elif reading.sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheet “{reading.sheet}”.")
    else:
        grid = _read_text(name, content, reading, report)
    return grid.transposed() if reading.transpose and grid.rows else grid


def _read_text(name: str, content: bytes, reading: Reading, report: Report) -> Grid:
    try:
        text, assumed = as_text(name, content, reading.encoding)
    except NotText as error:
        unknown = f"{name} is neither a text file in Unicode or Windows-1252, nor a workbook."
        question = str(error) if reading.encoding else unknown
        raise Unsettled(question, "encoding", OTHER_ENCODING) from error
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if reading.header_row and not reading.transpose:  # what is above must not even be parsed
        *above, text = text.split("\n", reading.header_row - 1)
        text = "\n" * len(above) + text
    grid = next(filter(None, (read(name, text, report) for read in LAYOUTS)), None)
    grid = grid or read_delimited(Grid(name, [], [], delimiter_of(name, text)), text, report)
    note = Note(f"It is not Unicode, so {assumed} was assumed.", "encoding", OTHER_ENCODING)
    return replace(grid, notes=(note,)) if assumed else grid
