"""Showing how far an animation has got: under a notebook's cell, or on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from playground.api.drawing import Report

EVERY_SECONDS = 0.2


@contextmanager
def showing_progress() -> Iterator[Report]:
    """The line is gone afterwards. Nothing is written to a file or a pipe."""
    show, due = _line(), 0.0

    def report(done: int, count: int) -> None:
        nonlocal due
        if perf_counter() > due:
            due = perf_counter() + EVERY_SECONDS
            show(f"Drawing frame {done} of {count}…")

    try:
        yield report
    finally:
        if due:
            show("")


def _line() -> Callable[[str], None]:
    ipython = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        return _write_on_terminal
    handle = ipython.display.DisplayHandle()
    show = handle.display

    def write(text: str) -> None:
        nonlocal show
        show({"text/plain": text}, raw=True)
        show = handle.update

    return write


def _write_on_terminal(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:30}\r", end="", file=sys.stderr, flush=True)
