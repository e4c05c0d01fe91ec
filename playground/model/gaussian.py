"""Gaussian bumps: ψ = exp(−‖u − c‖² / 2s²), with centres c on a grid and s their spacing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np

from playground.model import grids
from playground.model.arrays import Floats
from playground.model.basis import CONSTANT, Basis
from playground.model.coding import Coding, Level
from playground.model.scaling import Scaling
from playground.notation import LATEX, Notation


@dataclass(frozen=True)
class Gaussian(Basis):
    """A basis of bumps, in which each term is one factor. A category has no bumps: its 0/1
    variables follow them."""

    per_input: int  # how many centres there are along each numeric input

    name, title, degree_title = "gaussian", "Gaussian bumps", "Bumps per input"
    most_inputs = 2

    @classmethod
    def of_degree(cls, coding: Coding, degree: int) -> Self:
        count = len(coding.variables)
        levels = [(n,) for n, each in enumerate(coding.variables) if isinstance(each, Level)]
        bumps = [(count + n,) for n in range(_bump_count(coding, degree))]
        return cls(coding, Scaling.identity(count), (CONSTANT, *bumps, *levels), degree)

    @classmethod
    def size_at(cls, coding: Coding, degree: int) -> int:
        return 1 + _bump_count(coding, degree) + len(coding.variables) - coding.levels.count(0)

    @classmethod
    def described(cls, coding: Coding, degree: int) -> str:
        count = _bump_count(coding, degree)
        return "1 bump" if count == 1 else f"{count} bumps"

    @property
    def spacing(self) -> float:
        return 2 / (self.per_input - 1) if self.per_input > 1 else 1.0

    @cached_property
    def numbers(self) -> list[int]:
        """The variables that the bumps lie along."""
        return [n for n, each in enumerate(self.coding.variables) if not isinstance(each, Level)]

    @cached_property
    def centres(self) -> Floats:
        """The centre c of each bump, as bumps × numeric variables."""
        grid = [*product(self._marks, repeat=len(self.numbers))] if self.numbers else []
        return np.reshape(grid, (len(grid), len(self.numbers)))

    def features(self, u: Floats) -> Floats:
        return self._terms_from(u, self._bumps(u), constant=1)

    def _bumps(self, u: Floats) -> Floats:
        """A bump is the product of a bell curve along each numeric variable."""
        bumps = np.ones((len(self.centres), u.shape[1]))
        for number, variable in enumerate(self.numbers):
            bumps *= self._along(number, u[variable])
        return bumps

    def _along(self, number: int, u: Floats) -> Floats:
        return np.exp(-(((u - self.centres[:, [number]]) / self.spacing) ** 2) / 2)

    def feature_slopes(self, u: Floats, variable: int) -> Floats:
        """∂ψ/∂u = ψ · (c − u) / s²"""
        toward = self.centres[:, [self.numbers.index(variable)]] - u[variable]
        return self._terms_from(0 * u, self._bumps(u) * toward / self.spacing**2, constant=0)

    @property
    def local_terms(self) -> list[int]:
        first_bump = (len(self.coding.variables),)
        return [row for row, term in enumerate(self.terms) if term >= first_bump]

    def on_grid(self, x: Sequence[Floats]) -> grids.Logits:
        u = grids.scaled_variables(self.coding, self.scaling, x)
        along = {each: self._along(n, u[each].ravel()) for n, each in enumerate(self.numbers)}
        shape = np.broadcast_shapes(*(each.shape for each in x))
        return grids.of_bumps(u, along, self._factors, shape)

    def factor_names(self, variables: Sequence[str], notation: Notation) -> Sequence[str]:
        bumps = (notation.symbol(notation.bump, n + 1) for n in range(len(self.centres)))
        return [*variables, *bumps]

    @property
    def definitions(self) -> list[str]:
        if not self.per_input:
            return []
        bump = r"\psi_j = \exp(-\frac{\|\mathbf{u} - \mathbf{c}_j\|^2}{2 s^2})"
        marks = [LATEX.number(mark, 6) for mark in self._marks]
        listed = ", ".join(marks if len(marks) <= 3 else [*marks[:2], r"\ldots", marks[-1]])
        grid = rf"\mathbf{{c}}_j \in \{{{listed}\}}" + ("^2" if len(self.numbers) > 1 else "")
        return [bump, rf"{grid}, \quad s = {LATEX.number(self.spacing, 6)}"]

    @property
    def _marks(self) -> list[float]:
        if self.per_input == 1:
            return [0.0]
        return np.linspace(-1, 1, self.per_input).round(15).tolist()

    @cached_property
    def _factors(self) -> list[int]:
        """Each term's row among the variables, then the bumps, and last the constant."""
        return [term[0] if term else -1 for term in self.terms]

    def _terms_from(self, variables: Floats, bumps: Floats, constant: float) -> Floats:
        return np.vstack([variables, bumps, np.full(bumps.shape[1], constant)])[self._factors]


def _bump_count(coding: Coding, per_input: int) -> int:
    numbers = coding.levels.count(0)
    return per_input**numbers if numbers else 0
