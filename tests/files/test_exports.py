"""Scripts are run, and tables are read back."""

import csv
import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

from playground.cli import main
from playground.files import numbers_out
from playground.files.scripts import STYLES, CannotExpress, Recipe
from playground.files.scripts.losses import LOSS_CODE
from playground.model.losses import LOSSES
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.scene.settings import Scale
from playground.training.fit import fit, fit_all
from tests.extra_loss import Ramp
from tests.files.test_tables import load
from tests.model.test_optimizers import EVERYTHING
from tests.scenes import clouds, described, forecast, with_allowed_targets

HOSTILE = ("<b>x</b>", "=1+1", '"); import os #\nraise SystemExit(9) """ \\')
needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed")
every_style = pytest.mark.parametrize(
    "style", [pytest.param(name, marks=needs_torch if name == "torch" else ()) for name in STYLES]
)


def run_script(script, capsys):
    exec(script, {})
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def awkward(settings, classes=3):
    """Scaled, with points held out, and with names that must stay text."""
    scene = clouds(24, 2 if settings.task is Task.BINARY else classes, spread=0.6)
    settings = replace(settings, lam=settings.lam * 5, holdout=0.1)
    frame = ((-2, 1.5), (-1, 2))
    named = described(scene, frame=frame, classes=HOSTILE, names=HOSTILE[1:])
    return with_allowed_targets(replace(named, settings=settings))


def can_step(style, settings):
    settings = settings.changed(optimizer=settings.optimizer.replace("auto", "gd"))
    by_style = {
        "loops": ["gd", "momentum"],
        "numpy": ["gd", "sgd", "online", "momentum", "adam", "preconditioned", "reweighted"],
        "sklearn": [],
    }
    if style != "torch":
        return settings.optimizer in by_style[style]
    optimizers = ["gd", "sgd"] + ["momentum", "adam"] * (settings.penalty == "l2")
    return settings.optimizer in optimizers and settings.loss.name != "zero-one"


def test_every_loss_has_its_script_text():
    assert set(LOSS_CODE) == {type(loss) for loss in LOSSES}


@pytest.mark.parametrize("style", STYLES)
def test_a_loss_without_script_text_is_refused(style, monkeypatch):
    monkeypatch.setattr("playground.model.losses.LOSSES", [*LOSSES, Ramp()])
    scene = clouds(24, 2)
    scene = replace(scene, settings=scene.settings.changed(task=Task.BINARY, loss="ramp"))
    with pytest.raises(CannotExpress, match="No script can be written for the ramp loss"):
        STYLES[style](Recipe(scene, 12))


@every_style
def test_scripts_take_the_same_steps_or_say_why_not(style, capsys):
    for settings in (each for each in EVERYTHING if not each.conflict):
        scene = awkward(settings)
        if can_step(style, settings):
            weights = run_script(STYLES[style](Recipe(scene, 12)), capsys)
            np.testing.assert_allclose(
                weights,
                fit(scene, 12).model.in_user_units.weights,
                atol=1e-10,
                err_msg=str(settings),
            )
        else:
            with pytest.raises(CannotExpress):
                STYLES[style](Recipe(scene, 12))


@every_style
@pytest.mark.parametrize("task", Task)
@pytest.mark.parametrize(
    ("penalty", "lam", "classes"),
    [("l2", 0, 3), ("l2", 0.01, 3), ("l2", 0.01, 2), ("l1", 0.004, 3)],
)
def test_scripts_reach_the_optimum(style, task, penalty, lam, classes, capsys):
    scene = awkward(replace(EVERYTHING[0], task=task, degree=1, penalty=penalty, lam=lam), classes)
    weights = run_script(STYLES[style](Recipe(scene)), capsys)
    np.testing.assert_allclose(weights, fit(scene).model.in_user_units.weights, atol=1e-6)


def test_scikit_learn_has_the_hinge_but_not_every_loss(capsys):
    scene = clouds(30, 2, spread=0.6, binary_loss="hinge", lam=0.05)
    np.testing.assert_allclose(
        run_script(STYLES["sklearn"](Recipe(scene)), capsys), fit(scene).model.weights, atol=1e-5
    )
    with pytest.raises(CannotExpress, match="no model for the sigmoid-squared loss"):
        STYLES["sklearn"](Recipe(clouds(30, 2, binary_loss="sigmoid-squared")))


@pytest.mark.parametrize("optimizer", ["sgd", "momentum"])
def test_a_script_continues_from_a_saved_run(optimizer, capsys):
    scene = clouds(20, 3, optimizer=optimizer)
    script = STYLES["numpy"](Recipe(scene, 4, fit(scene, 5).checkpoint))
    np.testing.assert_allclose(run_script(script, capsys), fit(scene, 9).model.weights, atol=1e-12)


def test_the_code_command_prints_a_script_that_stands_alone(table, capsys, refusal):
    assert main(["code", str(table("day,t\n1,18\n2,20\n3,21\n4,24\n")), "--style", "loops"]) == 0
    printed = subprocess.check_output([sys.executable, "-I", "-S", "-c", capsys.readouterr().out])
    np.testing.assert_allclose(json.loads(printed), [[16, 1.9]])
    assert "separable" in refusal("code", table("x,t\n0,a\n1,b\n"), "--style", "numpy")


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("task", [Task.REGRESSION, Task.BINARY, Task.MULTICLASS])
def test_exported_points_open_to_the_same_fit(task):
    scene = clouds(30, 2 if task is Task.BINARY else 3, spread=0.6, task=task)
    again = load(numbers_out.points_csv(scene)).scene
    assert again.settings.task is task
    np.testing.assert_allclose(fit(again).model.in_user_units.weights, fit(scene).model.weights)


def test_weights_and_history():
    frame = fit_all(forecast(alpha=0.1), 1, ())
    assert [
        [name, pytest.approx(float(w))] for name, w in rows_of(numbers_out.weights_csv(frame))[1:]
    ] == [["1", 2.075], ["x", 5.425]]
    assert rows_of(numbers_out.history_csv(frame))[1] == ["0", "217.625", ""]


def test_no_cell_is_a_formula():
    scene = awkward(replace(EVERYTHING[0], task=Task.MULTICLASS))
    for content in (
        numbers_out.points_csv(scene),
        numbers_out.weights_csv(fit_all(scene, None, ())),
    ):
        cells = [cell for row in rows_of(content) for cell in row]
        assert "'=1+1" in cells
        assert not any(cell.startswith("=") for cell in cells)


def test_latex():
    assert "y &= 1.9\\,x + 16" in numbers_out.equation_latex(fit(forecast()))
    scene = described(
        awkward(replace(EVERYTHING[0], task=Task.MULTICLASS, scale=Scale.NONE)),
        classes=("a_b}", "\\input{x}%", "<$>"),
    )
    latex = numbers_out.equation_latex(fit(scene))
    for escaped in (r"a\_b\}", r"\textbackslash{}input\{x\}\%", r"\textless{}\$\textgreater{}"):
        assert rf"z_{{\text{{{escaped}}}}} &= " in latex


@pytest.mark.parametrize(
    ("example", "task", "lam", "style"),
    [
        ("moons", Task.BINARY, 0.3, "sklearn"),
        ("spiral", Task.MULTICLASS, 0.3, "sklearn"),
        ("labels", Task.MULTILABEL, 0.2, "sklearn"),
        ("moons", Task.MULTICLASS, 0.003, "sklearn"),
        *(("weather", Task.MULTICLASS, 0.03, style) for style in ("sklearn", "numpy", "loops")),
    ],
)
def test_l1_scripts_agree_when_weights_are_all_zero_or_tie(example, task, lam, style, capsys):
    scene = change_settings(example_scene(example, 47), task=task, degree=1, penalty="l1", lam=lam)
    weights = run_script(STYLES[style](Recipe(scene)), capsys)
    np.testing.assert_allclose(weights, fit(scene).model.weights, atol=1e-5)


@pytest.mark.parametrize("style", ["loops", "numpy"])
def test_the_usual_script_is_the_whiteboards(style, capsys):
    scene = forecast()
    scene = replace(scene, settings=scene.settings.changed(scale=Scale.NONE, alpha=0.1))
    script = STYLES[style](Recipe(scene, 1))
    assert not re.search(r"\b(powers|lam|W|k)\b", script)
    np.testing.assert_allclose(run_script(script, capsys), [[2.075, 5.425]])


def test_code_writes_a_script_that_python_reads_and_spares_the_data(tmp_path, capsys):
    data, script = tmp_path / "größe.csv", tmp_path / "fit.py"
    data.write_text("größe,y\n1,3\n2,5\n3,7\n", encoding="utf-8")
    assert main(["code", str(data), "-o", str(script)]) == 0 and not capsys.readouterr().out
    weights = json.loads(subprocess.check_output([sys.executable, script]))
    np.testing.assert_allclose(weights, [[1, 2]], atol=1e-6)
    assert main(["code", str(data), "-o", str(data)]) == 2
    assert data.read_text(encoding="utf-8").startswith("größe,y")
