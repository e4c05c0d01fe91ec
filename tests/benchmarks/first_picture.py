"""Opens the app, or a bare pyqtgraph window, and prints a line once it has painted.
The app prints another when its cost curve has.

Each imports only what it needs and in its usual order, since importing is most of what is measured.
"""

import sys
from pathlib import Path


def announce(plot, has_picture, then=lambda: None):
    from PySide6.QtCore import QEvent, QObject, QTimer

    class Announcer(QObject):
        def eventFilter(self, watched, event):
            if event.type() is QEvent.Type.Paint and has_picture():
                watched.removeEventFilter(self)
                QTimer.singleShot(0, lambda: print("painted", flush=True) or then())
            return False

    plot.viewport().installEventFilter(Announcer(plot))


def bare():
    import pyqtgraph as pg

    application, plot = pg.mkQApp(), pg.PlotWidget()
    plot.plot([0, 1], [0, 1], symbol="o")
    plot.resize(1440, 860)
    announce(plot, lambda: True)
    plot.show()
    application.exec()


def app():
    """A plain launch, but with its settings in a folder of its own."""
    from playground.cli import commands

    why_no_window = commands.why_no_window  # the last thing before the command imports Qt
    commands.why_no_window = lambda: why_no_window() or watch_the_window()
    commands.main([])


def watch_the_window():
    from playground.ui import app

    open_windows = app.open_windows

    def open_and_watch(launch):
        (window,) = open_windows(launch, Path(sys.argv[2]))

        def watch_the_panels():
            cost = window.cost_curve.content
            announce(cost.chart, lambda: cost.progress is not None)

        announce(window.canvas, lambda: window.canvas.picture.progress, watch_the_panels)
        return [window]

    app.open_windows = open_and_watch


{"app": app, "bare": bare}[sys.argv[1]]()
