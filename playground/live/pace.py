"""How quickly steps are taken, and how quickly the picture may follow them."""

from math import exp, inf
from typing import Literal

Speed = float | Literal["auto"]
"""Steps a second; infinite for as fast as possible."""

FOLLOWABLE_RATE = 6.0
SECONDS_INTO_RAMP_AFTER_EDIT = 2.8
OPENING_PAUSE = 0.5  # seconds for which the start is shown
# In shares of the picture a second:
STROLL, AFTER_EDIT, FASTEST = 0.2, 0.6, 0.75
LONGEST_RAMP, USUAL_RUN = 7.0, 4.5  # seconds
HURRIES_FROM = 3.0  # seconds into a run, so that a long way does not take much longer


class Pace:
    """On auto, steps come ever quicker. With a smaller α than Auto's the whole run is stretched in
    proportion, or the quickening would hide it."""

    def __init__(self) -> None:
        self.speed: Speed = "auto"
        self.haste = 1.0  # α over Auto's
        self.is_skipping = False
        self._ramp_seconds = 0.0
        self._is_following = False  # an edit, rather than making the way from the start

    def restart(self) -> None:
        self._ramp_seconds, self._is_following, self.is_skipping = 0.0, False, False

    def skip_ahead(self) -> None:
        self._ramp_seconds, self.is_skipping = LONGEST_RAMP, True

    def slow_down(self) -> None:
        """After an edit, be slow enough again for the response to be seen."""
        self._is_following |= self._ramp_seconds > SECONDS_INTO_RAMP_AFTER_EDIT
        self._ramp_seconds = min(self._ramp_seconds, SECONDS_INTO_RAMP_AFTER_EDIT)
        self.is_skipping = False

    def hold_followable(self) -> None:
        """Stay at the slow start: many bounces a frame would look like standing still."""
        self._ramp_seconds = 0.0

    def let_pass(self, seconds: float) -> None:
        share = 1 if self.is_opening else min(self.haste, 1)
        self._ramp_seconds = min(self._ramp_seconds + share * seconds, LONGEST_RAMP)

    @property
    def is_opening(self) -> bool:
        return self.speed == "auto" and self._ramp_seconds < OPENING_PAUSE

    @property
    def steps_a_second(self) -> float:
        """On auto: 6 at first, 75 after three seconds, and 6,600 after five."""
        if self.speed == "auto":
            return FOLLOWABLE_RATE * exp(0.28 * self._ramp_seconds**2)
        return self.speed

    @property
    def motion_a_second(self) -> float:
        if self.speed != "auto" or self.is_skipping:
            return inf
        hurried = STROLL * exp(max(self._ramp_seconds - HURRIES_FROM, 0))
        return self.haste * min(max(hurried, AFTER_EDIT if self._is_following else 0), FASTEST)
