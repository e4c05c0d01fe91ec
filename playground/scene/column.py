"""One column of a table: its cells, and what they mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from math import inf, isfinite
from typing import Any

import numpy as np

from playground.limits import MAX_LEVELS
from playground.model.arrays import Floats
from playground.model.scaling import Range
from playground.names import position_of
from playground.notation import PLAIN
from playground.scene.span import Span

NO_AND_YES = (("false", "true"), ("no", "yes"))


class Kind(StrEnum):
    NUMBERS = "numbers"
    DATES = "dates"  # in days since 1970
    YES_NO = "yes/no"  # 1 and 0
    CATEGORY = "category"  # each cell is its level's place in their order
    LABELS = "labels"  # a bit for each label


class Saving(StrEnum):
    """Whether a column goes into a file while it is not in use. It may be a list of names."""

    NO = "no"
    AS_OPENED = "as opened"  # it came with a scene, and stays with it, but is not published
    CHOSEN = "chosen"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Floats  # NaN in an empty cell
    kind: Kind = Kind.NUMBERS
    spellings: Mapping[float, str] = field(default_factory=dict)  # of words, or a few numbers
    is_identifier: bool = False
    why_not: str = ""  # if it could not be read
    saving: Saving = Saving.NO
    # These three are settled when the column comes into use, so that no drag changes them.
    levels: tuple[float, ...] = ()  # the values that are told apart, as levels or as classes
    origin: float = 0.0  # the date that is day 0
    span: Span = field(default_factory=Span)
    # In a column of bands, a cell that is empty stands for the band of the row's number.
    cut_from: int | None = None
    cuts: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        self.values.flags.writeable = False  # threads and the undo stack share it

    @classmethod
    def of_words(cls, name: str, codes: Floats, spellings: Mapping[float, str]) -> "Column":
        words = tuple(spellings[code].casefold() for code in sorted(spellings)[:3])
        return cls(name, codes, Kind.YES_NO if words in NO_AND_YES else Kind.CATEGORY, spellings)

    @classmethod
    def unread(cls, name: str, rows: int, why: str = "It was not read.") -> "Column":
        return cls(name, no_cells(rows), why_not=why)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Column):
            return False
        return self.heading == other.heading and are_same(self.values, other.values)

    @cached_property
    def heading(self) -> dict[str, Any]:
        """All but the cells."""
        return {name: getattr(self, name) for name in _HEADING}

    @cached_property
    def emptied(self) -> "Column":
        return self.with_values(no_cells(0))

    def with_values(self, values: Floats) -> "Column":
        column = Column(values=values, **self.heading)
        vars(column)["heading"] = self.heading  # which makes comparing the two quick
        return column

    def described(self, **changes: Any) -> "Column":  # noqa: ANN401
        """The same cells under another heading, with what has been worked out about them."""
        if all(getattr(self, name) == new for name, new in changes.items()):
            return self
        column = object.__new__(Column)  # several times quicker than `replace`
        vars(column).update(
            {n: v for n, v in vars(self).items() if n not in _OF_HEADING}, **changes
        )
        return column

    @cached_property
    def distinct(self) -> Floats:
        return np.unique(self.values[np.isfinite(self.values)])

    @cached_property
    def ends(self) -> Range:
        """Its least and greatest value, which are NaN if any is missing."""
        values = self.values[:1] if takes_no_room(self.values) else self.values
        return float(values.min(initial=inf)), float(values.max(initial=-inf))

    @property
    def has_gaps(self) -> bool:
        return not all(map(isfinite, self.ends))

    @property
    def is_empty(self) -> bool:
        return self.has_gaps and (takes_no_room(self.values) or bool(np.isnan(self.values).all()))

    @property
    def has_two_values(self) -> bool:
        first = self.values[:12]  # which spares sorting a long column of measurements
        return len(set(first[np.isfinite(first)].tolist())) <= 2 and len(self.distinct) == 2

    @property
    def is_words(self) -> bool:
        return self.kind in (Kind.CATEGORY, Kind.YES_NO)

    @property
    def is_usable(self) -> bool:
        """Whether the column counts as one of "all" the inputs."""
        if self.is_identifier or self.cuts or self.is_empty:
            return False
        return not self.is_words or 1 < len(self.distinct) <= MAX_LEVELS

    def label(self, value: float) -> str:
        return self.spellings.get(value, PLAIN.number(value, 15))

    @property
    def level_names(self) -> tuple[str, ...]:
        return tuple(map(self.label, self.levels))

    def value_called(self, name: str, what: str = "class") -> float:
        values = self.distinct.tolist()
        whose = f" of “{self.name}”" * (what == "level")
        return values[position_of(name, [*map(self.label, values)], what, whose)]

    @cached_property
    def coded(self) -> Floats:
        """The cells as the model reads them: a level's place, or the days from the origin."""
        if not self.levels:
            return self.values - self.origin if self.origin else self.values
        if self.levels == tuple(range(len(self.levels))) and {*self.distinct} <= {*self.levels}:
            return self.values
        order = np.argsort(self.levels)
        keys = np.take(self.levels, order)
        places = keys[:-1].searchsorted(self.values)
        return np.where(keys[places] == self.values, order[places], np.nan)

    def cells_for(self, coded: Floats) -> Floats:
        """The way back from `coded`. Between two levels or words, the nearer one counts."""
        if self.levels:
            return np.take(self.levels, np.rint(coded).astype(int), mode="clip")
        if self.is_words:
            words = np.array(sorted(self.spellings))
            return words[np.abs(coded[:, None] - words).argmin(axis=1)]
        return coded + self.origin


_NOTHING = np.broadcast_to(np.nan, 2**30)
_OF_HEADING = ("heading", "emptied", "coded")  # what is worked out from it
_HEADING = [each.name for each in fields(Column) if each.name != "values"]


def no_cells(rows: int) -> Floats:
    """They take no room, however many they are."""
    return _NOTHING[:rows]


def takes_no_room(values: Floats) -> bool:
    return values.strides == (0,)


def are_same(one: Floats, other: Floats) -> bool:
    if one is other or one.shape != other.shape or not one.size:
        return one.shape == other.shape
    return bool(((one == other) | ((one != one) & (other != other))).all())
