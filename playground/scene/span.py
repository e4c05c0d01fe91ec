"""The range that a column is scaled from: that of its training rows alone.

It has to follow the held-out share, and yet stay put when a point is moved, or else every drag
would change what the weights mean. So it keeps the few values that can be the column's least or
greatest, each with the split key that says from which share it is held out.
"""

from dataclasses import dataclass

import numpy as np

from playground.model.arrays import Floats
from playground.model.scaling import Range

UNIT = (-1.0, 1.0)  # the range that scaling leaves as it is
LAST_SPLIT_KEY = 1 - 2**-53  # of a row that no share holds out
Extremes = tuple[tuple[float, float], ...]  # each is a point's split key, and its value


@dataclass(frozen=True)
class Span:
    whole: Range = UNIT
    extremes: Extremes = ()  # none if the range does not come from the points
    reach: float = 1.0  # how many times as far clicks have gone, which a curved model allows for

    @classmethod
    def of(cls, split_keys: Floats, values: Floats) -> "Span":
        """The points come in the order in which they join the training rows."""
        if not len(values):
            return cls()
        highest, lowest = np.maximum.accumulate(values), np.minimum.accumulate(values)
        widens = np.append(True, (highest[1:] != highest[:-1]) | (lowest[1:] != lowest[:-1]))
        extremes = zip(split_keys[widens].tolist(), values[widens].tolist(), strict=True)
        return cls((float(lowest[-1]), float(highest[-1])), tuple(extremes))

    @classmethod
    def unsplit(cls, low: float, high: float) -> "Span":
        return cls((low, high), ((LAST_SPLIT_KEY, low), (LAST_SPLIT_KEY, high)))

    def at(self, holdout: float) -> Range:
        values = [value for split_key, value in self.extremes if split_key >= holdout]
        return (min(values), max(values)) if values else self.whole


@dataclass(frozen=True)
class KeptRanges:
    """The inputs' ranges that saved weights were trained on, if not the columns' own."""

    holdout: float
    ranges: tuple[Range, ...]
    for_fewer_terms: bool = False  # whether it is only for a polynomial that lacks some


def never_empty(low: float, high: float) -> Range:
    margin = 0 if low < high else max(abs(low), 1)
    return low - margin, high + margin


def extent(values: Floats) -> Range:
    return never_empty(float(values.min()), float(values.max()))
