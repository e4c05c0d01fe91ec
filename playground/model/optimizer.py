"""What an optimizer is, and what the rest of the app may ask of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from playground.model.arrays import Floats, Ints
from playground.model.loss import Loss
from playground.model.objective import Objective
from playground.model.penalties import Penalty

Memory = tuple[Floats, ...]
"""What an optimizer keeps from step to step. Each array is shaped like the weights, and is 0 at
first. Nobody else looks inside, so a run saves and resumes any optimizer alike."""
Write = Callable[[float], str]  # a number, as a factor
UNSEEN = 1e-14  # a move of this share of a weight is rounding


class State(NamedTuple):
    weights: Floats
    loss_gradient: Floats  # ∂ℓ/∂weights over the full batch
    memory: Memory = ()
    step: int = 0
    seed: int = 0
    is_steady: bool = False  # whether batches are the same under every NumPy


class Update(NamedTuple):
    """The new weights and memory, and what led to them."""

    before: State
    weights: Floats
    direction: Floats  # what α was multiplied by
    alpha: float
    memory: Memory = ()
    carried: Floats | None = None  # the part of the move that repeats earlier ones
    batch: Ints | None = None


@dataclass(frozen=True)
class Optimizer(ABC):
    """A dataclass field of a subclass is a parameter, and is given the setting of the same name."""

    title: ClassVar[str]
    gist = ""  # in plain words, how and why it differs from plain descent
    adjustment = ""  # how each step's α differs from the one that is set
    remembers = 0  # how many arrays its memory has
    uses_curvature = False
    monotone = True  # whether a small enough α makes every step lower a smooth cost
    stochastic = False
    hovers_at_kinks = True  # whether it steps to and fro across a kink, and never settles

    @abstractmethod
    def step(self, objective: Objective, state: State, alpha: float) -> Update: ...

    @abstractmethod
    def formulas(self, penalty: Penalty | None, biases: int) -> list[str]:
        """Its rule, in lines of LaTeX."""

    def rule(self, objective: Objective) -> str:
        """The same in a few words."""
        return self.gist

    def working(
        self, objective: Objective, update: Update, at: tuple[int, int], write: Write
    ) -> str:
        """The sum that gives one new weight, with its numbers filled in."""
        return f"{write(update.before.weights[at])} − {descended(update, at, write)}"

    def why_not(self, loss: Loss, penalty: Penalty) -> str | None:
        return None

    def on_points(self, count: int) -> "Optimizer":
        """What it comes to on that many points."""
        return self

    @property
    def slows_down(self) -> bool:
        """Whether its α falls from step to step."""
        return False

    def default_alpha(self, objective: Objective) -> float:
        return 1 / objective.curvature

    def safe_alpha(self, objective: Objective) -> float:
        return self.default_alpha(objective)

    def stable_below(self, objective: Objective) -> float:
        return 2 / objective.curvature

    def recalled(self, state: State) -> Memory:
        """The memory, or zeros if the run has none of this optimizer's."""
        is_own = len(state.memory) == self.remembers
        return state.memory if is_own else (0 * state.weights,) * self.remembers


def descended(update: Update, at: tuple[int, int], write: Write) -> str:
    """α times the direction, for one weight. Spaces round the × would make an update wrap."""
    slope = update.direction[at]
    is_rounding = abs(update.alpha * slope) < UNSEEN * abs(update.before.weights[at])
    return f"{write(update.alpha)}×{write(0.0 if is_rounding else slope)}"
