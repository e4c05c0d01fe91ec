"""What the app accepts, and the error that refuses the rest."""

from dataclasses import dataclass, replace
from math import inf, nan

from playground.notation import PLAIN

MAX_ID = 100  # characters in a student's ID
MAX_MARKED_STEPS = 20_000  # that are taken again for one page of homework
MAX_POINTS = 200_000
MAX_FILE_BYTES = 50_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 10_000_000  # of a workbook's sheet, the empty ones included
MAX_CLASSES = 10
MAX_LEVELS = 100  # of a category
MAX_TERMS = 500
MAX_FORMULA_LENGTH = 10_000  # characters
MAX_FORMULA_DEPTH = 20  # of brackets within brackets
MAX_OPERATIONS = 100  # in one term's arithmetic
MAX_STUDIED_ENTRIES = 20_000_000  # points × terms, in a sweep, a path or resampling
MAX_MODELS = 4  # in one comparison
MAX_MAGNITUDE = 1e100  # squares, and a million times those, stay finite
OUT_OF_MEMORY = "There is not enough memory for this. Use fewer rows, columns or terms."


class InputError(ValueError):
    """Input that cannot be used. The message is one line for the user, and names the cause."""


def unexpected(value: object, expected: object) -> InputError:
    return InputError(f"expected {expected}, not “{' '.join(str(value).split())[:60]}”")


def max_degree(inputs: int) -> int:
    return 15 if inputs == 1 else 10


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
        """The words that complete “expected …”."""
        pattern = ",.0f" if self.whole else "g"
        low, high = (PLAIN.figure(format(end, pattern)) for end in (self.low, self.high))
        kind = "a fraction" if self.excluding == 1 else "a number"
        kind = "a whole number" if self.whole else kind
        if self.low == -self.high:
            return kind if self.high == inf else f"{kind} within ±{high}"
        if self.excluding == self.low:
            up_to = f", up to {high}" if self.high < inf else ""
            return f"{kind} above {low}{up_to}"
        if self.high == inf:
            return f"{kind}, {low} or more"
        return f"{kind} from {low} {'up to' if self.excluding == self.high else 'to'} {high}"

    def read(self, value: object, expected: str = "") -> float:
        """Read a number within the bounds from text, or from any kind of number."""
        try:
            number = float(str(value))
        except ValueError:
            number = nan
        if abs(number) > MAX_MAGNITUDE:
            raise InputError(f"“{value}” is beyond the limit of ±{MAX_MAGNITUDE:g}")
        if number not in self or (self.whole and number >= 2**53):
            raise unexpected(value, expected or self)
        return number

    def times(self, factor: int) -> "Bounds":
        excluding = self.excluding and factor * self.excluding
        return Bounds(factor * self.low, factor * self.high, self.whole, excluding)

    def within(self, size: float) -> "Bounds":
        return replace(self, low=max(self.low, -size), high=min(self.high, size))
