"""What a change of task, example or setting keeps, and what it brings."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from playground.api.request import Request
from playground.api.source import load_source
from playground.model.tasks import Task
from playground.scene import edits
from playground.scene.examples import example_scene
from playground.training.status import Status
from tests.files.test_tables import load
from tests.scenes import clouds, described, forecast
from tests.ui.driver import LEFT
from tests.ui.moves import (
    clear,
    draw,
    open_pasted,
    pasted,
    type_cells,
)


def test_a_task_gets_an_example_that_suits_it_until_the_points_are_edited(app):
    app.press("regression")
    assert app.scene.sample.example == "line"
    app.press("multiclass")
    assert app.scene.sample.example == "blobs"
    app.click((0, 0))
    edited = app.scene.points
    app.press("binary")
    assert app.scene.points == edited


def test_clear_ten_clicks_and_degree_nine_overfit_and_one_click_tames_it(ten_clicks):
    app = ten_clicks
    assert app.scene.settings.lam == 0
    assert app.window.windowTitle().startswith("Untitled")
    assert "gradient descent" in app.find("optimizerInUse").text()
    app.type_into("degree", "9")
    wild = app.rest()
    assert wild.training.value < 1e-4
    assert "preconditioned" in app.find("optimizerInUse").text()
    assert "overfitting" in app.notice
    app.press("remedy")
    tamed = app.rest()
    assert app.scene.settings.lam > 0 and app.frame.status is Status.CONVERGED
    assert np.abs(tamed.now.weights).max() < np.abs(wild.now.weights).max() / 10
    assert "overfitting" not in app.notice


def test_points_held_out_after_training_are_not_remembered(ten_clicks):
    app = ten_clicks
    app.type_into("degree", "9")
    app.rest()
    app.type_into("holdout", "30")
    shown = app.rest().held_out.value
    app.press("playButton")
    assert shown == pytest.approx(app.rest().held_out.value) and shown > 0.1


def test_a_higher_degree_never_ends_in_a_worse_fit(ten_clicks):
    errors = []
    for degree in (1, 3, 6, 9, 15):
        ten_clicks.type_into("degree", str(degree))
        errors.append(ten_clicks.rest().training.value)
    x, t = ten_clicks.coordinates.T
    exact = [np.std(np.polyval(np.polyfit(x, t, degree), x) - t) for degree in (1, 3, 6)]
    assert errors == pytest.approx([*exact, 0, 0], abs=1e-4)


def test_a_named_optimizer_and_hand_set_values_outlast_clear(plain):
    plain.choose("optimizer", "Gradient descent")
    plain.type_into("alpha", "0.5")
    plain.type_into("lambda", "0.2")
    plain.press("clearButton")
    settings = plain.scene.settings
    assert (settings.optimizer, settings.alpha, settings.lam) == ("gd", 0.5, 0.2)


def test_lambda_smooths_clicks_and_their_scaling_is_shown(cleared):
    app = cleared
    draw(app, "wave", Task.REGRESSION)
    app.type_into("degree", "9")
    assert app.rest().is_exact and "cost 0  " in app.status and app.status.endswith("error 0")
    app.type_into("lambda", "10")
    fitted = app.rest().training.predictions
    assert np.ptp(fitted) <= 0.15 * np.ptp(app.coordinates[:, 1])
    app.press("nextNotice")
    assert "u = x / 2" in app.notice


def test_lambda_belongs_to_the_task_until_the_user_sets_it(cleared):
    app = cleared

    def shown_in(*tasks):
        for task in tasks:
            app.press(task)
            yield app.find("lambdaBox").text()

    assert [*shown_in("binary", "regression", "multiclass")] == ["0.001", "0", "0.001"]
    app.type_into("lambda", "0")
    clear(app)
    assert [*shown_in("regression", "binary")] == ["0", "0"]


def test_only_the_window_gives_a_blank_canvas_a_lambda():
    blank = Request(example="blank")
    assert load_source(blank, for_window=True).scene.settings.lam == 0.001
    assert load_source(blank).scene.settings.lam == 0
    stated = Request(example="blank", settings={"lambda": 0.0})
    assert load_source(stated, for_window=True).scene.settings.lam == 0


@pytest.mark.parametrize("name", ["circles", "moons", "xor", "spiral"])
def test_a_far_click_that_the_model_agrees_with_spoils_no_example(launch, name):
    app = launch(edits.for_watching(example_scene(name)), play=True)
    before = app.rest()
    for place in ((-2.1, 0.1), (2.1, -0.1)):
        z = before.model.logits(np.transpose([place]))[:, 0]
        app.canvas.setFocus()
        app.key(str(1 + (z.argmax() if len(z) > 1 else int(z[0] > 0))))
        app.click(place)
    assert np.abs(app.rest().problem.objective.design).max() <= 1.7
    assert app.progress.training.value >= before.training.value - 0.02


def test_after_choosing_zero_clear_does_not_start_training(four_points):
    for name in ("stepButton", "clearButton", "typePointsButton"):
        four_points.press(name)
    type_cells(four_points, *"1224")
    assert four_points.rest().step == 0


def test_changing_lambda_keeps_the_run(launch):
    app = launch(forecast())
    for _ in range(5):
        app.press("stepButton")
    before = app.progress
    app.type_into("lambda", "0.5")
    assert app.progress.step == 5 and len(app.progress.history) == 6
    assert np.array_equal(app.progress.now.weights, before.now.weights)


def test_on_days_1_to_100_a_higher_degree_never_fits_worse(launch):
    app, days = launch(), np.arange(1, 101)
    open_pasted(app, "day,t\n" + "\n".join(f"{day},{np.sin(day / 9):.4f}" for day in days))
    errors = []
    for degree in range(16):
        app.type_into("degree", str(degree))
        app.press("solveButton")
        app.wait_until(lambda: app.progress.goal and not app.frame.busy)
        errors.append(app.progress.training.value)
    assert (np.diff(errors) <= 1e-12).all() and errors[-1] < 1e-3


def test_the_same_column_on_both_axes_shares_its_weight(launch):
    app = launch()
    dialog = pasted(app, "a,b,kind\n1,1,x\n2,2,y\n3,3,x\n4,4,y")
    app.rest()
    QTest.mouseClick(dialog.open_button, LEFT)
    _, first, second = app.rest().goal.weights[0]
    assert app.status.startswith("Converged") and first == pytest.approx(second) and first > 0


def test_an_examples_size_noise_and_seed(launch):
    app = launch(example_scene("moons"))
    app.window.top_bar.example_menu.popup(app.window.pos())
    app.type_into("size", "31")
    app.slide("noiseSlider", 0.5, 0)
    app.press("newSample")
    assert app.scene.points == example_scene("moons", 31, 0, seed=1).points


def test_clear_drops_a_tables_names_but_not_those_that_were_typed(launch):
    app = launch(load("mass,height,kind\n4,25,cat\n30,60,dog\n5,23,cat\n").scene)
    app.press("clearButton")
    assert (app.scene.class_names[:2], app.canvas.axes["left"].labelText) == (("A", "B"), "x₂")
    named = launch(described(example_scene("moons"), classes=("up", "down", "C")))
    named.press("clearButton")
    assert named.scene.class_names[:2] == ("up", "down")


def test_switching_task_loses_no_points(launch):
    scene = clouds(40, 4)
    app = launch(scene)
    for task, trained in (("regression", 40), ("binary", 20), ("multiclass", 40)):
        app.press(task)
        assert len(app.progress.problem.training.rows) == trained
    assert app.scene == scene


def test_text_in_a_box_that_a_change_hides_is_taken_after_that_change(launch):
    app, seen = launch(example_scene("moons")), []
    app.session.document.changed.connect(lambda scene, _: seen.append(scene.settings))
    box = app.reach("decayBox")
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "5")
    app.session.set("optimizer", "newton")
    app.wait_until(lambda: app.scene.settings.decay)
    app.undo()
    app.undo()
    expected = [("newton", 0), ("newton", 5), ("newton", 0), ("gd", 0)]
    assert [(each.optimizer, each.decay) for each in seen] == expected
