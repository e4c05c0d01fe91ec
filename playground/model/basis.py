"""A linear model, z = W ψ(u) + b, and what its basis ψ has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.model.arrays import Floats
from playground.model.scaling import Scaling
from playground.notation import Notation


class FeatureCode(NamedTuple):
    """The features in exported scripts, where `inputs` holds u with a row for each point."""

    comment: str
    table: tuple[str, ArrayLike]  # the name and the rows of what describes the terms
    terms: str  # how many there are, as a call or in brackets
    loops: str  # X, the constant included
    numpy: str  # the same
    torch: str  # X from the tensor U, without the constant
    unscale: str = ""  # sets `weights`, in the user's units, from the trained ones in {}


@dataclass(frozen=True)
class Basis(ABC):
    """Its fields after the scaling are given the settings of the same names."""

    scaling: Scaling
    degree: int

    name: ClassVar[str]  # in options and files
    title: ClassVar[str]

    @property
    @abstractmethod
    def size(self) -> int:
        """How many terms there are, the constant included."""

    @abstractmethod
    def design(self, x: Floats) -> Floats:
        """Every term at every point, the constant first: terms × points."""

    @abstractmethod
    def slopes(self, weights: Floats, x: Floats) -> Floats:
        """∂z/∂x at each point: inputs × outputs × points."""

    @abstractmethod
    def term_names(self, variables: Sequence[str], notation: Notation) -> list[str]: ...

    @property
    @abstractmethod
    def code(self) -> FeatureCode: ...

    def __str__(self) -> str:
        return f"degree {self.degree}"

    @property
    def is_linear(self) -> bool:
        """Whether the features are the inputs themselves."""
        return False

    @property
    def is_straight(self) -> bool:
        return self.is_linear or self.size == 1

    @property
    def tilting_terms(self) -> int:
        """How many of the first terms a dragged arrow changes."""
        return self.size

    def on_grid(self, x: Sequence[Floats]) -> Callable[[Floats], Floats]:
        """From weights to logits, outputs × rows × columns. Each input is given as one row of the
        grid, as one column of it, or as one number."""
        nodes = np.array(np.broadcast_arrays(*x))
        points = nodes.reshape(len(x), -1)
        return lambda weights: (weights @ self.design(points)).reshape(-1, *nodes.shape[1:])

    def in_user_units(self, weights: Floats) -> tuple[Floats, "Basis"] | None:
        """The same function with terms in x rather than u, if it has that other form."""
        return None

    def span(self, x: Floats) -> Floats:
        """A design that can fit the same at these points, with as little lost to rounding as
        the basis knows how."""
        return self.design(x)


@dataclass(frozen=True, eq=False)
class LinearModel:
    weights: Floats
    basis: Basis

    def logits(self, x: Floats) -> Floats:
        """z at each point: outputs × points."""
        return self.weights @ self.basis.design(x)

    @cached_property
    def in_user_units(self) -> "LinearModel":
        """Itself, if it has no other form. For reading only: computing in u is safer."""
        converted = self.basis.in_user_units(self.weights)
        return LinearModel(*converted) if converted else self
