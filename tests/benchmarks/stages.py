"""Where a frame's time goes, in milliseconds. Run it as a program, alone and on a display."""

import gc
from collections import defaultdict
from functools import wraps
from time import perf_counter, thread_time

import numpy as np

from playground.live.scheduler import FrameScheduler
from playground.live.worker import Worker
from playground.training.problem import Problem
from playground.ui.app import create_application
from playground.ui.state.playback import Playback
from tests.benchmarks import frame_cost, opening, window
from tests.benchmarks.rows import moons, reference
from tests.benchmarks.waiting import spin
from tests.ui.driver import Driver

STAGES = {
    "edit": (Driver, "click"),
    "solve": (Problem, "find_optimum"),
    "train": (Worker, "_do"),
    "show": (Playback, "show_frame"),
    "paint": (FrameScheduler, "paint"),
}
calls = defaultdict(list)  # for each stage: when it began, its CPU time, and how long it took


def record(stage, owner, name):
    method = getattr(owner, name)

    @wraps(method)
    def timed(*arguments):
        began, cpu = perf_counter(), thread_time()
        try:
            return method(*arguments)
        finally:
            calls[stage].append((began, thread_time() - cpu, perf_counter() - began))

    setattr(owner, name, timed)


def print_row(case, spans):
    """The mean of each stage over these spans of time, in which it began."""
    totals = np.zeros((len(spans), len(STAGES), 2))
    for column, stage in enumerate(STAGES):
        made = np.reshape(calls[stage], (-1, 3))
        for row, (start, end) in enumerate(spans):
            totals[row, column] = made[(start <= made[:, 0]) & (made[:, 0] < end), 1:].sum(axis=0)
    cpu, lasted = 1000 * totals.T
    waiting = (lasted[-1] - cpu[-1]).mean()
    figures = [f"{each:.1f}" if each else "" for each in (*cpu.mean(axis=1), waiting)]
    light, heavy = np.quantile(lasted[-1], (0.1, 0.9))
    whole = cpu.sum(axis=0).mean() + waiting
    print("|", " | ".join([case, *figures, f"{whole:.1f}", f"{light:.0f} to {heavy:.0f}"]), "|")


def print_frames(case, painted):
    print_row(case, np.column_stack([painted[:-1], painted[1:]]))


def opening_run(case):
    with opening.watched_run(frame_cost.opening_scene()) as (_, painted, _):
        print_frames(case, painted)


def full_speed(case, scene):
    with window.playing(scene) as app:
        paints = window.watch_paints(app.canvas, lambda picture: picture.progress.step)
        spin(window.SECONDS)
    print_frames(case, list(paints.values()))


def clicks(case):
    with window.playing(moons(500), "auto") as app:
        waits = window.click_and_wait(app)
    clicked = np.array([began for began, *_ in calls["edit"]])
    print_row(case, np.column_stack([clicked, clicked + waits]))


if __name__ == "__main__":
    create_application()
    gc.freeze()  # as the app does
    for stage, (owner, name) in STAGES.items():
        record(stage, owner, name)
    titles = ["case", *STAGES, "waiting in the paint", "sum", "80 % of paints"]
    print("|", " | ".join(titles), "|\n|" + " --- |" * len(titles))
    opening_run("the opening run")
    if frame_cost.CAN_PIN:
        with frame_cost.beside_a_busy_process():
            opening_run("… sharing one core")
    full_speed("four models", window.four_models())
    full_speed("100,000 points", reference(100_000))
    clicks("a click among 500 points")
