"""Polynomial features: the monomials 1, u₁, u₂, u₁², u₁u₂, u₂², …"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.basis import Basis, FeatureCode
from playground.model.coding import Coding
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
    """A category's 0/1 variables have no powers, and no products with one another.
    A baseline that has a variable stands in for the constant, and is in no product either."""

    name, title, degree_title = "polynomial", "Polynomial", "Polynomial degree"

    @property
    def full_size(self) -> int:
        has_baseline = self.coding.baseline is not None and self.degree > 0
        return 1 + has_baseline + sum(map(sum, _runs(self.coding.levels, self.degree)))

    @property
    def is_linear(self) -> bool:
        return self.degree == 1 and not (self.coding.has_categories or any(self.dropped))

    @property
    def tilting_terms(self) -> int:
        return self.linear_terms or self.size

    @property
    def linear_terms(self) -> int:
        return sum(term <= self.scaling.variables for term in self.kept)

    @property
    def powers(self) -> Ints:
        """Each term in use as the power of every variable: [2, 1] is u₁²u₂."""
        return _powers(self.coding, self.degree)[self.kept]

    @property
    def lone_variables(self) -> list[int]:
        return [term - 1 for term in self.kept if 0 < term <= self.scaling.variables]

    def multiplies(self, first: int, second: int) -> bool:
        inputs = np.array([index for index, _ in self.coding.variables])
        has_first, has_second = (self.powers[:, inputs == n].any(axis=1) for n in (first, second))
        return bool((has_first & has_second).any())

    def all_terms(self, u: Floats) -> Floats:
        terms = np.empty((self.full_size, u.shape[1]))
        terms[0] = 1
        for row, shorter, factor in _recipes(self.coding, self.degree):
            np.multiply(terms[shorter], u[factor], out=terms[row])
        return terms

    def all_slopes(self, weights: Floats, u: Floats, variables: Sequence[int]) -> Floats:
        derived = [weights @ _derivative(self.coding, self.degree, along) for along in variables]
        return np.array(derived) @ self.all_terms(u)

    def on_grid(self, x: Sequence[Floats]) -> Callable[[Floats], Floats]:
        """Two small matrix products: the rows' factors @ coefficients @ the columns' factors."""
        scaling, powers, held = self.scaling, self.powers, np.ones(self.size)
        sides: tuple[dict[int, Floats], ...] = ({}, {})
        for n, variable in enumerate(self.coding.variables):
            values = self.coding.value(variable, x[variable[0]])
            u = (values.ravel() - scaling.centre[n]) / scaling.half_width[n]
            if len(u) == 1:
                held *= u ** powers[:, n]
            else:
                sides[values.shape[-1] > 1][n] = u
        (rows, row_of), (columns, column_of) = (_factors(side, powers) for side in sides)
        shape = (-1, len(rows), len(columns))
        gather = np.zeros((self.size, len(rows) * len(columns)))
        gather[range(self.size), row_of * len(columns) + column_of] = held
        return lambda weights: rows.T @ (weights @ gather).reshape(shape) @ columns

    def in_user_units(self, weights: Floats) -> tuple[Floats, Basis] | None:
        if self.scaling.is_identity:
            return None
        unscaled = replace(self, scaling=Scaling.identity(self.scaling.variables))
        return (self.padded(weights) @ _expansion(self))[:, self.kept], unscaled

    def span(self, x: Floats) -> Floats:
        """Orthonormal polynomials: each is an earlier one times an input, less its part along all
        those before. No high power is ever formed, so nothing large has to cancel."""
        if self.dropped:  # then a shift of x would change what can be fitted
            return self.design(x)
        x = self.coding.apply(x)
        spreads = np.ptp(x, axis=1)
        noise = 1e-14 * (np.abs(x).max(axis=1)[spreads > 0] / spreads[spreads > 0]).max(initial=1)
        x = x - np.median(x, axis=1, keepdims=True)
        span, row_of = np.ones((self.size, x.shape[1])), dict[tuple[int, ...], int]({(): 0})
        for term in _monomials(self.coding, self.degree):
            if term and term[:-1] in row_of:
                new, known = span[row_of[term[:-1]]] * x[term[-1]], span[: len(row_of)]
                rounding = noise * np.abs(new).max()
                for _ in range(2):  # the second pass takes out the first one's rounding
                    new -= known @ new @ known / len(new)
                if np.abs(new).max() > rounding:
                    span[len(row_of)] = new / np.sqrt(np.mean(new**2))
                    row_of[term] = len(row_of)
        return span[: len(row_of)]

    def all_names(self, variables: Sequence[str], notation: Notation) -> list[str]:
        marks = ["", "", *map(notation.power, range(2, self.degree + 1))]
        terms = (Counter(term).items() for term in _monomials(self.coding, self.degree))
        return [notation.times.join(variables[v] + marks[n] for v, n in t) or "1" for t in terms]

    @property
    def code(self) -> FeatureCode:
        return FeatureCode(
            comment="The power of each input in each term."
            + " The first term is the constant 1." * self.biases,
            table=("powers", self.powers),
            terms="len(powers)",
            loops="[[math.prod(x**p for x, p in zip(row, term)) for term in powers]"
            " for row in inputs]",
            numpy="np.prod(np.array(inputs, dtype=float)[:, None] ** np.array(powers), axis=2)",
            torch=f"(U[:, None] ** torch.tensor(powers[{self.biases}:])).prod(dim=2)",
            unscale=UNSCALE_CODE,
        )


@lru_cache(maxsize=64)
def _runs(levels: tuple[int, ...], degree: int) -> list[list[int]]:
    """For each order, how many terms begin with each variable. They are that variable times so
    many of the last terms of the order before: those with nothing earlier in them."""
    partners = [  # the first variable that each may be multiplied by
        n + (levels[index] - level if level else 0)
        for n, (index, level) in enumerate(Coding(levels).variables)
    ]
    runs = [[1] * len(partners)]
    while len(runs) < degree:
        from_here_on = [*accumulate(runs[-1][::-1], initial=0)][::-1]
        runs.append([from_here_on[partner] for partner in partners])
    return runs[:degree]


@lru_cache(maxsize=64)
def _monomials(coding: Coding, degree: int) -> dict[tuple[int, ...], int]:
    """Each term as the variables that it multiplies, and its row: (0, 0, 1) is u₁²u₂."""
    terms: list[tuple[int, ...]] = [()]
    factors = [n for n in range(len(coding.variables)) if n != coding.baseline]
    for counts in _runs(coding.levels, degree):
        runs = zip(factors, counts, strict=True)
        terms += [(first, *rest) for first, count in runs for rest in terms[len(terms) - count :]]
    if coding.baseline is not None and degree:
        terms.insert(1 + coding.baseline, (coding.baseline,))
    return {term: row for row, term in enumerate(terms)}


@lru_cache(maxsize=64)
def _recipes(coding: Coding, degree: int) -> list[tuple[int, int, int]]:
    """Each term but the constant is a shorter one times a variable: its row, and those two."""
    rows = _monomials(coding, degree)
    return [(row, rows[term[1:]], term[0]) for term, row in rows.items() if term]


@lru_cache(maxsize=8)
def _powers(coding: Coding, degree: int) -> Ints:
    count, terms = len(coding.variables), _monomials(coding, degree)
    return np.array([np.bincount(np.array(term, dtype=int), minlength=count) for term in terms])


def _factors(side: dict[int, Floats], powers: Ints) -> tuple[Floats, Ints]:
    """The distinct products of some variables that the terms contain, and which each term has."""
    if not side:
        return np.ones((1, 1)), np.zeros(len(powers), dtype=np.int64)
    distinct, which = np.unique(powers[:, list(side)], axis=0, return_inverse=True)
    return np.prod(np.array(list(side.values())) ** distinct[:, :, None], axis=1), which.ravel()


@lru_cache(maxsize=16)
def _derivative(coding: Coding, degree: int, along: int) -> Floats:
    """The D such that weights @ D are the weights of the derivative along one variable."""
    rows = _monomials(coding, degree)
    derivative = np.zeros((len(rows), len(rows)))
    for term, row in rows.items():
        if along in term:
            place = term.index(along)
            derivative[row, rows[term[:place] + term[place + 1 :]]] = term.count(along)
    return derivative


@lru_cache(maxsize=8)
def _expansion(basis: Polynomial) -> Floats:
    """E with ψ(u) = E ψ(x): each monomial of u, multiplied out into monomials of x."""
    scaling, rows = basis.scaling, _monomials(basis.coding, basis.degree)
    terms, expansion = list(rows), np.eye(len(rows))
    for row, (*others, last) in enumerate(terms[1:], start=1):
        # This monomial is a shorter one times u = x / half_width − centre / half_width.
        shorter = expansion[rows[*others]] / scaling.half_width[last]
        expansion[row] = -scaling.centre[last] * shorter
        for column in np.flatnonzero(shorter):
            expansion[row, rows[tuple(sorted((*terms[column], last)))]] += shorter[column]
    return expansion
