"""Measurements on the real window."""

from contextlib import contextmanager
from math import inf
from time import perf_counter, process_time

from PySide6.QtCore import QEventLoop, Qt, QTimer

from playground.training.status import Status
from playground.ui.clock import TICK_MILLISECONDS
from playground.ui.window import MainWindow

SECONDS = 5.0


def spin(seconds):
    loop = QEventLoop()
    timer = QTimer(loop, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(seconds * 1000))
    loop.exec()


@contextmanager
def playing_window(scene, speed):
    window = MainWindow(scene, speed)
    window.show()
    window.session.clock.play()
    try:
        spin(1)
        yield window
    finally:
        window.close()
        window.deleteLater()
        spin(0.1)


def idle_ticks():
    ticks = []
    timer = QTimer(interval=TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(perf_counter()))
    timer.start()
    spin(SECONDS)
    timer.stop()
    return len(ticks)


def painted_frames(scene, speed):
    """How many different steps the canvas paints, and the steps taken a second."""
    with playing_window(scene, speed) as window:
        canvas, steps = window.canvas, set()
        canvas.add_layer(lambda _: steps.add(canvas.picture.progress.step))
        spin(SECONDS)
        status = window.session.clock.frame.status
        assert status is Status.RUNNING, f"the run ended early: {status}"
        return len(steps), (max(steps) - min(steps)) / SECONDS


def cpu_when_converged(scene):
    with playing_window(scene, inf) as window:
        while window.session.clock.frame.status is not Status.CONVERGED:
            spin(0.2)
        spin(1)
        start = process_time()
        spin(SECONDS)
        return (process_time() - start) / SECONDS
