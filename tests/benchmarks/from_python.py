"""`playground.fit` on arrays, against scikit-learn's usual estimators."""

from functools import partial
from timeit import timeit

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression

import playground
from tests.benchmarks.rows import Row

INPUTS = 10


def fitting():
    random = np.random.default_rng(0)
    for rows, rounds in ((10_000, 201), (200_000, 21)):
        x = random.normal(size=(rows, INPUTS))
        z = x @ random.normal(size=INPUTS)
        for name, y, estimator in (
            ("least squares", z + random.normal(size=rows), LinearRegression()),
            ("logistic", 1 * (z > random.logistic(size=rows)), LogisticRegression(C=np.inf)),
        ):
            works = (partial(playground.fit, x, y), partial(estimator.fit, x, y))
            seconds = np.array([[timeit(work, number=1) for work in works] for _ in range(rounds)])
            ratio = np.median(seconds[1:, 0] / seconds[1:, 1])
            measure = f"time of `playground.fit`, {name}, {rows:,} × {INPUTS}"
            yield Row(measure, "scikit-learn", ratio, at_most=1, limit=1.3)
