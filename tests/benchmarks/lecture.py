"""Trains and edits for some minutes, and prints the process's memory after each."""

import sys
from time import perf_counter

import numpy as np
import psutil

from playground.ui.app import create_application
from tests.benchmarks.rows import reference
from tests.benchmarks.waiting import spin
from tests.benchmarks.window import playing
from tests.ui.driver import RIGHT


def edit(app, random):
    """Add a point, drag it and remove it, change λ, and now and then the degree."""
    place, elsewhere = random.uniform(-0.9, 0.9, (2, 2))
    app.click(place)
    spin(0.3)
    app.drag(*np.linspace(place, elsewhere, 12))
    spin(0.3)
    app.click(elsewhere, RIGHT)
    app.slide("lambdaSlider", random.uniform(0.1, 0.5))
    if random.random() < 0.1:
        app.type_into("degree", str(random.integers(3, 7)))
    spin(0.4)


create_application()
with playing(reference()) as app:
    random, start = np.random.default_rng(0), perf_counter()
    for minute in range(1, int(sys.argv[1]) + 1):
        while perf_counter() < start + 60 * minute:
            edit(app, random)
        print(psutil.Process().memory_info().rss, flush=True)
