"""What `fit` prints is enough to repeat its predictions."""

from fractions import Fraction

import pytest

from playground.cli import main


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        assert main(["fit", *map(str, arguments)]) == 0
        return [section.splitlines() for section in capsys.readouterr().out.split("\n\n")]

    return run


def years(table):
    return table("year,sales\n" + "".join(f"{2005 + n},{50 + 7 * n % 11}\n" for n in range(16)))


def test_the_printed_weights_give_the_printed_prediction(printed, table):
    _, weights, _, prediction = printed(years(table), "--degree", 3, "--predict", 2020)
    terms = (Fraction(line.split()[1]) * 2020**power for power, line in enumerate(weights[1:]))
    assert float(sum(terms)) == pytest.approx(float(prediction[1].split()[1]), abs=1e-4)


def test_weights_that_no_digits_can_save_say_so(printed, table):
    assert "Use the weights as trained" in printed(years(table), "--degree", 9)[1][-1]


def test_predictions_are_labelled_as_they_were_asked_for(printed, table):
    path = table("t,y\n1700000000000,1\n1700000001000,2\n1700000002000,4\n")
    *_, trained, rows = printed(path, "--predict", 1700000000500, "--predict", 1700000001500)
    assert [row.split()[0] for row in rows[1:]] == ["1700000000500", "1700000001500"]
    assert "1700000001000" in trained[-1]


def test_a_date_input_takes_dates(fit_json, refusal, table):
    path = table("day,y\n2024-01-01,0\n2024-01-11,20\n2024-01-21,40\n")
    dates = ("--predict", "2024-02-01", "--predict", "31", "--predict", "13/1/2024")
    assert [y for (y,) in fit_json(path, *dates)["predictions"]] == pytest.approx([62, 62, 24])
    assert "--date-order" in refusal("fit", path, "--predict", "1/2/2024")
    assert "a date or a number" in refusal("fit", path, "--predict", "soon")


def test_a_line_through_the_origin_is_not_said_to_have_any_slope(fit_json, table):
    path = table("x,y\n2,1\n2,2\n2,4\n")
    assert "any slope" in fit_json(path, "--formula", "y ~ x")["remarks"][0]
    assert "remarks" not in fit_json(path, "--formula", "y ~ x - 1")


def test_it_has_the_window_s_remarks_and_the_threshold(printed, fit_json, table):
    path = table("x,y\n1,1\n1,2\n1,4\n")
    assert "vertical line" in printed(path)[0][-1]
    assert "vertical line" in fit_json(path)["remarks"][0]
    facts = printed("--example", "moons", "--threshold", 0.7)[0]
    assert "0.7 on the logit: yes from probability 0.668" in facts[-1]


def test_the_target_is_no_input(refusal, table):
    assert "is the target" in refusal("fit", years(table), "--inputs", "sales", "--target", "sales")


def test_auto_is_plain_descent_outside_the_window(fit_json):
    options = ("--example", "sine", "--degree", 9, "--steps", 20)
    assert fit_json(*options, "--optimizer", "auto") == fit_json(*options)
