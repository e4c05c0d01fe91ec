"""Keeps slow calculations out of the way of each frame.

Threads that work at once take the GIL from one another at every NumPy call, which doubled the time
of a paint. So painting and training have priority, and the rest wait between their stages.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from playground.live import timing

_changed = threading.Condition()
_holders = 0


@contextmanager
def paint_priority() -> Iterator[None]:
    global _holders
    with _changed:
        _holders += 1
    try:
        yield
    finally:
        with _changed:
            _holders -= 1
            if not _holders:
                _changed.notify()  # one at a time, since its stage may run into the next paint


def give_way() -> None:
    with _changed:
        _changed.wait_for(lambda: not _holders, timing.LONGEST_WAIT)
