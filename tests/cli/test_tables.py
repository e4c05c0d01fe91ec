import pytest

ROWS = "1,18\n2,20\n3,21\n4,24\n"
HEADED = "día,temperature\n" + ROWS
SAME_TABLE = {
    "headerless": ROWS,
    "bom": b"\xef\xbb\xbf" + ROWS.encode(),
    "crlf": HEADED.replace("\n", "\r\n"),
    "cr": HEADED.replace("\n", "\r"),
    "utf-16": HEADED.encode("utf-16"),
    "cp1252": HEADED.encode("cp1252"),
    "spaces and quotes": ' "day" , t\n1 , "18"\n2,20\n 3,21\n4,24',
    "empty rows": "\n" + HEADED.replace("\n", "\n,\n\n"),
    "trailing commas": HEADED.replace("\n", ",\n"),
    "row names": '"",day,t\n7,1,18\n3,2,20\n9,3,21\n5,4,24\n',
    "gaps in an unused column": "note,day,t\nNA,1,18\n,2,20\nwet,3,21\ndry,4,24\n",
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_same_fit(form, table, fit_json):
    result = fit_json(table(SAME_TABLE[form]))
    assert (result["n"], result["skipped"]) == (4, 0)
    assert result["weights"][0] == pytest.approx([16, 1.9])


def test_rows_with_a_missing_value_are_skipped_and_counted(table, fit_json):
    result = fit_json(table("NA,3\n" + ROWS + "5,\n?,1\n6,NaN\n7,inf\n8\n"))
    assert (result["n"], result["skipped"]) == (4, 6)
    assert result["weights"][0] == pytest.approx([16, 1.9])


def test_a_headerless_table_may_end_in_a_column_of_names(table, fit_json):
    assert fit_json(table("1,2,cat\n2,1,dog\n3,3,Cat\n"))["n"] == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("day,t\n", "no rows"),
        ("day,t\n1,NA\n2,NA\n", "missing value"),
        (HEADED + "5,2o\n", "line 6: “2o” in column “temperature” is not a number"),
        (HEADED + "5,1,234\n", "line 6: 3 cells"),
        (HEADED + "5,1e200\n", "beyond the limit"),
        ("x,t\n" + "".join(f"{n},c{n}\n" for n in range(11)), "limit is 10 classes"),
        (bytes(range(256)) * 9, "not a text file"),
    ],
    ids=range(8),
)
def test_a_bad_table_is_refused_with_the_cause(table, refusal, content, cause):
    assert cause in refusal("fit", table(content))


def test_limits_and_a_missing_file(table, refusal, tmp_path):
    assert "200,000 points" in refusal("fit", table("1,2\n" * 200_001))
    assert "50 MB" in refusal("fit", table(b"1" * 50_000_001))
    assert "No such file" in refusal("fit", tmp_path / "absent.csv")
