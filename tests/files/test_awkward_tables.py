"""Each table here holds y = 5 + 3x at the same seven x, or is one that nobody could be sure of."""

import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.cli import main
from playground.files.csv_out import csv_bytes
from playground.files.disk import as_text
from playground.files.tables.cells import Decimal

XS = [4, 1, 12, 7, 9, 15, 2]


def rows(pattern, between="\n"):
    return between.join(pattern.format(x=x, y=5 + 3 * x, n=n) for n, x in enumerate(XS)) + "\n"


PLAIN = rows("{x},{y}")
SAME = {
    "years": "1990,2000\n" + PLAIN,
    "years after names": "country,2019,2020\n" + rows("c{n},{x},{y}"),
    "years under a title": "Output\n\n2021;2022\n" + rows("{x};{y}"),
    "pandas' numbers": ",0,1\n" + rows("{n},{x},{y}"),
    "total": "shop,x,y\n" + rows("s{n},{x},{y}") + "TOTAL,50,185\n",
    "total and mean": "shop,x,y\n" + rows("s{n},{x},{y}") + "Sum,50,185\nAverage,7.14,26.43\n",
    "rounded total": "shop,x,y\n" + rows("s{n},{x},{y}") + "Gesamt,51,186\n",
    "total with no name": "shop,x,y\n" + rows("s{n},{x},{y}") + ",50,185\n",
    "statistics": "shop,x,y\n" + rows("s{n},{x},{y}") + "\nMin,1,8\nMax,15,50\nMedian,7,26\n"
    "Std. Dev.,5.21,15.6\nVariance,27.14,244.3\nSE,1.97,5.9\nN,7,7\n",
    "group means": "g,x,y\na,4,17\na,1,8\nMean,2.5,12.5\nb,12,41\nb,7,26\nb,9,32\nb,15,50\nb,2,11\n"
    "Mean,9,32\n",
    "results beside it": "x,y,,,\n" + PLAIN.replace("17\n", "17,,slope,3\n"),
    "commented out": "x,y\n" + PLAIN + "# 5,99\n",
    "a note over two lines": "note,x,y\n" + rows("ok,{x},{y}").replace("ok", '"one,\ntwo, 3"', 1),
    "subtotals": "g,x,y\na,4,17\nb,1,8\nSubtotal,5,25\nc,12,41\nd,7,26\ne,9,32\nf,15,50\n"
    "g,2,11\nSubtotal,45,160\nGrand Total,50,185\n",
    "a company": "firm,x,y\n" + rows("f{n},{x},{y}").replace("f6", "Total"),
    "percent": "x,y\n" + rows("{x} %,{y}%"),
    "euros": "x;y\n" + rows("{x};{y},00 €"),
    "pounds": "x,y\n" + rows("£{x},£{y}.00"),
    "seconds": "x,y\n" + rows("{x},0:{y:02}"),
    "hours": "x,y\n" + rows("{x},0:00:{y:02}.0"),
    "prose": "# by Tuesday, and checked\n" + PLAIN,
    "survey": 'Q1,Q2\nHow long?,What mark?\n"{""ImportId"":1}","{""ImportId"":2}"\n' + PLAIN,
    "arff": "%c\n@RELATION r\n@ATTRIBUTE 'x one' REAL\n@ATTRIBUTE y REAL\n@DATA\n% c\n" + PLAIN,
    "nist": "Data: 1 Response (y)\n  7 Observations\n\nData:  y  x\n\n" + rows("  {y}E0  {x}.000"),
    "printed": "    x   y\n" + rows("{n}  {x:2}  {y:2}") + "\n[7 rows x 2 columns]\n",
    "printed, spaces": "    full name  x value   y\n"
    + rows("{n}   Ann Lee {n}       {x:2}  {y:2}"),
    "pairs": "(x, y)\n" + rows("({x}, {y})"),
    "pairs in a list": "points = [" + rows("({x},{y})", ", ").rstrip() + "]",
    "nested lists": "[" + rows("[{x}, {y}]", ",\n ").rstrip() + "]",
    "pairs with commas": rows("({x},0; {y},0)"),
    "identifiers": "Passenger_ID,x,y,Name\n" + rows("9{x}{n},{x},{y},n{n}"),
    "a remark": "x,y,state\n" + rows("{x},{y},checked"),
    "subjects": "subject,x,y\n" + rows("1{n},{x},{y}"),
}


@pytest.mark.parametrize("name", SAME)
def test_it_gives_what_the_clean_table_does(name, table, fit_json):
    result = fit_json(table(SAME[name]))
    assert (result["n"], result["weights"]) == (7, [pytest.approx([5, 3])])


SIDEWAYS = "x," + rows("{x}", ",") + "y," + rows("{y}", ",")
THOUSANDS = "x\ty\n" + "".join(f"{x}\t{5 + 3 * x}.000\n" for x in XS)


@pytest.mark.parametrize(
    ("content", "answer", "weights"),
    [
        (SIDEWAYS, ["--transpose"], [5, 3]),
        ("shop,x,y\nTotal,50,185\n" + rows("s{n},{x},{y}"), ["--skip", "2"], [5, 3]),
        ("shop,x,y\n" + rows("s{n},{x},{y}") + "Total,7.5,185\n", ["--skip", "9"], [5, 3]),
        (
            "shop,x,y\n" + rows("s{n},{x},{y}") + "Mean,7.14,26.4\nSkew,0.3,0.3\n",
            ["--skip", "10"],
            [5, 3],
        ),
        (THOUSANDS, ["--decimal", "comma"], [5000, 3000]),
        ("2019,2020\n" + rows("{x}00,{y}00"), ["--header-row", "1"], [500, 3]),
        (("x,y\n" + PLAIN).encode("utf-16-le"), ["--encoding", "utf-16-le"], [5, 3]),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(
    content, answer, weights, table, refusal, fit_json
):
    assert answer[0] in refusal("fit", table(content))
    assert fit_json(table(content), *answer)["weights"] == [pytest.approx(weights)]


@pytest.mark.parametrize("negative", ["({})", "{}-"])
def test_a_ledgers_negatives_are_numbers(negative, table, fit_json):
    cells = (
        f"{y:.1f}" if y >= 0 else negative.format(f"{-y:.1f}") for y in [20 - 3 * x for x in XS]
    )
    result = fit_json(
        table("x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(XS, cells, strict=True)))
    )
    assert (result["n"], result["weights"]) == (7, [pytest.approx([20, -3])])


def test_data_that_looks_like_years_or_totals_stays_data(table, fit_json):
    assert fit_json(table("2001,2002\n2002,2500\n2003,3100\n2004,3300\n"))["n"] == 4
    assert fit_json(table("0,1,2\n1,3,5\n2,4,9\n3,8,9\n"))["n"] == 4
    assert fit_json(table("x,y\n-1,-2\n1,2\n-3,-5\n3,5\n0,0\n"))["n"] == 5


def test_a_stated_header_row_ignores_all_that_is_above(table, fit_json, refusal):
    path = table('1,2,3\n"open\n' + "a;b;c\n" * 80 + "7,8\n" + PLAIN)
    assert fit_json(path, "--header-row", 83)["terms"] == ["1", "7"]
    assert "nothing on line 500" in refusal("fit", path, "--header-row", 500)
    assert fit_json(table("1990,2000\n" + PLAIN), "--header-row", 0)["n"] == 8


def classes_of(*names):
    return "x,c\n" + "".join(f"{x},{names[x % len(names)]}\n" for x in range(12))


def test_a_dash_is_a_class_among_signs_and_missing_among_words(table, fit_json):
    assert fit_json(table(classes_of("-", "+", "++")))["classes"] == ["+", "++", "-"]
    assert fit_json(table(classes_of("-", "yes")))["classes"] == ["-", "yes"]
    assert fit_json(table(classes_of("-", "yes", "no")))["skipped"] == 4


@pytest.mark.parametrize("others", [["EU"], ["EU", "AS"], ["Europe"]])
def test_na_among_its_like_is_asked_about(others, table, refusal, fit_json):
    path = table(classes_of("NA", *others))
    assert "--missing" in refusal("fit", path)
    assert fit_json(path, "--missing", "")["classes"] == sorted(["NA", *others])


def test_stated_marks_replace_the_usual_ones(table, fit_json):
    result = fit_json(
        table("x,y\n" + PLAIN + "3,-999\n5,-999.0\n6,lost\n"), "--missing", "-999,lost"
    )
    assert (result["skipped"], result["weights"]) == (3, [pytest.approx([5, 3])])


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (SAME["seconds"], "0:17 is read as 17 seconds"),
        (SAME["total"], "line 9: “TOTAL” sums up"),
        (SAME["subjects"], "left out: subject (an identifier)"),
        (SAME["years"], "--header-row 0"),
        (classes_of("NA", "cat", "horse"), "“NA” means missing"),
        (
            classes_of("é", "è").encode("cp1252"),
            "Windows-1252 was assumed. Name another with --enc",
        ),
    ],
)
def test_every_guess_is_said(content, said, table, capsys):
    assert main(["fit", str(table(content)), "--json"]) == 0
    assert said in capsys.readouterr().err
    assert main(["fit", str(table(content))]) == 0
    assert said in "".join(capsys.readouterr())


def test_a_negative_amount_and_a_stray_unit(table, fit_json):
    result = fit_json(table('x,y\n-2,($1.00)\n-3,-$4\n400,"$1,205.00"\n1,8\n2,$11\n3,€99\n'))
    assert (result["skipped"], result["weights"]) == (1, [pytest.approx([5, 3])])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("     x   y\n0    1   2\n1    2   3\n..  ..  ..\n99   4   5\n", "cut short"),
        ("@attribute a real\n@attribute b real\n@data\n{0 1}\n", "sparse"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
    ],
)
def test_what_is_not_all_there_is_refused(content, cause, table, refusal):
    assert cause in refusal("fit", table(content))


def test_an_ods_file_cannot_ask_for_endless_cells(tmp_path, refusal):
    row = '<table:table-row table:number-rows-repeated="1000000">'
    cell = '<table:table-cell table:number-columns-repeated="1000" office:value="1"/>'
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("content.xml", f"<table:table >{row}{cell}")
    assert "over the limit" in refusal("fit", tmp_path / "a.ods")


@given(st.text("aéí한✓✗€да 𝒙,1\n", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_always_read_right(text, encoding):
    assert as_text("t", text.encode(encoding))[0] == text


@given(st.text("aéèíÀüñ€“–1,", max_size=6))
def test_so_is_windows_1252(text):
    text = "é," + ",".join(text)
    assert as_text("t", text.encode("cp1252"))[0] == text


@given(st.text('x;,\t\n =+-@＝＋"1', min_size=1, max_size=8), st.sampled_from(list(Decimal)))
def test_no_text_is_a_formula_wherever_a_spreadsheet_splits_it(name, decimal):
    written = csv_bytes([("a", name + "x", "b")], decimal).decode("utf-8-sig")
    for mark in ",;\t":
        cells = [c for row in csv.reader(io.StringIO(written), delimiter=mark) for c in row]
        assert not any(cell.strip()[:1] in tuple("=+-@＝＋") for cell in cells)


def test_decimal_commas_go_with_semicolons():
    written = csv_bytes([("x", "v1.5"), (-0.5, 2)], Decimal.COMMA)
    assert written.decode("utf-8-sig") == "x;v1.5\r\n-0,5;2\r\n"
