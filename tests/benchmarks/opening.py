"""What a class sees: the first seconds at the default speed. As a program, it prints a line for
each example and each of the lessons' comparisons, at one scaling of the screen."""

import gc
import os
import subprocess
import sys
from contextlib import contextmanager
from time import perf_counter, thread_time

import numpy as np

from playground.lessons.course import NAMES, built_in
from playground.scene.edits import for_watching
from playground.scene.examples import EXAMPLES, example_scene
from playground.ui.app import create_application
from tests.benchmarks.rows import Row
from tests.benchmarks.waiting import spin
from tests.benchmarks.window import TIMER, idle_tick, opened, watch_paints

SECONDS = 4
FEWEST_FRAMES = 30  # a run that ends sooner has no rate to speak of


def starts():
    """Each with what starts it in a window."""
    for name, example in EXAMPLES.items():
        if example.size:
            yield name, for_watching(example_scene(name)), None
    for lesson in map(built_in, NAMES):
        for number, page in enumerate(lesson.pages):
            if page.played.scene.pinned and page.script.play == "run":
                yield f"{lesson.name}:{number + 1}", example_scene("blank"), (lesson, number)


@contextmanager
def watched_run(scene, page=None):
    """Gives when each new picture was painted, and the UI thread's CPU time then."""
    with opened(scene, "auto") as app:
        if page:
            app.window.lesson_player.open(*page)
        spin(0.7)
        cpu, playback = [], app.session.playback

        def shown(_):
            frame = playback.frame
            cpu.append(thread_time())
            moving = frame.is_moving and frame.progresses
            return moving and tuple(own.pictured.now.weights.tobytes() for own in frame.models)

        paints = watch_paints(app.canvas, shown)
        app.window.lesson_player.forward()
        began = perf_counter()
        spin(SECONDS)
        # The start is shown for a moment on purpose, so the first picture does not count.
        times = [time for key, time in paints.items() if key and time > began][1:]
        yield app, times, (cpu[-1] - cpu[0]) / len(cpu)


def first_seconds():
    for percent, least, most in ((100, 0.8, 2.2), (200, 0.6, 2.6)):
        environment = os.environ | {"QT_SCALE_FACTOR": str(percent // 100)}
        command = [sys.executable, "-m", __name__]
        lines = subprocess.check_output(command, env=environment, text=True).splitlines()
        runs = {name: (float(rate), float(gap)) for name, rate, gap, _ in map(str.split, lines)}
        slowest = min(runs, key=lambda name: runs[name][0])
        jerkiest = max(runs, key=lambda name: runs[name][1])
        what = f"frames in the first 4 s, {percent} %"
        median = np.median([rate for rate, _ in runs.values()])
        yield Row(f"{what}, the median of {len(runs)} runs", TIMER, median, 0.95, limit=least)
        yield Row(f"… the slowest ({slowest})", TIMER, runs[slowest][0], 0.95, limit=least)
        yield Row(
            f"… 95 % of gaps within ({jerkiest})",
            "a tick",
            runs[jerkiest][1],
            at_most=1.5,
            limit=most,
        )


if __name__ == "__main__":
    create_application()
    wanted, tick = sys.argv[1:], idle_tick()
    for name, scene, page in list(starts()):
        if name in wanted or not wanted:
            gc.freeze()  # as the app does
            with watched_run(scene, page) as (_, times, seconds):
                gaps = np.diff(times) / tick
            if len(gaps) >= FEWEST_FRAMES:
                figures = (1 / gaps.mean(), np.quantile(gaps, 0.95), 1000 * seconds)
                print(name, *np.round(figures, 3), flush=True)
