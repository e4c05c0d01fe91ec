"""A formula of 20 terms, from a file to its standard errors."""

import contextlib
import io
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from playground.cli import main
from tests.benchmarks.rows import Row
from tests.benchmarks.tables import content, peak_memory

OURS = "y ~ (a + b + c)^2 + poly(d, 3) + log(e + 9) + sin(f) + I(g / (h + 9)) + i * j + abs(a) + g"
THEIRS = (
    "y ~ (a + b + c)**2 + d + I(d**2) + I(d**3) + np.log(e + 9) + np.sin(f) + I(g / (h + 9))"
    " + i * j + np.abs(a) + g"
)


def ours(path):
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(["fit", str(path), "--formula", OURS, "--summary"]) == 0


def theirs(path):
    assert len(smf.ols(THEIRS, pd.read_csv(path)).fit().bse) == 20


def formula():
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{rows}.csv") for rows in (20_000, 200_000)]
        for path in paths:
            path.write_bytes(content(int(path.stem)))
        small, large, other = (
            partial(ours, paths[0]),
            partial(ours, paths[1]),
            partial(theirs, paths[1]),
        )
        seconds = np.array(
            [[timeit(work, number=1) for work in (small, large, other)] for _ in range(6)]
        )[1:]
        measure = "for a formula of 20 terms on 200,000 rows"
        yield Row(
            f"time {measure}", "20,000 rows", np.median(seconds[:, 1] / seconds[:, 0]), at_most=12
        )
        yield Row(
            f"memory {measure}", "20,000 rows", peak_memory(large) / peak_memory(small), at_most=12
        )
        yield Row(
            f"time {measure}",
            "pandas and statsmodels",
            np.median(seconds[:, 1] / seconds[:, 2]),
            at_most=1,
        )
