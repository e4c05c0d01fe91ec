"""The ranges that a table's inputs are scaled from: those of its training rows alone.

They have to follow the held-out share, and yet stay put when points are edited, or else every
drag would change what the weights mean. So a scene keeps the few values that can be a column's
least or greatest, each with the lot that says from which share it is held out.
"""

from dataclasses import dataclass

import numpy as np

from playground.scene.points import Points

Range = tuple[float, float]
Extreme = tuple[float, float]  # a point's lot, and its value


@dataclass(frozen=True)
class Framing:
    extremes: tuple[tuple[Extreme, ...], ...]  # for each coordinate
    whole_at: tuple[float, ...] = ()  # shares at which saved weights use the whole table's frame

    @classmethod
    def of(cls, points: Points) -> "Framing":
        last_held_out_first = np.argsort(-points.lots)
        lots, extremes = points.lots[last_held_out_first], []
        for column in points.coordinates.T:
            values = column[last_held_out_first]
            spread = np.maximum.accumulate(values), np.minimum.accumulate(values)
            widens = np.append(True, (np.diff(spread) != 0).any(axis=0))
            extremes.append(tuple(zip(lots[widens].tolist(), values[widens].tolist(), strict=True)))
        return cls(tuple(extremes))

    def frame_at(self, holdout: float) -> tuple[Range, ...] | None:
        """None where the scene's own frame holds."""
        columns = [[value for lot, value in each if lot >= holdout] for each in self.extremes]
        if holdout in self.whole_at or not all(columns):
            return None
        return tuple((min(values), max(values)) for values in columns)
