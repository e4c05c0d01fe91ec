"""Each basis as it is written in a script, where `inputs` holds u with a row for each point."""

from functools import singledispatch
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.limits import InputError
from playground.model.basis import Basis
from playground.model.gaussian import Gaussian
from playground.model.polynomial import Polynomial

UNSCALE = """\
# Multiply each term of u out, to get the weights in the units of x.
def share(term, part):
    factors = zip(term, part, centre, half)
    parts = [math.comb(p, q) * (-c) ** abs(p - q) / h**p for p, q, c, h in factors]
    return math.prod(parts)

weights = [
    [sum(w * share(term, part) for w, term in zip(row, powers)) for part in powers]
    for row in {}
]"""
UNSCALE_FIRST_DEGREE = """\
# Undo the scaling, to get the weights in the units of x.
weights = []
for bias, *slopes in {}:
    slopes = [slope / h for slope, h in zip(slopes, half)]
    weights.append([bias - sum(slope * c for slope, c in zip(slopes, centre)), *slopes])
"""
BUMPS_IN_LOOPS = """[
    [
        math.prod(
            math.exp(-k * (u - c) ** 2) * u**p
            for u, c, k, p in zip(row, term[::3], term[1::3], term[2::3])
        )
        for term in bumps
    ]
    for row in inputs
]"""


class CannotExpress(InputError):
    """This style has no way to give this model's weights."""


class FeatureCode(NamedTuple):
    comment: str
    table: tuple[str, ArrayLike] | None  # the name and the rows of what describes the terms
    terms: str  # how many there are, as a call or in brackets
    loops: str  # X
    numpy: str  # the same
    torch: str  # X from the tensor U, without any constant
    unscale: str = ""  # sets `weights`, in the user's units, from the trained ones in {}


FIRST_DEGREE = FeatureCode(
    comment="",
    table=None,
    terms="len(X[0])",
    loops="[[1, *row] for row in inputs]",
    numpy="np.array([[1.0, *row] for row in inputs])",
    torch="U",
    unscale=UNSCALE_FIRST_DEGREE,
)


@singledispatch
def feature_code(basis: Basis) -> FeatureCode:
    raise CannotExpress(f"No script can be written for the {basis.name} basis.")


@feature_code.register
def _of_powers(basis: Polynomial) -> FeatureCode:
    if basis.is_first_degree:
        return FIRST_DEGREE
    constant = " The first term is the constant 1." if basis.biases else ""
    return FeatureCode(
        comment=f"The power of each input in each term.{constant}",
        table=("powers", basis.powers),
        terms="len(powers)",
        loops="[[math.prod(x**p for x, p in zip(row, term)) for term in powers] for row in inputs]",
        numpy="np.prod(np.array(inputs, dtype=float)[:, None] ** np.array(powers), axis=2)",
        torch=f"(U[:, None] ** torch.tensor(powers[{basis.biases}:])).prod(dim=2)",
        unscale=UNSCALE,
    )


@feature_code.register
def _of_bumps(basis: Gaussian) -> FeatureCode:
    """Every term is exp(−Σ k (u − c)²) · Π uᵖ, even the constant and a level."""
    count = basis.scaling.variables
    centres, narrowness, powers = np.zeros((3, basis.size, count))
    for row, term in enumerate(basis.terms):
        if row in basis.local_terms:
            centres[row, basis.numbers] = basis.centres[term[0] - count]
            narrowness[row, basis.numbers] = 1 / (2 * basis.spacing**2)
        else:
            powers[row, list(term)] = 1
    factor = "{0}.exp(-{1}[:, 1::3] * ({2} - {1}[:, ::3]) ** 2) * {2} ** {1}[:, 2::3]"
    in_numpy = factor.format("np", "np.array(bumps)", "np.array(inputs)[:, None]")
    in_torch = factor.format("torch", f"torch.tensor(bumps[{basis.biases}:])", "U[:, None]")
    return FeatureCode(
        comment="A term is the product of exp(-k (u - c)**2) * u**p over the inputs."
        " Its row has c, k, p for each.",
        table=("bumps", np.stack([centres, narrowness, powers], axis=2).reshape(basis.size, -1)),
        terms="len(bumps)",
        loops=BUMPS_IN_LOOPS,
        numpy=f"np.prod({in_numpy}, axis=2)",
        torch=f"({in_torch}).prod(dim=2)",
    )
