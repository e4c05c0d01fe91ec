"""From a file's bytes to rows of cells, whether it is delimited text or a workbook."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from playground.files.disk import as_text, refuse_if_too_large
from playground.files.tables.cells import Exact
from playground.limits import MAX_CELLS, MAX_COLUMNS, MAX_POINTS, InputError

MOST_ROWS = MAX_POINTS + 100  # room for a title and headers; the table checks the exact limit
SAMPLE_LINES, SAMPLE_CHARACTERS = 60, 20_000
NUMBER_WITH_COMMA = re.compile(r"[+-]?[\d.]+,\d+(e[+-]?\d+)?", re.IGNORECASE)

Report = Callable[[float], None]
"""Takes the share that is done. It may raise, to cancel."""


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows that are not empty, with stray spaces and trailing empty cells removed."""

    name: str
    rows: list[list[str]]
    lines: list[int]  # where each is in the file
    delimiter: str = ""
    widths: Counter[int] = field(default_factory=Counter)  # as written, empty cells included
    sheets: tuple[str, ...] = ()
    sheet: str = ""

    def add(self, line: int, cells: list[str]) -> None:
        self.widths[len(cells)] += any(cells)
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise _too_many_columns(self.name)
        if len(self.rows) == MOST_ROWS:
            raise too_many_rows(self.name)
        if cells:
            self.rows.append(cells)
            self.lines.append(line)


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} has more rows than the limit of {MAX_POINTS:,} points.")


def read_grid(name: str, content: bytes, sheet: str | None, report: Report) -> Grid:
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(name, content, sheet, report)
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheet “{sheet}”.")
    text = as_text(content)
    if text is None:
        raise InputError(f"{name} is neither a text file nor an .xlsx workbook.")
    return _read_text(name, text, report)


def _read_text(name: str, text: str, report: Report) -> Grid:
    source = io.StringIO(text, newline=None)
    grid = Grid(name, [], [], _delimiter(name, source))
    source.seek(0)
    spaced = (line.replace("\t", " ").strip() + "\n" for line in source)
    lines = spaced if grid.delimiter == " " else source
    reader = csv.reader(lines, delimiter=grid.delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if reader.line_num % 2000 == 0:
                report(source.tell() / len(text))
            if any(cell.count("\n") > 20 for cell in cells):
                raise csv.Error("a quotation mark above is never closed")
            grid.add(reader.line_num, [" ".join(cell.split()) for cell in cells])
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: {error}.") from error
    return grid


def _delimiter(name: str, source: io.StringIO) -> str:
    import clevercsv  # slow to import, and not needed for a window without a table

    lines = [line.strip(" \n") for line in islice(filter(str.strip, source), SAMPLE_LINES)]
    if any(line.count(mark) > MAX_COLUMNS for line in lines for mark in ",;\t"):
        raise _too_many_columns(name)
    # The later lines, which a title cannot be among, without the spaces that only align them.
    body = [line for line in lines if not line.startswith(("#", "```"))]
    sample = "\n".join(line[:2000] for line in body[len(body) // 2 :])[:SAMPLE_CHARACTERS]
    sample = re.sub(r" *([,;\t]) *", r"\1", re.sub(" +", " ", sample.replace("'", "")))
    cells = [re.split(r"[ ;\t]", line) for line in sample.splitlines()]
    with_commas = (cell for row in cells for cell in row if "," in cell)
    is_split = all(len(row) > 1 for row in cells)
    commas_are_decimals = is_split and all(map(NUMBER_WITH_COMMA.fullmatch, with_commas))
    candidates = list(";\t |" if commas_are_decimals else ",;\t |")
    detector = clevercsv.Detector()
    dialect = detector.detect(sample + "\n", delimiters=candidates, method="consistency")
    return (dialect and dialect.delimiter) or ","


def _read_workbook(name: str, content: bytes, wanted: str | None, report: Report) -> Grid:
    import python_calamine

    try:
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
        raise InputError(f"{name} is damaged, or not an .xlsx workbook ({error}).") from error
    return grid


def _check_workbook_size(name: str, content: bytes) -> None:
    """Before it is opened: one cell in a far corner makes the reader lay out all those between."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(each.file_size for each in archive.infolist())
        refuse_if_too_large(f"{name}, unpacked,", unpacked)
        for part in archive.namelist():
            if "worksheets/" not in part:
                continue
            rows, letters = 0, b""
            filled = rb"""[<:]c\s[^>]*?\br=["']([A-Z]+)(\d{1,10})["'][^>]*(?<!/)>"""
            for cell in re.finditer(filled, archive.read(part)):
                rows, letters = max(rows, int(cell[2])), max(letters, cell[1].rjust(7, b"@"))
            digits = enumerate(letters[::-1])
            columns = sum((letter - ord("@")) * 26**place for place, letter in digits)
            if rows * columns > MAX_CELLS:
                raise InputError(f"{name} has a sheet over the limit of {MAX_CELLS:,} cells.")


def _cell_text(cell: object) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return Exact(repr(cell).removesuffix(".0"))
    return " ".join(str(cell).split())


def _too_many_columns(name: str) -> InputError:
    return InputError(f"{name} has more columns than the limit of {MAX_COLUMNS:,}.")
