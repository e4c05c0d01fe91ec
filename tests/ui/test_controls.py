import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSlider

from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import view_around
from playground.scene.settings import Scale
from playground.training.run import Run
from playground.training.status import Status
from tests.scenes import clouds, described, forecast

Key = Qt.Key


def test_stepping_shows_the_hand_calculation(launch):
    app = launch(forecast(alpha=0.1))
    assert app.status == "Paused at step 0  ·  cost 218  ·  typical error 20.9"
    app.key(Key.Key_Right)
    app.rest()
    assert "y = 5.425 x + 2.08" in app.equations
    app.press("stepButton")
    app.key(Key.Key_Left)
    np.testing.assert_allclose(app.progress.model.weights, [[2.075, 5.425]])
    app.press("solveButton")
    app.rest()
    assert app.status.startswith("Solved directly")
    app.press("resetButton")
    assert app.progress.cost == 217.625


def test_space_plays_and_pauses_and_the_timeline_scrubs(launch):
    app = launch(clouds(100, 3, degree=6))
    app.key(Key.Key_Space)
    app.wait_until(lambda: app.progress.step > 50)
    app.key(Key.Key_Space)
    last = app.rest().step
    assert app.find("playButton").text() == "Play"
    app.slide("timeline", 1, 0.5)
    assert 0 < app.progress.step < last
    app.slide("timeline", 0)
    assert app.progress.step == 0
    app.slide("timeline", 1)
    assert app.progress.step == last


def test_only_the_worker_trains_and_the_clock_stops_when_converged(launch, monkeypatch):
    threads, step = set(), Run.step
    monkeypatch.setattr(
        Run, "step", lambda run: (threads.add(threading.current_thread()), step(run))
    )
    app = launch(example_scene("blobs"), play=True)
    app.rest()
    app.press("stepButton")
    app.wait_until(lambda: not any(timer.isActive() for timer in app.window.findChildren(QTimer)))
    assert app.frame.status is Status.CONVERGED
    assert [thread.name for thread in threads] == ["trainer"]


def test_closing_in_mid_run(launch):
    app = launch(clouds(3000, 10, degree=8), play=True)
    app.wait_until(lambda: app.progress.step > 0)
    app.window.close()
    assert not {"trainer", "solver"} & {thread.name for thread in threading.enumerate()}


@pytest.mark.parametrize(("text", "value"), [("0,5", 0.5), ("1e-3", 0.001), ("0.001", 0.001)])
def test_typed_numbers(launch, text, value):
    app = launch(forecast())
    app.type_into("lambda", text)
    assert app.scene.settings.lam == value


@pytest.mark.parametrize(
    ("name", "text"), [("lambda", "-1"), ("alpha", "0"), ("alpha", "nan"), ("degree", "2.5")]
)
def test_a_bad_number_is_refused_and_changes_nothing(launch, name, text):
    app = launch(forecast())
    app.type_into(name, text)
    assert f"not “{text}”" in app.notice
    assert app.scene == forecast()
    assert app.find(name + "Box").text() != text


def test_the_lambda_slider_has_a_true_zero(launch):
    app = launch(forecast(lam=1))
    app.slide("lambdaSlider", 0.5, 0)
    assert app.scene.settings.lam == 0


def test_a_focused_control_owns_its_keys(launch):
    app = launch(clouds(20, 3))
    app.find("degreeSlider").setFocus()
    app.key(Key.Key_Right)
    app.find("lambdaBox").setFocus()
    for key in "2e ":
        app.key(key)
    options = app.session.options
    assert (app.scene.settings.degree, app.progress.step, app.frame.playing) == (2, 0, False)
    assert (options.point_class, options.tool) == (0, "Point")
    app.key(Key.Key_Escape)
    app.key(Key.Key_Space)
    assert app.frame.playing


def test_the_unstable_range_includes_lambda(launch):
    app = launch(forecast())
    caption = app.find("alpha").parent().limit
    app.rest()
    assert caption.text() == "chosen by Auto"
    app.type_into("alpha", "0.001")
    app.rest()
    assert caption.text() == "diverges above 0.2395"
    app.type_into("lambda", "100")
    app.rest()
    limit = 2 / np.linalg.eigvalsh([[1, 2.5], [2.5, 107.5]]).max()
    assert caption.text() == f"diverges above {limit:.4g}"


def test_one_click_cures_divergence(launch):
    app = launch(forecast(alpha=0.3, lam=10), play=True)
    app.rest()
    assert "1 − αλ = −2" in app.notice
    assert app.status.startswith("Diverged")
    app.press("remedy")
    app.rest()
    assert app.frame.status is Status.CONVERGED


def test_one_click_cures_separable_data(launch):
    app = launch(clouds(10, 2, spread=0.05), play=True)
    app.rest()
    assert "separable" in app.notice
    assert not app.find("solveButton").isEnabled()
    app.press("remedy")
    app.rest()
    assert app.frame.status is Status.CONVERGED


def test_scaling_can_be_switched_and_is_shown(launch):
    scene = forecast()
    view = view_around(scene.points.coordinates, False)
    app = launch(described(replace(scene, view=view), frame=((1, 4), (18, 24))))
    app.press("more")
    app.lay_out()
    app.choose("scale", "To [−1, 1]")
    app.press("solveButton")
    app.rest()
    equations = app.equations
    assert app.scene.settings.scale is Scale.UNIT
    assert "y = 1.900 x + 16.00" in equations
    assert "u = (x − 2.5) / 1.5" in equations


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_opens_and_every_control_has_a_tooltip(launch, name):
    app = launch()
    menu = app.window.top_bar.example_menu
    menu.popup(app.window.pos())
    app.press(f"example-{name}")
    assert app.scene.points == example_scene(name).points
    assert app.frame.playing
    for kind in (QAbstractButton, QSlider, QComboBox):
        for control in app.window.findChildren(kind):
            if control.isVisible() and control.objectName() != "remedy":
                tips = (control.toolTip(), control.parent().toolTip(), control.whatsThis())
                assert any(tips), control.objectName()


def test_an_examples_size_noise_and_seed(launch):
    app = launch(example_scene("moons"))
    app.window.top_bar.example_menu.popup(app.window.pos())
    app.type_into("size", "31")
    app.slide("noiseSlider", 0.5, 0)
    app.press("newSample")
    assert app.scene.points == example_scene("moons", 31, 0, seed=1).points
