"""Points that lie exactly on one another."""

from typing import NamedTuple

import numpy as np

from playground.model.arrays import Floats, Ints

MOST_STACKS = 400


class Stack(NamedTuple):
    place: tuple[float, float]
    mix: tuple[tuple[int, int], ...]  # each kind of point in it, and how many

    @property
    def size(self) -> int:
        return sum(count for _, count in self.mix)


def find_stacks(places: Floats, kinds: Ints) -> list[Stack]:
    """The largest first."""
    spots = places[:, 0] + 1j * places[:, 1]
    order = spots.argsort()
    spots = spots[order]
    starts = np.flatnonzero(np.append(True, spots[1:] != spots[:-1]))
    sizes = np.diff(starts, append=len(spots))
    stacks, shared = [], np.flatnonzero(sizes > 1)
    for index in shared[np.argsort(-sizes[shared], kind="stable")][:MOST_STACKS]:
        rows = order[starts[index] :][: sizes[index]]
        found, counts = np.unique(kinds[rows], return_counts=True)
        x, y = places[rows[0]].tolist()
        stacks.append(Stack((x, y), tuple(zip(found.tolist(), counts.tolist(), strict=True))))
    return stacks
