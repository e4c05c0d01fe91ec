"""Finding a table's header, and where its data begins, among titles and comments."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from playground.files.tables.cells import is_error, is_value
from playground.files.tables.grid import Grid
from playground.files.tables.numbers_as_names import names_columns
from playground.files.tables.reading import Note, Reading, spoken_lines
from playground.files.tables.rectangle import Rows
from playground.limits import InputError

SAMPLE_ROWS = 200
PROSE = re.compile(
    r"(then|and|but|so|or|with|by|which|from|in|at|on|not|as|see|all|each|after|using|the)\s"
    r"|.*[a-z]{3}[.!]$|(\S+ ){5}"
)
CODE = re.compile(r"[A-Za-z]+[\d_]\S*|[A-Z]?[a-z]+[A-Z]\w*")  # Q1, v_2, StartDate


@dataclass(frozen=True)
class Header:
    names: list[str] | None
    first_line: int  # the data begins on this line, or after it
    width: int
    wordings: tuple[str, ...] = ()  # a survey's questions, under the names
    note: Note | None = None


def find_header(grid: Grid, reading: Reading) -> Header:
    rows, is_missing = list(grid.rows[:SAMPLE_ROWS]), reading.is_missing
    if grid.has_header:
        return _header(grid, rows[0], 1)
    if reading.header_row:
        return _stated(grid, reading.header_row)
    body = [row for row in rows if not _is_comment(row)] or rows
    later = body[len(body) // 3 :]
    width = max(Counter(map(len, later)).items(), key=lambda item: (item[1], item[0]))[0]
    typed = [index for index in range(max(map(len, later))) if _holds_values(later, index, reading)]
    written_width = max(width, grid.widths.most_common(1)[0][0])
    if reading.header_row == 0:
        return Header(None, _line_after(grid, rows.index(body[0])), written_width)
    if not typed:
        return _above_words(grid, width)

    def counts(row: list[str]) -> tuple[int, int]:
        """How many of the row's cells in those columns are values, and how many are words."""
        cells = [row[index] for index in typed if index < len(row) and not is_missing(row[index])]
        values = sum(map(is_value, cells))
        return values, len(cells) - values

    def is_data(row: list[str]) -> bool:
        values, words = counts(row)
        return not _is_comment(row) and values > 0 and not words and 2 * len(row) > width

    clean = next((n for n, row in enumerate(rows) if is_data(row)), 0)
    worded = (n for n in range(clean) if counts(rows[n])[1])
    candidates = [n for n in worded if _could_name(rows[n], width, grid)]
    if not candidates and names_columns(grid, clean, typed):
        line = grid.lines[clean]
        note = Note(f"Line {line} names the columns.", "header_row", "If it is data, use {} 0.")
        return replace(_header(grid, rows[clean], clean + 1), note=note)
    if not candidates:
        first = clean
        while first and not _is_comment(rows[first - 1]) and not counts(rows[first - 1])[1]:
            first -= 1  # rows that are all missing marks are data too
        return Header(None, _line_after(grid, first), written_width, note=_passing(grid, first))

    at = max(candidates, key=lambda n: _rank(rows, n, width, counts(rows[n])[0]))
    names = _uncommented(rows[at], grid)
    first = at + 1
    while first < clean and not counts(rows[first])[0] and not all(map(is_missing, rows[first])):
        first += 1  # units, or a rule under the names
    if width == len(names) + 1 and _starts_with_row_names(grid, first):
        names = ["", *names]
    wordings = rows[at + 1] if first > at + 1 and _is_wording(rows[at + 1], rows[at]) else ()
    header = _header(grid, names, first)
    return replace(header, wordings=tuple(wordings), note=_passing(grid, first, at))


def _header(grid: Grid, names: list[str], first_row: int) -> Header:
    return Header(names, _line_after(grid, first_row), len(names))


def _line_after(grid: Grid, rows: int) -> int:
    """The line that follows so many of the grid's rows."""
    return grid.lines[rows - 1] + 1 if rows else 1


def _passing(grid: Grid, first_row: int, names: int | None = None) -> Note | None:
    """Says which lines above the data are taken for titles or units, if any are."""
    passed = [n for n in range(first_row) if n != names and not _is_comment(grid.rows[n])]
    if not passed:
        return None
    lines = spoken_lines([grid.lines[n] for n in passed])
    naming = "No line" if names is None else f"Line {grid.lines[names]}"
    passing = f"lines {lines} are" if len(passed) > 1 else f"line {lines} is"
    text = f"{naming} names the columns, and {passing} passed over."
    return Note(text, "header_row", "Name another line with {}.")


def _stated(grid: Grid, line: int) -> Header:
    if line not in grid.lines:
        raise InputError(f"{grid.name} has nothing on line {line} to name the columns.")
    at = grid.lines.index(line)
    names, below = _uncommented(grid.rows[at], grid), grid.rows[at + 1 : at + 2]
    if below and len(below[0]) == len(names) + 1 and _starts_with_row_names(grid, at + 1):
        names = ["", *names]
    return _header(grid, names, at + 1)


def _above_words(grid: Grid, width: int) -> Header:
    """With no numbers to go by, a header is a row whose cells never come again."""
    at = next(n for n, row in enumerate(grid.rows) if len(row) == width)
    names, below = grid.rows[at], grid.rows[at + 1 : SAMPLE_ROWS]
    if not below:
        raise InputError(f"{grid.name} has a header but no rows.")
    columns = [[row[n] for row in below if n < len(row)] for n in range(width)]
    is_rectangle = all(len(row) == width for row in grid.rows[:SAMPLE_ROWS])
    repeating = sum(2 * len(set(cells)) <= len(cells) for cells in columns)
    if width < 2 or not (is_rectangle or repeating > 1):
        raise InputError(f"{grid.name} has no column of numbers or dates.")
    recurs = any(name in cells for name, cells in zip(names, columns, strict=True))
    if not recurs:
        return replace(_header(grid, names, at + 1), note=_passing(grid, at + 1, at))
    line = grid.lines[at]
    text = f"Line {line} is taken for data, as its words come again below."
    note = Note(text, "header_row", f"If it names the columns, use {{}} {line}.")
    return Header(None, _line_after(grid, at), width, note=note)


def _is_wording(row: list[str], above: list[str]) -> bool:
    """Whether it spells out the codes above it, as a survey's second row does."""
    if len(row) != len(above) or len(set(above)) < len(above) or not all(above):
        return False
    spaces = [sum(cell.count(" ") for cell in each) for each in (above, row)]
    are_codes = 2 * sum(bool(CODE.fullmatch(cell)) for cell in above) > len(above)
    are_questions = not spaces[0] and (spaces[1] >= 2 * len(row) or "?" in "".join(row))
    return (are_codes and len("".join(row)) > len("".join(above))) or are_questions


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith(("#", "```", "//", "%")) and not is_error(row[0])


def _uncommented(row: list[str], grid: Grid) -> list[str]:
    """NumPy writes its header as a comment."""
    if row[0] == "#" and grid.delimiter == " ":
        return row[1:]
    return [row[0].removeprefix("# "), *row[1:]]


def _holds_values(rows: Rows, index: int, reading: Reading) -> bool:
    cells = [row[index] for row in rows if index < len(row) and not reading.is_missing(row[index])]
    return 2 * sum(map(is_value, cells)) >= max(len(cells), 1)


def _could_name(row: list[str], width: int, grid: Grid) -> bool:
    filled = sum(map(bool, _uncommented(row, grid)))
    if _is_comment(row):
        is_prose = any(PROSE.match(cell) or is_value(cell) for cell in _uncommented(row, grid))
        is_prose |= grid.delimiter == " " and any(PROSE.match(f"{cell} ") for cell in row[2:])
        return filled == width and not is_prose
    return filled >= 2 or (filled == 1 and len(row) == width)


def _rank(rows: Rows, at: int, width: int, values: int) -> tuple[object, ...]:
    """The likeliest header ranks highest."""
    row = rows[at]
    annotates = at > 0 and all(cell[:1] in "([{-" for cell in row)
    annotates |= at > 0 and _is_wording(row, rows[at - 1])
    fits = len(row) >= width or len(row) == width - 1
    above = rows[at - 1]
    follows_its_like = at > 0 and len(above) == len(row) and all(above) and not _is_comment(above)
    is_shorter = max(map(len, row)) <= 4 < max(map(len, above))
    is_units = follows_its_like and is_shorter and " " not in above[0]
    distinct = min(len(set(filter(None, row))), width)
    return not annotates, not values, fits, not _is_comment(row), distinct, not is_units, at


def _starts_with_row_names(grid: Grid, first: int) -> bool:
    """R and pandas write no name above them. Row numbers keep their gaps when rows are dropped,
    and their values when rows are sorted."""
    rows = grid.rows[first : first + SAMPLE_ROWS]
    starts = [row[0] for row in rows]
    are_numbered = all(map(str.isdecimal, starts)) and not _may_have_decimal_commas(rows, grid)
    return len(set(starts)) == len(starts) and (are_numbered or not any(map(is_value, starts)))


def _may_have_decimal_commas(rows: Rows, grid: Grid) -> bool:
    """Between commas, 1,5 makes a cell too many, unless other numbers have a decimal point."""
    return grid.delimiter == "," and not any("." in c and is_value(c) for row in rows for c in row)
