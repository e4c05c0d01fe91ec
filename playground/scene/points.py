"""The points of a scene. Each keeps what every task needs, so switching task loses nothing."""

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

    coordinates: Floats  # at least two columns; the canvas shows the first two
    classes: Ints
    values: Floats  # regression's targets, unless it reads the vertical coordinate

    def __post_init__(self) -> None:
        if len(self) > MAX_POINTS:
            raise InputError(f"The limit is {MAX_POINTS:,} points.")
        for column in self._columns():
            column.flags.writeable = False  # threads and the undo stack share these

    @classmethod
    def at(
        cls, coordinates: ArrayLike, classes: ArrayLike = 0, values: ArrayLike | None = None
    ) -> "Points":
        positions = np.array(coordinates, dtype=float, ndmin=2)
        count = len(positions)
        return cls(
            positions,
            np.broadcast_to(np.asarray(classes, dtype=np.int64), count).copy(),
            np.zeros((count, 1)) if values is None else np.array(values, dtype=float),
        )

    @classmethod
    def none(cls) -> "Points":
        return cls.at(np.empty((0, 2)))

    def __len__(self) -> int:
        return len(self.coordinates)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and all(map(np.array_equal, self._columns(), other._columns()))
        )

    def select(self, rows: Mask | Ints) -> "Points":
        return Points(*(column[rows] for column in self._columns()))

    def joined(self, more: "Points") -> "Points":
        return Points(*map(np.concatenate, zip(self._columns(), more._columns(), strict=True)))

    def _columns(self) -> Iterator[NDArray[Any]]:
        return (getattr(self, field.name) for field in fields(self))
