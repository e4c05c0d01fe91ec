"""Polynomial features: the monomials 1, x₁, x₂, x₁², x₁x₂, x₂², …"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from playground.model.arrays import Floats


@cache
def monomials(inputs: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """Each term as the inputs it multiplies: () is the constant, (0, 0, 1) is x₁²x₂."""
    return tuple(
        factors
        for order in range(degree + 1)
        for factors in combinations_with_replacement(range(inputs), order)
    )


@cache
def powers(inputs: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """Each term as the power of every input: (2, 1) is x₁²x₂."""
    return tuple(
        tuple(factors.count(index) for index in range(inputs))
        for factors in monomials(inputs, degree)
    )


def term_count(inputs: int, degree: int) -> int:
    """How many terms there are, the constant included."""
    return comb(inputs + degree, degree)


def design_matrix(u: Floats, degree: int) -> Floats:
    """Every monomial at every point: terms × points."""
    design = np.empty((term_count(len(u), degree), u.shape[1]))
    design[0] = 1
    filled = 1
    for order in range(degree):
        lower = design[:filled]
        for index, factor in enumerate(u):
            # This input, times the terms of one order less that have no earlier input in them.
            count = comb(len(u) - index - 1 + order, order)
            np.multiply(lower[-count:], factor, out=design[filled : filled + count])
            filled += count
    return design


@cache
def derivative_matrix(inputs: int, degree: int, along: int) -> Floats:
    """D such that weights @ D are the weights of the polynomial's derivative along one input."""
    terms = monomials(inputs, degree)
    row_of = {factors: row for row, factors in enumerate(terms)}
    derivative = np.zeros((len(terms), len(terms)))
    for row, factors in enumerate(terms):
        if along in factors:
            remaining = list(factors)
            remaining.remove(along)
            derivative[row, row_of[tuple(remaining)]] = factors.count(along)
    return derivative


def term_names(input_names: Sequence[str], degree: int) -> list[str]:
    """Plain names of the terms: "1", "a", "b", "a^2", "a*b", …"""
    return [
        "*".join(
            name if power == 1 else f"{name}^{power}"
            for name, power in zip(input_names, term, strict=True)
            if power
        )
        or "1"
        for term in powers(len(input_names), degree)
    ]
