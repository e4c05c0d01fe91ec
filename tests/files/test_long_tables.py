"""A long, tidy table is read by a quicker way, which must give what the usual way gives."""

import numpy as np
import pytest

from playground.files.tables.choice import Choice
from playground.files.tables.file_table import read_table
from playground.files.tables.loading import load
from playground.files.tables.reading import Reading
from playground.files.tables.rectangle import Rectangle

ROWS = 700
ODD_CELLS = ["1.5", "", "NA", "nan", "inf", "1e999", "oops", "#REF!", "# 3", "Total", "1_0", "−2"]


def lines(random):
    x = random.normal(size=(ROWS, 2)).round(4)
    towns = random.choice(["Ash", "New Elm", "Oak"], ROWS)
    columns = (range(ROWS), x[:, 0], random.integers(0, 9, ROWS), towns, x[:, 1])
    return [
        ["id", "a", "b", "town", "y"],
        *([*map(str, row)] for row in zip(*columns, strict=True)),
    ]


def read(rows, mark, reading):
    table = read_table("t.csv", "\n".join(map(mark.join, rows)).encode(), reading)
    loaded = load(table, Choice(inputs="all"))
    return table.body.grid.rows, (loaded.scene, loaded.skipped, loaded.notes)


@pytest.mark.parametrize("odd", ODD_CELLS)
@pytest.mark.parametrize("column", range(5))
def test_an_odd_cell_is_read_as_it_is_among_quoted_names(odd, column):
    random = np.random.default_rng([column, ODD_CELLS.index(odd)])
    header, *rows = lines(random)
    rows[random.integers(ROWS)][column] = odd
    mark, reading = random.choice([",", ";", "\t"]), Reading(skip=(5,) if column % 2 else ())
    quick_rows, quick = read([header, *rows], mark, reading)
    usual_rows, usual = read([[f'"{name}"' for name in header], *rows], mark, reading)
    assert isinstance(quick_rows, Rectangle) and isinstance(usual_rows, list)
    assert list(quick_rows) == usual_rows
    assert quick == usual


@pytest.mark.parametrize("untidy", [" 1.5", "1.5 ", "1.5\N{NO-BREAK SPACE}", '"1.5"'])
def test_stray_spaces_and_quotation_marks_far_down_are_still_removed(untidy):
    rows = lines(np.random.default_rng(0))
    rows[-1][1] = "1.5"
    tidy = read(rows, ",", Reading())[1]
    rows[-1][1] = untidy
    assert read(rows, ",", Reading())[1] == tidy
