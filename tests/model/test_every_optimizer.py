"""What must hold for every optimizer, and for one that is added later."""

import json
import re
from dataclasses import asdict, replace
from itertools import product

import numpy as np
import pytest

from playground.files.scene_file import Saved, decode, encode
from playground.files.scripts import STYLES, CannotExpress, Recipe
from playground.model.cost import Cost
from playground.model.optimizers import OPTIMIZERS
from playground.model.polynomial import Polynomial
from playground.model.tasks import Task
from playground.scene import point_edits
from playground.scene.edits import change_settings, for_watching
from playground.scene.examples import example_scene
from playground.training.fit import fit
from playground.training.frame import Progress
from playground.training.history import Checkpoint
from playground.training.problems import build_problem
from playground.training.run import Run
from tests.scenes import clouds

UNUSUAL = {"momentum": 0.6, "batch": 5, "decay": 0.05}


def scene_for(name, penalty):
    own = {key: UNUSUAL[key] for key in asdict(OPTIMIZERS[name])}
    scene = replace(clouds(24, 2, spread=0.5), guess=0)
    loss = "hinge" if name == "reweighted" else "cross-entropy"
    settings = scene.settings.changed(optimizer=name, lam=0.02, penalty=penalty, loss=loss, **own)
    return replace(scene, settings=settings)


CASES = {f"{n}-{p}": scene_for(n, p) for n, p in product(OPTIMIZERS, ("l2", "l1"))}
every = pytest.mark.parametrize("case", [key for key in CASES if not CASES[key].settings.conflict])


def started(scene, steps, switches=False):
    run = Run(build_problem(scene), scene, switches)
    run.take(steps)
    return run


@every
def test_a_run_that_is_saved_and_resumed_equals_an_unbroken_one(case):
    scene = CASES[case]
    saved = decode("a.playground", encode(Saved(scene, [fit(scene, 3).checkpoint])))
    assert np.array_equal(
        fit(saved.scene, 4, saved.checkpoint).now.weights, fit(scene, 7).now.weights
    )


@every
def test_the_working_adds_up(case):
    run = started(CASES[case], 2)
    update, names = (
        run.next_update(),
        {"soft": lambda w, by: w - np.clip(w, -by, by), "root": np.sqrt},
    )
    for at in np.ndindex(update.weights.shape):
        text = run.optimizer.working(run.problem.objective, update, at, lambda n: f"({float(n)!r})")
        text = re.sub("[−×√]", lambda sign: {"−": "-", "×": "*", "√": "root"}[sign[0]], text)
        assert eval(text, names) == pytest.approx(update.weights[at], abs=1e-12)


def scripted(run, style, capsys):
    progress = Progress(run, None)
    first, scene = progress.last_stretch, replace(run.scene, settings=run.in_use.settings)
    recipe = Recipe(scene, progress.step - first.step, Checkpoint(first), in_use=run.in_use)
    exec(STYLES[style](recipe), {})
    return np.array(json.loads(capsys.readouterr().out)), recipe.steps


@every
@pytest.mark.parametrize("style", ["numpy", "loops"])
def test_a_script_repeats_the_run_after_an_edit_or_says_that_it_cannot(case, style, capsys):
    run = started(CASES[case], 3)
    edited = point_edits.add_points(run.scene, (0.9, 0.9))
    run.change(build_problem(edited), edited)
    run.take(5)
    name = case.partition("-")[0]
    if name == "newton" or (style == "loops" and name not in ("auto", "gd", "momentum")):
        with pytest.raises(CannotExpress, match=name):
            scripted(run, style, capsys)
    else:
        weights, steps = scripted(run, style, capsys)
        assert steps == 4 and weights == pytest.approx(run.now.weights, abs=1e-9)


def test_a_script_repeats_auto_s_growing_alpha(capsys):
    run = started(for_watching(example_scene("spiral")), 40, switches=True)
    assert run.next_update().alpha > 2 * run.alpha
    assert scripted(run, "numpy", capsys)[0] == pytest.approx(run.now.weights, abs=1e-6)


@pytest.mark.parametrize("name", [name for name in OPTIMIZERS if name != "reweighted"])
def test_a_class_may_join_in_mid_run(name):
    run = started(change_settings(scene_for(name, "l2"), task=Task.MULTICLASS), 5)
    more = point_edits.add_points(run.scene, (0, 2), point_edits.Paint.of_class(2))
    run.change(build_problem(more), more)
    before = run.now
    run.take(30)
    assert len(run.now.weights) == 3 and (run.now.weights[2] != before.weights[2]).all()
    assert np.isfinite(run.now.cost) and (run.now.cost < before.cost or name == "online")


@pytest.mark.parametrize("name", ["gd", "momentum", "adam"])
def test_the_steps_are_those_of_the_definition(name):
    scene = change_settings(scene_for(name, "l2"), alpha=0.3)
    x, t = np.column_stack([np.ones(24), scene.places]), scene.points.classes
    w, move, m, v = np.zeros((4, 3))
    for k in range(12):
        g = (1 / (1 + np.exp(-x @ w)) - t) @ x / 24 + 0.02 * w * [0, 1, 1]
        m, v, alpha = 0.6 * m + 0.4 * g, 0.999 * v + 0.001 * g**2, 0.3 / (1 + 0.05 * k)
        adam = m / (1 - 0.6 ** (k + 1)) / (np.sqrt(v / (1 - 0.999 ** (k + 1))) + 1e-8)
        move = {"gd": -alpha * g, "momentum": 0.6 * move - alpha * g, "adam": -alpha * adam}[name]
        w = w + move
    assert fit(scene, 12).now.weights[0] == pytest.approx(w)


def test_a_batch_of_all_the_points_is_plain_descent():
    whole = fit(change_settings(CASES["sgd-l2"], batch=24), 9)
    assert np.array_equal(whole.now.weights, fit(CASES["gd-l2"], 9).now.weights)


def test_an_option_is_refused_without_its_optimizer(refusal, fit_json):
    assert "momentum or adam" in refusal("fit", "--example", "line", "--momentum", 0.5)
    options = ["--optimizer", "adam", "--momentum", 0.5, "--decay", 0.1, "--steps", 3]
    assert fit_json("--example", "line", *options)["steps"] == 3


@pytest.mark.parametrize(("owner", "name"), [(Cost, "loss_gradient"), (Polynomial, "features")])
def test_on_small_data_the_definitions_are_what_runs(owner, name, monkeypatch):
    usual, definition = fit(example_scene("line"), 3).now.weights, getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: 0.5 * definition(*given))
    assert fit(example_scene("line"), 3).now.weights != pytest.approx(usual)
