"""Arithmetic on the inputs, such as log(x) or a / b. It is a tree of data, never run as code.

A value is NaN wherever it is undefined, or beyond the largest size that the app accepts.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from json import dumps
from math import pi
from typing import NamedTuple

import numpy as np

from playground.limits import MAX_MAGNITUDE
from playground.model.arrays import Floats
from playground.notation import Notation

Inputs = Floats | Sequence[Floats] | Mapping[int, Floats]  # each input's values, by its position
Names = Sequence[str] | Mapping[int, str]
COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(6)  # how tightly each binds


class Function(NamedTuple):
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    inverse: Callable[[Floats], Floats] | None = None


FUNCTIONS = {
    "log": Function(np.log, slope=np.reciprocal, inverse=np.exp),
    "exp": Function(np.exp, slope=np.exp, inverse=np.log),
    "sqrt": Function(np.sqrt, slope=lambda a: 0.5 / np.sqrt(a), inverse=np.square),
    "abs": Function(np.abs, slope=np.sign),
    "sin": Function(np.sin, slope=np.cos),
    "cos": Function(np.cos, slope=lambda a: -np.sin(a)),
}


class Operator(NamedTuple):
    binding: int
    value: Callable[[Floats, Floats], Floats]
    by_left: Callable[[Floats, Floats], Floats | float]  # the partial derivatives
    by_right: Callable[[Floats, Floats], Floats | float]


OPERATORS = {
    "+": Operator(SUM, np.add, lambda a, b: 1, lambda a, b: 1),
    "-": Operator(SUM, np.subtract, lambda a, b: 1, lambda a, b: -1),
    "*": Operator(PRODUCT, np.multiply, lambda a, b: b, lambda a, b: a),
    "/": Operator(PRODUCT, np.divide, lambda a, b: 1 / b, lambda a, b: -a / b**2),
    "^": Operator(POWER, np.power, lambda a, b: b * a ** (b - 1), lambda a, b: a**b * np.log(a)),
}
COMPARISONS = {
    "<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal,
    "==": np.equal, "!=": np.not_equal,
}  # fmt: skip


class Expression(ABC):
    @property
    def binding(self) -> int:
        return ATOM

    @property
    @abstractmethod
    def inputs(self) -> tuple[int, ...]:
        """The inputs that it reads, in the order in which they first appear."""

    @abstractmethod
    def value(self, x: Inputs) -> Floats: ...

    @abstractmethod
    def slope(self, x: Inputs, along: int) -> Floats:
        """The expression's derivative along one input."""

    @abstractmethod
    def written(self, names: Names, notation: Notation) -> str: ...

    def as_factor(self, names: Names, notation: Notation) -> str:
        """The expression as text that can be multiplied, or raised to a power."""
        text = self.written(names, notation)
        return text if self.binding == ATOM else notation.arithmetic.format(text)

    def _bound(self, binding: int, names: Names, notation: Notation) -> str:
        text = self.written(names, notation)
        return text if self.binding >= binding else f"({text})"


@dataclass(frozen=True)
class Input(Expression):
    index: int

    @property
    def inputs(self) -> tuple[int, ...]:
        return (self.index,)

    def value(self, x: Inputs) -> Floats:
        return np.asarray(x[self.index])

    def slope(self, x: Inputs, along: int) -> Floats:
        return np.array(float(along == self.index))

    def written(self, names: Names, notation: Notation) -> str:
        return names[self.index]


@dataclass(frozen=True)
class Number(Expression):
    size: float

    @property
    def inputs(self) -> tuple[int, ...]:
        return ()

    def value(self, x: Inputs) -> Floats:
        return np.array(self.size)

    def slope(self, x: Inputs, along: int) -> Floats:
        return np.array(0.0)

    def written(self, names: Names, notation: Notation) -> str:
        return notation.pi if self.size == pi else repr(self.size).removesuffix(".0")


@dataclass(frozen=True)
class Word(Number):
    """A category's level, as the number that stands for it."""

    name: str

    def written(self, names: Names, notation: Notation) -> str:
        quoted = dumps(self.name, ensure_ascii=False)
        return quoted if notation.names_levels else super().written(names, notation)


@dataclass(frozen=True)
class Negative(Expression):
    inner: Expression

    @property
    def binding(self) -> int:
        return SIGN

    @property
    def inputs(self) -> tuple[int, ...]:
        return self.inner.inputs

    def value(self, x: Inputs) -> Floats:
        return -self.inner.value(x)

    def slope(self, x: Inputs, along: int) -> Floats:
        return -self.inner.slope(x, along)

    def written(self, names: Names, notation: Notation) -> str:
        return notation.minus + self.inner._bound(POWER, names, notation)


@dataclass(frozen=True)
class Call(Expression):
    function: str
    inner: Expression

    @property
    def inputs(self) -> tuple[int, ...]:
        return self.inner.inputs

    @np.errstate(all="ignore")
    def value(self, x: Inputs) -> Floats:
        return _where_defined(FUNCTIONS[self.function].value(self.inner.value(x)))

    @np.errstate(all="ignore")
    def slope(self, x: Inputs, along: int) -> Floats:
        return FUNCTIONS[self.function].slope(self.inner.value(x)) * self.inner.slope(x, along)

    def written(self, names: Names, notation: Notation) -> str:
        return f"{notation.function(self.function)}({self.inner.written(names, notation)})"


@dataclass(frozen=True)
class Operation(Expression):
    sign: str
    left: Expression
    right: Expression

    @property
    def binding(self) -> int:
        return OPERATORS[self.sign].binding

    @property
    def inputs(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.left.inputs + self.right.inputs))

    @np.errstate(all="ignore")
    def value(self, x: Inputs) -> Floats:
        a, b = self.left.value(x), self.right.value(x)
        return _where_defined(OPERATORS[self.sign].value(a, b) + 0 * (a + b))  # NaN⁰ is not 1

    @np.errstate(all="ignore")
    def slope(self, x: Inputs, along: int) -> Floats:
        operator, a, b = OPERATORS[self.sign], self.left.value(x), self.right.value(x)
        total = np.array(0.0)
        for side, partial in ((self.left, operator.by_left), (self.right, operator.by_right)):
            if along in side.inputs:
                total = total + partial(a, b) * side.slope(x, along)
        return total

    def written(self, names: Names, notation: Notation) -> str:
        if self.sign == "^":
            base = self.left._bound(ATOM, names, notation)
            exponent = self.right._bound(ATOM, names, notation)
            is_whole = isinstance(self.right, Number) and exponent.isdecimal()
            return base + (notation.power(int(exponent)) if is_whole else notation.raised(exponent))
        signs = {"+": " + ", "-": f" {notation.minus} ", "*": notation.dot, "/": "/"}
        left = self.left._bound(self.binding, names, notation)
        return left + signs[self.sign] + self.right._bound(self.binding + 1, names, notation)


@dataclass(frozen=True)
class Comparison(Expression):
    """It is 1 for yes, and 0 for no."""

    sign: str
    left: Expression
    right: Expression

    @property
    def binding(self) -> int:
        return COMPARISON

    @property
    def inputs(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.left.inputs + self.right.inputs))

    def value(self, x: Inputs) -> Floats:
        a, b = self.left.value(x), self.right.value(x)
        if isinstance(self.right, Word):  # between two levels, as on an axis, the nearer counts
            a = np.rint(a)
        return np.where(np.isnan(a + b), np.nan, COMPARISONS[self.sign](a, b))

    def slope(self, x: Inputs, along: int) -> Floats:
        return np.array(0.0)

    def written(self, names: Names, notation: Notation) -> str:
        left, right = (side._bound(SUM, names, notation) for side in (self.left, self.right))
        return f"{left} {notation.comparing(self.sign)} {right}"


def _where_defined(values: Floats) -> Floats:
    return np.where(np.abs(values) <= MAX_MAGNITUDE, values, np.nan)
