"""Opens each panel for the first time on a solved example, and prints the seconds as JSON.

It imports no more than a launch does, since importing is part of a first opening.
"""

import gc
import json
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEvent, QObject

from playground.scene.edits import with_auto
from playground.scene.examples import example_scene
from playground.ui.app import create_application
from playground.ui.state.job import Job
from playground.ui.window.main_window import MainWindow
from tests.benchmarks.waiting import every, spin


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.times = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() is QEvent.Type.Paint:
            self.times.append(perf_counter())
        return False


def wait_for_rest(session):
    """Returns when the last work ended."""
    ended = perf_counter()
    while perf_counter() - ended < 0.3:
        spin(0.005)
        jobs = session.findChildren(Job)
        if not session.playback.scheduler.is_idle or any(job.is_busy for job in jobs):
            ended = perf_counter()
    return ended


def opening_seconds(session, open_it):
    """Until it is whole, until it appears, and the longest that the window was deaf."""
    heard = [began := perf_counter()]
    with every(4, lambda: heard.append(perf_counter())):
        paints = Paints(open_it())
        ended = wait_for_rest(session)
    waits = np.diff(heard)
    last_stall = max(np.array(heard[1:])[waits > 0.02], default=began)
    return [max(ended, last_stall, paints.times[0]) - began, paints.times[0] - began, waits.max()]


def panel_seconds(window, words):
    session, panels, menu = window.session, window.panels, window.top_bar.explore_menu

    def explore():
        menu.popup(window.pos())
        return menu

    yield "Explore", opening_seconds(session, explore)
    menu.close()
    from playground.ui.panels.kinds import PANELS

    for key, kind in PANELS.items():
        is_wanted = not words or any(word in kind.title for word in words)
        if is_wanted and not kind.why_not(session.scene):
            yield kind.title, opening_seconds(session, partial(panels.open, key))
            panels.arrange([])
            wait_for_rest(session)


def main(example, points, *words):
    create_application()
    with TemporaryDirectory() as folder:
        window = MainWindow(with_auto(example_scene(example, int(points))), folder=Path(folder))
        window.show()
        window.session.playback.solve()
        wait_for_rest(window.session)
        gc.freeze()  # as the app does
        print(json.dumps(dict(panel_seconds(window, words))))
        window.session.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
