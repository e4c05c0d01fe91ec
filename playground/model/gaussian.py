"""Gaussian bumps: ψ = exp(−‖u − c‖² / 2s²), with centres c on a grid and s their spacing."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from playground.model.arrays import Floats
from playground.model.basis import Basis, FeatureCode
from playground.notation import LATEX, Notation


class Gaussian(Basis):
    """The degree is the number of centres along each input. A category has no bumps: its 0/1
    variables follow them, as they are."""

    name, title, degree_title = "gaussian", "Gaussian bumps", "Bumps per input"
    most_inputs, is_local = 2, True

    def __str__(self) -> str:
        return f"{len(self.centres)} bump{'s' * (len(self.centres) != 1)}"

    @property
    def spacing(self) -> float:
        return 2 / (self.degree - 1) if self.degree > 1 else 1.0

    @cached_property
    def centres(self) -> Floats:
        """bumps × numeric variables"""
        grid = [*product(self._marks, repeat=len(self._numbers))] if self._numbers else []
        return np.reshape(grid, (len(grid), len(self._numbers)))

    @property
    def full_size(self) -> int:
        return 1 + self.degree ** len(self._numbers) * bool(self._numbers) + len(self._levels)

    @property
    def lone_variables(self) -> list[int]:
        places = enumerate(self._levels, start=1 + len(self.centres))
        return [variable for term, variable in places if term not in self.dropped]

    @property
    def local_terms(self) -> list[int]:
        return [row for row, term in enumerate(self.kept) if 0 < term <= len(self.centres)]

    def all_terms(self, u: Floats) -> Floats:
        return np.vstack([np.ones((1, u.shape[1])), self._bumps(u), u[self._levels]])

    def all_slopes(self, weights: Floats, u: Floats, variables: Sequence[int]) -> Floats:
        """∂ψ/∂u = ψ · (c − u) / s²"""
        bumps, of_bumps = self._bumps(u), weights[:, 1 : 1 + len(self.centres)]
        toward = (self.centres[:, [self._numbers.index(n)]] - u[n] for n in variables)
        return np.array([of_bumps @ (bumps * each) for each in toward]) / self.spacing**2

    def on_grid(self, x: Sequence[Floats]) -> Callable[[Floats], Floats]:
        """A bump is a factor along the rows times a factor along the columns."""
        shape = np.broadcast_shapes(*(each.shape for each in x))
        rows, columns = (np.ones((self.full_size, count)) for count in shape)
        for n, variable in enumerate(self.coding.variables):
            values = self.coding.value(variable, x[variable[0]])
            u = (values.ravel() - self.scaling.centre[n]) / self.scaling.half_width[n]
            side = columns if values.shape[-1] > 1 else rows
            if n in self._numbers:
                side[1 : 1 + len(self.centres)] *= self._factor(self._numbers.index(n), u)
            elif n in self._levels:
                side[1 + len(self.centres) + self._levels.index(n)] *= u
        rows, columns = rows[self.kept], columns[self.kept]
        return lambda weights: (weights[:, None] * rows.T) @ columns

    def all_names(self, variables: Sequence[str], notation: Notation) -> list[str]:
        bumps = (notation.symbol(notation.bump, n + 1) for n in range(len(self.centres)))
        return ["1", *bumps, *(variables[n] for n in self._levels)]

    @property
    def definitions(self) -> list[str]:
        bump = r"\psi_j = \exp(-\frac{\|\mathbf{u} - \mathbf{c}_j\|^2}{2 s^2})"
        marks = [LATEX.number(mark, 6) for mark in self._marks]
        listed = ", ".join(marks if len(marks) <= 3 else [*marks[:2], r"\ldots", marks[-1]])
        grid = rf"\mathbf{{c}}_j \in \{{{listed}\}}" + "^2" * (len(self._numbers) > 1)
        return [bump, rf"{grid}, \quad s = {LATEX.number(self.spacing, 6)}"] * bool(self.degree)

    @property
    def code(self) -> FeatureCode:
        """Every term is exp(−Σ k (u − c)²) · Π uᵖ, even the constant and a level."""
        count = self.scaling.variables
        centres, narrowness, powers = np.zeros((3, self.full_size, count))
        bumps = np.ix_(range(1, 1 + len(self.centres)), self._numbers)
        centres[bumps], narrowness[bumps] = self.centres, 1 / (2 * self.spacing**2)
        powers[range(1 + len(self.centres), self.full_size), self._levels] = 1
        table = np.stack([centres, narrowness, powers], axis=2)[self.kept].reshape(self.size, -1)
        factor = "{0}.exp(-{1}[:, 1::3] * ({2} - {1}[:, ::3]) ** 2) * {2} ** {1}[:, 2::3]"
        in_numpy = factor.format("np", "np.array(bumps)", "np.array(inputs)[:, None]")
        in_torch = factor.format("torch", f"torch.tensor(bumps[{self.biases}:])", "U[:, None]")
        return FeatureCode(
            comment="A term is the product of exp(-k (u - c)**2) * u**p over the inputs."
            " Its row has c, k, p for each.",
            table=("bumps", table),
            terms="len(bumps)",
            loops="[\n    [\n        math.prod(\n"
            "            math.exp(-k * (u - c) ** 2) * u**p\n"
            "            for u, c, k, p in zip(row, term[::3], term[1::3], term[2::3])\n"
            "        )\n        for term in bumps\n    ]\n    for row in inputs\n]",
            numpy=f"np.prod({in_numpy}, axis=2)",
            torch=f"({in_torch}).prod(dim=2)",
        )

    @property
    def _marks(self) -> list[float]:
        return np.linspace(-1, 1, self.degree).round(15).tolist() if self.degree != 1 else [0.0]

    @cached_property
    def _numbers(self) -> list[int]:
        return [n for n, (_, level) in enumerate(self.coding.variables) if level is None]

    @cached_property
    def _levels(self) -> list[int]:
        marking = (n for n, (_, level) in enumerate(self.coding.variables) if level is not None)
        return list(marking) if self.degree else []

    def _factor(self, along: int, u: Floats) -> Floats:
        return np.exp(-(((u - self.centres[:, [along]]) / self.spacing) ** 2) / 2)

    def _bumps(self, u: Floats) -> Floats:
        bumps = np.ones((len(self.centres), u.shape[1]))
        for along, variable in enumerate(self._numbers):
            bumps *= self._factor(along, u[variable])
        return bumps
