"""An edit to a table, holding only the rows that it changed. Undo keeps thousands of these."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.model.arrays import Mask
from playground.scene.table import Table

Arrays = list[NDArray[Any]]  # a stretch of a table's


@dataclass(frozen=True, eq=False)
class Splice:
    start: int
    removed: Arrays
    added: Arrays

    @classmethod
    def between(cls, before: Table, after: Table) -> "Splice":
        """The shortest stretch of rows that has to be replaced."""
        if len(before.columns) != len(after.columns):
            return cls(0, before.arrays, after.arrays)
        shared = min(len(before), len(after))
        head, tail = np.ones(shared, dtype=bool), np.ones(shared, dtype=bool)
        for old, new in zip(before.arrays, after.arrays, strict=True):
            if old is not new and shared:
                old, new = old.view(np.int64), new.view(np.int64)  # so that NaN equals NaN
                head &= old[:shared] == new[:shared]
                tail &= (old[-shared:] == new[-shared:])[::-1]
        start = _leading(head)
        kept = min(_leading(tail), shared - start)
        parts = ([a[start : len(a) - kept].copy() for a in each.arrays] for each in (before, after))
        return cls(start, *parts)

    @property
    def reversed(self) -> "Splice":
        return Splice(self.start, self.added, self.removed)

    @property
    def is_empty(self) -> bool:
        return not (len(self.removed[0]) or len(self.added[0]))

    def applied_to(self, table: Table) -> Arrays:
        end = self.start + len(self.removed[0])
        if len(self.removed[0]) == len(table):
            return self.added  # which may have other columns
        pairs = zip(table.arrays, self.added, strict=True)
        return [np.concatenate([old[: self.start], new, old[end:]]) for old, new in pairs]


def _leading(mask: Mask) -> int:
    """How many are true before the first that is false."""
    return int(np.append(mask, False).argmin())
