"""Measurements on a table with ten inputs."""

import tracemalloc
from functools import partial
from timeit import timeit

import numpy as np

from playground.files.tables.choice import Choice
from playground.files.tables.file_table import read_table
from playground.files.tables.loading import load
from playground.files.tables.reading import Reading
from playground.scene.edits import change_settings
from playground.training.fit import fit
from tests.benchmarks.rows import Row
from tests.benchmarks.window import frame_share


def content(rows):
    """Nine numbers and a category of three levels."""
    random = np.random.default_rng(0)
    x, towns = random.normal(size=(rows, 9)).round(4), random.choice(["Ash", "Elm", "Oak"], rows)
    y = (x.sum(axis=1) + (towns == "Elm") + random.normal(size=rows)).round(4)
    lines = (",".join(map(str, row)) for row in zip(*x.T, towns, y, strict=True))
    return "\n".join([",".join("abcdefghijy"), *lines]).encode()


def scene_of(text):
    table = read_table("table.csv", text, Reading())
    return load(table, Choice(inputs="all")).scene


def many_inputs():
    small, large = (
        partial(lambda text: fit(scene_of(text)), content(n)) for n in (20_000, 200_000)
    )
    rounds = [timeit(large, number=1) / timeit(small, number=1) for _ in range(5)]
    measure = "to read and fit 200,000 rows of ten inputs"
    yield Row(f"time {measure}", "20,000 rows", np.median(rounds), at_most=12)
    yield Row(
        f"memory {measure}", "20,000 rows", peak_memory(large) / peak_memory(small), at_most=12
    )
    yield frame_share(
        "ten inputs, 10,000 rows", change_settings(scene_of(content(10_000)), alpha=1e-5)
    )


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
