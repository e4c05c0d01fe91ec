"""A model's terms, as its settings make them: from a formula, or from a degree less some."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from playground.formula.formula import Formula
from playground.formula.reading import read_formula
from playground.formula.terms import basis_of
from playground.limits import MAX_TERMS, max_degree
from playground.model.basis import Basis
from playground.model.coding import Coding
from playground.model.scaling import Range
from playground.names import position_of
from playground.notation import PLAIN, Notation

INTERCEPT = "1"  # as the name of a term


@dataclass(frozen=True)
class Terms:
    inputs: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]  # the names of each input's; none for a number
    kind: type[Basis]
    degree: int
    drop: tuple[str, ...]
    text: str  # of a formula, which takes the place of the three before

    @cached_property
    def formula(self) -> Formula | None:
        def code_of(index: int, level: str) -> float:
            return position_of(level, self.levels[index], "level", " among the rows used")

        return read_formula(self.text, self.inputs, code_of=code_of) if self.text else None

    @cached_property
    def offered(self) -> Basis:
        """The basis before any terms are dropped. Too many to make are stood in for by the bias
        alone."""
        if self.formula:
            return basis_of(self.formula, self.levels)
        return self.kind.of_degree(self._coding, 0 if self.why_too_many else self.degree)

    @cached_property
    def basis(self) -> Basis:
        """The basis of the terms in use, not scaled."""
        if self.formula or not self.drop:
            return self.offered
        named = zip(self.offered.terms, self.offered_names(PLAIN), strict=True)
        return replace(self.offered, terms=tuple(t for t, name in named if name not in self.drop))

    @cached_property
    def column_names(self) -> list[str]:
        """The names of the numbers and the 0/1 levels, which are x₁, x₂, … on the screen."""
        return self.offered.coding.column_names(self.inputs, self.levels)

    def variable_names(self, notation: Notation) -> list[str]:
        return self.offered.coding.written(self.column_names, notation)

    def offered_names(self, notation: Notation) -> list[str]:
        return self.offered.term_names(self.variable_names(notation), notation)

    def __str__(self) -> str:
        return "this formula" if self.text else self.described_at(self.degree)

    def described_at(self, degree: int) -> str:
        return self.kind.described(self._coding, degree)

    @cached_property
    def max_degree(self) -> int:
        degrees = range(max_degree(len(self.inputs)), 0, -1)
        return next((n for n in degrees if self.kind.size_at(self._coding, n) <= MAX_TERMS), 0)

    @cached_property
    def why_too_many(self) -> str | None:
        if self.text or (size := self.kind.size_at(self._coding, self.degree)) <= MAX_TERMS:
            return None
        count, name = max(zip(self._coding.levels, self.inputs, strict=True))
        cause = f", as “{name}” has {count} levels" if count > 2 else ""
        found = f"{len(self.inputs)} inputs at {self} make {size:,} terms{cause}"
        return f"{found}; the limit is {MAX_TERMS}."

    @cached_property
    def _coding(self) -> Coding:
        return Coding.of_inputs(tuple(map(len, self.levels)), INTERCEPT not in self.drop)


@lru_cache(maxsize=64)
def shared(terms: Terms) -> Terms:
    """Every edit makes a new scene, and this lets them all use what has been worked out."""
    return terms


@lru_cache(maxsize=32)
def scaled(basis: Basis, ranges: tuple[Range, ...]) -> Basis:
    return basis.scaled_from(ranges)
