"""What users of similar tools ran into, tried on this one."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground.files.scene_file import decode, save_scene
from playground.model.tasks import Task
from playground.scene.examples import example_scene
from playground.scene.scene import Scene, View
from playground.ui.canvas.overlay import readout_rows
from playground.ui.style.appearance import SYSTEM, Appearance
from tests.scenes import clouds, forecast, make_scene
from tests.ui.driver import LEFT
from tests.ui.watchdog import Watchdog

CTRL = Qt.KeyboardModifier.ControlModifier


def pasted(app, text):
    QApplication.clipboard().setText(text)
    app.key("v", CTRL)
    app.rest()
    return app.window.files.dialog


def open_pasted(app, text):
    QTest.mouseClick(pasted(app, text).open_button, LEFT)
    return app.rest()


@pytest.mark.parametrize(
    ("alpha", "lam", "cause"), [("100", "0", "overshoots"), ("0.3", "10", "1 − αλ = −2")]
)
def test_divergence_is_explained_and_shows_no_nan(launch, alpha, lam, cause):
    app = launch(forecast())
    with Watchdog(app.window) as watchdog:
        app.type_into("alpha", alpha)
        app.type_into("lambda", lam)
        app.press("playButton")
        app.rest()
        app.hover((2, 20))
        watchdog.check(catch_up=True)
    assert app.status.startswith("Diverged") and cause in app.notice


def test_changing_lambda_keeps_the_run(launch):
    app = launch(forecast())
    for _ in range(5):
        app.press("stepButton")
    before = app.progress
    app.type_into("lambda", "0.5")
    assert app.progress.step == 5 and len(app.progress.history) == 6
    assert np.array_equal(app.progress.now.weights, before.now.weights)


def test_slope_and_intercept_are_the_hand_calculations_though_training_is_scaled(launch):
    app = launch()
    progress = open_pasted(app, "day,t\n1,18\n2,20.5\n3,21\n4,24.5")
    assert not progress.model.basis.scaling.is_identity
    assert app.equations.startswith("y = 2.000 x + 16.00")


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


def test_a_contour_lies_where_the_prediction_has_its_probability(launch, monkeypatch):
    app, placed = launch(example_scene("moons")), []
    app.press("solveButton")
    app.rest()
    monkeypatch.setattr(
        "playground.ui.plotting.painting.Labels.add", lambda *given: placed.append(given[1:5:3])
    )
    app.press("contours")
    app.wait_until(lambda: app.canvas.picture.at_rest)
    placed.clear()  # those of the coarse grid
    app.canvas.grab()
    contours = [(float(text), pixel) for text, pixel in placed if text[0] == "0"]
    assert {0.1, 0.9} <= {level for level, _ in contours}
    for level, pixel in contours:
        positive = readout_rows(app.canvas.artist, pixel)[-1].cells[-1]
        assert float(positive.removeprefix("P = ")) == pytest.approx(level, abs=0.01)


@pytest.mark.parametrize("task", Task)
@pytest.mark.parametrize(
    "scene",
    [
        Scene(),
        make_scene([(0, 0)]),
        make_scene([(0, 0), (0.5, 0.2)], 1),
        make_scene([(0, 0), (0.5, 0.2), (0.1, 0.7)], [0, 1, 0]),
        make_scene([(0.3, 0), (0.3, 0.2), (0.3, 0.7)], [0, 1, 2]),
    ],
    ids=["no points", "one point", "one class", "an empty last class", "a vertical line"],
)
def test_awkward_points_can_be_played_and_hovered_over(launch, scene, task):
    app = launch(scene, play=True, speed=30.0)
    with Watchdog(app.window) as watchdog:
        app.press(task.value)
        for place in ((0, 0), (0.4, 0.6)):
            app.hover(place)
            watchdog.check(catch_up=True)
    assert app.frame.progress or app.notice == app.frame.notices[0].text


def test_the_same_column_on_both_axes_shares_its_weight(launch):
    app = launch()
    dialog = pasted(app, "a,b,kind\n1,1,x\n2,2,y\n3,3,x\n4,4,y")
    app.rest()
    QTest.mouseClick(dialog.open_button, LEFT)
    _, first, second = app.rest().goal.weights[0]
    assert app.status.startswith("Converged") and first == pytest.approx(second) and first > 0


def test_missing_values_are_skipped_and_counted(launch):
    app = launch()
    open_pasted(app, "x,t\n1,1.5\nNA,2.5\n3,\n4,?\n5,2.5\n6,4.5")
    assert app.coordinates[:, 0].tolist() == [1, 5, 6]
    assert app.notice.startswith("3 rows used; 3 skipped")


def test_points_can_be_erased_and_cleared_in_mid_run_also_those_off_screen(launch):
    app = launch(clouds(300, 3, spread=1.0, degree=6), play=True)
    assert not app.canvas.view.contains(app.canvas.view.to_pixels(app.coordinates)).all()
    with Watchdog(app.window) as watchdog:
        app.choose("tool", "Erase")
        app.drag((-1, 0), (1, 0))
        watchdog.check(catch_up=True)
        assert app.frame.is_moving and app.progress.problem.objective.points < 300
        app.press("clearButton")
        watchdog.check(catch_up=True)
    assert len(app.coordinates) == 0
    app.choose("tool", "Point")
    app.click((0.2, 0.3))
    assert len(app.coordinates) == 1


def test_spraying_among_thousands_ends_with_the_release(launch):
    app = launch(clouds(5000, 3), play=True)
    app.choose("tool", "Spray")
    app.drag((0, 0), (0.5, 0.5), release=False)
    app.wait_until(lambda: len(app.coordinates) > 5010)
    app.release((0.5, 0.5))
    sprayed = len(app.coordinates)
    QTest.qWait(300)
    assert len(app.coordinates) == app.progress.problem.objective.points == sprayed


@pytest.mark.parametrize("name", ["labels", "blank"])
def test_saving_loses_no_points_or_labels_and_an_empty_scene_opens(launch, tmp_path, name):
    path = tmp_path / "saved.playground"
    save_scene(path, launch(example_scene(name)).window.workspace.snapshot())
    app = launch(forecast())
    app.window.files.open(path)
    app.rest()
    assert app.scene.points == example_scene(name).points
    assert app.scene == decode(path.name, path.read_bytes()).scene


def test_a_file_of_no_bytes_is_refused(launch, table):
    app = launch(forecast())
    app.window.files.open(table(b"", "empty.playground"))
    app.rest()
    assert "empty.playground" in app.notice and app.scene == forecast()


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
    try:
        app.key(Qt.Key.Key_Plus, CTRL)
        assert app.find("status").sizeHint().height() > height
    finally:
        Appearance.shared().choose(SYSTEM, 1.0)
