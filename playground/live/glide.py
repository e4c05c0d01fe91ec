"""The picture's way from one step's weights to a later one's."""

from itertools import pairwise

import numpy as np

from playground.geometry.motion import Motion
from playground.model.arrays import Floats

SHARES = np.linspace(0, 1, 9)


class Glide:
    """The weights go in a straight line, at whatever speed makes the picture change evenly."""

    def __init__(self, before: Floats, after: Floats, motion: Motion | None) -> None:
        """Without a measure of motion, they go at one speed."""
        self.before, self.after = before, after
        self._progress = SHARES
        if motion:
            stops = [before + share * (after - before) for share in SHARES]
            moves = np.cumsum([0, *(motion.between(*pair) for pair in pairwise(stops))])
            # A little of the plain speed is mixed in, for the stretches where nothing is seen.
            self._progress = (moves + 0.02 * SHARES) / (moves[-1] + 0.02)

    def weights_at(self, progress: float) -> Floats:
        return self.before + np.interp(progress, self._progress, SHARES) * (
            self.after - self.before
        )
