"""Points that were placed on the canvas. Each task reads its own columns of their table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from playground.model.arrays import Ints, Mask
from playground.model.tasks import Task
from playground.scene.column import Column, Kind, no_cells
from playground.scene.dataset import USUAL_CLASSES, Dataset, Selection
from playground.scene.filling import CLASS, HEIGHT, LABELS, VALUE, X
from playground.scene.points import Points
from playground.scene.split_keys import spread_split_keys
from playground.scene.table import Table

PLANE = Selection((X, HEIGHT), (VALUE,))


@dataclass(frozen=True)
class Sketch(Dataset):
    """It has no choice of columns, since models of any task may be compared on it."""

    selection: Selection = PLANE

    @classmethod
    def at(
        cls,
        places: ArrayLike = (),
        classes: ArrayLike = np.nan,
        values: ArrayLike = np.nan,
        labels: ArrayLike = np.nan,
    ) -> "Sketch":
        x, height = np.reshape(places, (-1, 2)).T
        given = (np.full(len(x), each, float) for each in (x, height, classes, labels, values))
        cells = (no_cells(len(x)) if np.isnan(each).all() else each for each in given)
        kinds = (Kind.NUMBERS, Kind.NUMBERS, Kind.CATEGORY, Kind.LABELS, Kind.NUMBERS)
        columns = tuple(Column("", *each) for each in zip(cells, kinds, strict=True))
        rows = np.arange(len(x))
        return cls(Table(columns, rows, spread_split_keys(rows), is_sketch=True)).naming(
            USUAL_CLASSES
        )

    def naming(self, classes: Sequence[str]) -> "Sketch":
        spellings = {float(code): name for code, name in enumerate(classes)}
        return self.described({CLASS: {"spellings": spellings, "levels": tuple(spellings)}})

    def with_rows_of(self, other: "Sketch") -> "Sketch":
        """Other points, under the same names and on the same scales."""
        near = {n: {"span": replace(self.table.columns[n].span, reach=1.0)} for n in PLANE.inputs}
        uncut = self.described({CLASS: {"cuts": ()}, **near})
        return self.with_table(uncut.table.with_arrays(other.table.arrays))

    def only_classes(self, order: Sequence[int]) -> "Sketch":
        """Another sketch, of just these classes in this order."""
        is_of = self.points.classes[:, None] == order
        cells = {CLASS: is_of.argmax(axis=1), LABELS: np.nan}
        table = self.table.with_cells(np.arange(len(is_of)), cells).only_rows(is_of.any(axis=1))
        return self.with_rows_of(Sketch(table)).naming([self.class_names[n] for n in order])

    def chosen_for(self, task: Task, inputs: int) -> Dataset:
        """The columns that this task reads."""
        target = HEIGHT if inputs == 1 and not task.has_classes else target_of(task)
        offered = (*PLANE.inputs[:inputs], target)
        return Dataset(
            self.table, Selection(offered[:-1], (target,), offered=offered), task.has_classes
        )

    @property
    def class_column(self) -> int:
        return CLASS

    @cached_property
    def has_target(self) -> Mask:
        return np.ones(len(self.table), dtype=bool)

    def classes_in(self, rows: Ints | slice) -> tuple[Ints, Ints]:
        classes, labels = (self.columns[n].values[rows].astype(np.int64) for n in (CLASS, LABELS))
        return classes, labels

    @cached_property
    def points(self) -> Points:
        x, values = np.array([each.coded for each in self.inputs]), self.targets[0].values
        return Points(
            x.T,
            *self.classes_in(slice(None)),
            values[:, None],
            self.table.split_keys,
            self.table.ids,
        )


def target_of(task: Task) -> int:
    return LABELS if task.has_labels else CLASS if task.has_classes else VALUE
