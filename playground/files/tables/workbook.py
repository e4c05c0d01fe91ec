"""Spreadsheets' own files: .xlsx, .ods and .xls."""

import io
import re
import zipfile
import zlib

from playground.files.disk import refuse_if_too_large
from playground.files.tables.cells import Exact
from playground.files.tables.grid import Grid, Report
from playground.limits import MAX_CELLS, InputError

ZIPPED, COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIPPED, COMPOUND))


def read_workbook(name: str, content: bytes, wanted: str | None, report: Report) -> Grid:
    import python_calamine

    try:
        if content.startswith(ZIPPED):
            _check_workbook_size(name, content)
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = tuple(book.sheet_names)
        key = None if wanted is None else wanted.strip().casefold()
        named = [each for each in sheets if key in (None, each.casefold())]
        if not named:
            listed = ", ".join(sheets)
            raise InputError(f"{name} has no sheet “{wanted}”. Its sheets are: {listed}.")
        for title in named:  # the first that has anything in it
            grid = Grid(name, [], [], sheets=sheets, sheet=title)
            rows = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
            for line, cells in enumerate(rows, start=1):
                if line % 2000 == 0:
                    report(line / len(rows))
                grid.add(line, [_cell_text(cell) for cell in cells])
            if grid.rows:
                break
    except (
        python_calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
    ) as error:
        raise InputError(f"{name} is damaged, or not a workbook ({error}).") from error
    return grid


def _check_workbook_size(name: str, content: bytes) -> None:
    """Before it is opened: one cell in a far corner makes the reader lay out all those between."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(each.file_size for each in archive.infolist())
        refuse_if_too_large(f"{name}, unpacked,", unpacked)
        for part in archive.namelist():
            if part == "content.xml":
                _check_repeats(name, archive.read(part))
            if "worksheets/" not in part:
                continue
            rows, letters = 0, b""
            filled = rb"""[<:]c\s[^>]*?\br=["']([A-Z]+)(\d{1,10})["'][^>]*(?<!/)>"""
            for cell in re.finditer(filled, archive.read(part)):
                rows, letters = max(rows, int(cell[2])), max(letters, cell[1].rjust(7, b"@"))
            digits = enumerate(letters[::-1])
            columns = sum((letter - ord("@")) * 26**place for place, letter in digits)
            if rows * columns > MAX_CELLS:
                raise _too_many_cells(name)


def _check_repeats(name: str, sheets: bytes) -> None:
    """An .ods file can ask for a row or a cell any number of times."""

    def repeats(tag: bytes) -> int:
        return int((re.search(rb"""-repeated=["'](\d{1,15})""", tag) or (0, 1))[1])

    row = column = last_row = last_column = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell|)[\s>][^<]*", sheets):
        if not tag[1]:
            row = last_row = last_column = 0
        elif tag[1] == b"-row":
            row, column = row + repeats(tag[0]), 0
        else:
            column += repeats(tag[0])
            if b"value" in tag[0]:
                last_row, last_column = row, max(last_column, column)
        if last_row * last_column > MAX_CELLS:
            raise _too_many_cells(name)


def _too_many_cells(name: str) -> InputError:
    return InputError(f"{name} has a sheet over the limit of {MAX_CELLS:,} cells.")


def _cell_text(cell: object) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return Exact(repr(cell).removesuffix(".0"))
    return " ".join(str(cell).split())
