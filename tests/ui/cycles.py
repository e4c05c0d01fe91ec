"""Opens and closes windows in mid-run. It has a process of its own, so that an abort is seen."""

import gc
import random
import sys
import threading
from math import inf
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest

from playground.scene.comparison import pin
from playground.scene.examples import example_scene
from playground.ui.app import create_application
from playground.ui.style.theme import unstyled
from playground.ui.window.main_window import MainWindow
from tests.scenes import clouds

app, chance = create_application(), random.Random(int(sys.argv[3]))
scenes = [example_scene("sine"), pin(example_scene("moons")), clouds(2000, 5, degree=6)]
for cycle in range(int(sys.argv[1])):
    with unstyled():
        window = MainWindow(scenes[cycle % len(scenes)], inf, Path(sys.argv[2]))
    window.show()
    window.session.playback.play()
    QTest.qWait(chance.choice([0, 1, 20, 60]))
    assert window.close()
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert threading.active_count() == 1, threading.enumerate()
del window
gc.collect()
print(len(app.allWidgets()), "widgets are left")
