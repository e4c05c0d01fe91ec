import threading
from math import inf

import pytest

from playground.scene.scene import Scene
from playground.ui.app import prepare
from playground.ui.window.main_window import MainWindow
from tests.ui.driver import Driver


@pytest.fixture(scope="session")
def prepared_app(qapp):
    prepare(qapp)
    return qapp


@pytest.fixture
def launch(prepared_app, qtbot, tmp_path):
    """Opens windows, and fails the test if one of them leaves a thread behind."""
    threads, windows = set(threading.enumerate()), []

    def open_window(scene=None, play=False, speed=inf):
        window = MainWindow(scene or Scene(), speed, tmp_path / "app")
        windows.append(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        driver = Driver(qtbot, window)
        driver.wait_until(window.cost_curve.layout)
        driver.lay_out()
        if play:
            driver.press("playButton")
        return driver

    yield open_window
    for window in windows:
        window.hide()  # a hidden window asks no questions
        window.close()
        window.deleteLater()
    assert set(threading.enumerate()) == threads
