"""From inputs to variables. A number is one variable; a category is a 0/1 for each level but the
first, which is the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats

Variable = tuple[int, int | None]  # its input, and the level that it marks; None for a number


@dataclass(frozen=True)
class Coding:
    levels: tuple[int, ...]  # of each input; 0 for a number. A category's x is its level, from 0
    has_intercept: bool = True  # without one, the first category's baseline has a 0/1 too

    @cached_property
    def variables(self) -> list[Variable]:
        variables: list[Variable] = []
        for index, count in enumerate(self.levels):
            first = 0 if index == self.whole_category else 1
            variables += [(index, n) for n in range(first, count)] if count else [(index, None)]
        return variables

    @cached_property
    def whole_category(self) -> int | None:
        """The input that has a variable for every level, if one has."""
        categories = (index for index, count in enumerate(self.levels) if count)
        return None if self.has_intercept else next(categories, None)

    @cached_property
    def baseline(self) -> int | None:
        """The variable that marks that input's first level."""
        whole = self.whole_category
        return None if whole is None else self.variables.index((whole, 0))

    @cached_property
    def has_categories(self) -> bool:
        return any(self.levels)

    def apply(self, x: Floats) -> Floats:
        """variables × points"""
        if not self.has_categories:
            return x
        return np.array([self.value(variable, x[variable[0]]) for variable in self.variables])

    def value(self, variable: Variable, x: Floats) -> Floats:
        """Between two levels, as on an axis, the nearer one counts."""
        index, level = variable
        if level is None:
            return x
        return 1.0 * (np.clip(np.rint(x), 0, self.levels[index] - 1) == level)

    def names(self, inputs: Sequence[str], levels: Sequence[Sequence[str]]) -> list[str]:
        return [
            inputs[n] if level is None else f"{inputs[n]}={levels[n][level]}"
            for n, level in self.variables
        ]
