"""An edit to points, holding only the rows that it changed. Undo keeps thousands of these."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.model.arrays import Mask
from playground.scene.points import Points


@dataclass(frozen=True)
class Splice:
    start: int
    removed: Points
    added: Points

    @classmethod
    def between(cls, before: Points, after: Points) -> "Splice":
        """The shortest stretch of rows that has to be replaced."""
        shared = min(len(before), len(after))
        head, tail = np.ones(shared, dtype=bool), np.ones(shared, dtype=bool)
        for old, new in zip(before.columns(), after.columns(), strict=True):
            if old.shape[1:] != new.shape[1:]:
                return cls(0, before, after)
            if old is not new and shared:
                head &= _same_rows(old[:shared], new[:shared])
                tail &= _same_rows(old[-shared:], new[-shared:])[::-1]
        start = _leading(head)
        kept = min(_leading(tail), shared - start)
        return cls(start, *(p.select(np.arange(start, len(p) - kept)) for p in (before, after)))

    @property
    def reversed(self) -> "Splice":
        return Splice(self.start, self.added, self.removed)

    def applied_to(self, points: Points) -> Points:
        if len(self.removed) == len(points):
            return self.added  # which may have other columns
        if not (len(self.removed) or len(self.added)):
            return points
        rest = points.select(slice(self.start + len(self.removed), None))
        return points.select(slice(self.start)).joined(self.added).joined(rest)


def _same_rows(first: NDArray[Any], second: NDArray[Any]) -> Mask:
    same = (first == second).reshape(len(first), -1)
    return reduce(np.logical_and, same.T)  # several times quicker than all(axis=1)


def _leading(mask: Mask) -> int:
    """How many are true before the first that is false."""
    return int(np.append(mask, False).argmin())
