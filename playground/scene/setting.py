"""What is declared about a setting. Its option, control, file key and effects all follow."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from math import log10
from typing import Any, Literal, TypeVar, cast

from playground.limits import MAX_MAGNITUDE, Bounds
from playground.model.tasks import Task
from playground.notation import number

Value = TypeVar("Value")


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
    """A slider's scale from one power of ten to another.
    With `zero`, the first position is a true 0."""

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


Travel = LinearScale | LogScale  # of a slider


class Invalidates(IntEnum):
    """What cannot outlast a change. Each takes those before it along."""

    PICTURE = 1  # the run carries on, toward the same optimum
    OPTIMUM = 2  # the cost is another, and the run carries on from where it is
    RUN = 3  # it starts again
    WEIGHTS = 4  # they mean something else, so the starting ones go too


@dataclass(frozen=True)
class Setting:
    name: str  # of its option and its control. Fields for different tasks may share one
    label: str
    tip: str
    values: Bounds | Mapping[Any, str] | type[str] | None  # numbers, titled choices, text or names
    invalidates: Invalidates
    help: str = ""  # without it, there is no option
    flag: str = ""  # if not --name
    section: Literal["model", "training", "more", None] = "more"  # of the sidebar
    noun: str = ""  # what a sentence calls it, if not its name
    short: str = ""  # for the presenter's row, if not its label
    relabel: Callable[[Any], str] | None = None  # if its label depends on the other settings
    caption: Callable[[Any], str] | None = None  # under its slider, in plain words
    slider: Travel | None = None  # None: over all that can be typed
    most_typed: Callable[[Any], float] = lambda scene: 1e12
    factor: int = 1  # the window shows it times this
    describe: Callable[[Any], str] | None = None  # a value, in a compared model's name
    why_not: Callable[[Any], str | None] = lambda settings: None
    tasks: tuple[Task, ...] = tuple(Task)

    def default(self, value: Value) -> Value:
        """This setting as a field of Settings, with that default."""
        return field(default=value, metadata={"setting": self})

    @property
    def choices(self) -> Mapping[Any, str]:
        return self.values if isinstance(self.values, Mapping) else {}

    def described(self, value: Any) -> str:  # noqa: ANN401
        if self.describe:
            return self.describe(value)
        return self.choices.get(value) or f"{self.noun or self.name} = {number(value, 6)}"

    def read(self, value: object) -> object:
        """Read a value from a file or an option, as the setting's own type. Raises ValueError if it
        is not allowed."""
        if isinstance(bounds := self.values, Bounds):
            is_number = isinstance(value, int | float) and not isinstance(value, bool)
            if not (is_number and cast(float, value) in bounds.within(MAX_MAGNITUDE)):
                raise ValueError(f"expected {bounds}, not “{str(value)[:30]}”")
            return (int if bounds.whole else float)(cast(float, value))
        if isinstance(bounds, type):
            if not isinstance(value, str):
                raise ValueError(f"expected text, not “{str(value)[:30]}”")
            return value
        if bounds is None:
            if not (isinstance(value, list | tuple) and all(isinstance(v, str) for v in value)):
                raise ValueError(f"expected a list of names, not “{str(value)[:30]}”")
            return tuple(value)
        for choice in bounds:
            if choice == value:
                return choice
        raise ValueError(f"“{str(value)[:30]}” is not one of {', '.join(bounds)}")
