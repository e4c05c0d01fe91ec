"""Small invented files that each invite a wrong answer. faults/cases.json has the right one."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from playground.evaluation.sweep import Sweep, Swept
from playground.files.scene_file import decode
from playground.limits import InputError
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.training.problems import build_problem
from tests.commands import assert_holds
from tests.scenes import scene_from_arrays

FAULTS = Path(__file__).with_name("faults")
CASES = json.loads((FAULTS / "cases.json").read_text(encoding="utf-8"))
REFUSED = {
    "described-header.txt", "names-last.csv", "dotted-times.csv", "stats-package.dta",
    "unclosed.csv", "year-first.csv", "weights.arff", "bad-date.xlsx",
}  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_it_gives_the_right_answer_or_names_the_cause(case, fit_json, refusal):
    arguments = (FAULTS / case["file"], *case["args"])
    if case["file"] in REFUSED:
        assert case["or_names"] in refusal("fit", *arguments)
    else:
        assert_holds(fit_json(*arguments), case["expect"], case["rtol"], case.get("atol", 0))


MORE = FAULTS.with_name("tables-and-frames")


@pytest.mark.parametrize(
    "case", json.loads((MORE / "cases.json").read_bytes()), ids=lambda case: case["file"]
)
def test_a_formula_on_an_awkward_file(case, fit_json, refusal):
    arguments = (MORE / case["file"], *case["args"])
    if case["file"] == "plus-minus.csv":
        assert "Two signs stand together" in refusal("fit", *arguments)
    else:
        assert_holds(fit_json(*arguments), case["expect"], case["rtol"])


HELD_OUT = ["--holdout", 0.25, "--lambda", 0.1]


@pytest.mark.parametrize("options", [[], ["--basis", "gaussian", "--degree", 3], ["--steps", 4]])
def test_a_held_out_value_has_no_say_in_the_fit(options, fit_json):
    first, second = (fit_json(FAULTS / f"held-out-{n}.csv", *HELD_OUT, *options) for n in "ab")
    assert first["weights"] == second["weights"]
    assert first["held_out"] != second["held_out"]


def test_nor_has_it_with_another_seed_or_in_a_saved_scene(fit_json, tmp_path):
    for seed in range(4):
        path = tmp_path / "a.playground"
        fit_json(FAULTS / "held-out-b.csv", "--seed", seed, "--save", path)
        scene = change_settings(decode("a", path.read_bytes()).scene, holdout=0.4)
        trained = build_problem(scene).objective.design[1]
        assert [trained.min(), trained.max()] == pytest.approx([-1, 1])


def test_each_fold_is_scaled_by_its_own_training_rows(fit_json):
    x, t = np.loadtxt(FAULTS / "held-out-b.csv", delimiter=",", skiprows=1).T
    model = make_pipeline(MinMaxScaler((-1, 1)), Ridge(11 * 0.1))
    left_out = cross_val_predict(model, x[:, None], t, cv=12)
    expected = pytest.approx(np.sqrt(np.mean((left_out - t) ** 2)))
    result = fit_json(FAULTS / "held-out-b.csv", "--lambda", 0.1, "--folds", "all")
    assert result["cv"]["rmse"] == expected


def test_a_constant_model_ranks_nothing(table, fit_json):
    xor = table("a,b,y\n0,0,0\n0,0.3,1\n0.7,0,1\n0.7,0.3,0\n")
    for loss in ("hinge", "cross-entropy", "squared"):
        result = fit_json(xor, "--loss", loss, "--summary")
        assert (result["summary"]["auc"], result["accuracy"]) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("empty-cell.csv --inputs soil,shift --degree 2", "has soil=sand with shift=pm"),
        ("sentinel.csv", "999999999 is far beyond"),
        ("held-out-a.csv --drop 1 --summary", "R² is uncentred"),
        ("huber-outlier.csv --basis gaussian --degree 3 --scale none", "far from these unscaled"),
    ],
)
def test_a_weight_that_misleads_gets_a_remark(arguments, words, fit_json):
    name, *options = arguments.split()
    assert words in " ".join(fit_json(FAULTS / name, *options)["remarks"])


@pytest.mark.parametrize(
    "arguments",
    [
        "empty-cell.csv --inputs soil,shift",
        "held-out-a.csv --basis gaussian --degree 5",
        "no-intercept-category.csv --inputs soil --drop 1 --summary",
    ],
)
def test_an_ordinary_fit_gets_none(arguments, fit_json):
    name, *options = arguments.split()
    assert "remarks" not in fit_json(FAULTS / name, *options)


def test_a_term_for_every_level_is_as_good_as_an_intercept(fit_json):
    arguments = (FAULTS / "no-intercept-category.csv", "--inputs", "water,soil", "--summary")
    usual, without = fit_json(*arguments), fit_json(*arguments, "--drop", 1)
    assert without["terms"] == ["water", "soil=clay", "soil=loam", "soil=sand"]
    for key in ("r2", "adjusted_r2", "f"):
        assert without["summary"][key] == pytest.approx(usual["summary"][key])


def test_a_script_that_would_not_end_is_refused(refusal):
    options = ["--loss", "perceptron", "--style", "sklearn"]
    assert "too narrow" in refusal("code", FAULTS / "perceptron.csv", *options)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["fit", "--example", "line"], ["list", "lessons"]])
def test_a_full_standard_output_is_a_refusal(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "playground", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "playground: Cannot write the output: No space left on device.\n"


def test_a_sweep_stays_within_its_limit():
    random = np.random.default_rng(0)
    scene = scene_from_arrays(random.random((200_000, 10)), random.random(200_000), Task.REGRESSION)
    assert Sweep.of(scene, Swept.DEGREE).values == (0, 1, 2)
    with pytest.raises(InputError, match="limit of 20 million"):
        next(Sweep.of(scene, Swept.DEGREE, [1, 3]).run())
