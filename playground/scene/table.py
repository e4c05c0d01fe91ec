"""The table that holds a scene's points. An edit changes cells or rows here, and nowhere else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.model.arrays import Floats, Ints, Mask
from playground.scene.column import Column, are_same, no_cells
from playground.scene.span import LAST_SPLIT_KEY
from playground.scene.split_keys import GOLDEN_STEP


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    ids: Ints  # each row's place when it came. Rows that one was split into have the same
    split_keys: Floats  # in [0, 1): a row is held out when its key is below the share
    # Where a row stands for several points, an id and a key for each after its first.
    further_split_keys: Floats = field(default_factory=lambda: np.empty((2, 0)))
    is_sketch: bool = False  # whether its points were placed on the canvas, rather than loaded
    saves_all_rows: bool = False  # even those of a class that is not in use

    @classmethod
    def of(cls, columns: Iterable[Column]) -> "Table":
        """No share holds out any of its rows, until it is split."""
        columns = tuple(columns)
        rows = len(columns[0].values)
        return cls(columns, np.arange(rows), np.broadcast_to(LAST_SPLIT_KEY, rows))

    def __len__(self) -> int:
        return len(self.ids)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return False
        plain = ("is_sketch", "saves_all_rows", "columns")
        arrays = ("ids", "split_keys", "further_split_keys")
        return all(getattr(self, name) == getattr(other, name) for name in plain) and all(
            are_same(getattr(self, name), getattr(other, name)) for name in arrays
        )

    @property
    def is_split(self) -> bool:
        return len(self) > 0 and self.split_keys[0] != LAST_SPLIT_KEY

    @cached_property
    def emptied(self) -> "Table":
        columns = tuple(column.emptied for column in self.columns)
        return replace(self, columns=columns, ids=np.arange(0), split_keys=no_cells(0))

    @property
    def arrays(self) -> list[NDArray[Any]]:
        """All that has an entry for each row."""
        return [self.ids, self.split_keys, *(column.values for column in self.columns)]

    def with_arrays(self, arrays: Sequence[NDArray[Any]]) -> "Table":
        ids, split_keys, *cells = arrays
        pairs = zip(self.columns, cells, strict=True)
        return replace(
            self, columns=tuple(c.with_values(v) for c, v in pairs), ids=ids, split_keys=split_keys
        )

    def only_rows(self, rows: Mask | Ints) -> "Table":
        ids = self.ids[rows]
        cells = (no_cells(len(ids)) if c.is_empty else c.values[rows] for c in self.columns)
        return self.with_arrays([ids, self.split_keys[rows], *cells])

    def with_blank_rows(self, split_keys: Floats) -> "Table":
        ids = self.ids.max(initial=-1) + 1 + np.arange(len(split_keys))
        blank, whole = no_cells(len(split_keys)), no_cells(len(self) + len(split_keys))
        cells = (whole if c.is_empty else np.concatenate([c.values, blank]) for c in self.columns)
        return self.with_arrays(
            [np.append(self.ids, ids), np.append(self.split_keys, split_keys), *cells]
        )

    def with_columns(self, changed: Mapping[int, Column]) -> "Table":
        """A place past the last adds a column."""
        columns = dict(enumerate(self.columns)) | dict(changed)
        return replace(self, columns=tuple(columns.values()))

    def with_cells(self, rows: Mask | Ints, cells: Mapping[int, ArrayLike]) -> "Table":
        changed = {}
        for index, new in cells.items():
            values = self.columns[index].values.copy()
            values[rows] = new
            changed[index] = self.columns[index].with_values(values)
        return self.with_columns(changed)

    def with_split_keys(self, rows: Ints, split_keys: Floats) -> "Table":
        """There is a row and a key for each point, in the table's order."""
        is_further, own = _repeats(rows), self.split_keys.copy()
        own[rows[~is_further]] = split_keys[~is_further]
        further = np.array([self.ids[rows[is_further]], split_keys[is_further]])
        return replace(self, split_keys=own, further_split_keys=further)

    def split_keys_of(self, rows: Ints) -> Floats:
        """A key for each point. One that was never drawn follows from its row's."""
        is_further, split_keys = _repeats(rows), self.split_keys[rows]
        ids, (split_ids, drawn) = self.ids[rows[is_further]], self.further_split_keys
        ranks = np.arange(len(ids)) - ids.searchsorted(ids)
        places = split_ids.searchsorted(ids) + ranks
        is_split = places < split_ids.searchsorted(ids, "right")
        further = (split_keys[is_further] + GOLDEN_STEP * (ranks + 1)) % 1
        further[is_split] = drawn[places[is_split]]
        split_keys[is_further] = further if self.is_split else LAST_SPLIT_KEY
        return split_keys

    def has_other_cells_than(self, other: "Table") -> bool:
        """Bands that nobody has edited have no cells of their own."""
        ours, theirs = ([c for c in each.columns if not c.is_empty] for each in (self, other))
        return len(ours) != len(theirs) or not all(
            (a.name, a.spellings) == (b.name, b.spellings) and are_same(a.values, b.values)
            for a, b in zip(ours, theirs, strict=True)
        )


def _repeats(rows: Ints) -> Mask:
    return np.diff(rows, prepend=-1) == 0
