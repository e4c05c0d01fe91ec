"""Follows docs/tutorial.md with the mouse and keys, and saves its pictures in assets/tutorial.
It makes the README's two animations as well.

Run it with `python -m tests.tutorial_pictures`. It needs no display, and leaves your settings
alone. It stops if the window does not do what the tutorial says.
"""

import os
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from playground.api.request import Request
from playground.api.source import load_source
from playground.training.status import Status
from playground.ui.app import Launch, create_application, open_windows
from playground.ui.state.preferences import Preferences
from playground.ui.teaching.lesson_player import REACTION_MS
from tests.ui.driver import LEFT, Driver, pixels_of

FOLDER = Path(__file__).parent.parent / "assets" / "tutorial"
SIZE = (1280, 720)
FILM_SIZE, FILM_MILLISECONDS = (960, 540), 40
LARGEST_BYTES = 120_000
STRAYS = [(-1.7, 0.4), (-1.6, -0.1), (-1.5, -0.6)]
WAVE = [
    (-0.9, -0.1), (-0.7, 0.5), (-0.5, 0.45), (-0.3, 0.6), (-0.1, 0.05),
    (0.1, -0.05), (0.3, -0.6), (0.5, -0.45), (0.7, -0.55), (0.9, 0.1),
]  # fmt: skip


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Waiter:
    """The part of pytest-qt that the driver needs."""

    def waitUntil(self, condition, timeout):
        deadline = time.perf_counter() + timeout / 1000
        while not condition():
            if time.perf_counter() > deadline:
                raise TimeoutError("The window did not get to where the tutorial says.")
            wait(10)


def launch(settings_folder):
    """The window of a launch without arguments."""
    Preferences(settings_folder).keep(theme="light")
    saved = load_source(Request(), for_window=True).saved
    plain = Launch(saved, path=None, play=True, speed=None, table=None, recovers=False)
    (window,) = open_windows(plain, settings_folder)
    window.resize(*SIZE)
    window.activateWindow()
    app = Driver(Waiter(), window)
    app.wait_until(window.isActiveWindow)
    return app


def save(app, name):
    app.settle()
    QTest.mouseMove(app.find("status"))  # off the canvas, so that the key is shown
    wait(700)  # for labels and fades
    picture = Image.fromarray(pixels_of(app.window).astype("uint8"))
    assert picture.size == SIZE
    path = FOLDER / f"{name}.png"
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
    assert path.stat().st_size <= LARGEST_BYTES, path
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


def film(app):
    """From the launch until the run has come to rest."""
    pictures, times = [], []
    while not (times and app.session.playback.scheduler.is_idle and app.canvas.picture.at_rest):
        wait(FILM_MILLISECONDS)
        pictures.append(Image.fromarray(pixels_of(app.window).astype("uint8")))
        times.append(time.perf_counter())
    durations = [1000 * (later - earlier) for earlier, later in pairwise(times)] + [2000]
    small = [each.resize(FILM_SIZE, Image.Resampling.LANCZOS) for each in pictures]
    samples = Image.fromarray(np.vstack([*small[:: len(small) // 3], small[-1]]))
    palette = samples.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in small)
    path = FOLDER.parent / "opening-run.gif"
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


def film_four_degrees():
    path = FOLDER.parent / "four-degrees.gif"
    command = ["render", "--lesson", "polynomials:2", "--width", "760", "-o", str(path)]
    subprocess.run([sys.executable, "-m", "playground", *command], check=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


def watch(app):
    film(app)
    assert app.frame.status is Status.CONVERGED
    save(app, "launch")


def add_points(app):
    count = len(app.coordinates)
    app.press("class2")
    for place in STRAYS:
        app.click(place)
    assert len(app.coordinates) == count + len(STRAYS)
    app.rest()


def pause_and_step(app):
    app.press("playButton")  # it reads Replay
    assert app.frame.playing
    app.press("playButton")
    app.press("resetButton")
    for _ in range(3):
        app.press("stepButton")
        app.rest()
    assert app.progress.step == 3 and not app.frame.playing
    save(app, "step")
    app.press("playButton")


def bend_the_boundary(app):
    straight = app.rest()
    app.type_into("degree", "2")
    bent = app.rest()
    assert bent.training.value > straight.training.value
    save(app, "degree")
    app.type_into("lambda", "0.1")
    assert abs(app.rest().now.weights).max() < abs(bent.now.weights).max() / 2


def fit_a_curve(app):
    app.press("clearButton")
    app.press("regression")
    app.type_into("degree", "1")
    app.type_into("lambda", "0")
    for place in WAVE:
        app.click(place)
    app.rest()
    app.type_into("degree", "9")
    save(app, "overfit")
    assert "overfitting" in app.notice
    app.press("remedy")
    app.rest()
    assert app.scene.settings.lam > 0 and "overfitting" not in app.notice


def open_a_lesson(app):
    app.press("lessonsButton")
    QTest.mouseClick(app.find("lesson-forecast"), LEFT)
    app.window.activateWindow()
    save(app, "lesson")
    app.key(Qt.Key.Key_PageDown)
    app.wait_until(lambda: "Upward" in app.find("prompt").text())
    QTest.qWait(REACTION_MS)
    app.key(Qt.Key.Key_PageDown)
    app.wait_until(lambda: "Friday" in app.find("prompt").text())
    app.key(Qt.Key.Key_End)
    app.rest()
    assert len(app.coordinates) == len(WAVE)


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform == "win32":  # where that platform looks for no fonts by itself
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    create_application()
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as settings_folder:
        app = launch(Path(settings_folder))
        try:
            watch(app)
            add_points(app)
            pause_and_step(app)
            bend_the_boundary(app)
            fit_a_curve(app)
            open_a_lesson(app)
        finally:
            app.window.hide()  # a hidden window asks no questions
            app.window.close()
    film_four_degrees()


if __name__ == "__main__":
    main()
