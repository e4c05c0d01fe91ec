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


@dataclass(frozen=True)
class Framing:
    extremes: tuple[Extremes, ...]  # for each coordinate
    whole_at: tuple[float, ...] = ()  # shares at which saved weights use the whole table's frame
    transformed: tuple[tuple[str, Extremes], ...] = ()  # for each of a formula's transforms

    @classmethod
    def of(cls, points: Points, transforms: Iterable[Expression] = ()) -> "Framing":
        last_held_out_first = np.argsort(-points.lots)
        lots, x = points.lots[last_held_out_first], points.coordinates.T[:, last_held_out_first]
        transformed = {_key(each): _extremes(lots, each.value(x)) for each in transforms}
        return cls(tuple(_extremes(lots, each) for each in x), (), tuple(transformed.items()))

    def frame_at(self, holdout: float) -> tuple[Range, ...] | None:
        """None where the scene's own frame holds."""
        ranges = [_range(each, holdout) for each in self.extremes]
        if holdout in self.whole_at or not all(ranges):
            return None
        return tuple(filter(None, ranges))

    def range_of(self, transform: Expression, holdout: float) -> Range | None:
        return _range(dict(self.transformed).get(_key(transform), ()), holdout)


def _key(transform: Expression) -> str:
    return transform.written({n: PLAIN.symbol("x", n + 1) for n in transform.inputs}, PLAIN)


def _extremes(lots: Floats, values: Floats) -> Extremes:
    is_defined = np.isfinite(values)
    lots, values = lots[is_defined], values[is_defined]
    spread = np.maximum.accumulate(values), np.minimum.accumulate(values)
    widens = (np.diff(spread, prepend=np.nan) != 0).any(axis=0)
    return tuple(zip(lots[widens].tolist(), values[widens].tolist(), strict=True))


def _range(extremes: Extremes, holdout: float) -> Range | None:
    values = [value for lot, value in extremes if lot >= holdout]
    return (min(values), max(values)) if values else None
