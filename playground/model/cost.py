"""The cost J = ℓ + λR, where ℓ is the mean loss. The bias is never penalized."""

from dataclasses import dataclass

from playground.model.arrays import Floats, Ints
from playground.model.loss import Loss
from playground.model.penalties import PENALTIES, Penalty

EVERY_POINT = slice(None)


@dataclass(frozen=True, eq=False)
class Cost:
    design: Floats
    targets: Floats
    loss: Loss
    lam: float = 0.0
    penalty: Penalty = PENALTIES["l2"]
    biases: int = 1  # how many terms are the constant: 1, or 0 in a model without an intercept

    def cost(self, weights: Floats) -> float:
        return self.mean_loss(weights) + self.penalty_cost(weights)

    def mean_loss(self, weights: Floats) -> float:
        return float(self.loss.per_point(weights @ self.design, self.targets).mean())

    def penalty_cost(self, weights: Floats) -> float:
        return self.lam * self.penalty.value(self.penalized(weights)) if self.lam else 0.0

    def penalized(self, weights: Floats) -> Floats:
        """W: a view of all the weights but the bias."""
        return weights[..., self.biases :]

    def loss_gradient(self, weights: Floats, batch: Ints | slice = EVERY_POINT) -> Floats:
        """∂ℓ/∂weights: the mean over the points of ∂loss/∂z times each term."""
        design = self.design[:, batch]
        dloss_dz = self.loss.derivative(weights @ design, self.targets[:, batch])
        return dloss_dz @ design.T / design.shape[1]

    def penalty_gradient(self, weights: Floats) -> Floats:
        """λ ∂R/∂weights. Added to the loss's gradient, it gives the gradient of J."""
        gradient = self.lam * self.penalty.derivative(weights)
        gradient[:, : self.biases] = 0
        return gradient
