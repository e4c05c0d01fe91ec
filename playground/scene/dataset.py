"""A table's columns as a scene keeps them, and which of them the model uses."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from playground.limits import MAX_LEVELS
from playground.model.arrays import Floats
from playground.notation import PLAIN


class Kind(StrEnum):
    NUMBERS = "numbers"
    DATES = "dates"  # in days since 1970
    WORDS = "words"  # each is its place in their sorted order


class Saving(StrEnum):
    """Whether a column goes into a file while it is not in use. It may be a list of names."""

    NO = "no"
    AS_OPENED = "as opened"  # it came with a scene, and stays with it, but is not published
    CHOSEN = "chosen"


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    values: Floats  # NaN where there is none
    kind: Kind = Kind.NUMBERS
    spellings: Mapping[float, str] = field(default_factory=dict)  # of words, or a few numbers
    is_identifier: bool = False
    why_not: str = ""  # if it could not be read
    saving: Saving = Saving.NO

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Series):
            return False
        plain = (each.name for each in fields(self) if each.name != "values")
        is_alike = all(getattr(self, name) == getattr(other, name) for name in plain)
        return is_alike and np.array_equal(self.values, other.values, equal_nan=True)

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def distinct(self) -> Floats:
        return np.unique(self.values[np.isfinite(self.values)])

    def label(self, value: float) -> str:
        return self.spellings.get(value) or PLAIN.number(value, 15)

    @property
    def is_usable(self) -> bool:
        """As one of "all" the inputs."""
        too_many = self.kind is Kind.WORDS and len(self.distinct) > MAX_LEVELS
        least = 2 if self.kind is Kind.WORDS else 1
        return len(self.distinct) >= least and not (too_many or self.is_identifier)


@dataclass(frozen=True)
class Selection:
    """Columns by their positions, from 0."""

    inputs: tuple[int, ...]
    targets: tuple[int, ...]
    categorical: tuple[int, ...] = ()  # numbers that are to be read as categories
    classes: tuple[str, ...] = ()  # those whose rows are used; none stands for all
    positive: str = ""


@dataclass(frozen=True)
class Dataset:
    columns: tuple[Series, ...]
    selection: Selection

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    @property
    def inputs(self) -> list[Series]:
        return [self.columns[index] for index in self.selection.inputs]

    @property
    def targets(self) -> list[Series]:
        return [self.columns[index] for index in self.selection.targets]

    @property
    def usable_inputs(self) -> tuple[int, ...]:
        usable = (index for index, series in enumerate(self.columns) if series.is_usable)
        return tuple(index for index in usable if index not in self.selection.targets)

    @property
    def in_use(self) -> set[int]:
        return {*self.selection.inputs, *self.selection.targets}

    def saving(self, columns: Collection[int], saving: Saving) -> "Dataset":
        marked = (
            replace(c, saving=saving) if n in columns else c for n, c in enumerate(self.columns)
        )
        return replace(self, columns=tuple(marked))

    def only(self, columns: Collection[int]) -> "Dataset":
        """They include those in use."""
        places = {index: place for place, index in enumerate(sorted(columns))}

        def moved(indices: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(places[index] for index in indices if index in places)

        old = self.selection
        selection = replace(
            old,
            inputs=moved(old.inputs),
            targets=moved(old.targets),
            categorical=moved(old.categorical),
        )
        return Dataset(tuple(self.columns[index] for index in places), selection)

    def is_category(self, index: int) -> bool:
        return self.columns[index].kind is Kind.WORDS or index in self.selection.categorical
