"""A linear model with its weights: z = W ψ(u) + b."""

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

    @cached_property
    def in_user_units(self) -> "LinearModel":
        """Itself, if it has no other form. For reading only: computing in u is safer."""
        converted = self.basis.in_user_units(self.weights)
        return LinearModel(*converted) if converted else self
