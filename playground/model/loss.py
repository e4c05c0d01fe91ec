"""What a loss is, and what the rest of the app may ask of one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from numpy.typing import ArrayLike

from playground.model.arrays import Floats
from playground.model.links import IDENTITY
from playground.model.tasks import Task


class Kink(NamedTuple):
    """The loss is max(left · a, right · a), where a = z − at. Each may be an array like t."""

    at: ArrayLike
    left: ArrayLike
    right: ArrayLike


@dataclass(frozen=True)
class Loss(ABC):
    """A loss works on the logits z alone, and owns its link from z to the prediction y.

    A dataclass field of a subclass is a parameter, and is given the setting of the same name.
    """

    name: ClassVar[str]  # in options and files
    title: ClassVar[str]
    tasks: ClassVar[tuple[Task, ...]]
    formula: ClassVar[str]  # the formulas are LaTeX
    derivative_formula: ClassVar[str]
    link = IDENTITY

    # A property is never assumed: a loss that claims none is shown without an optimum.
    smooth = False  # its slope is continuous, and it has a `second_derivative`
    convex = False
    quadratic = False  # it is ½(z − t)², so the cost is a paraboloid
    flat = False  # its slope is 0 wherever it has one
    may_lack_minimum = False  # it goes on falling as z grows
    ignores_shift = False  # adding one number to all of a point's logits changes nothing
    gives_probabilities = False
    has_straight_tails = False  # a far point pulls no harder for being farther
    has_margin = False  # a point costs nothing only once its z is past ±1
    only_separates = False  # it is 0 at zero weights too, so it ends when no point has a slope
    is_likelihood = False  # it is −log P(t), up to a constant

    curvature_bound: ClassVar[float | None] = None
    """No second derivative with respect to z is larger. Where there is a kink, it only sets α.
    Without one, no α is taken to be stable until the run has shown it."""

    aims = (-1.0, 1.0)  # the predictions that stand for the two classes
    middle = 0.0  # the z half way between them
    why_stalled = "The cost is flat here"

    def predict(self, z: Floats) -> Floats:
        """The prediction y."""
        return self.link.predict(z)

    def why_not(self, t: Floats) -> str | None:
        """Why the loss cannot be fitted to these targets, or None if it can."""
        return None

    def start(self, t: Floats) -> Floats:
        """A bias for each output, as a column: with no other term, it predicts the mean."""
        return self.link.logit_of(t.mean(axis=1, keepdims=True))

    def curvature(self, t: Floats) -> float:
        """The second derivative that the default α allows for, on these targets."""
        return self.curvature_bound or 1.0

    def least_mean(self, t: Floats) -> float:
        """The mean loss if every prediction were perfect. No cost is lower."""
        return 0.0

    def log_base_measure(self, t: Floats) -> float:
        """The part of the log-likelihood that no weight changes, summed over the points."""
        return 0.0

    @abstractmethod
    def per_point(self, z: Floats, t: Floats) -> Floats:
        """The loss of each column."""

    @abstractmethod
    def derivative(self, z: Floats, t: Floats) -> Floats:
        """∂loss/∂z, shaped like z."""

    def second_derivative(self, z: Floats, t: Floats) -> Floats:
        """∂²loss/∂z², shaped like z."""
        raise NotImplementedError

    def mixed_derivatives(self, z: Floats, t: Floats) -> dict[tuple[int, int], Floats]:
        """∂²loss / ∂zᵢ∂zⱼ at each point, for those i < j where it is not always 0."""
        return {}

    def kink(self, t: Floats) -> Kink | None:
        """The loss's two straight pieces, if it is piecewise linear."""
        return None

    def evaluate(self, z: Floats, t: Floats, overwrite_z: bool = False) -> tuple[float, Floats]:
        """The loss summed over all points, and its derivative."""
        return float(self.per_point(z, t).sum()), self.derivative(z, t)
