"""A basis ψ, which turns the inputs into the features of a linear model.

    x ── coding ──▶ v ── scaling ──▶ u ── terms ──▶ a column of the design

A basis has a plain list of terms. It does not know whether they came from a degree or a formula.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, prod
from typing import ClassVar, Self

import numpy as np

from playground.model import grids, shortcuts
from playground.model.arrays import Floats
from playground.model.coding import Coding, Level
from playground.model.expressions import Input
from playground.model.scaling import Range, Scaling
from playground.model.whitening import whiten
from playground.notation import Notation

Term = tuple[int, ...]
"""The factors that it multiplies, in rising order: (0, 0, 1) is u₁²u₂.
The first factors are the variables, and a basis may number its own after those."""
CONSTANT: Term = ()


@dataclass(frozen=True)
class Basis(ABC):
    coding: Coding
    scaling: Scaling
    terms: tuple[Term, ...]  # the constant comes first, if it is among them

    name: ClassVar[str]  # in options and files
    title: ClassVar[str]
    degree_title: ClassVar[str]  # what its degree is called
    most_inputs: ClassVar[float] = inf

    @classmethod
    @abstractmethod
    def of_degree(cls, coding: Coding, degree: int) -> Self:
        """The basis with every term of that degree, not scaled."""

    @classmethod
    @abstractmethod
    def size_at(cls, coding: Coding, degree: int) -> int:
        """How many terms the basis of that degree has. They may be too many to make."""

    @classmethod
    def described(cls, coding: Coding, degree: int) -> str:
        return f"degree {degree}"

    @abstractmethod
    def features(self, u: Floats) -> Floats:
        """ψ(u): the value of each term at each point, as terms × points."""

    @abstractmethod
    def feature_slopes(self, u: Floats, variable: int) -> Floats:
        """Each term's derivative along one of the scaled variables: terms × points."""

    def quick_features(self, u: Floats) -> Floats:
        """The same as `features`. A basis may know a quicker way."""
        return self.features(u)

    def design(self, x: Floats) -> Floats:
        """Every term at every point: terms × points."""
        if x.shape[1] > shortcuts.POINTS_AT_A_TIME:
            return shortcuts.design_in_blocks(self.design, x, self.size)
        u = self.scaling.apply(self.coding.apply(x))
        return self.features(u) if self.is_small_at(x) else self.quick_features(u)

    def is_small_at(self, x: Floats) -> bool:
        return x.shape[1] <= shortcuts.FEW_POINTS and self.size <= shortcuts.FEW_TERMS

    def slopes(self, weights: Floats, x: Floats, inputs: Sequence[int | None]) -> Floats:
        """∂z/∂x along these inputs, by the chain rule: inputs × outputs × points."""
        slopes = np.zeros((len(inputs), len(weights), x.shape[1]))
        u = self.scaling.apply(self.coding.apply(x))
        for place, variable in enumerate(self.coding.variables):
            for slope, along in zip(slopes, inputs, strict=True):
                if along in variable.inputs and not isinstance(variable, Level):
                    du_dx = variable.slope(x, along) / self.scaling.half_width[place]
                    slope += weights @ self.feature_slopes(u, place) * du_dx
        return slopes

    def in_user_units(self, weights: Floats) -> tuple[Floats, "Basis"]:
        """The same function, in terms whose names are true of the unscaled variables.
        By default a term's name holds in any units, as a bump's does, so nothing changes."""
        return weights, self

    @property
    def shifted_variables(self) -> set[int]:
        """The variables that scaling may centre. By default they are all but the levels."""
        return {n for n, each in enumerate(self.coding.variables) if not isinstance(each, Level)}

    def factor_names(self, variables: Sequence[str], notation: Notation) -> Sequence[str]:
        return variables

    def term_names(self, variables: Sequence[str], notation: Notation) -> list[str]:
        factors = self.factor_names(variables, notation)

        def power(factor: int, count: int) -> str:
            return factors[factor] + (notation.power(count) if count > 1 else "")

        powers = ([power(*each) for each in Counter(term).items()] for term in self.terms)
        return [notation.times.join(each) or "1" for each in powers]

    @property
    def definitions(self) -> list[str]:
        """LaTeX for what its terms' names stand for, unless they say it themselves."""
        return []

    @property
    def size(self) -> int:
        return len(self.terms)

    @property
    def biases(self) -> int:
        """1, or 0 without the constant: how many of the first terms go unpenalized."""
        return int(self.terms[:1] == (CONSTANT,))

    def scaled_from(self, ranges: Sequence[Range]) -> Self:
        """This basis with each variable's range mapped into [−1, 1]. A level's 0/1 stays as it
        is."""
        shifted = self.shifted_variables

        def range_used(place: int, low: float, high: float) -> Range:
            if isinstance(self.coding.variables[place], Level):
                return -1.0, 1.0
            return (low, high) if place in shifted else (-max(-low, high), max(-low, high))

        used = [range_used(place, *each) for place, each in enumerate(ranges)]
        return replace(self, scaling=Scaling.to_unit(used))

    def on_grid(self, x: Sequence[Floats]) -> grids.Logits:
        """A function from weights to the logits on a grid. A basis may know a quicker way."""
        return grids.row_by_row(self.design, x)

    def span(self, x: Floats) -> Floats:
        """Independent rows that can fit whatever the design can at these points, with as little
        lost to rounding as the basis knows how."""
        design = self.design(x)
        return whiten(design, 0.0, self.biases, design @ design.T).design

    @property
    def local_terms(self) -> list[int]:
        """The rows of the terms that are 0 away from their own place."""
        return []

    @cached_property
    def tilting_terms(self) -> list[int]:
        """The rows of the terms that a dragged arrow changes: all but the products and powers."""
        simple = [row for row, term in enumerate(self.terms) if len(term) <= 1]
        return simple or list(range(self.size))

    @cached_property
    def linear_terms(self) -> list[int]:
        """The rows of the constant, and of the terms that are a numeric input itself."""
        variables = enumerate(self.coding.variables)
        plain = {CONSTANT, *((n,) for n, each in variables if isinstance(each, Input))}
        return [row for row, term in enumerate(self.terms) if term in plain]

    @property
    def is_straight(self) -> bool:
        return len(self.linear_terms) == self.size

    @property
    def is_linear(self) -> bool:
        """Whether the features are the inputs themselves, every one of them."""
        return self.is_straight and self.size - self.biases == len(self.coding.levels)

    @cached_property
    def level_terms(self) -> list[tuple[Level, ...]]:
        """The terms that are made of categories alone."""
        variables = enumerate(self.coding.variables)
        marks = {n: each for n, each in variables if isinstance(each, Level)}
        of_levels = (term for term in self.terms if term and marks.keys() >= set(term))
        return [tuple(marks[factor] for factor in term) for term in of_levels]

    @cached_property
    def has_constant(self) -> bool:
        """Whether it can fit a constant: by its bias, or by a term for every level of a
        category."""
        cells = Counter(tuple(mark.index for mark in term) for term in self.level_terms)
        sizes = {inputs: prod(self.coding.levels[n] for n in inputs) for inputs in cells}
        return bool(self.biases) or any(cells[inputs] == sizes[inputs] for inputs in cells)

    def baselines(self, category: int) -> list[int]:
        """The levels that a category's other weights are measured from, if there are any."""
        lone = (term[0] for term in self.level_terms if len(term) == 1)
        marked = {mark.level for mark in lone if mark.index == category}
        return [n for n in range(self.coding.levels[category]) if marked and n not in marked]
