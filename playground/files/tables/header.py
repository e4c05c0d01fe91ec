"""Finding a table's header, and where its data begins, among titles and comments."""

from collections import Counter
from dataclasses import dataclass

from playground.files.tables.cells import is_missing, is_value
from playground.files.tables.grid import Grid
from playground.limits import InputError

SAMPLE_ROWS = 200
ORANGE_TYPES = {"continuous", "discrete", "string", "time", "c", "d", "s", "t", "basket"}


@dataclass(frozen=True)
class Header:
    names: list[str] | None
    first_row: int  # of the data
    width: int
    target: int | None = None  # the column that the file itself marks as the class


def find_header(grid: Grid) -> Header:
    rows = grid.rows[:SAMPLE_ROWS]
    body = [row for row in rows if not _is_comment(row)] or rows
    later = body[len(body) // 3 :]
    width = max(Counter(map(len, later)).items(), key=lambda item: (item[1], item[0]))[0]
    typed = [index for index in range(max(map(len, later))) if _holds_values(later, index)]
    if not typed:
        if len(rows) == 1:
            raise InputError(f"{grid.name} has a header but no rows.")
        raise InputError(f"{grid.name} has no column of numbers or dates.")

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
    if not candidates:
        first = clean
        while first and not _is_comment(rows[first - 1]) and not counts(rows[first - 1])[1]:
            first -= 1  # rows that are all missing marks are data too
        return Header(None, first, max(width, grid.widths.most_common(1)[0][0]))

    at = max(candidates, key=lambda n: _rank(rows, n, width, counts(rows[n])[0]))
    names = _uncommented(rows[at], grid)
    if at + 2 < len(rows) and _is_orange_types(rows[at + 1]):
        flags = [] if counts(rows[at + 2])[0] else rows[at + 2]
        target = next((n for n, flag in enumerate(flags) if flag in ("class", "c")), None)
        return Header(names, at + 2 + bool(flags), len(names), target)
    first = at + 1
    while first < clean and not counts(rows[first])[0] and not all(map(is_missing, rows[first])):
        first += 1  # units, or a rule under the names
    if width == len(names) + 1 and _starts_with_row_names(grid, first):
        names = ["", *names]
    return Header(names, first, len(names))


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith(("#", "```", "//", "%")) and not row[0].endswith(("!", "/A"))


def _uncommented(row: list[str], grid: Grid) -> list[str]:
    """NumPy writes its header as a comment."""
    if row[0] == "#" and grid.delimiter == " ":
        return row[1:]
    return [row[0].removeprefix("# "), *row[1:]]


def _holds_values(rows: list[list[str]], index: int) -> bool:
    cells = [row[index] for row in rows if index < len(row) and not is_missing(row[index])]
    return 2 * sum(map(is_value, cells)) >= max(len(cells), 1)


def _could_name(row: list[str], width: int, grid: Grid) -> bool:
    filled = sum(map(bool, _uncommented(row, grid)))
    if _is_comment(row):
        return filled == width
    return filled >= 2 or (filled == 1 and len(row) == width)


def _rank(rows: list[list[str]], at: int, width: int, values: int) -> tuple[object, ...]:
    """The likeliest header ranks highest."""
    row = rows[at]
    annotates = at > 0 and (_is_orange_types(row) or all(cell[:1] in "([-" for cell in row))
    fits = len(row) >= width or len(row) == width - 1
    above = rows[at - 1]
    follows_its_like = at > 0 and len(above) == len(row) and all(above) and not _is_comment(above)
    is_shorter = max(map(len, row)) <= 4 < max(map(len, above))
    is_units = follows_its_like and is_shorter and " " not in above[0]
    distinct = min(len(set(filter(None, row))), width)
    return not annotates, not values, fits, not _is_comment(row), distinct, not is_units, at


def _is_orange_types(row: list[str]) -> bool:
    return sum(cell.casefold() in ORANGE_TYPES for cell in row) * 2 > len(row)


def _starts_with_row_names(grid: Grid, first: int) -> bool:
    """R writes a header with no cell above them. With commas, extra cells may be decimals."""
    starts = [row[0] for row in grid.rows[first : first + SAMPLE_ROWS]]
    counted = starts == [str(n + 1) for n in range(len(starts))] and grid.delimiter != ","
    return len(set(starts)) == len(starts) and (counted or not any(map(is_value, starts)))
