"""What each of the canvas's caches saves: the UI thread's time for a frame without that one."""

from contextlib import nullcontext
from math import inf
from time import thread_time
from unittest.mock import patch

import numpy as np

from playground.scene.edits import for_watching
from playground.scene.examples import example_scene
from playground.ui.canvas.anchor import Anchor
from playground.ui.canvas.scene_view import SceneView
from playground.ui.plotting.sheet import Sheet
from tests.benchmarks.rows import Row, reference
from tests.benchmarks.waiting import spin
from tests.benchmarks.window import four_models, opened, watch_paints

SECONDS, ROUNDS = 3, 3


def _without_sheets(sheets):
    usual = Sheet.draw

    def draw(sheet, painter, drawing, key):
        drawing(painter) if sheet in sheets else usual(sheet, painter, drawing, key)

    return patch.object(Sheet, "draw", draw)


def _switches(window):
    views = window.findChildren(SceneView)
    return {
        "": nullcontext(),
        "the ground": _without_sheets([view._ground for view in views]),
        "the anchor": patch.object(Anchor, "holds", lambda *_: False),
        "the optimum’s line": _without_sheets([view._references for view in views]),
        "the trail": _without_sheets([view.trail._sheet for view in views]),
        "the points": _without_sheets([view._points._sheet for view in views]),
    }


def _frame_seconds(scene, speed, left_out):
    with opened(scene, speed) as app, _switches(app.window)[left_out]:
        spin(0.5)
        paints = watch_paints(app.canvas, lambda picture: picture.progress.now.weights.tobytes())
        app.session.playback.play()
        began = thread_time()
        spin(SECONDS)
        return (thread_time() - began) / len(paints)


def caches():
    cases = {
        "Moons": (for_watching(example_scene("moons")), "auto"),
        "10,000 points": (reference(10_000), inf),
        "four models": (four_models(), inf),
    }
    for name, (scene, speed) in cases.items():
        with opened(scene, speed) as app:
            kinds = list(_switches(app.window))
        rounds = [[_frame_seconds(scene, speed, kind) for kind in kinds] for _ in range(ROUNDS)]
        usual, *others = np.median(rounds, axis=0)
        for kind, seconds in zip(kinds[1:], others, strict=True):
            yield Row(f"a frame of {name} without keeping {kind}", "with it", seconds / usual)
