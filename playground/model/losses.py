"""Losses. Each works on the logits z alone, and owns its link from z to the prediction y."""

from abc import ABC, abstractmethod

import numpy as np

from playground.model.arrays import Floats


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ)."""
    with np.errstate(over="ignore"):  # 1 / ∞ is the right answer
        return 1 / (1 + np.exp(-z))


def softmax(z: Floats) -> Floats:
    """yₖ = exp(zₖ) / Σⱼ exp(zⱼ), down each column."""
    exponentials = np.exp(z - z.max(axis=0))
    return exponentials / exponentials.sum(axis=0)


class Loss(ABC):
    title: str
    link_formula = "y = z"  # the formulas are LaTeX
    formula: str
    derivative_formula = "y - t"

    curvature_bound = 1.0
    """No second derivative with respect to z is larger. Where there is a kink, it only sets α."""

    smooth = True
    convex = True
    gives_probabilities = False
    ignores_shift = False  # whether adding one number to all of a point's logits changes nothing
    middle = 0.0  # the z half way between two classes

    def predict(self, z: Floats) -> Floats:
        """The prediction y."""
        return z

    @abstractmethod
    def per_point(self, z: Floats, t: Floats) -> Floats:
        """The loss of each column."""

    def derivative(self, z: Floats, t: Floats) -> Floats:
        """∂loss/∂z."""
        return self.slope(self.predict(z), t)

    @abstractmethod
    def slope(self, y: Floats, t: Floats) -> Floats:
        """∂loss/∂z, given the predictions."""

    def second_derivative(self, y: Floats, t: Floats, i: int, j: int) -> Floats | None:
        """∂²loss / ∂zᵢ∂zⱼ at each point, given the predictions; None where it is always 0."""
        return None

    def evaluate(self, z: Floats, t: Floats, overwrite_z: bool = False) -> tuple[float, Floats]:
        """The loss summed over all points, and its derivative."""
        return float(self.per_point(z, t).sum()), self.derivative(z, t)


class SquaredError(Loss):
    title = "Squared error"
    formula = r"\frac{1}{2}(y - t)^2"
    middle = 0.5

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return ((z - t) ** 2).sum(axis=0) / 2

    def slope(self, y: Floats, t: Floats) -> Floats:
        return y - t

    def second_derivative(self, y: Floats, t: Floats, i: int, j: int) -> Floats | None:
        return np.ones(y.shape[1]) if i == j else None


class LogisticCrossEntropy(Loss):
    """Computed as log(1 + eᶻ) − tz, which stays finite when y rounds to 0 or 1."""

    title = "Cross-entropy"
    link_formula = r"y = \sigma(z) = \frac{1}{1 + e^{-z}}"
    formula = r"-t \log y - (1 - t) \log(1 - y)"
    curvature_bound = 1 / 4
    gives_probabilities = True

    def predict(self, z: Floats) -> Floats:
        return sigmoid(z)

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return (np.maximum(z, 0) - t * z + np.log1p(np.exp(-np.abs(z)))).sum(axis=0)

    def slope(self, y: Floats, t: Floats) -> Floats:
        return y - t

    def second_derivative(self, y: Floats, t: Floats, i: int, j: int) -> Floats | None:
        return y[i] * (1 - y[i]) if i == j else None


class SoftmaxCrossEntropy(Loss):
    """For one-hot t. Computed as log Σₖ exp(zₖ) − Σₖ tₖzₖ, after moving the largest logit to 0."""

    title = "Cross-entropy"
    link_formula = r"y_k = \frac{e^{z_k}}{\sum_j e^{z_j}}"
    formula = r"-\sum_k t_k \log y_k"
    curvature_bound = 1 / 2
    gives_probabilities = True
    ignores_shift = True

    def predict(self, z: Floats) -> Floats:
        return softmax(z)

    def per_point(self, z: Floats, t: Floats) -> Floats:
        shifted = z - z.max(axis=0)
        return np.log(np.exp(shifted).sum(axis=0)) - (t * shifted).sum(axis=0)

    def slope(self, y: Floats, t: Floats) -> Floats:
        return y - t

    def second_derivative(self, y: Floats, t: Floats, i: int, j: int) -> Floats | None:
        return y[i] * ((i == j) - y[j])

    def evaluate(self, z: Floats, t: Floats, overwrite_z: bool = False) -> tuple[float, Floats]:
        """The loss and its slope, sharing their exponentials: training spends its time here."""
        shifted = np.subtract(z, z.max(axis=0), out=z if overwrite_z else None)
        target_logits = np.vdot(t, shifted)
        y = np.exp(shifted, out=shifted)
        totals = y.sum(axis=0)
        y *= 1 / totals
        return float(np.log(totals).sum() - target_logits), np.subtract(y, t, out=y)


class ZeroOne(Loss):
    """Counts mistakes. It is flat wherever it is not a step, so descent cannot move."""

    title = "0-1"
    formula = r"1 \text{ if the class is wrong, else } 0"
    derivative_formula = "0"
    smooth = convex = False

    def __init__(self, threshold: float = 0.0) -> None:
        self.threshold = threshold

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return ((z >= self.threshold) != t).sum(axis=0, dtype=float)

    def slope(self, y: Floats, t: Floats) -> Floats:
        return np.zeros_like(y)


class SigmoidSquaredError(Loss):
    """The factor y(1 − y) in its derivative vanishes when the model is confidently wrong."""

    title = "Sigmoid + squared"
    link_formula = LogisticCrossEntropy.link_formula
    formula = SquaredError.formula
    derivative_formula = r"(y - t) \, y \, (1 - y)"
    curvature_bound = 0.0771  # reached near z = ±0.47
    convex = False
    gives_probabilities = True

    def predict(self, z: Floats) -> Floats:
        return sigmoid(z)

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return ((sigmoid(z) - t) ** 2).sum(axis=0) / 2

    def slope(self, y: Floats, t: Floats) -> Floats:
        return (y - t) * y * (1 - y)

    def second_derivative(self, y: Floats, t: Floats, i: int, j: int) -> Floats | None:
        slope = y[i] * (1 - y[i])
        return slope * (slope + (y[i] - t[i]) * (1 - 2 * y[i])) if i == j else None


class Hinge(Loss):
    title = "Hinge"
    formula = r"\max(0, 1 - (2t - 1) z)"
    derivative_formula = r"1 - 2t \text{ inside the margin, else } 0"
    smooth = False

    def per_point(self, z: Floats, t: Floats) -> Floats:
        return np.maximum(0, 1 - (2 * t - 1) * z).sum(axis=0)

    def slope(self, y: Floats, t: Floats) -> Floats:
        sign = 2 * t - 1
        return -sign * (sign * y < 1)


SQUARED_ERROR = SquaredError()
LOGISTIC = LogisticCrossEntropy()
SOFTMAX = SoftmaxCrossEntropy()

BINARY_LOSSES: dict[str, Loss] = {
    "cross-entropy": LOGISTIC,
    "zero-one": ZeroOne(),
    "squared": SQUARED_ERROR,
    "sigmoid-squared": SigmoidSquaredError(),
    "hinge": Hinge(),
}
