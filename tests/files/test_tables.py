"""Every file in tables/ holds the same seven invented rows, saved another way."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.cli import main
from playground.files.tables.choice import columns_for, suggest
from playground.files.tables.file_table import read_table
from playground.files.tables.reading import Reading
from playground.limits import InputError
from playground.training.fit import fit
from tests.scenes import loaded

TABLES = sorted(Path(__file__).with_name("tables").iterdir())
DAYS = [0, 1, 5, 19, 37, 48, 54]
MASSES = [1250.5, 980.25, 2100.75, 1024.5, 1730, 640.5, 1500.25]
DEPTHS = [3.25, 1.5, 4.75, 2.125, 0.5, 3.5, 2.75]
ROWS = "1,18\n2,20\n3,21\n4,24\n"
FORECAST = "day,t\n" + ROWS


def load(content, inputs=None, target=None, **reading):
    return loaded(
        content,
        Reading(**reading),
        "t",
        inputs=inputs and tuple(inputs),
        target=target and tuple(target),
    )


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.name)
def test_every_form_gives_the_same_points(path):
    guessed = load(path.read_bytes())
    assert guessed.skipped == []
    assert guessed.scene.points.coordinates.T.tolist() == [DAYS, MASSES]
    assert (*map(guessed.scene.origin_of, (0, 1)),) == ("2024-03-14", "")
    assert guessed.scene.class_names == ("cálido", "frío")
    assert guessed.scene.points.classes.tolist() == [1, 0, 1, 0, 1, 0, 0]
    names = (["2"], ["3"]) if path.stem == "no-header" else (["mass"], ["depth"])
    assert load(path.read_bytes(), *names).scene.points.coordinates.T.tolist() == [MASSES, DEPTHS]


@pytest.mark.parametrize(
    "content",
    [
        "1,5;2,5\n2,5;4,5\n",
        "1,5 2,5\n2,5 4,5\n",
        "x y\n1.5 2.5\n2.5   4.5",
        "1.5, 2.5\n2.5, 4.5\n",
        "# x y\n1.5e0 2.5\n2.5 4.5\n",
        "sep=;\nx;y\n1.5;2.5\n2.5;4.5\n",
        "x value\ty value\n1.5\t2.5\n2.5\t4.5\n",
        "x,y,note\n1.5,2.5,a; b c\n2.5,4.5,d; e f\n",
    ],
)
def test_two_rows_are_enough(content):
    columns = read_table("t", content.encode(), Reading()).columns
    assert [column.numbers.tolist() for column in columns[:2]] == [[1.5, 2.5], [2.5, 4.5]]


@pytest.mark.parametrize(
    ("header", "row", "target"),
    [
        ("kind,a,b,year", "k{small},{n},{n}.5,202{small}", "kind"),
        ("a,b,c,name", "{n},{n},{n},n{n}", "c"),
    ],
)
def test_the_preview_does_not_suggest_predicting_a_year_or_a_name(header, row, target):
    text = "\n".join([header, *(row.format(n=n, small=n % 3) for n in range(20))])
    table = read_table("t", text.encode(), Reading())
    assert table.columns[columns_for(table, suggest(table)).selection.targets[0]].name == target


def test_a_sheet_can_be_chosen(fit_json, refusal):
    (book,) = (path for path in TABLES if path.suffix == ".xlsx")
    assert fit_json(book, "--sheet", "forecast")["weights"][0] == pytest.approx([16, 1.9])
    assert "Its sheets are: Empty, Cores, Forecast" in refusal("fit", book, "--sheet", "Rain")


def test_missing_values_skip_the_row_in_used_columns_only(table, fit_json):
    result = fit_json(table("NA,3\n" + ROWS + "5,\n?,1\n6,NaN\n7,inf\n8,1e999\n9\n"))
    assert (result["n"], result["skipped"]) == (4, 7)
    assert fit_json(table("note,day,t\nNA,1,18\n,2,20\nwet,3,21\ndry,4,24\n"))["skipped"] == 0


def test_damaged_cells_are_reported_by_line_and_make_no_classes():
    loaded = load("day,t\n0,n.d.\n" + 3 * ROWS + "5,2o\n6,1,234\n")
    assert loaded.scene.settings.task == "regression"
    assert [str(row) for row in loaded.skipped] == [
        "line 2: “n.d.” in column “t” is not a number",
        "line 15: “2o” in column “t” is not a number",
        "line 16: its 3 cells do not match the 2 columns",
    ]


def test_the_command_line_reports_damage_beside_its_result(table, capsys):
    assert main(["fit", str(table(FORECAST + "5,2o\n"))]) == 0
    assert "line 6: “2o”" in capsys.readouterr().err


def test_a_recurring_word_among_numbers_is_a_class():
    rows = "".join(f"{n},{['1', '2', '3+'][n % 3]}\n" for n in range(12))
    assert load("x,rooms\n" + rows).scene.class_names == ("1", "2", "3+")


@pytest.mark.parametrize(
    ("content", "option", "slopes"),
    [
        ('x,y\n1,"1,000"\n2,"2,000"\n3,"3,000"\n', "--decimal", {"point": 1000, "comma": 1}),
        ("x;y\n1;1.000\n2;2.000\n3;3.000\n", "--decimal", {"point": 1, "comma": 1000}),
        ("x,y\n1/1/2024,0\n1/2/2024,31\n1/1/2024,0.0001\n", "--date-order", {"dmy": 1, "mdy": 31}),
    ],
)
def test_ambiguity_is_refused_with_the_option_that_settles_it(
    table, refusal, fit_json, content, option, slopes
):
    assert f"{option} {' or '.join(slopes)}" in refusal("fit", table(content))
    for answer, slope in slopes.items():
        assert fit_json(table(content), option, answer)["weights"][0][1] == pytest.approx(
            slope, rel=1e-3
        )


def test_other_columns_settle_the_decimal_mark_and_an_unused_column_asks_nothing():
    assert load("x;y\n0,5;1,000\n1,5;2,000\n2,5;3,000\n").scene.points.values.ravel().tolist() == [
        1,
        2,
        3,
    ]
    assert len(load("when,x,y\n1/2/2024,1,2\n3/4/2024,2,3\n", ["x"]).scene.points) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("day,t\n", "no rows"),
        ("t\n1\n2\n3\n", "only one column"),
        ("day,t\n1,NA\nNA,2\n", "missing value"),
        (FORECAST + "5,a\n6,b\n", "line 6: “a” in column “t” is not a number; 1 more"),
        (FORECAST + "5,1e200\n", "beyond the limit"),
        (FORECAST + '5,"3\n' + 9 * ROWS, "quotation mark"),
        ("x,t\n" + "".join(f"{n},c{n}\n" for n in range(11)), "limit is 10 classes"),
        (bytes(range(256)) * 9, "neither a text file"),
        (b"PK\x03\x04 broken", "damaged"),
    ],
    ids=range(10),
)
def test_a_bad_table_is_refused_with_the_cause(table, refusal, content, cause):
    assert cause in refusal("fit", table(content))


PIECES = [
    b"",
    b",",
    b";",
    b"\t",
    b" ",
    b'"',
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"#",
    b"NA",
    b"-",
    b"1e308",
    b"31/31/99",
]


@settings(max_examples=400)
@given(
    st.sampled_from(TABLES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(PIECES)), max_size=5),
)
def test_a_mutated_table_loads_or_is_refused(path, mutations):
    content = path.read_bytes()
    for place, length, piece in mutations:
        at = int(place * len(content))
        content = content[:at] + piece + content[at + length :]
    try:
        result = fit(load(content).scene)
    except InputError as refusal:
        assert str(refusal)
    else:
        assert np.isfinite(result.cost)


def far_corner(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 1)
        sheet.write(1_000_000, 16_000, 2)


def swelling(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 50_000_001)


def endless(path):
    with path.open("wb") as file:
        file.truncate(5 * 10**9 if sys.platform == "linux" else 50_000_001)


OVER_THE_LIMIT = {
    "50 MB": endless,
    "unpacked": swelling,
    "10,000,000 cells": far_corner,
    "200,000 points": lambda path: path.write_text("1,2\n" * 12_000_000),
    "columns than the limit": lambda path: path.write_text("1," * 24_000_000),
    "limit of 200,000": lambda path: path.write_text(
        '{"format": "linear-playground-scene", "version": 1, "points": {"coordinates": ['
        + "[1,2]," * 8_000_000
        + "[1,2]]}}"
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("limit", OVER_THE_LIMIT)
def test_input_past_a_limit_is_refused_under_a_memory_cap(tmp_path, limit):
    OVER_THE_LIMIT[limit](tmp_path / "big")
    script = (
        "import resource, sys; from playground.cli import main;"
        "size = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize();"
        "resource.setrlimit(resource.RLIMIT_AS, (size + 2**29, size + 2**29));"
        "sys.exit(main(['fit', sys.argv[1]]))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "big"], capture_output=True, text=True
    )
    (tmp_path / "big").unlink()
    assert done.returncode == 2, done.stderr
    assert re.fullmatch(f"playground: .*{limit}.*\n", done.stderr)
