"""What a frame costs the UI thread. As a program, it prints that for one scaling of the screen."""

import os
import subprocess
import sys
from time import thread_time

import numpy as np
import psutil
from PySide6.QtCore import QRectF

from playground.live import timing
from playground.ui.app import create_application
from tests.benchmarks.rows import Row, light_scenes, reference
from tests.benchmarks.window import SECONDS, TIMER, every, idle_tick, playing, spin, watch_paints

ROUNDS = 3  # that take turns, since a machine's speed drifts


def bare_frame(size):
    """Seconds for a pyqtgraph view of this size, with a changing image and 600 points."""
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
    return seconds


def own_frame(scene):
    """Seconds, and the canvas's size."""
    with playing(scene) as app:
        paints, began = (
            watch_paints(app.canvas, lambda picture: picture.progress.step),
            thread_time(),
        )
        spin(SECONDS)
        assert app.session.playback.frame.is_moving, "it came to rest"
        return (thread_time() - began) / len(paints), app.canvas.size()


def frame_costs():
    for percent in (100, 200):
        environment = os.environ | {"QT_SCALE_FACTOR": str(percent // 100)}
        printed = subprocess.check_output(
            [sys.executable, "-m", __name__], env=environment, text=True
        )
        for name, line in zip(light_scenes(), printed.splitlines(), strict=True):
            own, bare = map(float, line.split())
            measure = f"UI-thread time a frame, {name}, {percent} % ({1000 * own:.1f} ms)"
            yield Row(measure, f"a bare view ({1000 * bare:.1f} ms)", own / bare, at_most=3)


def shared_core():
    if not hasattr(os, "sched_setaffinity"):  # only Linux pins threads
        return
    tick, own = idle_tick(), psutil.Process()
    cores = own.cpu_affinity()
    for thread in own.threads():
        os.sched_setaffinity(thread.id, cores[:1])
    busy = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    try:
        with playing(reference()) as app:
            paints = watch_paints(app.canvas, lambda picture: picture.progress.step)
            spin(SECONDS)
    finally:
        busy.kill()
        busy.wait()
        for thread in own.threads():
            os.sched_setaffinity(thread.id, cores)
    yield Row(
        "frames, 600 points, sharing one core with a busy process",
        TIMER,
        len(paints) * tick / SECONDS,
        0.9,
    )


if __name__ == "__main__":
    create_application()
    for scene in light_scenes().values():
        rounds = [(own, bare_frame(size)) for own, size in map(own_frame, [scene] * ROUNDS)]
        print(*sorted(rounds, key=lambda pair: pair[0] / pair[1])[ROUNDS // 2], flush=True)
