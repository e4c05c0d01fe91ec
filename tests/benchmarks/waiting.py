"""Letting the event loop run."""

from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, Qt, QTimer


def spin(seconds):
    loop = QEventLoop()
    timer = QTimer(loop, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(seconds * 1000))
    loop.exec()


@contextmanager
def every(milliseconds, act):
    timer = QTimer(interval=milliseconds, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(act)
    timer.start()
    yield
    timer.stop()
