"""Setting the model by hand, and guessing its next step."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from playground.files.scene_file import decode, encode
from playground.model.tasks import Task
from playground.scene.edits import for_watching
from playground.scene.examples import example_scene
from playground.training.fit import fit
from playground.training.status import Status
from tests.scenes import make_scene
from tests.ui.moves import draw


def drag_knob(app, name, place):
    app.settle()
    knob = next(each for each in app.canvas.artist.knobs if each.name == name)
    start = app.position(app.canvas.view.to_data(knob.pixel))
    app.drag_through(app.canvas.viewport(), [start, start + QPoint(9, 9), app.position(place)])
    return app.settle()


def guess(app, name, pixels):
    app.settle()
    knob = next(each for each in app.canvas.artist.knobs if each.name == name)
    app.drag(
        *(app.canvas.view.to_data(knob.pixel + share * np.array(pixels)) for share in (0, 0.5, 1))
    )
    app.rest()


def test_a_student_tries_to_beat_the_computer_and_play_carries_on(app):
    app.press("regression")
    slope, intercept = np.polyfit(*app.coordinates.T, 1)
    best = np.mean((slope * app.coordinates[:, 0] + intercept - app.coordinates[:, 1]) ** 2) / 2
    app.press("yourTurnButton")
    first = app.settle()
    assert app.status == f"Your cost {first.cost:#.3g}  ·  the best {best:#.3g}"
    assert app.canvas.artist.best_model is None and not app.frame.playing
    app.click((0.5, -0.8))
    assert len(app.coordinates) == 20
    for _ in range(2):
        pivot = app.canvas.view.to_data(app.canvas.artist.knobs[0].pixel)[0]
        slid = drag_knob(app, "slide", (pivot, slope * pivot + intercept))
        placed = drag_knob(app, "tilt", (0.9, slope * 0.9 + intercept))
    assert slid.step == placed.step == 0 and placed.cost < 1.05 * best < first.cost
    assert "within" in app.status
    app.press("playButton")
    assert app.rest().history[0].cost == placed.cost and app.frame.status is Status.CONVERGED
    assert not app.canvas.artist.knobs and not app.find("yourTurnButton").isChecked()


def test_a_boundary_is_slid_and_tilted_to_where_its_knobs_are_dropped(app):
    app.press("yourTurnButton")
    before = app.settle().now.weights[0]
    slid = drag_knob(app, "slide", (-0.3, -0.4)).now.weights[0]
    assert slid[1:] == pytest.approx(before[1:]) and abs(slid @ (1, -0.3, -0.4)) < 0.05
    tilted = drag_knob(app, "tilt", (0.6, 0.5)).now.weights[0]
    assert abs(tilted @ (1, 0.6, 0.5)) < 0.05
    knobs = app.canvas.view.to_data([each.pixel for each in app.canvas.artist.knobs])
    assert knobs == pytest.approx(np.array([(-0.3, -0.4), (0.6, 0.5)]), abs=0.02)
    assert np.hypot(*tilted[1:]) == pytest.approx(np.hypot(*before[1:]))


def test_the_guess_is_saved_as_the_start_and_a_script_begins_there(app, capsys):
    first = app.rest().history[0].weights
    QTest.keyClick(app.find("start"), Qt.Key.Key_Down)
    guess = app.rest().now.weights
    assert app.progress.step == 0 and not np.allclose(guess, first)
    assert app.find("start").currentText() == "A wrong guess"
    saved = decode("a.playground", encode(app.window.workspace.snapshot()))
    assert fit(saved.scene, 0).now.weights == pytest.approx(guess)
    app.press("stepButton")
    second = app.rest().now.weights
    exec(app.open_panel("code").script, {})
    assert json.loads(capsys.readouterr().out)[0] == pytest.approx(second[0])


def test_an_untouched_turn_brings_the_trained_model_back(cleared):
    app = cleared
    trained = draw(app, "line", Task.REGRESSION)
    app.press("yourTurnButton")
    assert app.rest().cost > 2 * trained.cost
    app.press("yourTurnButton")
    back = app.rest()
    assert back.step >= trained.step and back.cost == pytest.approx(trained.cost)
    assert app.status.startswith("Converged")


def test_a_turn_on_a_curve_says_so_and_a_miss_does_not_pan(cleared):
    app = cleared
    draw(app, "wave", Task.REGRESSION)
    app.type_into("degree", "3")
    app.press("yourTurnButton")
    assert "straight lines" in app.notice
    app.press("remedy")
    start, view = app.settle().now.weights, app.canvas.view
    knob = app.canvas.artist.knobs[0]
    far, near = (view.to_data(knob.pixel + gap * knob.out) for gap in (90, 28))
    app.drag(far, far + 0.1, far + 0.3)
    assert app.canvas.view == view and np.array_equal(app.rest().now.weights, start)
    app.drag(near, near + 0.1, near + 0.3)
    assert app.canvas.view == view and not np.array_equal(app.rest().now.weights, start)
    app.lay_out()
    box = app.find("start")
    assert box.width() > box.fontMetrics().horizontalAdvance(box.currentText()) + 30


def test_a_guess_changes_nothing_and_step_judges_it(launch):
    places = [(-1, 0.2), (0, 0.5), (1, 0.8)]
    app = launch(make_scene(places, task=Task.REGRESSION, alpha=0.3), play=True)
    app.rest()
    assert not app.find("guessStepButton").isVisible()
    app.session.playback.pause()
    app.press("guessStepButton")
    scene = app.scene
    assert (
        app.settle().step == 0 and app.canvas.artist.next_model is None and app.canvas.artist.pulls
    )
    guess(app, "slide", (0, -30))
    assert app.scene is scene and not app.progress.now.weights.any()
    app.press("stepButton")
    assert app.rest().now.weights[0] == pytest.approx([0.15, 0.06])
    assert app.notice.startswith("Right: the left end rose and the right end rose.")
    guess(app, "slide", (0, 30))
    app.press("stepButton")
    assert app.notice.startswith("Not this time") and "the one at (1, 0.8)" in app.notice
    guess(app, "tilt", (0, -30))
    app.press("stepButton")
    assert app.notice.startswith("As you guessed, the right end rose. But the left end rose")
    app.press("playButton")
    assert not app.session.options.is_guessing


def test_the_real_step_is_a_right_guess_for_a_boundary(launch):
    app = launch(for_watching(example_scene("clouds")))
    app.press("guessStepButton")
    for _ in range(3):
        app.session.guessing.drag_to(app.rest().unveiled.next_update.weights)
        app.press("stepButton")
        assert app.notice.startswith("Right: ") and "more room" in app.notice


def test_a_turn_taken_before_an_edit_is_shown_brings_back_no_older_model(launch):
    app = launch(example_scene("circles"), play=True)
    app.wait_until(lambda: app.frame and app.frame.progress)
    app.session.set("task", Task.REGRESSION)
    for is_taken in (True, False):
        app.session.take_turn(is_taken)
    assert app.rest().now.weights.shape == (1, app.scene.basis.size)
