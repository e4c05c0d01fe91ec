"""A linear model: z = W ψ(u) + b.

The link and the loss decide which model of the textbook it is:

    linear regression     y = z            squared error
    logistic regression   y = σ(z)         cross-entropy
    softmax regression    y = softmax(z)   cross-entropy
    Poisson regression    y = eᶻ           the Poisson loss
    a linear SVM          the sign of z    the hinge loss, with the L2 penalty
"""

from dataclasses import dataclass
from functools import cached_property

from playground.model.arrays import Floats
from playground.model.basis import Basis


@dataclass(frozen=True, eq=False)
class LinearModel:
    weights: Floats
    basis: Basis

    def logits(self, x: Floats) -> Floats:
        """z at each point: outputs × points."""
        return self.weights @ self.basis.design(x)

    @property
    def feature_weights(self) -> Floats:
        """W: all the weights but the bias."""
        return self.weights[:, self.basis.biases :]

    @cached_property
    def in_user_units(self) -> "LinearModel":
        """The same model in the unscaled variables, or itself if it has no other form. For reading
        only: computing in u is safer."""
        weights, basis = self.basis.in_user_units(self.weights)
        return self if basis is self.basis else LinearModel(weights, basis)
