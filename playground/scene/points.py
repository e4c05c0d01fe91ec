"""The points that a model trains on and the canvas draws. They are derived, and never edited."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.limits import MAX_POINTS, InputError
from playground.model.arrays import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class Points:
    """A row per point."""

    coordinates: Floats  # at least two columns
    classes: Ints
    labels: Ints  # a bit for each label that the point carries
    values: Floats  # regression's targets, unless it reads the vertical coordinate
    split_keys: Floats
    rows: Ints  # the id of its row in the table

    def __post_init__(self) -> None:
        if len(self) > MAX_POINTS:
            raise InputError(f"The limit is {MAX_POINTS:,} points.")
        for column in self.columns():
            column.flags.writeable = False  # threads share these

    def __len__(self) -> int:
        return len(self.coordinates)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Points):
            return False
        return self is other or all(map(np.array_equal, self.columns(), other.columns()))

    def select(self, rows: Mask | Ints | slice) -> "Points":
        return Points(*(column[rows] for column in self.columns()))

    def has_label(self, labels: ArrayLike) -> Mask:
        """Which points have each of these labels, as labels × points."""
        return (self.labels >> np.asarray(labels)[:, None]) & 1 == 1

    def columns(self) -> Iterator[NDArray[Any]]:
        return (getattr(self, field.name) for field in fields(self))


def last_label(labels: NDArray[Any]) -> Floats:
    """The class that stands for a set of labels. With none, it is the first."""
    return np.floor(np.log2(np.maximum(labels, 1)))
