"""A run's past, in bounded memory: every early and recent step, thinned between."""

from bisect import bisect_left
from collections import deque
from collections.abc import Mapping, Sequence
from math import nan
from typing import NamedTuple

import numpy as np

from playground.model.arrays import Floats
from playground.model.optimizer import Memory

EARLY, MIDDLE, RECENT, AFTER_EDIT = 500, 500, 250, 100


class Record(NamedTuple):
    step: int
    cost: float
    weights: Floats
    classes: tuple[int, ...]  # whose rows the weights are
    held_out_loss: float = nan
    memory: Memory = ()  # the optimizer's
    solved: bool = False  # reached by Solve, not by a step


class Checkpoint(NamedTuple):
    """Where a run had got to: all of it that is saved."""

    record: Record
    diverged: bool = False
    past: Sequence[Record] = ()  # earlier steps, for the cost curve and the path
    edits: Mapping[int, str] = {}  # what was changed at each step


class Ghost(NamedTuple):
    """The cost curve of a finished run, left for its replay to be compared with."""

    alpha: float
    curves: Floats


def curves_of(records: Sequence[Record]) -> Floats:
    """Three rows: the step, the cost, and the held-out loss."""
    return np.array([(each.step, each.cost, each.held_out_loss) for each in records]).T


def thinned(records: Sequence[Record], most: int) -> list[Record]:
    """All the early ones, and ever fewer of the later."""
    if len(records) <= most:
        return list(records)
    steps = np.array([record.step for record in records])
    wanted = steps[0] + 10 * np.expm1(np.linspace(0, np.log1p(np.ptp(steps) / 10), most))
    return [records[n] for n in np.unique(np.searchsorted((steps[1:] + steps[:-1]) / 2, wanted))]


class History:
    def __init__(self, start: Record, past: Sequence[Record] = ()) -> None:
        self._older = list(past)
        self._recent: deque[Record] = deque([start])
        self._stride = 1
        self.edited_at = 0  # the descent from there is drawn, so its first steps are kept too

    @property
    def last(self) -> Record:
        return self._recent[-1]

    def copy(self) -> "History":
        twin = History(self.last)
        twin._older, twin._recent = self._older.copy(), self._recent.copy()
        twin._stride, twin.edited_at = self._stride, self.edited_at
        return twin

    def records(self) -> list[Record]:
        return [*self._older, *self._recent]

    def append(self, record: Record) -> None:
        self._recent.append(record)
        if len(self._recent) > RECENT:
            aged = self._recent.popleft()
            if self._keeps(aged):
                self._older.append(aged)
            if len(self._older) > EARLY + MIDDLE:
                self._stride *= 2
                self._older = list(filter(self._keeps, self._older))

    def nearest(self, step: int) -> Record:
        records = self.records()
        after = bisect_left(records, step, key=lambda record: record.step)
        neighbours = records[max(after - 1, 0) : after + 1]
        return min(neighbours, key=lambda record: abs(record.step - step))

    def before(self, step: int) -> Record:
        """The latest record before this step, or the start."""
        records = self.records()
        return records[max(bisect_left(records, step, key=lambda record: record.step) - 1, 0)]

    def end_with(self, record: Record) -> None:
        """Forget this record's step and all later ones, and put it in their place."""
        self._older = [kept for kept in self.records() if kept.step < record.step]
        self._recent = deque([record])
        self._stride = 1
        while (record.step - EARLY) // self._stride > MIDDLE:
            self._stride *= 2

    def _keeps(self, record: Record) -> bool:
        follows_edit = 0 <= record.step - self.edited_at < AFTER_EDIT
        return record.step < EARLY or follows_edit or record.step % self._stride == 0
