import sys
import threading
from math import inf

import pytest

from playground.scene.edits import for_watching, with_auto
from playground.scene.examples import example_scene
from playground.scene.scene import Scene
from playground.ui.app import prepare
from playground.ui.style.appearance import SYSTEM, Appearance
from playground.ui.style.theme import unstyled
from playground.ui.window.main_window import MainWindow
from tests.ui.driver import Driver
from tests.ui.moves import TEN, clear, type_cells


@pytest.fixture(scope="session")
def prepared_app(qapp):
    if sys.platform == "win32":  # offscreen, Qt would take whichever font comes first by name
        font = qapp.font()  # its size stays, which an earlier test may already have prepared
        font.setFamilies(["Segoe UI", "DejaVu Sans"])
        qapp.setFont(font)
    prepare(qapp)
    return qapp


@pytest.fixture
def launch(prepared_app, qtbot, tmp_path, monkeypatch):
    """Opens windows, and fails the test if one of them leaves a thread behind."""
    threads, windows = set(threading.enumerate()), []
    # A test reads an answer at once, where a person needs a moment.
    monkeypatch.setattr("playground.ui.teaching.lesson_player.REACTION_MS", 0)

    def open_window(scene=None, play=False, speed=inf):
        with unstyled():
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
    Appearance.shared().choose(SYSTEM, 1.0)
    assert set(threading.enumerate()) == threads


@pytest.fixture
def app(launch):
    return launch(for_watching(example_scene("clouds")), play=True)


@pytest.fixture
def plain(launch):
    return launch(with_auto(example_scene("blobs")), play=True)


@pytest.fixture
def ten_clicks(plain):
    plain.press("clearButton")
    plain.press("regression")
    for x, y in TEN:
        plain.click((x, y / 10))
    return plain


@pytest.fixture
def cleared(launch):
    """A plain launch, cleared."""
    app = launch(for_watching(example_scene("clouds")), play=True)
    clear(app)
    return app


@pytest.fixture
def four_points(app):
    for name in ("regression", "clearButton", "typePointsButton"):
        app.press(name)
    type_cells(app, *"12243548")
    app.choose("start", "Zero")
    app.type_into("alpha", "0.01")
    app.rest()
    return app
