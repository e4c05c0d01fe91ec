"""The ranges that a table's inputs are scaled from: those of its training rows alone.

They have to follow the held-out share, and yet stay put when points are edited, or else every
drag would change what the weights mean. So a scene keeps the few values that can be a column's
least or greatest, each with the lot that says from which share it is held out.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from playground.model.arrays import Floats
from playground.model.expressions import Expression
from playground.model.scaling import Range
from playground.notation import PLAIN
from playground.scene.points import Points

Extremes = tuple[tuple[float, float], ...]  # each is a point's lot, and its value
LAST_LOT = 1 - 2**-53


@dataclass(frozen=True)
class Framing:
    extremes: tuple[Extremes, ...]  # for each coordinate
    whole_at: tuple[float, ...] = ()  # shares at which saved weights use the whole table's frame
    transformed: tuple[tuple[str, Extremes], ...] = ()  # for each of a formula's transforms

    @classmethod
    def of(cls, points: Points, transforms: Iterable[Expression] = ()) -> "Framing":
        x, order = points.coordinates.T, np.argsort(-points.lots)
        lots = points.lots[order]
        transformed = {_key(each): _extremes(lots, each.value(x)[order]) for each in transforms}
        extremes = tuple(_extremes(lots, each[order]) for each in x)
        return cls(extremes, (), tuple(transformed.items()))

    @classmethod
    def undealt(
        cls, frame: Iterable[Range], transformed: Iterable[tuple[Expression, Floats]] = ()
    ) -> "Framing":
        """The framing of points that are never held out. Each transform comes with its values."""

        def ends(low: float, high: float) -> Extremes:
            return (LAST_LOT, float(low)), (LAST_LOT, float(high))

        others = {_key(each): ends(values.min(), values.max()) for each, values in transformed}
        return cls(tuple(ends(*each) for each in frame), (), tuple(others.items()))

    def frame_at(self, holdout: float) -> tuple[Range, ...] | None:
        """The frame at this held-out share, or None where the scene's own frame holds."""
        ranges = [_range(each, holdout) for each in self.extremes]
        if holdout in self.whole_at or not all(ranges):
            return None
        return tuple(filter(None, ranges))

    def range_of(self, transform: Expression, holdout: float) -> Range | None:
        return _range(dict(self.transformed).get(_key(transform), ()), holdout)


def _key(transform: Expression) -> str:
    return transform.written({n: PLAIN.symbol("x", n + 1) for n in transform.inputs}, PLAIN)


def _extremes(lots: Floats, values: Floats) -> Extremes:
    """The points come in the order in which they join the training rows."""
    highest, lowest = np.fmax.accumulate(values), np.fmin.accumulate(values)
    widens = np.isfinite(values)
    widens[1:] &= (highest[1:] != highest[:-1]) | (lowest[1:] != lowest[:-1])
    return tuple(zip(lots[widens].tolist(), values[widens].tolist(), strict=True))


def _range(extremes: Extremes, holdout: float) -> Range | None:
    values = [value for lot, value in extremes if lot >= holdout]
    return (min(values), max(values)) if values else None
