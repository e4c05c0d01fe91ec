"""What each of the canvas's caches saves: the time of a frame or a click without that one."""

from contextlib import nullcontext
from functools import partial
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
from tests.benchmarks.window import (
    click_and_wait,
    four_models,
    moons,
    opened,
    playing,
    watch_paints,
)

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


def _click_seconds(left_out):
    with playing(moons(500), "auto") as app, _switches(app.window)[left_out]:
        return np.median(click_and_wait(app))


def caches():
    cases = {
        "a frame of Moons": partial(_frame_seconds, for_watching(example_scene("moons")), "auto"),
        "a frame of 10,000 points": partial(_frame_seconds, reference(10_000), inf),
        "a frame of four models": partial(_frame_seconds, four_models(), inf),
        "a click among 500 points": _click_seconds,
    }
    with opened(example_scene("moons"), "auto") as app:
        kinds = list(_switches(app.window))
    for name, seconds_without in cases.items():
        rounds = [[seconds_without(kind) for kind in kinds] for _ in range(ROUNDS)]
        usual, *others = np.median(rounds, axis=0)
        for kind, seconds in zip(kinds[1:], others, strict=True):
            yield Row(f"{name} without keeping {kind}", "with it", seconds / usual)
