"""A table's columns as a scene keeps them, and which of them the model uses."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property
from math import inf, isfinite

import numpy as np

from playground.formula.arithmetic import read_arithmetic
from playground.limits import MAX_LEVELS, MAX_POINTS, InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.model.expressions import Expression
from playground.model.scaling import Range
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

    @cached_property
    def ends(self) -> Range:
        """Its least and greatest value, which are NaN if any is missing."""
        return float(self.values.min(initial=inf)), float(self.values.max(initial=-inf))

    @property
    def has_gaps(self) -> bool:
        return not all(map(isfinite, self.ends))

    @property
    def has_two_values(self) -> bool:
        first = self.values[:12]  # which spares sorting a long column of measurements
        return len(set(first[np.isfinite(first)].tolist())) <= 2 and len(self.distinct) == 2

    def from_first_day(self, rows: Mask | None = None) -> Floats:
        """The column's values, with dates counted in days from the earliest of these rows."""
        if self.kind is not Kind.DATES:
            return self.values
        among = self.values if rows is None else self.values[rows]
        return self.values - np.nanmin(among) if np.isfinite(among).any() else self.values

    def label(self, value: float) -> str:
        return self.spellings.get(value) or PLAIN.number(value, 15)

    @property
    def is_usable(self) -> bool:
        """Whether the column counts as one of "all" the inputs."""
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
    counts: int | None = None  # says how many points each row stands for
    response: str = ""  # arithmetic on the targets' columns, if that is what is predicted
    transforms: tuple[str, ...] = ()  # arithmetic on the inputs: a row is used if all are defined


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

    @cached_property
    def targets(self) -> list[Series]:
        columns = [self.columns[index] for index in self.selection.targets]
        if self.response is None:
            return columns
        name = self.response.written([each.name for each in columns], PLAIN)
        return [Series(name, self.response.value([each.from_first_day() for each in columns]))]

    @property
    def response(self) -> Expression | None:
        names = tuple(self.columns[index].name for index in self.selection.targets)
        return read_arithmetic(self.selection.response, names) if self.selection.response else None

    @property
    def transforms(self) -> list[Expression]:
        names = tuple(each.name for each in self.inputs)
        return [read_arithmetic(text, names) for text in self.selection.transforms]

    @cached_property
    def repeats(self) -> Ints:
        """How often each row comes in `expanded`. One that counts for nothing is still kept."""
        if self.selection.counts is None:
            return np.ones(self.rows, dtype=np.int64)
        column = self.columns[self.selection.counts]
        odd = column.distinct[(column.distinct < 0) | (column.distinct % 1 != 0)]
        if column.why_not or column.kind is not Kind.NUMBERS or len(odd):
            found = f"has {column.label(odd[0])}" if len(odd) else f"holds {column.kind}"
            rule = f"Counts are whole numbers from 0, but “{column.name}” {found}."
            raise InputError(column.why_not or rule)
        if (total := np.nansum(column.values)) > MAX_POINTS:
            found = f"The counts in “{column.name}” come to {PLAIN.number(total, 12)} points"
            raise InputError(f"{found}; the limit is {MAX_POINTS:,}.")
        return np.fmax(column.values, 1).astype(np.int64)

    @property
    def expanded(self) -> "Dataset":
        """The dataset with a row for each point that a row stands for. Points know their rows in
        this one."""
        return self._repeated or self  # if it cached itself, only the collector could free it

    @cached_property
    def _repeated(self) -> "Dataset | None":
        counts = self.selection.counts
        if counts is None or self.repeats.max() == 1:
            return None
        columns = [replace(c, values=c.values.repeat(self.repeats)) for c in self.columns]
        columns[counts] = replace(columns[counts], values=np.minimum(columns[counts].values, 1))
        return replace(self, columns=tuple(columns))

    @property
    def usable_inputs(self) -> tuple[int, ...]:
        usable = (index for index, series in enumerate(self.columns) if series.is_usable)
        taken = (*self.selection.targets, self.selection.counts)
        return tuple(index for index in usable if index not in taken)

    @property
    def in_use(self) -> set[int]:
        counts = () if self.selection.counts is None else (self.selection.counts,)
        return {*self.selection.inputs, *self.selection.targets, *counts}

    def rows_with(self, columns: Collection[int]) -> Mask:
        """The rows that have a value in each of these columns."""
        rows = np.ones(self.rows, dtype=bool)
        for index in columns:
            if self.columns[index].has_gaps:
                rows &= np.isfinite(self.columns[index].values)
        return rows

    def saving(self, columns: Collection[int], saving: Saving) -> "Dataset":
        marked = (
            replace(c, saving=saving) if n in columns else c for n, c in enumerate(self.columns)
        )
        return replace(self, columns=tuple(marked))

    def only(self, columns: Collection[int]) -> "Dataset":
        """The dataset with only these columns, which must include those in use."""
        places = {index: place for place, index in enumerate(sorted(columns))}

        def moved(indices: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(places[index] for index in indices if index in places)

        old = self.selection
        selection = replace(
            old,
            inputs=moved(old.inputs),
            targets=moved(old.targets),
            categorical=moved(old.categorical),
            counts=None if old.counts is None else places[old.counts],
        )
        return Dataset(tuple(self.columns[index] for index in places), selection)

    def is_category(self, index: int) -> bool:
        return self.columns[index].kind is Kind.WORDS or index in self.selection.categorical
