import os
import subprocess
import sys

import numpy as np
import pytest

from playground.cli import main

FORECAST = "day,temperature\n1,18\n2,20\n3,21\n4,24\n"
THREE_CLASSES = "a,b,kind\n0,0,10\n1,0,9\n0,1,2\n1,1,2\n"


def test_json_report(table, fit_json):
    result = fit_json(table(FORECAST), "--predict", "5", "--predict", "-1")
    assert result == {
        "task": "regression",
        "n": 4,
        "skipped": 0,
        "classes": [],
        "terms": ["1", "day"],
        "weights": [pytest.approx([16, 1.9])],
        "cost": pytest.approx(0.0875),
        "rmse": pytest.approx(0.175**0.5),
        "steps": 0,
        "status": "converged",
        "predictions": [pytest.approx([25.5]), pytest.approx([14.1])],
    }


def test_the_summary_names_the_choice_and_shows_the_scaling(table, capsys):
    assert main(["fit", str(table(FORECAST))]) == 0
    summary = capsys.readouterr().out
    assert "regression of temperature on day" in summary
    assert "u1 = (day - 2.5) / 1.5" in summary


def test_several_inputs_and_targets(table, fit_json):
    x = np.random.default_rng(0).normal(size=(12, 3))
    weights = np.array([[1, 2, 3, 4], [-5, 0, 7, 1]])
    rows = np.hstack([x, weights[:, 0] + x @ weights[:, 1:].T]).tolist()
    path = table("\n".join(",".join(map(repr, row)) for row in rows))
    result = fit_json(path, "--inputs", "1,2,3", "--target", "4,5", "--predict", "-1,2,0")
    np.testing.assert_allclose(result["weights"], weights, atol=1e-12)
    np.testing.assert_allclose(result["predictions"], [[5, 9]])


def test_classes_sort_as_numbers_and_the_second_is_positive(table, fit_json):
    assert fit_json(table(THREE_CLASSES), "--task", "multiclass")["classes"] == ["2", "9", "10"]
    result = fit_json(table("x,t\n0,yes\n1,yes\n2,no\n3,no\n"), "--predict", "0")
    assert (result["task"], result["classes"]) == ("binary", ["no", "yes"])
    assert result["predictions"][0][0] > 0.99


def test_several_two_valued_targets_are_labels(table, fit_json):
    path = table("x,wet,cold\n0,no,1\n1,yes,1\n2,no,0\n3,yes,1\n4,yes,0\n")
    together = fit_json(path, "--target", "wet,cold", "--predict", "1")
    apart = [fit_json(path, "--inputs", "x", "--target", name) for name in ("wet", "cold")]
    assert (together["task"], together["classes"]) == ("multilabel", ["wet", "cold"])
    np.testing.assert_allclose(together["weights"], [each["weights"][0] for each in apart])
    assert together["cost"] == pytest.approx(sum(each["cost"] for each in apart))
    assert together["accuracy"] == pytest.approx(np.mean([each["accuracy"] for each in apart]))


def test_held_out_rows_are_counted_and_scored(fit_json):
    result = fit_json("--example", "moons", "--holdout", "0.25")
    assert (result["n"], result["held_out"]["n"]) == (120, 30)
    assert result["weights"] != fit_json("--example", "moons")["weights"]


def test_without_a_sigmoid_the_prediction_is_the_logit(fit_json):
    result = fit_json("--example", "moons", "--loss", "hinge", "--predict", "0,-3")
    assert result["predictions"][0][0] == pytest.approx(np.dot(result["weights"][0], [1, 0, -3]))


def test_divergence_is_a_result_not_an_error(table, fit_json):
    assert fit_json(table(FORECAST), "--lr", "1e9", "--steps", "50")["status"] == "diverged"


def test_an_example_follows_the_seed(fit_json):
    first, same, other = (fit_json("--example", "moons", "--seed", seed) for seed in (1, 1, 2))
    assert first == same != other


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (THREE_CLASSES, ["--task", "binary"], "needs two classes, but “kind” has 3"),
        ("x,t\n1,a\n2,a\n", [], "only one class"),
        (FORECAST, ["--inputs", "month"], "no column “month”"),
        (FORECAST, ["--degree", "16"], "limit of 15"),
        (THREE_CLASSES, ["--degree", "11"], "limit of 10"),
        (THREE_CLASSES, ["--inputs", "1,2,1,2", "--degree", "9"], "the limit is 500"),
        (FORECAST, ["--lambda", "-1"], "--lambda: expected a number, 0 or more"),
        (FORECAST, ["--lr", "nan"], "--lr: expected a number above 0"),
        (FORECAST, ["--lr", "1e308"], "beyond the limit"),
        (FORECAST, ["--loss", "hinge"], "only the squared or absolute or huber or poisson loss"),
        (FORECAST, ["--threshold", "1"], "has no threshold"),
        (FORECAST, ["--holdout", "1"], "a fraction"),
        (FORECAST, ["--penalty", "l1", "--optimizer", "newton"], "L1 has a kink"),
        (FORECAST, ["--task", "multilabel", "--inputs", "1", "--target", "2,2"], "two values"),
        (FORECAST, ["--predict", "1,2"], "a number for each of: day"),
        (FORECAST, ["--degree", "9", "--predict", "1e99"], "overflows"),
        (FORECAST, ["--example", "line"], "not allowed with"),
    ],
)
def test_unusable_input_gets_one_line(table, refusal, content, arguments, cause):
    assert cause in refusal("fit", table(content), *arguments)


def test_an_unknown_or_blank_example(refusal):
    assert "Choose from: line" in refusal("fit", "--example", "nope")
    assert "no points" in refusal("fit", "--example", "blank")


def test_list_examples(capsys):
    assert main(["list", "examples"]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert set(names) >= {"line", "sine", "blobs", "moons", "circles", "xor", "spiral", "blank"}


def test_fit_and_list_import_no_qt():
    script = (
        "import sys; from playground.cli import main;"
        "main(['fit', '--example', 'line']); main(['list', 'examples']);"
        "sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_plain_launch_imports_nothing_that_it_does_not_need():
    code = "import sys, playground.cli, playground.ui.app; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "playground.ui.window.main_window" in loaded
    assert not loaded & {"playground.files.tables.table", "scipy", "PIL", "ziamath", "ftfy"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")
def test_a_missing_library_or_display_is_named(monkeypatch, refusal):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("playground.system.NEEDED_FOR_X11", {"libabsent.so.7": "libabsent7"})
    assert "libabsent.so.7" in refusal()
    monkeypatch.setattr("playground.system.NEEDED_FOR_X11", {})
    assert "no display" in refusal()


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_leaves_early_gets_no_traceback(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [sys.executable, "-m", "playground", "list", "examples"],
        stdout=writer,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
