"""What a frame costs the UI thread. As a program, it prints that for one scaling of the screen."""

import os
import subprocess
import sys
from contextlib import contextmanager
from time import thread_time

import numpy as np
import psutil
from PySide6.QtCore import QRectF

from playground.live import timing
from playground.model.tasks import Task
from playground.scene.edits import for_watching
from playground.scene.examples import USUAL_EXAMPLES, example_scene
from playground.ui.app import create_application
from tests.benchmarks.opening import watched_run
from tests.benchmarks.rows import Row
from tests.benchmarks.waiting import every, spin
from tests.benchmarks.window import TIMER, idle_tick

ROUNDS = 3  # that take turns, since a machine's speed drifts
CAN_PIN = hasattr(os, "sched_setaffinity")  # only Linux pins threads


def bare_frame(size):
    """Seconds for a pyqtgraph view of this size, with a changing image and 600 points; and the
    share of the ticks that it keeps up with."""
    import pyqtgraph as pg  # after Qt, so that it takes this one

    random, view, frames = np.random.default_rng(0), pg.PlotWidget(), []
    pictures = random.integers(0, 256, (8, 100, 100, 3), dtype=np.uint8)
    image = pg.ImageItem(pictures[0], levels=None, axisOrder="row-major")
    image.setRect(QRectF(0, 0, 1, 1))
    view.addItem(image, ignoreBounds=True)
    view.addItem(points := pg.ScatterPlotItem(*random.random((2, 600)), size=8))
    for still in (points, view.getAxis("left"), view.getAxis("bottom")):
        still.setCacheMode(still.CacheMode.DeviceCoordinateCache)
    view.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
    view.resize(size)
    view.show()

    def change():
        frames.append(None)
        image.setImage(pictures[len(frames) % 8], autoLevels=False)

    spin(0.5)
    with every(round(1000 * timing.TICK), change):
        began = thread_time()
        spin(2)
        seconds = (thread_time() - began) / len(frames)
    view.close()
    return seconds, len(frames) * timing.TICK / 2


def own_frame():
    """Seconds in the opening run, and the canvas's size."""
    with watched_run(opening_scene()) as (app, _, seconds):
        return seconds, app.canvas.size()


def opening_scene():
    return for_watching(example_scene(USUAL_EXAMPLES[Task.BINARY]))


def frame_costs():
    for percent in (100, 200):
        environment = os.environ | {"QT_SCALE_FACTOR": str(percent // 100)}
        printed = subprocess.check_output([sys.executable, "-m", __name__], env=environment)
        own, bare, rate = map(float, printed.split())
        measure = f"UI-thread time a frame, the opening run, {percent} % ({1000 * own:.1f} ms)"
        yield Row(measure, f"a bare view ({1000 * bare:.1f} ms)", own / bare, at_most=2.5, limit=4)
        yield Row("… and the frames of that bare view", TIMER, rate)


@contextmanager
def beside_a_busy_process():
    """Both on one core."""
    own = psutil.Process()
    cores = own.cpu_affinity()
    for thread in own.threads():
        os.sched_setaffinity(thread.id, cores[:1])
    busy = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    try:
        yield
    finally:
        busy.kill()
        busy.wait()
        for thread in own.threads():
            os.sched_setaffinity(thread.id, cores)


def shared_core():
    if not CAN_PIN:
        return
    tick = idle_tick()
    with beside_a_busy_process(), watched_run(opening_scene()) as (_, times, _):
        share = tick / np.diff(times).mean()
    yield Row("frames, the opening run, sharing one core with a busy process", TIMER, share, 0.9)


if __name__ == "__main__":
    create_application()
    rounds = [(own, *bare_frame(size)) for own, size in (own_frame() for _ in range(ROUNDS))]
    print(*sorted(rounds, key=lambda each: each[0] / each[1])[ROUNDS // 2], flush=True)
