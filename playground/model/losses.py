"""The losses. Each derivative stands beside its formula."""

from dataclasses import dataclass
from itertools import combinations
from math import lgamma

import numpy as np

from playground.model import shortcuts
from playground.model.arrays import Floats
from playground.model.links import LOG, SIGMOID, SOFTMAX, sigmoid, softmax
from playground.model.loss import Kink, Loss
from playground.model.metrics import tied_with
from playground.model.tasks import Task


class SquaredError(Loss):
    name, title, tasks = "squared", "Squared error", (Task.REGRESSION, Task.BINARY)
    formula, derivative_formula = r"\frac{1}{2}(y - t)^2", "y - t"
    smooth = convex = quadratic = True
    curvature_bound = 1.0
    aims, middle = (0.0, 1.0), 0.5

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return ((z - t) ** 2).sum(axis=0) / 2

    def derivative(self, z: Floats, t: Floats) -> Floats:
        return z - t

    def second_derivative(self, z: Floats, t: Floats) -> Floats:
        return np.ones_like(z)


class AbsoluteError(Loss):
    """Every point pulls equally hard, however far off it is."""

    name, title, tasks = "absolute", "Absolute error", (Task.REGRESSION,)
    formula, derivative_formula = "|y - t|", r"\operatorname{sign}(y - t)"
    convex = has_straight_tails = True
    curvature_bound = 1.0

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return np.abs(z - t).sum(axis=0)

    def derivative(self, z: Floats, t: Floats) -> Floats:
        return np.sign(z - t)

    def kink(self, t: Floats) -> Kink:
        return Kink(at=t, left=-1, right=1)


@dataclass(frozen=True)
class Huber(Loss):
    """Squared error for a residual of up to δ, and straight beyond."""

    delta: float = 1.0

    name, title, tasks = "huber", "Huber", (Task.REGRESSION,)
    formula = r"\frac{1}{2} r^2 \text{ if } |r| ≤ \delta, \text{ else } \delta (|r| - \delta / 2)"
    derivative_formula = r"r = y - t, \text{ kept within } \pm \delta"
    smooth = convex = has_straight_tails = True
    curvature_bound = 1.0

    def per_point(self, z: Floats, t: Floats) -> Floats:
        """With c = r kept within ±δ, both halves of the formula are c(r − c/2)."""
        clipped = self.derivative(z, t)
        return (clipped * (z - t - clipped / 2)).sum(axis=0)

    def derivative(self, z: Floats, t: Floats) -> Floats:
        return np.clip(z - t, -self.delta, self.delta)

    def second_derivative(self, z: Floats, t: Floats) -> Floats:
        return np.where(np.abs(z - t) <= self.delta, 1.0, 0.0)


class Poisson(Loss):
    """The loss for counts. The prediction y = eᶻ is never negative, and the loss is y − t log y."""

    name, title, tasks = "poisson", "Poisson (counts)", (Task.REGRESSION,)
    link = LOG
    formula, derivative_formula = "e^z - t z", "y - t"
    smooth = convex = may_lack_minimum = is_likelihood = True

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return (self.predict(z) - t * z).sum(axis=0)

    def derivative(self, z: Floats, t: Floats) -> Floats:
        return self.predict(z) - t

    def second_derivative(self, z: Floats, t: Floats) -> Floats:
        return self.predict(z)

    def why_not(self, t: Floats) -> str | None:
        if t.min() >= 0:
            return None
        return f"The Poisson loss is for counts, which are 0 or more, but a target is {t.min():g}."

    def curvature(self, t: Floats) -> float:
        """The second derivative is y, which has no bound: 1 at zero weights, and about t at a good
        fit."""
        return max(float(t.max()), 1.0)

    def least_mean(self, t: Floats) -> float:
        return float(self.per_point(self.link.logit_of(t), t).mean())

    def log_base_measure(self, t: Floats) -> float:
        """−Σ log t!"""
        counts, repeats = np.unique(t, return_counts=True)
        return -float(np.dot([lgamma(count + 1) for count in counts.tolist()], repeats))


class LogisticCrossEntropy(Loss):
    """It is computed as log(1 + eᶻ) − tz, which stays finite when y rounds to 0 or 1."""

    name, title, tasks = "cross-entropy", "Cross-entropy", (Task.BINARY, Task.MULTILABEL)
    link = SIGMOID
    formula, derivative_formula = r"-t \log y - (1 - t) \log(1 - y)", "y - t"
    smooth = convex = may_lack_minimum = gives_probabilities = is_likelihood = True
    curvature_bound, aims = 1 / 4, (0.0, 1.0)

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return (np.maximum(z, 0) - t * z + np.log1p(np.exp(-np.abs(z)))).sum(axis=0)

    def derivative(self, z: Floats, t: Floats) -> Floats:
        return sigmoid(z) - t

    def second_derivative(self, z: Floats, t: Floats) -> Floats:
        y = sigmoid(z)
        return y * (1 - y)


class SoftmaxCrossEntropy(Loss):
    """The cross-entropy for one-hot t. It is computed as log Σₖ exp(zₖ) − Σₖ tₖzₖ, after moving the
    largest logit to 0."""

    name, title, tasks = "cross-entropy", "Cross-entropy", (Task.MULTICLASS,)
    link = SOFTMAX
    formula, derivative_formula = r"-\sum_k t_k \log y_k", "y - t"
    smooth = convex = may_lack_minimum = gives_probabilities = ignores_shift = True
    curvature_bound = 1 / 2

    def per_point(self, z: Floats, t: Floats) -> Floats:
        shifted = z - z.max(axis=0)
        return np.log(np.exp(shifted).sum(axis=0)) - (t * shifted).sum(axis=0)

    def derivative(self, z: Floats, t: Floats) -> Floats:
        return softmax(z) - t

    def second_derivative(self, z: Floats, t: Floats) -> Floats:
        y = softmax(z)
        return y * (1 - y)

    def mixed_derivatives(self, z: Floats, t: Floats) -> dict[tuple[int, int], Floats]:
        y = softmax(z)
        return {(i, j): -y[i] * y[j] for i, j in combinations(range(len(y)), 2)}

    def evaluate(self, z: Floats, t: Floats, overwrite_z: bool = False) -> tuple[float, Floats]:
        return shortcuts.softmax_cross_entropy(z, t, overwrite_z)


@dataclass(frozen=True)
class ZeroOne(Loss):
    """This loss counts mistakes. It is flat wherever it is not a step, so descent cannot move."""

    threshold: float = 0.0

    name, title, tasks = "zero-one", "0-1", (Task.BINARY,)
    formula, derivative_formula = r"1 \text{ if the class is wrong, else } 0", "0"
    flat, why_stalled = True, "The 0-1 loss is flat between its steps"
    curvature_bound = 1.0

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return ((z >= tied_with(self.threshold)) != t).sum(axis=0, dtype=float)

    def derivative(self, z: Floats, t: Floats) -> Floats:
        return np.zeros_like(z)


class SigmoidSquaredError(Loss):
    """The factor y(1 − y) in its derivative vanishes when the model is confidently wrong."""

    name, title, tasks = "sigmoid-squared", "Sigmoid + squared", (Task.BINARY,)
    link = SIGMOID
    formula, derivative_formula = SquaredError.formula, r"(y - t) \, y \, (1 - y)"
    smooth = may_lack_minimum = gives_probabilities = True
    curvature_bound, aims = 0.0771, (0.0, 1.0)  # the bound is reached near z = ±0.47
    why_stalled = "The sigmoid is flat where the model is confidently wrong"

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return ((sigmoid(z) - t) ** 2).sum(axis=0) / 2

    def derivative(self, z: Floats, t: Floats) -> Floats:
        y = sigmoid(z)
        return (y - t) * y * (1 - y)

    def second_derivative(self, z: Floats, t: Floats) -> Floats:
        y = sigmoid(z)
        slope = y * (1 - y)
        return slope * (slope + (y - t) * (1 - 2 * y))


class Hinge(Loss):
    name, title, tasks = "hinge", "Hinge", (Task.BINARY,)
    formula = r"\max(0, 1 - (2t - 1) z)"
    derivative_formula = r"1 - 2t \text{ inside the margin, else } 0"
    convex = has_margin = True
    curvature_bound = 1.0

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return np.maximum(0, 1 - (2 * t - 1) * z).sum(axis=0)

    def derivative(self, z: Floats, t: Floats) -> Floats:
        sign = 2 * t - 1
        return -sign * (sign * z < 1)

    def kink(self, t: Floats) -> Kink:
        return Kink(at=2 * t - 1, left=-t, right=1 - t)

    def start(self, t: Floats) -> Floats:
        """The bias starts half way between the margins, since z is no mean of the targets here."""
        return np.zeros((len(t), 1))


class Perceptron(Loss):
    """A hinge with no margin. A point on the boundary counts as a mistake, or else zero weights
    would never move."""

    name, title, tasks = "perceptron", "Perceptron", (Task.BINARY,)
    formula = r"\max(0, -(2t - 1) z)"
    derivative_formula = r"1 - 2t \text{ for a mistake, else } 0"
    convex = only_separates = True
    curvature_bound = 1.0

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return np.maximum(0, (1 - 2 * t) * z).sum(axis=0)

    def derivative(self, z: Floats, t: Floats) -> Floats:
        sign = 2 * t - 1
        return -sign * (sign * z <= 0)


LOGISTIC = LogisticCrossEntropy()
LOSSES: list[Loss] = [
    LOGISTIC,
    SoftmaxCrossEntropy(),
    ZeroOne(),
    SquaredError(),
    SigmoidSquaredError(),
    Hinge(),
    Perceptron(),
    AbsoluteError(),
    Huber(),
    Poisson(),
]


def losses_for(task: Task) -> dict[str, Loss]:
    """The losses that suit a task, by name. The first is the default."""
    return {loss.name: loss for loss in LOSSES if task in loss.tasks}
