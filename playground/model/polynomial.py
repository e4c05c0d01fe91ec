"""Polynomial features: the monomials 1, u₁, u₂, u₁², u₁u₂, u₂², …"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from math import comb

import numpy as np

from playground.model.arrays import Floats
from playground.model.basis import Basis, FeatureCode
from playground.model.scaling import Scaling
from playground.notation import Notation

UNSCALE_CODE = """\
# Multiply each term of u out, to get the weights in the units of x.
def share(term, part):
    factors = zip(term, part, centre, half)
    parts = [math.comb(p, q) * (-c) ** abs(p - q) / h**p for p, q, c, h in factors]
    return math.prod(parts)

weights = [
    [sum(w * share(term, part) for w, term in zip(row, powers)) for part in powers]
    for row in {}
]"""


class Polynomial(Basis):
    name, title = "polynomial", "Polynomial"

    @property
    def size(self) -> int:
        return comb(self.scaling.inputs + self.degree, self.degree)

    @property
    def is_linear(self) -> bool:
        return self.degree == 1

    @property
    def tilting_terms(self) -> int:
        return min(self.scaling.inputs + 1, self.size)

    @property
    def powers(self) -> list[list[int]]:
        """Each term as the power of every input: [2, 1] is u₁²u₂."""
        inputs = self.scaling.inputs
        return [[*map(term.count, range(inputs))] for term in _monomials(inputs, self.degree)]

    def design(self, x: Floats) -> Floats:
        u, design = self.scaling.apply(x), np.empty((self.size, x.shape[1]))
        design[0] = 1
        filled = 1
        for order in range(self.degree):
            lower = design[:filled]
            for index, factor in enumerate(u):
                # This input, times the terms of one order less that have no earlier input in them.
                count = comb(len(u) - index - 1 + order, order)
                np.multiply(lower[-count:], factor, out=design[filled : filled + count])
                filled += count
        return design

    def slopes(self, weights: Floats, x: Floats) -> Floats:
        return weights @ _derivatives(self) @ self.design(x)

    def on_grid(self, x: Sequence[Floats]) -> Callable[[Floats], Floats]:
        """Two small matrix products: the rows' powers @ coefficients @ the columns' powers."""
        scaling, orders = self.scaling, np.arange(self.degree + 1)
        sides = {0: np.ones((1, len(orders))), 1: np.ones((1, len(orders)))}
        places, held = np.zeros((2, self.size), dtype=int), np.ones(self.size)
        inputs = zip(x, scaling.centre, scaling.half_width, np.transpose(self.powers), strict=True)
        for values, centre, half, powers in inputs:
            u = (values.ravel() - centre) / half
            if len(u) == 1:
                held *= u**powers
            else:
                side = int(values.shape[-1] > 1)
                sides[side], places[side] = np.vander(u, len(orders), True), powers
        gather = np.zeros((self.size, len(orders) ** 2))
        gather[range(self.size), places[0] * len(orders) + places[1]] = held
        rows, columns, square = sides[0], sides[1].T.copy(), (-1, len(orders), len(orders))
        return lambda weights: rows @ (weights @ gather).reshape(square) @ columns

    def in_user_units(self, weights: Floats) -> tuple[Floats, Basis] | None:
        if self.scaling.is_identity:
            return None
        unscaled = Polynomial(Scaling.identity(self.scaling.inputs), self.degree)
        return weights @ _expansion(self), unscaled

    def span(self, x: Floats) -> Floats:
        """Orthonormal polynomials: each is an earlier one times an input, less its part along all
        those before. No high power is ever formed, so nothing large has to cancel."""
        spreads = np.ptp(x, axis=1)
        noise = 1e-14 * (np.abs(x).max(axis=1)[spreads > 0] / spreads[spreads > 0]).max(initial=1)
        x = x - np.median(x, axis=1, keepdims=True)
        span, row_of = np.ones((self.size, x.shape[1])), dict[tuple[int, ...], int]({(): 0})
        for term in _monomials(len(x), self.degree):
            if term and term[:-1] in row_of:
                new, known = span[row_of[term[:-1]]] * x[term[-1]], span[: len(row_of)]
                rounding = noise * np.abs(new).max()
                for _ in range(2):  # the second pass takes out the first one's rounding
                    new -= known @ new @ known / len(new)
                if np.abs(new).max() > rounding:
                    span[len(row_of)] = new / np.sqrt(np.mean(new**2))
                    row_of[term] = len(row_of)
        return span[: len(row_of)]

    def term_names(self, variables: Sequence[str], notation: Notation) -> list[str]:
        marks = ["", "", *map(notation.power, range(2, self.degree + 1))]
        terms = (zip(variables, term, strict=True) for term in self.powers)
        return [notation.times.join(x + marks[n] for x, n in term if n) or "1" for term in terms]

    @property
    def code(self) -> FeatureCode:
        return FeatureCode(
            comment="The power of each input in each term. The first term is the constant 1.",
            table=("powers", self.powers),
            terms="len(powers)",
            loops="[[math.prod(x**p for x, p in zip(row, term)) for term in powers]"
            " for row in inputs]",
            numpy="np.prod(np.array(inputs, dtype=float)[:, None] ** np.array(powers), axis=2)",
            torch="(U[:, None] ** torch.tensor(powers[1:])).prod(dim=2)",
            unscale=UNSCALE_CODE,
        )


@cache
def _monomials(inputs: int, degree: int) -> dict[tuple[int, ...], int]:
    """Each term as the inputs that it multiplies, and its row: () is 1, and (0, 0, 1) is u₁²u₂."""
    orders = (combinations_with_replacement(range(inputs), order) for order in range(degree + 1))
    return {term: row for row, term in enumerate(chain(*orders))}


@lru_cache(maxsize=8)
def _derivatives(basis: Polynomial) -> Floats:
    """For each input, the D such that weights @ D are the weights of the derivative along it."""
    rows = _monomials(basis.scaling.inputs, basis.degree)
    derivatives = np.zeros((basis.scaling.inputs, len(rows), len(rows)))
    for term, row in rows.items():
        for place, along in enumerate(term):
            without = term[:place] + term[place + 1 :]
            derivatives[along, row, rows[without]] += 1 / basis.scaling.half_width[along]
    return derivatives


@lru_cache(maxsize=8)
def _expansion(basis: Polynomial) -> Floats:
    """E with ψ(u) = E ψ(x): each monomial of u, multiplied out into monomials of x."""
    scaling, rows = basis.scaling, _monomials(basis.scaling.inputs, basis.degree)
    terms, expansion = list(rows), np.eye(len(rows))
    for row, (*others, last) in enumerate(terms[1:], start=1):
        # This monomial is a shorter one times u = x / half_width − centre / half_width.
        shorter = expansion[rows[*others]] / scaling.half_width[last]
        expansion[row] = -scaling.centre[last] * shorter
        for column in np.flatnonzero(shorter):
            expansion[row, rows[tuple(sorted((*terms[column], last)))]] += shorter[column]
    return expansion
