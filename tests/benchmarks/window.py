"""Measurements on the real window."""

from contextlib import contextmanager
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import numpy as np
from PySide6.QtTest import QTest

from playground.live import timing
from playground.scene.comparison import pin
from playground.scene.edits import change_settings, with_auto
from playground.scene.examples import example_scene
from playground.scene.view_options import Perspective, Tool
from playground.training.status import Status
from playground.ui.plotting.plot import Layer
from playground.ui.window.main_window import MainWindow
from tests.benchmarks.rows import Row, light_scenes, moons, reference
from tests.benchmarks.waiting import every, spin
from tests.scenes import clouds
from tests.ui.driver import LEFT, Driver

SECONDS = 5.0
MOUSE_MILLISECONDS = 8  # a usual mouse reports 125 times a second
TIMER = "an idle 60 Hz timer"


@contextmanager
def opened(scene, speed):
    with TemporaryDirectory() as folder:
        window = MainWindow(scene, speed, Path(folder))
        window.show()
        try:
            yield Driver(None, window)
        finally:
            window.hide()  # a hidden window asks no questions
            window.close()
            window.deleteLater()
            spin(0.1)


@contextmanager
def playing(scene, speed=inf):
    with opened(scene, speed) as app:
        app.session.playback.play()
        spin(2)  # by then the formulas are typeset
        yield app


def idle_tick():
    """In seconds."""
    times = []
    with every(round(1000 * timing.TICK), lambda: times.append(perf_counter())):
        spin(1)
    return np.diff(times).mean()


def watch_paints(canvas, shown):
    """When each different `shown(picture)` was first painted."""
    times = {}
    Layer(canvas.board, lambda _: times.setdefault(shown(canvas.picture), perf_counter()))
    return times


def four_models():
    scene = reference()
    for degree in (1, 3, 9):
        scene = change_settings(pin(scene), degree=degree, alpha=0.01)
    return scene


def training_frames():
    light = light_scenes()
    heavy = {
        "100,000 points": reference(100_000),
        "four models": four_models(),
        "10 classes, degree 10": clouds(600, 10, spread=0.15, degree=10),
    }
    for name, scene in (light | heavy).items():
        tick, answered = idle_tick(), []
        with playing(scene) as app, every(4, lambda: answered.append(perf_counter())):  # noqa: B023
            paints = watch_paints(app.canvas, lambda picture: picture.progress.step)
            spin(SECONDS)
            assert app.session.playback.frame.is_moving, "it came to rest"
        gaps = np.diff(list(paints.values())) / tick
        goal, limit = (0.95, None) if name in light else (0.9, 0.45)
        yield Row(f"frames, {name}", TIMER, 1 / gaps.mean(), goal, limit=limit)
        if name in light:
            yield Row(
                "… 95 % of gaps within", "a tick", np.quantile(gaps, 0.95), at_most=1.5, limit=2.2
            )
        else:
            longest = np.diff(answered).max() / tick
            yield Row("… longest wait for input", "a tick", longest, at_most=6)


def frame_share(name, scene, view=Perspective.FLAT):
    tick = idle_tick()
    with playing(scene) as app:
        app.session.choose_view(view)
        paints = watch_paints(app.canvas, lambda picture: picture.progress.step)
        spin(SECONDS)
        assert app.session.playback.frame.is_moving and app.canvas.options.view_of(scene) is view
    return Row(f"frames, {name}", TIMER, len(paints) * tick / SECONDS, 0.9)


def solid_frames():
    for view, example in {"surface": "moons", "bowl": "moons", "lift": "circles"}.items():
        scene = change_settings(example_scene(example), alpha=0.001)
        yield frame_share(f"the {view} in 3-D", scene, Perspective(view))


def gesture_frames():
    for tool, name in ((Tool.POINT, "dragging a point"), (Tool.SPRAY, "spraying")):
        tick = idle_tick()
        with playing(reference(10_000)) as app:
            app.session.view_state.set(tool=tool)
            frames, late_edits = _circle(app)
        yield Row(f"frames, {name} among 10,000", TIMER, frames * tick / SECONDS, 0.9)
        yield Row("… edits after release", "", late_edits, at_most=0)


def summary_frames():
    tick = idle_tick()
    with playing(with_auto(example_scene("sine", 1000)), "auto") as app:
        app.window.panels.arrange(["cost", "weightSpace", "summary"])
        app.session.view_state.set(band=True, prediction_band=True)
        while not app.session.playback.scheduler.is_idle:  # the bands come on arrival
            spin(0.1)
        frames, _ = _circle(app)
        assert app.find("summary").table.rows and "95 % prediction" in str(app.canvas.key)
    name = "frames, dragging among 1,000 with the summary and bands"
    yield Row(name, TIMER, frames * tick / SECONDS, 0.9)


def _circle(app):
    """Hold the button and go round. A frame counts if its points or its step are new."""
    viewport, start, began = app.canvas.viewport(), app.coordinates[0], perf_counter()

    def move():
        turn = 3 * (perf_counter() - began)
        place = start + 0.3 * np.array([np.cos(turn) - 1, np.sin(turn)])
        QTest.mouseMove(viewport, app.position(place))

    edits = []
    app.session.document.changed.connect(lambda *_: edits.append(perf_counter()))
    QTest.mousePress(viewport, LEFT, pos=app.position(start))
    paints = watch_paints(app.canvas, lambda picture: (len(edits), picture.progress.step))
    with every(MOUSE_MILLISECONDS, move):
        spin(SECONDS)
    QTest.mouseRelease(viewport, LEFT, pos=app.position(start))
    frames, released = len(paints), perf_counter()
    spin(1)
    assert len(edits) > 5 * SECONDS, "the gesture took no hold"
    return frames, sum(time > released for time in edits)


def edit_to_optimum():
    for points, most in ((500, 1), (10_000, 5)):
        tick = idle_tick()
        with playing(moons(points), "auto") as app:
            waits = click_and_wait(app)
        measure = f"click to repainted optimum, {points:,} points"
        yield Row(measure, "a tick", np.median(waits) / tick, at_most=most, limit=2 * most)


def click_and_wait(app):
    random, waits = np.random.default_rng(0), []
    paints = watch_paints(app.canvas, lambda picture: picture.progress.goal)
    for place in random.uniform(-0.9, 0.9, (25, 2)):
        spin(0.1 + random.uniform(0, 0.016))  # anywhere between two ticks
        known, clicked = {None, *paints}, perf_counter()
        app.click(place)
        while not (fresh := paints.keys() - known):
            spin(0.05)
        waits.append(min(paints[optimum] for optimum in fresh) - clicked)
    return waits


def cpu_when_converged():
    with playing(clouds(600, 5, lam=0.01)) as app:
        while app.session.playback.frame.status is not Status.CONVERGED:
            spin(0.2)
        spin(1)
        start = process_time()
        spin(SECONDS)
        share = (process_time() - start) / SECONDS
    yield Row("CPU once converged, %", "one core", 100 * share, at_most=0.5)
