import doctest
import os
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import playground
from playground.api import fitting, showing
from playground.ui.app import prepare
from playground.ui.guest import GuestWindow
from tests.ui.driver import LEFT, Driver


@pytest.fixture
def in_front(qapp, qtbot, tmp_path, monkeypatch):
    """Gives a driver for the window that is open."""
    for module in ("guest", "window.main_window"):
        monkeypatch.setattr(f"playground.ui.{module}.app_folder", lambda: tmp_path)
    prepare(qapp)  # for the tests that follow in this process
    threads = set(threading.enumerate())

    def driver():
        windows = QApplication.topLevelWidgets()
        (window,) = (w for w in windows if isinstance(w, GuestWindow) and w.isVisible())
        app = Driver(qtbot, window)
        app.wait_until(window.cost_curve.layout)
        app.lay_out()
        return app

    yield driver
    assert set(threading.enumerate()) == threads


def add_to_table(app, place):
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(app.canvas.viewport(), LEFT, shift, app.position(place))


@pytest.mark.parametrize("module", [playground, fitting, showing])
def test_the_examples_in_the_docstrings(module, in_front):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 1) == (0, True)


def test_points_that_are_drawn_come_back_with_their_model(in_front):
    window, places = playground.show(block=False), [(-0.5, -0.5), (-0.4, 0.5), (0.5, 0.2)]
    app = in_front()
    app.click(places[0])
    app.click(places[1])
    assert (window.X.shape, window.fit) == ((2, 2), None)
    app.key("2")
    app.click(places[2])
    app.key("O")
    app.rest()
    shown = app.progress.model.in_user_units.weights
    app.window.close()  # it asks nothing, since nothing is lost
    np.testing.assert_allclose(window.X, places, atol=0.01)
    assert window.y.tolist() == window.fit.predict(window.X).tolist() == ["A", "A", "B"]
    np.testing.assert_allclose(window.fit.weights, shown)
    window.close()


def test_the_model_is_handed_back_at_the_step_that_is_shown(in_front):
    x, y = np.array([[0, 1], [1, 3], [2, 0], [3, 2.0]]), np.array([-1, 1, -1, 1])
    window = playground.show(x, y, lr=0.5, block=False)
    app = in_front()
    for _ in range(3):
        app.press("stepButton")
    app.rest()
    np.testing.assert_allclose(window.fit.weights, playground.fit(x, y, lr=0.5, steps=3).weights)
    add_to_table(app, (1.5, 1.5))
    window.close()
    np.testing.assert_array_equal(window.y, [-1, 1, -1, 1, -1], strict=True)
    window.X[:] = 9
    np.testing.assert_array_equal(window.X[:4], x)


def test_levels_and_dates_come_back_as_they_were(in_front):
    days = pd.date_range("2024-02-27", periods=4)
    frame = pd.DataFrame({"day": days, "shop": list("abab"), "sold": [1, 5, 3, 7.0]})
    window = playground.show(frame, inputs="all", block=False)
    app = in_front()
    app.key("O")
    app.rest()
    window.close()
    assert window.X.tolist() == frame[["day", "shop"]].to_numpy().tolist()
    np.testing.assert_allclose(window.fit.predict(window.X), frame["sold"])


def test_a_script_waits_until_the_window_is_closed(in_front):
    def draw_and_close():
        app = in_front()
        add_to_table(app, (1, 2))
        app.window.close()

    for _ in range(2):
        QTimer.singleShot(0, draw_and_close)
        assert len(playground.show([0, 1, 2], [0, 1, 4]).y) == 4


def run_script(program, home, **variables):
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "LOCALAPPDATA"), str(home))
    command = [sys.executable, "-W", "error::ResourceWarning", "-c", program]
    done = subprocess.run(
        command, env=os.environ | homes | variables, capture_output=True, text=True, timeout=100
    )
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr


def test_the_host_is_left_as_it_was(tmp_path):
    program = """
import gc, os, signal, sys
import matplotlib, numpy, threadpoolctl
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import playground

app = QApplication(["host"])
app.setStyle("Windows")

def state():
    threads = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    return (
        sys.excepthook, signal.getsignal(signal.SIGINT), threads, sys.getswitchinterval(),
        dict(dict.items(matplotlib.rcParams)), gc.isenabled(), dict(os.environ),
        app.styleSheet(), app.style().name(), app.font(), app.palette(), app.applicationName(),
    )

before = state()
QTimer.singleShot(300, app.closeAllWindows)
playground.show([1, 2, 3], [2, 4, 7], play=True)
assert state() == before and QApplication.instance() is app

QTimer.singleShot(300, lambda: signal.raise_signal(signal.SIGINT))
try:
    playground.show()
except KeyboardInterrupt:
    assert state() == before and not any(each.isVisible() for each in app.topLevelWidgets())
else:
    raise AssertionError("Ctrl+C was lost")
playground.show(block=False)  # left open as the program ends
"""
    run_script(program, tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_window_that_cannot_open_does_not_end_the_program(tmp_path):
    program = """
import playground, pytest
with pytest.raises(playground.InputError, match="Cannot open the display"):
    playground.show()
"""
    run_script(program, tmp_path, QT_QPA_PLATFORM="absent")
