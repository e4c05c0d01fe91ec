"""From the inputs x to the variables v, which come before any scaling.

A variable is an input itself, a transform such as log(x), or the 0/1 that marks one level of a
category. A category's x is the number of its level, from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats
from playground.model.expressions import Expression, Input, Inputs, Names
from playground.notation import Notation


@dataclass(frozen=True)
class Level(Expression):
    """A variable that is 1 at this level of a category, and 0 at the others."""

    index: int
    level: int
    levels: int  # how many the category has

    @property
    def inputs(self) -> tuple[int, ...]:
        return (self.index,)

    def value(self, x: Inputs) -> Floats:
        """Between two levels, as on an axis, the nearer one counts."""
        return 1.0 * (np.clip(np.rint(x[self.index]), 0, self.levels - 1) == self.level)

    def slope(self, x: Inputs, along: int) -> Floats:
        return np.array(0.0)

    def written(self, names: Names, notation: Notation) -> str:
        return f"{names[self.index]}={self.level}"


@dataclass(frozen=True)
class Coding:
    levels: tuple[int, ...]  # how many each input has; 0 for a number
    variables: tuple[Expression, ...]

    @classmethod
    def of_inputs(cls, levels: tuple[int, ...], has_intercept: bool = True) -> "Coding":
        """The coding with each number as it is, and a 0/1 for each level but the first, which is
        the baseline. Without an intercept, the first category has no baseline."""
        variables: list[Expression] = []
        for index, count in enumerate(levels):
            first = 1 if has_intercept or any(levels[:index]) else 0
            marks = [Level(index, level, count) for level in range(first, count)]
            variables += marks or [Input(index)]
        return cls(levels, tuple(variables))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """The hash is kept, because every frame looks a basis up in the caches of the canvas."""
        return hash((self.levels, self.variables))

    @cached_property
    def is_identity(self) -> bool:
        return self.variables == tuple(map(Input, range(len(self.levels))))

    @cached_property
    def transforms(self) -> list[Expression]:
        return [each for each in self.variables if not isinstance(each, Input | Level)]

    @cached_property
    def data_columns(self) -> list[Input | Level]:
        """What the variables are made of: every input that is read as a number, and the 0/1
        variables."""
        read = {index for transform in self.transforms for index in transform.inputs}
        numbers = [Input(n) for n, count in enumerate(self.levels) if not count or n in read]
        marks = [each for each in self.variables if isinstance(each, Level)]
        columns: list[Input | Level] = [*numbers, *marks]
        return sorted(columns, key=lambda column: column.index)

    def apply(self, x: Floats) -> Floats:
        """The variables v at each point, as variables × points."""
        if self.is_identity:
            return x
        return np.reshape(
            [each.value(x) for each in self.variables], (len(self.variables), x.shape[1])
        )

    def column_names(self, inputs: Sequence[str], levels: Sequence[Sequence[str]]) -> list[str]:
        """A name for each of the data columns, such as Age or Student=Yes."""
        return [
            f"{inputs[each.index]}={levels[each.index][each.level]}"
            if isinstance(each, Level)
            else inputs[each.index]
            for each in self.data_columns
        ]

    def written(self, columns: Sequence[str], notation: Notation) -> list[str]:
        """Each variable as text, given a name or a symbol for each of the data columns."""
        named: dict[Expression, str] = dict(zip(self.data_columns, columns, strict=True))
        numbers = {each.index: name for each, name in named.items() if isinstance(each, Input)}
        return [named.get(each) or each.as_factor(numbers, notation) for each in self.variables]

    def symbols(self, notation: Notation) -> list[str]:
        """Each variable in terms of x₁, x₂, …, which stand for the data columns."""
        return self.written(notation.variables("x", len(self.data_columns)), notation)
