"""How a run is going."""

from enum import StrEnum


class Status(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"
    STOPPED = "stopped"  # out of steps
    CONVERGED = "converged"
    SEPARABLE = "separable"
    STALLED = "stalled"
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"

    @property
    def is_success(self) -> bool:
        return self in (Status.CONVERGED, Status.SEPARABLE)

    @property
    def is_final(self) -> bool:
        return self.is_success or self in (Status.STALLED, Status.DIVERGED)

    @property
    def is_alarming(self) -> bool:
        return self in (Status.DIVERGED, Status.OSCILLATING)


class BounceDetector:
    """Watches the cost for bouncing, a window of steps at a time.

    Momentum overshoots on its way down, so with `patient` only bounces that get no lower count.
    """

    def __init__(self, patient: bool) -> None:
        self.bouncing = self.climbing = False
        self._patient, self._window = patient, 60 if patient else 12
        self._steps = self._rises = self._failures = 0
        self._highest, self._last_highest = 0.0, float("inf")

    def watch(self, cost: float, fall: float, promised_fall: float, noise: float) -> None:
        """Take one step's cost, its fall, and the fall that its gradient promised."""
        self._steps += 1
        self._rises += fall < -noise
        self._highest = max(self._highest, cost)
        # A jump to the same height across the valley is a bounce too, though nothing rises.
        self._failures += promised_fall > 1e3 * noise and fall < 1e-6 * promised_fall
        if self._steps == self._window:
            self.climbing = self._rises == self._window
            settling = self._patient and self._highest < 0.9 * self._last_highest
            enough = self._failures >= (1 if self.bouncing else self._window // 4)
            self.bouncing = enough and not self.climbing and not settling
            self._steps = self._rises = self._failures = 0
            self._highest, self._last_highest = 0.0, self._highest


class CrawlDetector:
    """Watches for a run that would need tens of thousands of steps to halve what is left."""

    WINDOW, HALF_LIFE = 200, 10_000

    def __init__(self) -> None:
        self.crawling = False
        self._steps, self._earlier_gap = 0, float("inf")

    def watch(self, gap: float, worth_closing: float) -> None:
        """Take one step's distance above the optimum's cost."""
        self._steps += 1
        if self._steps % self.WINDOW == 0:
            slow = gap > self._earlier_gap * 0.5 ** (self.WINDOW / self.HALF_LIFE)
            self.crawling = self.crawling or (slow and gap > worth_closing)
            self._earlier_gap = gap
