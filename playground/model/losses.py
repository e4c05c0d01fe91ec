"""Losses. Each works on the logits z alone, and owns its link from z to the prediction y."""

from abc import ABC, abstractmethod

import numpy as np

from playground.model.arrays import Floats


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ), arranged so that no exponential overflows."""
    decay = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, decay) / (1 + decay)


def softmax(z: Floats) -> Floats:
    """yₖ = exp(zₖ) / Σⱼ exp(zⱼ), down each column."""
    exponentials = np.exp(z - z.max(axis=0))
    return exponentials / exponentials.sum(axis=0)


class Loss(ABC):
    curvature_bound: float
    """No second derivative with respect to z exceeds this."""

    ignores_shift = False
    """Whether adding one number to all of a point's logits changes nothing."""

    @abstractmethod
    def predict(self, z: Floats) -> Floats:
        """The prediction y."""

    @abstractmethod
    def evaluate(self, z: Floats, t: Floats) -> tuple[float, Floats]:
        """The loss summed over all points, and its derivative with respect to each z."""

    @abstractmethod
    def second_derivative(self, y: Floats, i: int, j: int) -> Floats | None:
        """∂²loss / ∂zᵢ∂zⱼ at each point, given the predictions; None where it is always 0."""


class SquaredError(Loss):
    """loss = ½(y − t)² with y = z, so ∂loss/∂z = y − t."""

    curvature_bound = 1.0

    def predict(self, z: Floats) -> Floats:
        return z

    def evaluate(self, z: Floats, t: Floats) -> tuple[float, Floats]:
        residual = z - t
        return float(np.vdot(residual, residual)) / 2, residual

    def second_derivative(self, y: Floats, i: int, j: int) -> Floats | None:
        return np.ones(y.shape[1]) if i == j else None


class LogisticCrossEntropy(Loss):
    """loss = −t log y − (1 − t) log(1 − y) with y = σ(z), so ∂loss/∂z = y − t.

    Computed as log(1 + eᶻ) − tz, which stays finite when y rounds to 0 or 1.
    """

    curvature_bound = 1 / 4

    def predict(self, z: Floats) -> Floats:
        return sigmoid(z)

    def evaluate(self, z: Floats, t: Floats) -> tuple[float, Floats]:
        losses = np.maximum(z, 0) - t * z + np.log1p(np.exp(-np.abs(z)))
        return float(losses.sum()), sigmoid(z) - t

    def second_derivative(self, y: Floats, i: int, j: int) -> Floats | None:
        return y[i] * (1 - y[i]) if i == j else None


class SoftmaxCrossEntropy(Loss):
    """loss = −Σₖ tₖ log yₖ with y = softmax(z) and one-hot t, so ∂loss/∂z = y − t.

    Computed as log Σₖ exp(zₖ) − Σₖ tₖzₖ, after moving the largest logit to 0.
    """

    curvature_bound = 1 / 2
    ignores_shift = True

    def predict(self, z: Floats) -> Floats:
        return softmax(z)

    def evaluate(self, z: Floats, t: Floats) -> tuple[float, Floats]:
        shifted = z - z.max(axis=0)
        target_logits = np.vdot(t, shifted)
        y = np.exp(shifted, out=shifted)
        totals = y.sum(axis=0)
        y /= totals
        return float(np.log(totals).sum() - target_logits), np.subtract(y, t, out=y)

    def second_derivative(self, y: Floats, i: int, j: int) -> Floats | None:
        return y[i] * ((i == j) - y[j])


SQUARED_ERROR = SquaredError()
LOGISTIC = LogisticCrossEntropy()
SOFTMAX = SoftmaxCrossEntropy()
