"""Text with a row on each line, and some mark between the cells."""

import csv
import io
import re
from collections import Counter
from itertools import chain, islice

from playground.files.tables.cells import is_missing, is_value
from playground.files.tables.grid import Grid, Report, too_many_columns
from playground.limits import MAX_COLUMNS, InputError

SAMPLE_LINES, SAMPLE_CHARACTERS = 60, 20_000
MARKS = {"\t": 2, ";": 1.5, ",": 1.2, "|": 0.9, " ": 0.7}  # the rarer in prose, the more telling
HOLDS_A_MARK = re.compile(r'[;\t|"]|,\S|\d \D?\d')
UNCLOSED = "a quotation mark here is never closed, and would swallow the rows below"
NUMBER_WITH_COMMA = re.compile(r"\(?[+-]?[$£€]?[\d.]+,\d+(e[+-]?\d+|[%€])?\)?", re.IGNORECASE)


def read_delimited(
    grid: Grid, text: str, report: Report, quote: str = '"', escape: str | None = None
) -> Grid:
    """Adds the text's rows to the grid."""
    source = io.StringIO(text)
    spaced = (line.replace("\t", " ").strip() + "\n" for line in source)
    lines = chain(spaced if grid.delimiter == " " else source, ["\n", "\n"])
    reader = csv.reader(
        lines, delimiter=grid.delimiter, quotechar=quote, escapechar=escape, skipinitialspace=True
    )
    line, past_the_end = 1, text.count("\n") + 2
    try:
        for cells in reader:
            if line % 2000 == 0:
                report(source.tell() / len(text))
            if reader.line_num > line:  # a quoted cell runs over several lines
                is_open = reader.line_num >= past_the_end
                if is_open or any(_holds_a_row(cell, grid) for cell in cells):
                    raise csv.Error(UNCLOSED)
            whole = "".join(cells)
            if " " in whole or not whole.isprintable():
                cells = [" ".join(cell.split()) for cell in cells]
            grid.add(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        cause = UNCLOSED if reader.line_num > line else error
        raise InputError(f"{grid.name}, line {line}: {cause}.") from error
    return grid


def _holds_a_row(cell: str, grid: Grid) -> bool:
    """Whether a later line of it is shaped like a row, as when a stray quotation mark is closed
    by another further down."""

    def shape(cells: list[str]) -> list[bool]:
        return [is_value(each.strip()) for each in cells]

    mark = None if grid.delimiter == " " else grid.delimiter
    known = [row for row in map(shape, grid.rows[-3:]) if any(row)]
    later = [shape(line.split(mark)) for line in cell.split("\n")[1:4]]
    if known:
        return any(each in known for each in later)
    return any(any(each) and len(each) == len(row) for each in later for row in grid.rows[-1:])


def delimiter_of(name: str, text: str) -> str:
    source = io.StringIO(text[: 100 * SAMPLE_CHARACTERS])
    lines = [line.strip(" \n") for line in islice(filter(str.strip, source), SAMPLE_LINES)]
    if any(line.count(mark) > MAX_COLUMNS for line in lines for mark in ",;\t"):
        raise too_many_columns(name)
    # The later lines, which a title cannot be among, without the spaces that only align them.
    body = [line for line in lines if not line.startswith(("#", "```"))]
    sample = "\n".join(line[:2000] for line in body[len(body) // 2 :])[:SAMPLE_CHARACTERS]
    sample = re.sub(r" *([,;\t]) *", r"\1", re.sub(" +", " ", sample.replace("'", "")))
    cells = [re.split(r"[ ;\t]", line) for line in sample.splitlines()]
    with_commas = (cell for row in cells for cell in row if "," in cell)
    is_split = all(len(row) > 1 for row in cells)
    commas_are_decimals = is_split and all(map(NUMBER_WITH_COMMA.fullmatch, with_commas))
    if body and len({line.count(",") for line in body}) == 1:  # then the header can tell
        above = re.split(r"[ ;\t]", body[0])
        commas_are_decimals &= all(NUMBER_WITH_COMMA.fullmatch(c) for c in above if "," in c)
    marks = [mark for mark in MARKS if not (mark == "," and commas_are_decimals)]
    if all(map(_has_spaces_between_numbers, sample.splitlines() or [""])):
        return " "  # the tabs only align some of the columns
    scores = {mark: _neatness(sample.splitlines(), mark) for mark in marks}
    return max(marks, key=scores.__getitem__) if any(scores.values()) else ","


def _has_spaces_between_numbers(line: str) -> bool:
    several = (cell.split() for cell in line.split("\t") if " " in cell and not is_value(cell))
    return "\t" in line and any(map(_are_numbers, several))


def _are_numbers(parts: list[str]) -> bool:
    return any(map(is_value, parts)) and all(is_value(part) or is_missing(part) for part in parts)


def _neatness(lines: list[str], mark: str) -> float:
    """High if the mark cuts every line into as many cells, and each is a value or some words."""
    rows = [next(csv.reader([line], delimiter=mark), []) for line in lines]
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0.0
    cells = [cell for row in split for cell in row]
    plain = sum(is_value(cell) or not HOLDS_A_MARK.search(cell) for cell in cells) / len(cells)
    ((width, count),) = Counter(map(len, split)).most_common(1)
    return MARKS[mark] * (count + len(split)) / len(rows) * (1 - 0.5 / width) * (plain + 0.3)
