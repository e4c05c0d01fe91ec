"""How many steps are due, at the chosen speed."""

from math import exp, inf
from typing import Literal

Speed = float | Literal["auto"]
"""Steps a second; infinite for as fast as possible."""

FOLLOWABLE_RATE = 6.0
SECONDS_INTO_RAMP_AFTER_EDIT = 2.8


class Pace:
    def __init__(self) -> None:
        self.speed: Speed = "auto"
        self._ramp_seconds = 0.0
        self._owed = 0.0

    def restart(self) -> None:
        self._ramp_seconds = self._owed = 0.0

    def slow_down(self) -> None:
        """After an edit, be slow enough again for the response to be seen."""
        self._ramp_seconds = min(self._ramp_seconds, SECONDS_INTO_RAMP_AFTER_EDIT)

    def hold_followable(self) -> None:
        """Stay at the slow start: many bounces a frame would look like standing still."""
        self._ramp_seconds = 0.0

    def steps_due(self, seconds: float) -> float:
        """Whole steps for this much time. Those that do not get taken are not made up later."""
        rate = self.speed
        if rate == "auto":
            # 6 a second at first, 75 after three seconds, 6,600 after five.
            self._ramp_seconds = min(self._ramp_seconds + seconds, 7.0)
            rate = FOLLOWABLE_RATE * exp(0.28 * self._ramp_seconds**2)
        if rate == inf:
            return inf
        due, self._owed = divmod(self._owed + rate * seconds, 1)
        return due
