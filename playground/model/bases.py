"""The bases on offer. The first is the default."""

from playground.model.basis import Basis
from playground.model.gaussian import Gaussian
from playground.model.polynomial import Polynomial

BASES: list[type[Basis]] = [Polynomial, Gaussian]
