"""Which numbers are allowed, and how a slider runs over them."""

from dataclasses import dataclass, replace
from math import inf, log10

from playground.notation import PLAIN


@dataclass(frozen=True)
class Bounds:
    low: float = -inf
    high: float = inf
    whole: bool = False
    excluding: float | None = None  # an end that is not allowed itself

    def __contains__(self, value: float) -> bool:
        is_inside = self.low <= value <= self.high and value != self.excluding
        return is_inside and (not self.whole or value % 1 == 0)

    def __str__(self) -> str:
        """It completes “expected …”."""
        low, high = (
            f"{end:,.0f}" if self.whole else PLAIN.figure(f"{end:g}")
            for end in (self.low, self.high)
        )
        kind = (
            "a whole number" if self.whole else "a fraction" if self.excluding == 1 else "a number"
        )
        if self.low == -self.high:
            return kind if self.high == inf else f"{kind} within ±{high}"
        if self.excluding == self.low:
            return f"{kind} above {low}" + f", up to {high}" * (self.high < inf)
        if self.high == inf:
            return f"{kind}, {low} or more"
        return f"{kind} from {low} {'up to' if self.excluding == self.high else 'to'} {high}"

    def times(self, factor: int) -> "Bounds":
        excluding = self.excluding and factor * self.excluding
        return Bounds(factor * self.low, factor * self.high, self.whole, excluding)

    def within(self, size: float) -> "Bounds":
        return replace(self, low=max(self.low, -size), high=min(self.high, size))


@dataclass(frozen=True)
class LinearScale:
    low: float
    high: float
    step: float = 1

    @property
    def positions(self) -> int:
        return round((self.high - self.low) / self.step)

    def value(self, position: int) -> float:
        value = self.low + position * self.step
        return 0.0 if abs(value) < 1e-9 * self.step else float(f"{value:.12g}")

    def position(self, value: float) -> float:
        return (value - self.low) / self.step


@dataclass(frozen=True)
class LogScale:
    """From one power of ten to another. With `zero`, the first position is a true 0."""

    lowest_power: int
    highest_power: int
    zero: bool = False
    per_decade: int = 10

    @property
    def positions(self) -> int:
        return (self.highest_power - self.lowest_power) * self.per_decade + self.zero

    def value(self, position: int) -> float:
        if self.zero and position == 0:
            return 0.0
        return float(f"{10 ** (self.lowest_power + (position - self.zero) / self.per_decade):.2g}")

    def position(self, value: float) -> float:
        if value <= 0:
            return 0
        return max(log10(value) - self.lowest_power, 0) * self.per_decade + self.zero
