"""Measurements that need a process of their own: launching, and memory over a lecture."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np
import psutil

from tests.benchmarks.rows import Row

BARE = "a bare pyqtgraph window"
LECTURE_MINUTES = 20
AS_INSTALLED = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # or it would compile at each launch


def launching():
    runs = np.array([[_launch(module) for module in ("app", "bare")] for _ in range(21)])
    first, whole, memory = np.median(runs[:, 0] / runs[:, 1], axis=0)
    yield Row("launch to first picture", BARE, first, at_most=1.3, limit=1.6)
    yield Row("… and to the cost curve beside it", BARE, whole)
    yield Row("peak memory after launch", BARE, memory, at_most=1.5)


def _launch(which):
    """Seconds until its first picture and until it is whole, and the most memory in 3 s after."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tests.benchmarks.first_picture", which, folder]
        start = perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=AS_INSTALLED) as child:
            seconds, sizes = [], []
            for _ in range(2 if which == "app" else 1):
                assert child.stdout.readline().strip() == b"painted"
                seconds.append(perf_counter() - start)
            for _ in range(100):
                sizes.append(psutil.Process(child.pid).memory_info().rss)
                sleep(0.03)
            child.kill()
    return seconds[0], seconds[-1], max(sizes)


def lecture_memory():
    command = [sys.executable, "-m", "tests.benchmarks.lecture", str(LECTURE_MINUTES)]
    sizes = [int(size) for size in subprocess.check_output(command).split()]
    measure = f"memory after {LECTURE_MINUTES} minutes of training and editing"
    yield Row(measure, "the first minute", sizes[-1] / sizes[0], at_most=1.1)
