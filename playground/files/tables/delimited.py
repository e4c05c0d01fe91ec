"""Text with a row on each line, and some mark between the cells."""

import csv
import io
import re
from itertools import islice

from playground.files.tables.grid import Grid, Report, too_many_columns
from playground.limits import MAX_COLUMNS, InputError

SAMPLE_LINES, SAMPLE_CHARACTERS = 60, 20_000
NUMBER_WITH_COMMA = re.compile(r"\(?[+-]?[$£€]?[\d.]+,\d+(e[+-]?\d+|[%€])?\)?", re.IGNORECASE)


def read_delimited(grid: Grid, text: str, report: Report, quote: str = '"') -> Grid:
    """Adds the text's rows to the grid."""
    source = io.StringIO(text)
    spaced = (line.replace("\t", " ").strip() + "\n" for line in source)
    lines = spaced if grid.delimiter == " " else source
    reader = csv.reader(lines, delimiter=grid.delimiter, quotechar=quote, skipinitialspace=True)
    try:
        for cells in reader:
            if reader.line_num % 2000 == 0:
                report(source.tell() / len(text))
            whole = "".join(cells)
            if " " in whole or not whole.isprintable():
                if any(cell.count("\n") > 20 for cell in cells):
                    raise csv.Error("a quotation mark above is never closed")
                cells = [" ".join(cell.split()) for cell in cells]
            grid.add(reader.line_num, cells)
    except csv.Error as error:
        raise InputError(f"{grid.name}, line {reader.line_num}: {error}.") from error
    return grid


def delimiter_of(name: str, text: str) -> str:
    import clevercsv  # slow to import, and not needed for a window without a table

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
    candidates = list(";\t |" if commas_are_decimals else ",;\t |")
    detector = clevercsv.Detector()
    dialect = detector.detect(sample + "\n", delimiters=candidates, method="consistency")
    return (dialect and dialect.delimiter) or ","
