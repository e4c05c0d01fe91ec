"""Opens the app, or a bare pyqtgraph window, and prints a line once it has painted.

Each imports only what it needs, since importing is most of what is measured.
"""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer


class Announcer(QObject):
    def __init__(self, plot, has_picture):
        super().__init__(plot)
        self._has_picture = has_picture
        plot.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() is QEvent.Type.Paint and self._has_picture():
            watched.removeEventFilter(self)
            QTimer.singleShot(0, lambda: print("painted", flush=True))
        return False


def bare():
    import pyqtgraph as pg

    application, plot = pg.mkQApp(), pg.PlotWidget()
    plot.plot([0, 1], [0, 1], symbol="o")
    plot.resize(1440, 860)
    Announcer(plot, lambda: True)
    plot.show()
    application.exec()


def app():
    """A plain launch, but with its settings in a folder of its own."""
    from playground import cli
    from playground.ui import app

    open_windows = app.open_windows

    def open_and_watch(launch):
        (window,) = open_windows(launch, Path(sys.argv[2]))
        Announcer(window.canvas, lambda: window.canvas.picture.progress is not None)
        return [window]

    app.open_windows = open_and_watch
    cli.main([])


{"app": app, "bare": bare}[sys.argv[1]]()
