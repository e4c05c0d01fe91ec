"""The map from the user's inputs x to the inputs u that are trained on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.model.arrays import Floats
from playground.model.features import monomials


@dataclass(frozen=True)
class Scaling:
    """u = (x − centre) / half_width, for each input."""

    centre: tuple[float, ...]
    half_width: tuple[float, ...]

    @classmethod
    def identity(cls, inputs: int) -> "Scaling":
        return cls((0.0,) * inputs, (1.0,) * inputs)

    @classmethod
    def to_unit(cls, frame: Sequence[tuple[float, float]]) -> "Scaling":
        """Map each input's (low, high) to [−1, 1]; a constant input maps to 0."""
        return cls(
            tuple((low + high) / 2 for low, high in frame),
            tuple((high - low) / 2 or 1.0 for low, high in frame),
        )

    @property
    def inputs(self) -> int:
        return len(self.centre)

    @property
    def is_identity(self) -> bool:
        return self == Scaling.identity(self.inputs)

    def apply(self, x: Floats) -> Floats:
        return (x - np.array(self.centre)[:, None]) / np.array(self.half_width)[:, None]


@lru_cache(maxsize=8)
def expansion_matrix(scaling: Scaling, degree: int) -> Floats:
    """E with ψ(u) = E ψ(x): each monomial of u, multiplied out into monomials of x."""
    terms = monomials(scaling.inputs, degree)
    row_of = {factors: row for row, factors in enumerate(terms)}
    expansion = np.zeros((len(terms), len(terms)))
    expansion[0, 0] = 1
    for row, factors in enumerate(terms[1:], start=1):
        # This monomial is a shorter one times u = x / half_width − centre / half_width.
        last = factors[-1]
        shorter = expansion[row_of[factors[:-1]]] / scaling.half_width[last]
        expansion[row] = -scaling.centre[last] * shorter
        for column in np.flatnonzero(shorter):
            expansion[row, row_of[tuple(sorted((*terms[column], last)))]] += shorter[column]
    return expansion
