"""A model as it looks over the two axes that are shown. Any other inputs are held still."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.model.arrays import Floats
from playground.model.basis import Basis
from playground.scene.scene import Scene

Axes = tuple[int | None, ...]  # the input along each, if it is one


@dataclass(frozen=True, eq=False)
class Section:
    """Its places are in the axes' units, a row each."""

    weights: Floats
    basis: Basis
    axes: Axes
    held: tuple[float, ...]  # a value for each input

    @classmethod
    def of(cls, scene: Scene, weights: Floats) -> "Section":
        return cls(weights, scene.basis, scene.inputs_on_axes, scene.basis.scaling.centre)

    def inputs_at(self, places: ArrayLike) -> Floats:
        along = np.reshape(places, (-1, 2)).T
        x = np.repeat(np.array(self.held)[:, None], along.shape[1], axis=1)
        for index, values in zip(self.axes, along, strict=True):
            if index is not None:
                x[index] = values
        return x

    def logits(self, places: ArrayLike) -> Floats:
        """outputs × places"""
        return self.weights @ self.basis.design(self.inputs_at(places))

    def slopes(self, places: ArrayLike) -> Floats:
        """Along each axis: 2 × outputs × places."""
        slopes = self.basis.slopes(self.weights, self.inputs_at(places))
        return np.array([0 * slopes[0] if index is None else slopes[index] for index in self.axes])

    def with_weights(self, weights: Floats) -> "Section":
        return Section(weights, self.basis, self.axes, self.held)

    def deciding_at(self, cut: float) -> "Section":
        """Shifted, so that it decides at z = 0."""
        return self.with_weights(self.weights - cut * np.eye(1, self.basis.size))

    def with_a_logit_per_class(self) -> "Section":
        """A binary model as the two-class softmax that it equals: logits −z/2 and z/2."""
        return self if len(self.weights) > 1 else self.with_weights(self.weights * [[-0.5], [0.5]])
