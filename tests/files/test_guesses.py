"""A clean table is read as it is written. What is guessed in another is said, and can be undone."""

import io
import subprocess
import sys
import zipfile
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter

from playground.cli import main
from playground.files.tables.file_table import read_table
from playground.files.tables.reading import Reading

FAULTS = Path(__file__).with_name("faults")
WORDS = ["Max", "Min", "SD", "average", "true", "false", "Total", "sum", "red", "time", "d", "N"]
STATISTICS = {
    "Max": [max], "Min": [min], "SD": [np.std, lambda x: np.std(x, ddof=1)], "average": [np.mean],
    "Total": [sum, np.mean], "sum": [sum, np.mean], "N": [len],
}  # fmt: skip


def has_a_summary(rows, numeric):
    """Generously: some label's statistic of a run of other rows, in every column of numbers."""
    for place, row in enumerate(rows):
        plain = [each for each in rows[:place] if not STATISTICS.keys() & each]
        groups = [rows[:place], plain, [r for r in rows[place + 1 :] if not STATISTICS.keys() & r]]
        for group in (each for each in groups if len(each) > 1):
            for options in (STATISTICS[cell] for cell in row if cell in STATISTICS):
                matches = (
                    any(abs(f([r[n] for r in group]) - row[n]) < 0.1 for f in options)
                    for n in numeric
                )
                if numeric and all(matches):
                    return True
    return False


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_any_table_of_small_integers_and_ordinary_words_is_read_as_written(delimiter):
    random, checked = np.random.default_rng(ord(delimiter)), 0
    for _ in range(700):
        width, height, top = (
            random.integers(2, 6),
            random.integers(2, 13),
            random.choice([2, 4, 20]),
        )
        numeric = [n for n in range(width) if random.random() < 0.7]
        words = random.choice(WORDS, random.integers(2, 8), replace=False).tolist()
        rows = [
            [
                int(random.integers(top)) if n in numeric else words[random.integers(len(words))]
                for n in range(width)
            ]
            for _ in range(height)
        ]
        if has_a_summary(rows, numeric):
            continue
        names = random.choice(["a", "b", "x", "hours", "score", "out", "kind"], width, False)
        text = "".join(delimiter.join(map(str, row)) + "\n" for row in [names, *rows])
        table = read_table("t", text.encode(), Reading())
        assert (table.body.set_aside, table.notes) == ({}, []), text
        assert [column.name for column in table.columns] == names.tolist(), text
        for n, column in enumerate(table.columns):
            read = column.read(wants_levels=True)
            assert [*map(read.label, read.values)] == [str(row[n]) for row in rows], text
        checked += 1
    assert checked > 550


@pytest.fixture
def said(capsys):
    def run(*arguments):
        assert main(["fit", *map(str, arguments), "--json"]) == 0
        return capsys.readouterr().err

    return run


def test_arithmetic_alone_drops_no_row_and_neither_does_a_word(table, fit_json):
    assert fit_json(table("x,y\n4,17\n1,8\n12,41\n17,66\n"))["n"] == 4
    assert fit_json(table("who,x,y\na,4,17\nb,1,8\nc,12,41\nTotal,90,900\n"))["n"] == 4
    assert fit_json(table("answer,x\nY,0\nY,1\nY,2\nN,3\n"), "--target", "x")["n"] == 4
    assert fit_json(table("hours,rating\n1,poor\n9,good\n5,average\n"))["n"] == 3


def test_a_summary_is_said_and_can_be_kept(said, fit_json):
    path = FAULTS / "footer-count.csv"
    assert "set aside: 15, 16, 17. Use them with --keep" in said(path)
    assert fit_json(path, "--keep", "15,17")["n"] == 14
    assert fit_json(path, "--keep", "all")["n"] == 15
    assert fit_json(path, "--keep", "all", "--skip", "2,3")["skipped"] == 2


def test_a_line_above_the_data_can_be_skipped_too(fit_json):
    result = fit_json(FAULTS / "described-header.txt", "--skip", "1,2")
    assert (result["n"], result["skipped"], result["terms"]) == (12, 0, ["1", "x"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--skip", "99"], "no line 99"),
        (["--skip", "0"], "from 1"),
        (["--keep", "two"], "numbers of lines"),
        (["--skip", "3", "--keep", "3"], "both skipped and kept"),
        (["--skip", "1,2,3,4,5"], "empty, but for those lines"),
    ],
)
def test_a_wrong_line_is_refused(options, cause, refusal):
    assert cause in refusal("fit", FAULTS / "xor.csv", *options)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("case-levels.csv", ["--inputs", "soil"], "“Aa” is taken for “AA”. --match-case"),
        ("error-level.csv", ["--inputs", "soil"], "line 3: #VALUE! in column “soil”"),
        ("open-ended-level.csv", ["--inputs", "soil"], "“2+” is no number"),
        ("hidden-sheet.xlsx", [], "the sheet “Data”"),
        ("hidden-sheet.xlsx", ["--sheet", "old"], "the sheet “old”"),
        ("two-row-header.xlsx", [], "Line 2 names the columns, and line 1 is passed over"),
        ("short-years.csv", [], "3/14/60 is read as 1960-03-14"),
        ("clock-change.csv", [], "converted to UTC"),
        ("meta.tab", [], "leak (as the file asks)"),
        ("repeated-id.csv", [], "Plant_ID (an identifier)"),
    ],
)
def test_a_guess_is_said(name, options, words, said):
    assert words in said(FAULTS / name, *options)


def test_a_refusal_names_the_sheet_that_was_read(refusal):
    assert "sheet “Data”" in refusal("fit", FAULTS / "hidden-sheet.xlsx", "--target", "mass")


@pytest.mark.parametrize("error", ["#REF!", "#DIV/0!", "#NAME?", "#WERT!", "#¡VALOR!", "Err:502"])
def test_a_formulas_error_is_neither_a_class_nor_a_level(error, table, fit_json):
    rows = "".join(f"{n},{[1, 2, 4, error][n % 4]}\n" for n in range(16))
    result = fit_json(table("x,y\n" + rows), "--missing", "?")
    assert (result["task"], result["n"]) == ("regression", 12)


@pytest.mark.parametrize(
    ("cell", "mark"),
    [("-999,0", "-999"), ("-999,0", "-999,0"), ("999,000", "999"), ("−9,00", "-9")],
)
def test_a_missing_code_is_a_number_however_it_is_written(cell, mark, table, fit_json):
    result = fit_json(table(f"x;y\n0;1\n1,5;4\n{cell};3\n2,5;6\n"), f"--missing={mark}")
    assert (result["n"], result["weights"]) == (3, [pytest.approx([1, 2])])


def test_a_quotation_mark_that_another_closes_swallows_no_rows(table, refusal):
    assert "line 3" in refusal("fit", table('x,y,n\n1,2,a\n2,4,"b\n3,6,c\n4,8,5"\n5,9,e\n'))


def dated(*days):
    return "d,y\n" + "".join(f"{day},{n * n}\n" for n, day in enumerate(days))


@pytest.mark.parametrize(
    ("days", "options", "last"),
    [
        (["14/03/24", "15/03/24", "19/03/24"], [], 5),
        (["30.12.99", "31.12.99", "01.01.00"], [], 2),
        (["28 Feb 68", "29 Feb 68", "1 Mar 68"], [], 2),
        (["24-03-13", "24-03-14", "24-03-19"], ["--date-order", "ymd"], 6),
        (["2024-03-14 00:00 GMT+2", "2024-03-14T06:00Z", "2024-03-14 05:00-05:00"], [], 0.5),
        (["2024-03-14 0:00 EST", "2024-03-14 6:00 EST", "2024-03-14 6:00 PM EST"], [], 0.75),
    ],
)
def test_dates_are_as_far_apart_as_they_were(days, options, last):
    reading = Reading(date_order=options[-1] if options else None)
    numbers = read_table("t", dated(*days).encode(), reading).columns[0].numbers
    assert numbers[-1] - numbers[0] == pytest.approx(last)


def test_dates_that_could_be_a_century_or_an_hour_out_are_refused(table, refusal):
    assert "century" in refusal("fit", table(dated("3/14/25", "3/14/28", "3/14/33")))
    zones = dated("2024-10-27 01:00 CEST", "2024-10-27 02:30 CEST", "2024-10-27 02:00 CET")
    assert "time zones" in refusal("fit", table(zones))


def test_a_workbooks_hidden_rows_percentages_and_long_durations(tmp_path, said, fit_json):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("Runs")
        hours, percent = (book.add_format({"num_format": each}) for each in ("[h]:mm", "0%"))
        sheet.write_row(0, 0, ["time", "share"])
        for row in range(1, 6):
            sheet.write_datetime(row, 0, timedelta(hours=10 * row), hours)
            sheet.write_number(row, 1, row / 10, percent)
        sheet.set_row(2, options={"hidden": True})
    assert "hidden in the sheet are read too: 3." in said(path)
    assert fit_json(path, "--predict", 36000)["predictions"] == [[pytest.approx(0.1)]]


def test_an_ods_files_merged_cells_and_hidden_rows():
    def cell(value, more=""):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        content = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}{more}>{content}</table:table-cell>"

    rows = [
        f">{cell('soil')}{cell('x')}",
        ">" + cell("clay", ' table:number-rows-spanned="2"') + cell(1),
        f' table:visibility="filter"><table:covered-table-cell/>{cell(2)}',
        f">{cell('sand')}{cell(3)}",
    ]
    body = "".join(f"<table:table-row{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="S">{body}</table:table>')
    table = read_table("t.ods", content.getvalue(), Reading())
    assert table.columns[0].cells == ["clay", "clay", "sand"]
    assert "read too: 3." in table.notes[0].text


def test_a_panic_of_the_workbook_library_is_one_line():
    command = [sys.executable, "-m", "playground", "fit", FAULTS / "bad-date.xlsx"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


STUDENTS = "Ann,2,51/Bob,4,58/Cy,5,66"


@pytest.mark.parametrize(
    ("rows", "points"),
    [
        (f"name,x,y/{STUDENTS}/Total,11,175/Di,7,71/Ed,9,85/Fay,3,49", 6),
        (f"name,x,y/{STUDENTS}/Total,11,175//Di,7,71/Ed,9,85/Total,16,156/Mean,5.4,66.2", 5),
        (f"name,x,y/{STUDENTS}/Mean,3.67,58.33/Gil,4,60", 4),
        (f"name,x,y/{STUDENTS}/Average mark,3.67,58/Highest,5,66/Lowest,2,51", 3),
        ("Year,x,y/2019,2,51/2020,4,58/2021,5,66/2022,7,71/,18,246", 4),
        ("day,x,y/2024-03-01,2,51/2024-03-02,4,58/2024-03-03,5,66/,11,175", 3),
        ("name,x,y/Ann,2,no/Bob,4,yes/Cy,1,no/Max,4,no/Di,3,yes/Ed,6,yes", 6),
        ("state,x,y/ND,1,2/NE,3,4/MN,2,3/SD,1,1/IA,4,4/KS,1,5", 6),
        ("x,y,comment/1,2,ok/2,4,late/3,6,/4,7,fine/5,11,redo", 5),
    ],
)
def test_summaries_are_set_aside_and_the_points_around_them_stay(rows, points, table, fit_json):
    path = table(rows.replace("/", "\n"))
    assert fit_json(path, "--inputs", "x", "--target", "y")["n"] == points


def test_a_total_that_does_not_add_up_is_used_and_named(table, capsys):
    path = table(f"name,x,y/{STUDENTS}/Total,6,109".replace("/", "\n"))
    main(["fit", str(path)])
    assert "are read as points: 5." in "".join(capsys.readouterr())
    main(["fit", str(path), "--skip", "5"])
    assert "read as points" not in "".join(capsys.readouterr())


def test_a_mean_above_its_rows_is_asked_about(table, refusal):
    path = table(f"name,x,y/Mean,3.67,58.33/{STUDENTS}".replace("/", "\n"))
    assert "may sum up other rows" in refusal("fit", path)


def test_ditto_marks_between_tabs_do_not_swallow_a_row(table, refusal):
    text = 'name x y note/A 1 2 ok/B 2 4 "/C 3 5 "/D 4 9 ok'.replace("/", "\n").replace(" ", "\t")
    assert "never closed" in refusal("fit", table(text, "ditto.tsv"))


def test_an_arff_file_may_use_both_kinds_of_quotation_mark():
    head = "@relation r\n@attribute x real\n@attribute g string\n@attribute y real\n@data\n"
    rows = "2,'a, b',4\n3,\"it's\",7\n4,'say \"q\"',9\n"
    read = read_table("b.arff", (head + rows).encode(), Reading())
    assert list(read.columns[1].cells) == ["a, b", "it's", 'say "q"']


def test_a_record_that_is_merged_all_across_is_one_point(tmp_path, fit_json):
    with xlsxwriter.Workbook(path := tmp_path / "tall.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "y"])
        for place, record in enumerate([(1, 2), (2, 5), (3, 6)]):
            for column, value in enumerate(record):
                sheet.merge_range(2 * place + 1, column, 2 * place + 2, column, value)
    assert fit_json(path)["n"] == 3
