"""Listing the terms of a polynomial, and working them out quickly and without losing digits."""

from functools import lru_cache
from itertools import accumulate

import numpy as np

from playground.model.arrays import Floats
from playground.model.basis import CONSTANT, Term
from playground.model.coding import Coding, Level
from playground.model.scaling import Scaling


def without(term: Term, factor: int) -> Term:
    """The term with that factor's power lowered by one, if it has that factor."""
    if factor not in term:
        return term
    place = term.index(factor)
    return term[:place] + term[place + 1 :]


@lru_cache(maxsize=64)
def up_to(coding: Coding, degree: int) -> tuple[Term, ...]:
    """Every product of that many variables or fewer. A category's 0/1 variables have no powers,
    and no products with one another. One that stands in for the constant is in no product."""
    factors, stand_ins = _factors_and_stand_ins(coding)
    terms = [CONSTANT]
    for counts in _runs(coding, degree):
        runs = zip(factors, counts, strict=True)
        terms += [(first, *rest) for first, count in runs for rest in terms[len(terms) - count :]]
    for variable in stand_ins if degree else ():
        terms.insert(1 + variable, (variable,))
    return tuple(terms)


def count_up_to(coding: Coding, degree: int) -> int:
    stand_ins = _factors_and_stand_ins(coding)[1] if degree else []
    return 1 + len(stand_ins) + sum(map(sum, _runs(coding, degree)))


@lru_cache(maxsize=64)
def _factors_and_stand_ins(coding: Coding) -> tuple[list[int], list[int]]:
    """A category's first level has a variable only where there is no intercept."""
    variables = list(enumerate(coding.variables))
    stand_ins = [n for n, each in variables if isinstance(each, Level) and each.level == 0]
    return [n for n, _ in variables if n not in stand_ins], stand_ins


@lru_cache(maxsize=64)
def _runs(coding: Coding, degree: int) -> list[list[int]]:
    """For each order, how many terms begin with each factor. They are that factor times so
    many of the last terms of the order before: those with nothing earlier in them."""
    factors = [coding.variables[n] for n in _factors_and_stand_ins(coding)[0]]
    partners = [  # the first factor that each may be multiplied by
        min(n + (each.levels - each.level if isinstance(each, Level) else 0), len(factors))
        for n, each in enumerate(factors)
    ]
    runs = [[1] * len(partners)]
    while len(runs) < degree:
        from_here_on = [*accumulate(runs[-1][::-1], initial=0)][::-1]
        runs.append([from_here_on[partner] for partner in partners])
    return runs[:degree]


def products(terms: tuple[Term, ...], u: Floats) -> Floats:
    """The value of each term, as terms × points. Where it can, it makes a term from an earlier one,
    with one product."""
    values = np.empty((len(terms), u.shape[1]))
    for row, (term, earlier) in enumerate(zip(terms, _shorter_rows(terms), strict=True)):
        if earlier is None:
            np.prod(u[list(term)], axis=0, out=values[row])
        else:
            np.multiply(values[earlier], u[term[0]], out=values[row])
    return values


@lru_cache(maxsize=64)
def _shorter_rows(terms: tuple[Term, ...]) -> list[int | None]:
    """For each term, the earlier row that has all but its first factor, if there is one."""
    row_of: dict[Term, int] = {}
    shorter = []
    for row, term in enumerate(terms):
        shorter.append(row_of.get(term[1:]) if term else None)
        row_of[term] = row
    return shorter


def expansion(terms: tuple[Term, ...], scaling: Scaling) -> Floats:
    """The matrix E with ψ(u) = E ψ(v): each term of u, multiplied out into the terms of v."""
    row_of = {term: row for row, term in enumerate(terms)}
    matrix = np.zeros((len(terms), len(terms)))
    for row, term in enumerate(terms):
        for part, share in _multiplied_out(term, scaling).items():
            matrix[row, row_of[part]] = share
    return matrix


def _multiplied_out(term: Term, scaling: Scaling) -> dict[Term, float]:
    """Multiply in one factor at a time, each being u = v / half_width − centre / half_width."""
    parts = {CONSTANT: 1.0}
    for variable in term:
        centre, half = scaling.centre[variable], scaling.half_width[variable]
        longer = {(*part, variable): share / half for part, share in parts.items()}
        if centre:
            for part, share in parts.items():
                longer[part] = longer.get(part, 0.0) - centre * (share / half)
        parts = longer
    return parts


def orthonormal(terms: tuple[Term, ...], x: Floats) -> Floats:
    """Polynomials that span all the terms up to a degree. Each is an earlier one times a variable,
    less its part along all those before. No high power is formed, so nothing has to cancel."""
    spreads = np.ptp(x, axis=1)
    noise = 1e-14 * (np.abs(x).max(axis=1)[spreads > 0] / spreads[spreads > 0]).max(initial=1)
    x = x - np.median(x, axis=1, keepdims=True)
    span, row_of = np.ones((len(terms), x.shape[1])), {CONSTANT: 0}
    for term in terms:
        if term and term[:-1] in row_of:
            new, known = span[row_of[term[:-1]]] * x[term[-1]], span[: len(row_of)]
            rounding = noise * np.abs(new).max()
            for _ in range(2):  # the second pass takes out the first one's rounding
                new -= known @ new @ known / len(new)
            if np.abs(new).max() > rounding:
                span[len(row_of)] = new / np.sqrt(np.mean(new**2))
                row_of[term] = len(row_of)
    return span[: len(row_of)]
