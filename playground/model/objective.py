"""The cost J = ℓ + λ ½‖W‖², where ℓ is the mean loss. The bias is never penalized."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats
from playground.model.losses import Loss


@dataclass(frozen=True, eq=False)
class Objective:
    design: Floats
    targets: Floats
    loss: Loss
    lam: float = 0.0

    @property
    def points(self) -> int:
        return self.design.shape[1]

    def zero_weights(self) -> Floats:
        return np.zeros((len(self.targets), len(self.design)))

    def evaluate(self, weights: Floats) -> tuple[float, Floats]:
        """The cost J, and the gradient of the mean loss ℓ alone."""
        total_loss, dloss_dz = self.loss.evaluate(weights @ self.design, self.targets)
        cost = total_loss / self.points
        if self.lam:
            w = weights[:, 1:]
            cost += self.lam * float(np.vdot(w, w)) / 2
        return cost, dloss_dz @ self.design.T / self.points

    def cost(self, weights: Floats) -> float:
        return self.evaluate(weights)[0]

    def gradient(self, weights: Floats) -> Floats:
        """∂J/∂weights, the penalty included."""
        return self.evaluate(weights)[1] + self.lam_per_term * weights

    @cached_property
    def lam_per_term(self) -> Floats:
        """λ for each column of the weights: 0 for the bias."""
        return np.concatenate([[0.0], np.full(len(self.design) - 1, self.lam)])

    @cached_property
    def curvature(self) -> float:
        """L: J curves no more sharply than this, so descent is stable for α < 2/L."""
        second_moments = self.design @ self.design.T / self.points
        bound = self.loss.curvature_bound * second_moments + np.diag(self.lam_per_term)
        return float(np.linalg.eigvalsh(bound)[-1]) if np.isfinite(bound).all() else np.inf
