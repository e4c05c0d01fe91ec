"""Nothing that is done to the window may break it in front of a class."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, qWarning

from playground.model.objective import Objective
from playground.scene.examples import example_scene
from playground.training import problem
from playground.ui.artists import layers
from playground.ui.panels import weight_space
from playground.ui.state.errors import LOG_NAME, ErrorReporter
from tests.scenes import loaded
from tests.ui.monkey import ROUND, Monkey
from tests.ui.watchdog import Watchdog


def test_a_monkey_finds_no_fault(launch, tmp_path):
    Monkey(0, tmp_path).play(ROUND)


@pytest.mark.parametrize(
    ("mischief", "complaint"),
    [
        (
            lambda app: app.canvas.add_layer(lambda painter: painter.drawText(9, 9, "z = nan")),
            "nan",
        ),
        (lambda app: app.canvas.add_layer(lambda painter: 1 / 0), "ZeroDivisionError"),
        (lambda app: qWarning("a warning"), "a warning"),
        (lambda app: app.session.playback.scheduler.set_scene(example_scene("xor")), "outdated"),
    ],
)
def test_the_watchdog_does_bark(launch, mischief, complaint):
    app = launch(example_scene("moons"), play=True)
    with Watchdog(app.window) as watchdog:
        mischief(app)
        app.wait_until(lambda: watchdog.faults)
        with pytest.raises(AssertionError, match=complaint):
            watchdog.check(catch_up=False)
        app.window.hide()


def test_the_watchdog_barks_at_a_lost_cell(launch):
    app = launch(loaded("x,y\n1,2\n2,4.5\n3,5\n").scene)
    with Watchdog(app.window) as watchdog, pytest.raises(AssertionError, match="table's cells"):
        app.session.document.edit("Change λ", lambda _: loaded("x,y\n1,2\n2,4\n3,5\n").scene)
        watchdog.check(catch_up=False)


def test_the_watchdog_barks_at_a_stuck_worker(launch, monkeypatch):
    app, freed = launch(example_scene("moons"), play=True), threading.Event()
    monkeypatch.setattr("tests.ui.watchdog.PATIENCE_SECONDS", 0.2)
    app.session.playback.scheduler.send(lambda _: freed.wait(30))
    with Watchdog(app.window) as watchdog, pytest.raises(AssertionError, match="never answered"):
        watchdog.check(catch_up=True)
    freed.set()


@pytest.mark.parametrize("name", ["sine", "spiral", "labels", "plane", "weather"])
@pytest.mark.parametrize("notches", [10, -10])
def test_extreme_zoom_stops_at_a_limit_and_fit_comes_back(launch, name, notches):
    app = launch(example_scene(name), play=True)
    app.type_into("degree", "10")
    with Watchdog(app.window) as watchdog:
        views = []
        for _ in range(14):
            app.wheel(QPoint(300, 200), notches)
            views.append(app.canvas.view)
            watchdog.check(catch_up=True)
        assert views[-1] == views[-2]
        assert abs(np.log10(views[-1].right - views[-1].left)) > 5
        app.click(app.place(QPoint(310, 210)))
        watchdog.check(catch_up=True)
        app.canvas.setFocus()
        app.key(Qt.Key.Key_F)
        across = app.coordinates[:, 0]
        assert app.canvas.view.left < across.min() < across.max() < app.canvas.view.right
        watchdog.check(catch_up=True)


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (layers, "draw_marks"),
        (weight_space, "cost_surface"),
        (Objective, "evaluate"),
        (problem, "find_optimum"),
    ],
    ids=["painting", "a panel's thread", "the worker", "the solver"],
)
def test_an_unexpected_error_is_logged_and_told_and_the_scene_survives(
    launch, tmp_path, monkeypatch, owner, name
):
    app = launch(example_scene("blobs"), play=True)
    app.open_panel("weightSpace")
    reporter = ErrorReporter(tmp_path, [app.session.document], app.window)
    try:
        with monkeypatch.context() as broken:
            broken.setattr(owner, name, lambda *_: 1 / 0)
            app.click((0.9, 0.9))
            app.wait_until(lambda: "Something went wrong (ZeroDivisionError" in app.notice)
            app.rest()
        assert (tmp_path / LOG_NAME).read_text().count("division by zero") == 1
    finally:
        reporter.close()
    app.click((-0.9, 0.9))
    assert app.rest().problem.objective.points == len(example_scene("blobs").points) + 2
    assert app.status.startswith("Converged") and "wrong" not in app.notice
