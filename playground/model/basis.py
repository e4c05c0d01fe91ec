"""A linear model, z = W ψ(u) + b, and what its basis ψ has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.model.arrays import Floats
from playground.model.coding import Coding
from playground.model.scaling import Scaling
from playground.notation import Notation


class FeatureCode(NamedTuple):
    """The features in exported scripts, where `inputs` holds u with a row for each point."""

    comment: str
    table: tuple[str, ArrayLike]  # the name and the rows of what describes the terms
    terms: str  # how many there are, as a call or in brackets
    loops: str  # X
    numpy: str  # the same
    torch: str  # X from the tensor U, without any constant
    unscale: str = ""  # sets `weights`, in the user's units, from the trained ones in {}


@dataclass(frozen=True)
class Basis(ABC):
    """A subclass describes all of its terms, the constant first. Any of them can be dropped.
    A field with the name of a setting is given that setting."""

    coding: Coding
    scaling: Scaling
    degree: int
    dropped: tuple[int, ...] = ()

    name: ClassVar[str]  # in options and files
    title: ClassVar[str]
    degree_title: ClassVar[str]  # what its degree is called
    most_inputs: ClassVar[float] = inf
    is_local: ClassVar[bool] = False  # each term has its own place, and a shift of x mixes none

    @property
    @abstractmethod
    def full_size(self) -> int: ...

    @abstractmethod
    def all_terms(self, u: Floats) -> Floats:
        """terms × points"""

    @abstractmethod
    def all_slopes(self, weights: Floats, u: Floats, variables: Sequence[int]) -> Floats:
        """∂z/∂u along these variables, for a weight on every term: variables × outputs × points."""

    @abstractmethod
    def all_names(self, variables: Sequence[str], notation: Notation) -> list[str]: ...

    @abstractmethod
    def on_grid(self, x: Sequence[Floats]) -> Callable[[Floats], Floats]:
        """From weights to logits, outputs × rows × columns. Each input is given as one row of the
        grid, as one column of it, or as one number."""

    @property
    @abstractmethod
    def code(self) -> FeatureCode: ...

    def __str__(self) -> str:
        return f"degree {self.degree}"

    @property
    def size(self) -> int:
        """How many terms are in use."""
        return self.full_size - len(self.dropped)

    @property
    def biases(self) -> int:
        """1, or 0 if the constant is dropped: how many of the first terms go unpenalized."""
        return int(0 not in self.dropped)

    @cached_property
    def kept(self) -> list[int]:
        return [term for term in range(self.full_size) if term not in self.dropped]

    @property
    def has_constant(self) -> bool:
        """Whether it can fit one: by its bias, or by a term for every level of a category."""
        whole = self.coding.whole_category
        levels = [n for n, (index, _) in enumerate(self.coding.variables) if index == whole]
        return bool(self.biases or (levels and set(levels) <= set(self.lone_variables)))

    @property
    @abstractmethod
    def lone_variables(self) -> list[int]:
        """Those that are terms in use, all by themselves."""

    @property
    def local_terms(self) -> list[int]:
        """Those in use that are 0 away from their own place, by their rows in the design."""
        return []

    def multiplies(self, first: int, second: int) -> bool:
        """Whether a term in use is a product of these two inputs."""
        return False

    def scaled_from(self, frame: Sequence[tuple[float, float]]) -> "Basis":
        """With each numeric input's range mapped to [−1, 1]. With a term dropped, scaling only
        divides: a shift would bring that term back in x."""
        if self.dropped and not self.is_local:
            frame = [(-max(-low, high), max(-low, high)) for low, high in frame]
        ranges = [frame[n] if level is None else (-1.0, 1.0) for n, level in self.coding.variables]
        return replace(self, scaling=Scaling.to_unit(ranges))

    def design(self, x: Floats) -> Floats:
        """Every term in use at every point: terms × points."""
        terms = self.all_terms(self.scaling.apply(self.coding.apply(x)))
        return terms[self.kept] if self.dropped else terms

    def slopes(self, weights: Floats, x: Floats, inputs: Sequence[int | None]) -> Floats:
        """∂z/∂x along these inputs: inputs × outputs × points. It is 0 along any but a number."""
        slopes, variables = np.zeros((len(inputs), len(weights), x.shape[1])), self.coding.variables
        numbers = {index: n for n, (index, level) in enumerate(variables) if level is None}
        along = {place: numbers[index] for place, index in enumerate(inputs) if index in numbers}
        u, halves = self.scaling.apply(self.coding.apply(x)), self.scaling.half_width
        in_u = self.all_slopes(self.padded(weights), u, list(along.values())) if along else ()
        for (place, variable), slope in zip(along.items(), in_u, strict=True):
            slopes[place] = slope / halves[variable]
        return slopes

    def term_names(self, variables: Sequence[str], notation: Notation) -> list[str]:
        names = self.all_names(variables, notation)
        return [names[term] for term in self.kept]

    def padded(self, weights: Floats) -> Floats:
        """With a 0 for each dropped term."""
        padded = np.zeros((len(weights), self.full_size))
        padded[:, self.kept] = weights
        return padded

    @property
    def is_linear(self) -> bool:
        """Whether the features are the inputs themselves."""
        return False

    @property
    def is_straight(self) -> bool:
        return self.is_linear or self.size == self.biases

    @property
    def tilting_terms(self) -> int:
        """How many of the first terms a dragged arrow changes."""
        return self.size

    @property
    def linear_terms(self) -> int:
        """How many of the first terms are the constant or an input itself."""
        return self.biases

    @property
    def definitions(self) -> list[str]:
        """LaTeX for what its terms' names stand for, unless they say it themselves."""
        return []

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

    @property
    def feature_weights(self) -> Floats:
        """W: all but the bias."""
        return self.weights[:, self.basis.biases :]

    @cached_property
    def in_user_units(self) -> "LinearModel":
        """Itself, if it has no other form. For reading only: computing in u is safer."""
        converted = self.basis.in_user_units(self.weights)
        return LinearModel(*converted) if converted else self
