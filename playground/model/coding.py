"""From inputs to variables. A number is one variable; a category is a 0/1 for each level but the
first, which is the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats


@dataclass(frozen=True)
class Coding:
    levels: tuple[int, ...]  # of each input; 0 for a number. A category's x is its level, from 0

    @cached_property
    def variables(self) -> list[tuple[int, int]]:
        """The input of each, and the level that it marks, which is 0 for a number."""
        inputs = enumerate(self.levels)
        return [(n, level) for n, count in inputs for level in (range(1, count) if count else [0])]

    @cached_property
    def has_categories(self) -> bool:
        return any(self.levels)

    def apply(self, x: Floats) -> Floats:
        """variables × points"""
        if not self.has_categories:
            return x
        return np.array([self.value(variable, x[variable[0]]) for variable in self.variables])

    def value(self, variable: tuple[int, int], x: Floats) -> Floats:
        """Between two levels, as on an axis, the nearer one counts."""
        index, level = variable
        return 1.0 * (np.clip(np.rint(x), 0, self.levels[index] - 1) == level) if level else x

    def names(self, inputs: Sequence[str], levels: Sequence[Sequence[str]]) -> list[str]:
        return [
            inputs[n] + (f"={levels[n][level]}" if level else "") for n, level in self.variables
        ]
