"""The table that holds a scene's points. An edit changes cells or rows here, and nowhere else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.model.arrays import Floats, Ints, Mask
from playground.scene.column import Column, are_same, no_cells
from playground.scene.lots import GOLDEN_STEP
from playground.scene.span import LAST_LOT


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    ids: Ints  # each row's place when it came. Rows that one was split into have the same
    lots: Floats  # in [0, 1): a row is held out when its lot is below the held-out share
    # Where a row stands for several points, an id and a lot for each after its first.
    further_lots: Floats = field(default_factory=lambda: np.empty((2, 0)))
    is_sketch: bool = False  # whether its points were placed on the canvas, rather than loaded
    saves_all_rows: bool = False  # even those of a class that is not in use

    @classmethod
    def of(cls, columns: Iterable[Column]) -> "Table":
        """No share holds out any of its rows, until their lots are dealt."""
        columns = tuple(columns)
        rows = len(columns[0].values)
        return cls(columns, np.arange(rows), np.broadcast_to(LAST_LOT, rows))

    def __len__(self) -> int:
        return len(self.ids)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return False
        plain, arrays = ("is_sketch", "saves_all_rows", "columns"), ("ids", "lots", "further_lots")
        return all(getattr(self, name) == getattr(other, name) for name in plain) and all(
            are_same(getattr(self, name), getattr(other, name)) for name in arrays
        )

    @property
    def is_dealt(self) -> bool:
        return len(self) > 0 and self.lots[0] != LAST_LOT

    @cached_property
    def emptied(self) -> "Table":
        columns = tuple(column.emptied for column in self.columns)
        return replace(self, columns=columns, ids=np.arange(0), lots=no_cells(0))

    @property
    def arrays(self) -> list[NDArray[Any]]:
        """All that has an entry for each row."""
        return [self.ids, self.lots, *(column.values for column in self.columns)]

    def with_arrays(self, arrays: Sequence[NDArray[Any]]) -> "Table":
        ids, lots, *cells = arrays
        pairs = zip(self.columns, cells, strict=True)
        return replace(self, columns=tuple(c.with_values(v) for c, v in pairs), ids=ids, lots=lots)

    def only_rows(self, rows: Mask | Ints) -> "Table":
        ids = self.ids[rows]
        cells = (no_cells(len(ids)) if c.is_empty else c.values[rows] for c in self.columns)
        return self.with_arrays([ids, self.lots[rows], *cells])

    def with_blank_rows(self, lots: Floats) -> "Table":
        ids = self.ids.max(initial=-1) + 1 + np.arange(len(lots))
        blank, whole = no_cells(len(lots)), no_cells(len(self) + len(lots))
        cells = (whole if c.is_empty else np.concatenate([c.values, blank]) for c in self.columns)
        return self.with_arrays([np.append(self.ids, ids), np.append(self.lots, lots), *cells])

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

    def with_lots(self, rows: Ints, lots: Floats) -> "Table":
        """There is a row and a lot for each point, in the table's order."""
        is_further, own = _repeats(rows), self.lots.copy()
        own[rows[~is_further]] = lots[~is_further]
        further = np.array([self.ids[rows[is_further]], lots[is_further]])
        return replace(self, lots=own, further_lots=further)

    def lots_of(self, rows: Ints) -> Floats:
        """A lot for each point. One that was never dealt follows from its row's."""
        is_further, lots = _repeats(rows), self.lots[rows]
        ids, (dealt_ids, dealt) = self.ids[rows[is_further]], self.further_lots
        ranks = np.arange(len(ids)) - ids.searchsorted(ids)
        places = dealt_ids.searchsorted(ids) + ranks
        is_dealt = places < dealt_ids.searchsorted(ids, "right")
        further = (lots[is_further] + GOLDEN_STEP * (ranks + 1)) % 1
        further[is_dealt] = dealt[places[is_dealt]]
        lots[is_further] = further if self.is_dealt else LAST_LOT
        return lots

    def has_other_cells_than(self, other: "Table") -> bool:
        """Bands that nobody has edited have no cells of their own."""
        ours, theirs = ([c for c in each.columns if not c.is_empty] for each in (self, other))
        return len(ours) != len(theirs) or not all(
            (a.name, a.spellings) == (b.name, b.spellings) and are_same(a.values, b.values)
            for a, b in zip(ours, theirs, strict=True)
        )


def _repeats(rows: Ints) -> Mask:
    return np.diff(rows, prepend=-1) == 0
