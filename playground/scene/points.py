"""The points of a scene. Each keeps what every task needs, so switching task loses nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.limits import MAX_POINTS, InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.scene.steady_random import SteadyRandom

GOLDEN_STEP = (5**0.5 - 1) / 2  # its multiples leave no large gap in [0, 1), however few


@dataclass(frozen=True, eq=False)
class Points:
    """A row per point."""

    coordinates: Floats  # at least two columns
    classes: Ints
    labels: Ints  # a bit for each label that the point carries
    values: Floats  # regression's targets, unless it reads the vertical coordinate
    lots: Floats  # in [0, 1): a point is held out when its lot is below the held-out share
    rows: Ints  # of the scene's table; −1 for a point that is not from one

    def __post_init__(self) -> None:
        if len(self) > MAX_POINTS:
            raise InputError(f"The limit is {MAX_POINTS:,} points.")
        for column in self.columns():
            column.flags.writeable = False  # threads and the undo stack share these

    @classmethod
    def at(
        cls,
        coordinates: ArrayLike,
        classes: ArrayLike = 0,
        values: ArrayLike = 0.0,
        labels: ArrayLike | None = None,
    ) -> "Points":
        """Unless labels are given, each point's one label is its class."""
        positions = np.array(coordinates, dtype=float, ndmin=2)
        count, targets = len(positions), np.array(values, dtype=float, ndmin=2)
        class_column = np.full(count, classes, dtype=np.int64)
        bits = 1 << class_column if labels is None else np.full(count, labels, dtype=np.int64)
        values = np.broadcast_to(targets, (count, targets.shape[1])).copy()
        lots = (0.5 + GOLDEN_STEP * np.arange(count)) % 1
        return cls(positions, class_column, bits, values, lots, np.full(count, -1))

    @classmethod
    def none(cls) -> "Points":
        return cls.at(np.empty((0, 2)))

    def __len__(self) -> int:
        return len(self.coordinates)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Points):
            return False
        return self is other or all(map(np.array_equal, self.columns(), other.columns()))

    def select(self, rows: Mask | Ints | slice) -> "Points":
        return Points(*(column[rows] for column in self.columns()))

    def joined(self, more: "Points") -> "Points":
        return Points(*map(np.concatenate, zip(self.columns(), more.columns(), strict=True)))

    def has_label(self, labels: ArrayLike) -> Mask:
        """Which points have each of these labels, as labels × points."""
        return (self.labels >> np.asarray(labels)[:, None]) & 1 == 1

    def dealt(self, seed: int, is_steady: bool = False) -> "Points":
        """The points with fresh lots, so that any share holds out that share of each class."""
        random = (
            SteadyRandom(f"lots {seed}") if is_steady else np.random.default_rng([seed, len(self)])
        )
        place = np.empty(len(self))
        for point_class in np.flatnonzero(np.bincount(self.classes)):
            members = np.flatnonzero(self.classes == point_class)
            place[members] = (random.permutation(len(members)) + random.random()) / len(members)
        lots = np.empty(len(self))
        lots[place.argsort()] = (np.arange(len(self)) + 0.5) / len(self)
        return replace(self, lots=lots)

    def columns(self) -> Iterator[NDArray[Any]]:
        return (getattr(self, field.name) for field in fields(self))
