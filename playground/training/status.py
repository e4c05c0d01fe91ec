"""How a run is going."""

from enum import StrEnum


class Status(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"
    STOPPED = "stopped"  # out of steps
    CONVERGED = "converged"
    SEPARABLE = "separable"
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"


class BounceDetector:
    """Watches the cost for bouncing, a window of steps at a time."""

    WINDOW = 12

    def __init__(self) -> None:
        self.bouncing = False
        self._steps = self._rises = self._failures = 0

    def watch(self, fall: float, promised_fall: float, noise: float) -> None:
        """Take one step's fall in cost, and the fall that its gradient promised."""
        self._steps += 1
        self._rises += fall < -noise
        # A jump to the same height across the valley is a bounce too, though nothing rises.
        self._failures += promised_fall > 1e3 * noise and fall < 1e-6 * promised_fall
        if self._steps == self.WINDOW:
            diverging = self._rises == self.WINDOW
            self.bouncing = not diverging and self._failures >= (1 if self.bouncing else 3)
            self._steps = self._rises = self._failures = 0
