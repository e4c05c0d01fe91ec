"""Polynomial features: products of the variables, such as 1, u₁, u₂, u₁², u₁u₂, u₂², …"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from playground.model import grids, monomials, shortcuts
from playground.model.arrays import Floats, Ints
from playground.model.basis import CONSTANT, Basis
from playground.model.coding import Coding
from playground.model.scaling import Scaling


class Polynomial(Basis):
    name, title, degree_title = "polynomial", "Polynomial", "Polynomial degree"

    @classmethod
    def of_degree(cls, coding: Coding, degree: int) -> Self:
        return cls(coding, Scaling.identity(len(coding.variables)), monomials.up_to(coding, degree))

    @classmethod
    def size_at(cls, coding: Coding, degree: int) -> int:
        return monomials.count_up_to(coding, degree)

    def features(self, u: Floats) -> Floats:
        """A term with the powers p₁, p₂, … is u₁^p₁ · u₂^p₂ · …"""
        return np.array([np.prod(u ** p[:, None], axis=0) for p in self.powers])

    def feature_slopes(self, u: Floats, variable: int) -> Floats:
        """The derivative of uᵖ is p uᵖ⁻¹."""
        lowered = tuple(monomials.without(term, variable) for term in self.terms)
        return self.powers[:, [variable]] * monomials.products(lowered, u)

    @cached_property
    def powers(self) -> Ints:
        """Each term as the power of every variable: [2, 1] is u₁²u₂."""
        powers = np.zeros((self.size, len(self.coding.variables)), dtype=np.int64)
        for row, term in enumerate(self.terms):
            np.add.at(powers[row], list(term), 1)
        return powers

    @cached_property
    def shifted_variables(self) -> set[int]:
        """(a − c)·b is ab − cb. So a may be centred only if b is a term wherever ab is."""
        terms = set(self.terms)
        unsafe = {n for term in terms for n in term if monomials.without(term, n) not in terms}
        return set(range(len(self.coding.variables))) - unsafe

    def in_user_units(self, weights: Floats) -> tuple[Floats, Basis]:
        if self.scaling.is_identity:
            return weights, self
        return weights @ self._expansion, self._unscaled

    @cached_property
    def _unscaled(self) -> Basis:
        return replace(self, scaling=Scaling.identity(self.scaling.variables))

    @cached_property
    def _expansion(self) -> Floats:
        return monomials.expansion(self.terms, self.scaling)

    # The rest gives the same answers as the plain ways do, but sooner or with less rounding.

    @cached_property
    def is_first_degree(self) -> bool:
        """Whether its terms are the constant and then each variable."""
        return self.terms == (CONSTANT, *((n,) for n in range(self.scaling.variables)))

    def design(self, x: Floats) -> Floats:
        if self.is_small_at(x) or not self.is_first_degree:
            return super().design(x)
        return shortcuts.ones_and_scaled(self.coding.apply(x), self.scaling)

    def quick_features(self, u: Floats) -> Floats:
        return monomials.products(self.terms, u)

    def on_grid(self, x: Sequence[Floats]) -> grids.Logits:
        u = grids.scaled_variables(self.coding, self.scaling, x)
        return grids.of_powers(self.powers, u) or super().on_grid(x)

    def span(self, x: Floats) -> Floats:
        variables, degree = self.coding.apply(x), max(map(len, self.terms))
        is_whole = self.biases and self.size == monomials.count_up_to(self.coding, degree)
        if is_whole and self.terms == monomials.up_to(self.coding, degree):
            return monomials.orthonormal(self.terms, variables)
        ranges = list(zip(variables.min(axis=1), variables.max(axis=1), strict=True))
        return Basis.span(self.scaled_from(ranges), x)
