"""Every declared setting, changed in turn through its own control."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QWidget

from playground.files.scene_file import Saved, decode, encode, save_scene
from playground.live.trainer import Trainer
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.scene.setting import Invalidates
from playground.scene.settings import OFFERED
from playground.training.fit import fit
from tests.scenes import clouds, described


def other_values(settings, name):
    setting = settings.declared(name)
    if name == "inputs":
        return [3 - settings.inputs]
    if name == "formula":
        return ["sin(x1):x2" if settings.inputs > 1 else "sin(x)"]
    if name == "drop":
        return [("x2",) if settings.inputs > 1 else ("x",), ("1",)]
    values = setting.choices or [2 if setting.values.whole else 0.25]
    values = [value for value in values if value != "poisson"]  # these targets are no counts
    allowed = (value for value in values if not settings.changed(**{name: value}).conflict)
    return [] if settings.why_not(name) else [each for each in allowed if each != settings[name]]


def stretched(**settings):
    """With a frame that makes scaling matter."""
    scene = clouds(30, 3, spread=0.6, lam=0.02, **settings)
    return described(scene, frame=((-2, 1.5), (-1, 2)))


STARTS = [stretched(task=task) for task in Task]
STARTS += [stretched(task=Task.BINARY, binary_loss="zero-one")]
STARTS += [stretched(task=Task.REGRESSION, regression_loss="huber")]
STARTS += [stretched(task=Task.BINARY, optimizer=name) for name in ("momentum", "sgd")]
CHANGES = [
    pytest.param(
        scene, name, value, id=f"{scene.settings.task}-{scene.settings.loss.name}-{name}-{value}"
    )
    for scene in STARTS
    for name in OFFERED
    for value in other_values(scene.settings, name)
]


def assert_is_fresh(progress):
    """What is shown, against a fit that has seen no other scene."""
    fresh = fit(progress.scene)
    assert progress.optimum.outcome is fresh.optimum.outcome
    np.testing.assert_allclose(progress.optimum.weights, fresh.optimum.weights, atol=1e-12)
    same_weights = fit(progress.scene, 0, progress.checkpoint)
    assert progress.cost == same_weights.cost
    in_use = replace(progress.scene, settings=progress.in_use.settings)
    assert progress.alpha == fit(in_use, 0).alpha
    assert [s.value for s in progress.scores] == [s.value for s in same_weights.scores]


@pytest.mark.parametrize(("scene", "name", "value"), CHANGES)
def test_a_change_invalidates_what_it_declares_and_leaves_nothing_stale(scene, name, value):
    trainer = Trainer()
    trainer.set_scene(scene)
    for _ in range(3):
        trainer.step_forward()
    before = trainer.frame().progress
    trainer.set_scene(change_settings(scene, **{name: value}))
    after, invalidates = trainer.frame().progress, OFFERED[name].invalidates
    assert_is_fresh(after)
    assert after.step == (0 if invalidates >= Invalidates.RUN else 3)
    if invalidates is Invalidates.PICTURE and after.scene.settings.loss == scene.settings.loss:
        assert after.optimum is before.optimum
    assert decode("", encode(Saved(after.scene))).scene == after.scene


@pytest.mark.parametrize("name", OFFERED)
def test_each_control_and_option_gives_what_a_fresh_fit_does(launch, name, fit_json, tmp_path):
    scene = next(each for each in STARTS[1:] + STARTS if other_values(each.settings, name))
    app, setting = launch(scene), OFFERED[name]
    value = other_values(scene.settings, name)[-1]
    app.press("more")
    app.lay_out()
    app.press("stepButton")
    app.rest()
    if name == "drop":
        app.tick("terms", "intercept (bias)")
    elif name == "formula":
        app.press("writeFormula")
        app.type_into(name, f"y ~ {value}")
    elif setting.section is None:
        app.press(str(value))
    elif setting.choices:
        app.choose(name, setting.choices[value])
    else:
        app.type_into(name, f"{value * setting.factor:g}")
    app.rest()
    assert app.scene.settings[name] == value
    assert_is_fresh(app.canvas.picture.progress)
    if setting.help or name == "formula":
        value = f"y ~ {value}" if name == "formula" else value
        save_scene(path := tmp_path / "before.playground", Saved(scene))
        printed = fit_json(path, setting.flag or f"--{name}", value)
        assert printed["cost"] == app.canvas.picture.progress.optimum.cost


@pytest.mark.parametrize("stored", ["By λ", "lambda"])
def test_a_panel_is_saved_by_key_and_still_opens_by_its_old_label(launch, table, stored):
    text = (Path(__file__).parents[2] / "files/scenes-v1/regression.playground").read_text("utf-8")
    document = json.loads(text)
    document["workspace"].update(
        panels=["sweep"], enlarged=None, panels_shown=True, controls={"swept": stored}
    )
    app = launch()
    app.window.files.open(table(json.dumps(document), "old.playground"))
    app.wait_until(lambda: app.window.findChild(QWidget, "swept"))
    app.rest()
    assert app.find("swept").currentText() == "By λ"
    assert app.window.workspace.snapshot().arrangement.controls["swept"] == "lambda"


def test_other_data_restarts_even_with_the_same_title_frame_and_view():
    trainer, scene = Trainer(), example_scene("moons")
    for following, step in (
        (scene, 1),
        (replace(scene, title="Renamed"), 2),
        (example_scene("moons", seed=1), 1),
    ):
        trainer.set_scene(following)
        trainer.step_forward()
        assert trainer.frame().progress.step == step
