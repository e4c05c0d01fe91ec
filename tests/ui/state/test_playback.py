"""Playing, pausing and stepping, and the fit that a run ends on."""

import threading
from dataclasses import replace
from threading import Event

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import Qt, QTimer
from scipy.stats import norm

from playground.evaluation.summary import summarize
from playground.model import losses
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.scene.scene import View
from playground.training.problem import Problem
from playground.training.run import Run
from playground.training.status import Status
from playground.ui.style.theme import rgb
from tests.oracles import logistic_regression
from tests.probit import Probit
from tests.scenes import clouds, forecast
from tests.ui.moves import open_pasted, solved

Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier


def test_replay_and_reset_keep_playing_only_if_it_was(launch):
    app = launch(forecast(), play=True)
    last = app.rest().step
    app.session.playback.set_speed(1.0)
    app.rest()
    for name in ("playButton", "resetButton"):
        app.press(name)
        assert app.frame.playing and app.progress.step < last
    app.press("playButton")
    app.press("resetButton")
    assert not app.frame.playing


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


def test_clicked_regression_matches_polyfit(launch):
    app = launch(play=True)
    app.press("regression")
    app.type_into("degree", "2")
    for place in [(-0.9, 0.7), (-0.4, 0.1), (0.1, -0.2), (0.5, 0.2), (0.9, 0.6)]:
        app.click(place)
    expected = np.polyfit(*app.coordinates.T, 2)
    np.testing.assert_allclose(app.rest().model.weights[0], expected[::-1], atol=1e-4)
    assert app.status.startswith("Converged")
    app.hover((-1.2, -1))
    on_curve = [(x, np.polyval(expected, x)) for x in (-0.7, -0.1, 0.3)]
    assert (app.colours_at(on_curve).max(axis=1) < 170).all()


@pytest.mark.parametrize(("task", "classes"), [("binary", 2), ("multiclass", 3)])
def test_clicked_classes_match_scikit_learn(launch, task, classes):
    app = launch(play=True)
    app.press(task)
    app.type_into("lambda", "0.02")
    points = clouds(15, classes, spread=0.2).points
    for place, point_class in zip(points.coordinates, points.classes, strict=True):
        app.press(f"class{point_class + 1}")
        app.click(place)
    oracle = logistic_regression(0.02 * 15, tol=1e-10).fit(app.coordinates, points.classes)
    expected = np.column_stack([oracle.intercept_, oracle.coef_])
    np.testing.assert_allclose(app.rest().model.weights, expected, atol=1e-3)
    assert app.frame.status is Status.CONVERGED
    assert f"accuracy {oracle.score(app.coordinates, points.classes) * 100:.0f} %" in app.status


def test_a_solved_model_waits_calmly_for_a_slow_solution_at_another_degree(launch, monkeypatch):
    may_answer, find_optimum = Event(), Problem.find_optimum

    def find_slowly(*arguments):
        may_answer.wait(30)
        return find_optimum(*arguments)

    monkeypatch.setattr(Problem, "find_optimum", find_slowly)
    may_answer.set()
    app = solved(launch, example_scene("sine"))
    may_answer.clear()
    app.type_into("degree", "5")
    app.wait_until(lambda: app.status == "Waiting for the solution")
    assert app.find("resetButton").isEnabled()
    may_answer.set()
    expected = np.polyfit(*app.coordinates.T, 5)
    np.testing.assert_allclose(app.rest().model.weights[0], expected[::-1], atol=1e-6)


def test_slope_and_intercept_are_the_hand_calculations_though_training_is_scaled(launch):
    app = launch()
    progress = open_pasted(app, "day,t\n1,18\n2,20.5\n3,21\n4,24.5")
    assert not progress.model.basis.scaling.is_identity
    assert app.equations.startswith("y = 2.000 x + 16.00")


def test_training_stops_by_itself_with_rmse_and_residuals_and_text_can_grow(launch, monkeypatch):
    app = launch(replace(forecast(), view=View((0, 5), (17, 25), equal_axes=False)), play=True)
    app.rest()
    assert app.status.startswith("Converged") and "typical error 0.418" in app.status
    residual = app.colours_at([(3, 21.45)])
    app.press("residuals")
    assert (app.colours_at([(3, 21.45)]) != residual).any()
    monkeypatch.setattr(
        "playground.ui.window.appearance_menu.NARROWEST_WINDOW", 0
    )  # offscreen is narrow
    height = app.find("status").sizeHint().height()
    app.key(Qt.Key.Key_Plus, CTRL)
    assert app.find("status").sizeHint().height() > height


def test_the_perceptron_never_claims_to_converge_on_xor(launch):
    app = launch(change_settings(example_scene("xor"), loss="perceptron", degree=1, lam=0.0))
    for _ in range(30):
        app.key(Qt.Key.Key_Right)
    app.rest()
    assert "never stop" in app.notice and "Converged" not in app.status


def test_a_probit_loss_is_fitted_named_and_drawn_as_itself(launch, monkeypatch):
    monkeypatch.setattr(losses, "LOSSES", [*losses.LOSSES, Probit()])
    scene = clouds(60, 2, spread=0.7)
    app = launch(replace(scene, settings=scene.settings.changed(loss="probit")))
    app.key(Qt.Key.Key_O)
    progress = app.settle()
    expected = sm.Probit(scene.points.classes, sm.add_constant(scene.places)).fit(disp=0)
    assert progress.now.weights[0] == pytest.approx(expected.params, abs=1e-5)
    assert summarize(progress).odds_ratios is None
    assert np.isfinite(progress.problem.objective.evaluate(50 * progress.now.weights)[1]).all()

    b, *w = expected.params
    across = np.array(w) / np.dot(w, w)
    place = (norm.ppf(0.875) - b) * across + 0.5 * np.array([-w[1], w[0]]) / np.hypot(*w)
    shade = app.canvas.artist._probability_key().stops[7].name()
    assert np.abs(app.colours_at([place])[0] - rgb(shade)).max() <= 4
    panel = app.open_panel("link")
    assert panel.chart.titles[1] == "Φ(z)"
    assert panel.places[:, 1] == pytest.approx(norm.cdf(panel.places[:, 0]))
