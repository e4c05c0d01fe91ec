"""A linear model with its weights: z = W ψ(u) + b."""

from dataclasses import dataclass

import numpy as np

from playground.model.arrays import Floats
from playground.model.features import derivative_matrix, design_matrix
from playground.model.scaling import Scaling, expansion_matrix


@dataclass(frozen=True, eq=False)
class LinearModel:
    weights: Floats
    degree: int
    scaling: Scaling

    def logits(self, x: Floats) -> Floats:
        """z at each point: outputs × points."""
        return self.weights @ design_matrix(self.scaling.apply(x), self.degree)

    def slopes(self, x: Floats) -> Floats:
        """∂z/∂x at each point: inputs × outputs × points."""
        design = design_matrix(self.scaling.apply(x), self.degree)
        return np.stack(
            [
                self.weights @ derivative_matrix(len(x), self.degree, along) @ design / half_width
                for along, half_width in enumerate(self.scaling.half_width)
            ]
        )

    def user_weights(self) -> Floats:
        """The same polynomial in monomials of x. For reading only: computing in u is safer."""
        return self.weights @ expansion_matrix(self.scaling, self.degree)
