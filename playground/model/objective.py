"""A cost, with what the optimizers and solvers need to know about it, each worked out once."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.model import shortcuts
from playground.model.arrays import Floats, Ints, taken
from playground.model.cost import Cost
from playground.model.whitening import MANY_POINTS, Whitening, whiten

ROUND = 100  # a condition number that costs no digits to speak of


@dataclass(frozen=True, eq=False)
class Objective(Cost):
    @property
    def points(self) -> int:
        return self.design.shape[1]

    @property
    def ridge(self) -> float:
        """The curvature that the penalty adds."""
        return self.lam if self.penalty.smooth else 0.0

    @property
    def is_smooth(self) -> bool:
        return self.loss.smooth and self.ridge == self.lam

    @cached_property
    def bias_alone(self) -> Floats:
        """The weights that the solvers start from: the loss's own start, and no slope."""
        return self.loss.start(self.targets) * np.eye(1, len(self.design)) * self.biases

    @cached_property
    def floor(self) -> float:
        """A number that no cost is below. It is 0 for most losses, and may be negative."""
        return self.loss.least_mean(self.targets)

    @cached_property
    def reducible_cost(self) -> float:
        """How far the cost of a bias alone is above the floor."""
        return max(self.constant_cost(self.loss.start(self.targets)) - self.floor, 0.0)

    @cached_property
    def scale(self) -> float:
        """What a solver measures differences in cost against."""
        return self.reducible_cost or 1.0

    def zero_weights(self) -> Floats:
        return np.zeros((len(self.targets), len(self.design)))

    def evaluate(self, weights: Floats) -> tuple[float, Floats]:
        """The same as `cost` and `loss_gradient`, which for many points take one pass."""
        if self.points <= shortcuts.FEW_POINTS:
            return self.cost(weights), self.loss_gradient(weights)
        total_loss, total_gradient = 0.0, np.zeros(weights.shape)
        for design, targets in self._blocks:
            loss, dloss_dz = self.loss.evaluate(weights @ design, targets, overwrite_z=True)
            total_loss += loss
            total_gradient += dloss_dz @ design.T
        return total_loss / self.points + self.penalty_cost(weights), total_gradient / self.points

    @cached_property
    def _blocks(self) -> list[tuple[Floats, Floats]]:
        return shortcuts.blocks(self.design, self.targets)

    def constant_cost(self, z: Floats | float) -> float:
        """The cost of giving every point the same logits."""
        return float(self.loss.per_point(z + np.zeros_like(self.targets), self.targets).mean())

    def pulling_points(self, weights: Floats) -> Ints:
        """The points whose loss has a slope."""
        return np.flatnonzero(self.loss.derivative(weights @ self.design, self.targets).any(axis=0))

    def on_points(self, chosen: Ints) -> "Objective":
        design, targets = taken(chosen, self.design, self.targets)
        return replace(self, design=design, targets=targets)

    @cached_property
    def loss_curvature(self) -> float:
        """c: the loss's bound on its second derivative, or else its estimate for these targets."""
        return self.loss.curvature(self.targets)

    @cached_property
    def products(self) -> Floats:
        """XᵀX: the product of each term with each other, summed over the points."""
        return self.design @ self.design.T

    @cached_property
    def eigenvalues(self) -> Floats:
        """The eigenvalues, rising, of a fixed matrix B that bounds J's second derivatives."""
        bound = self.loss_curvature * self.products / self.points
        bound += self.ridge * np.diag(np.arange(len(bound)) >= self.biases)
        return np.linalg.eigvalsh(bound).astype(float)

    @property
    def curvature(self) -> float:
        """L: J curves no more sharply than this, so descent is stable for α < 2/L."""
        return float(self.eigenvalues[-1])

    @property
    def condition_number(self) -> float:
        """How much longer than wide the valley is, squared. Past 1e16 it cannot be measured."""
        return self.curvature / max(float(self.eigenvalues[0]), 1e-16 * self.curvature)

    @cached_property
    def whitening(self) -> Whitening:
        """The coordinates in which B is the loss's curvature bound times the identity.
        L1 has no curvature, but keeps each weight under J/λ. So here it is treated as a ridge
        that would keep the weights about as small."""
        ridge = self.ridge if self.penalty.smooth else self.lam**2 / self.scale
        return whiten(self.design, ridge / self.loss_curvature, self.biases, self.products)

    @cached_property
    def newton_coordinates(self) -> Whitening:
        """Coordinates for Newton's method. Many points whose valley is round already keep their
        own, which spares a copy of the design."""
        if self.points > MANY_POINTS and self.loss.convex and self.condition_number < ROUND:
            terms = len(self.design)
            return Whitening(self.design, np.eye(terms), self.biases, rank=terms)
        return self.whitening

    @cached_property
    def leverages(self) -> Floats:
        """Under squared error, the share of each point's prediction that is its own target."""
        design = self.whitening.design
        return np.einsum("ij,ij->j", design, design) / self.points
