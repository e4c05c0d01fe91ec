"""A model as it looks over the two axes that are shown. Any other inputs are held still."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.model.arrays import Floats
from playground.model.basis import CONSTANT, Basis
from playground.model.links import IDENTITY, Link
from playground.scene.scene import Scene

Axes = tuple[int | None, ...]  # the input along each, if it is one


@dataclass(frozen=True, eq=False)
class Section:
    """The model over two axes, with any other inputs held still. Its places are in the axes' units,
    a row each."""

    weights: Floats
    basis: Basis
    axes: Axes
    held: tuple[float, ...]  # a value for each input
    link: Link = IDENTITY

    @classmethod
    def of(cls, scene: Scene, weights: Floats) -> "Section":
        link = scene.settings.loss.link
        return cls(weights, scene.basis, scene.inputs_on_axes, scene.held_inputs, link)

    @property
    def is_straight(self) -> bool:
        """Whether its predictions are, and not only its logits."""
        return self.basis.is_straight and self.link is IDENTITY

    def inputs_at(self, places: ArrayLike) -> Floats:
        along = np.reshape(places, (-1, 2)).T
        x = np.repeat(np.array(self.held)[:, None], along.shape[1], axis=1)
        for index, values in zip(self.axes, along, strict=True):
            if index is not None:
                x[index] = values
        return x

    def logits(self, places: ArrayLike) -> Floats:
        """z at each place, as outputs × places."""
        return self.weights @ self.basis.design(self.inputs_at(places))

    def predictions(self, places: ArrayLike) -> Floats:
        """y at each place, as outputs × places."""
        return self.link.predict(self.logits(places))

    def prediction_slopes(self, places: ArrayLike) -> Floats:
        """The slopes of y, shaped like `slopes`. Each output must depend on its own logit alone."""
        return self.link.slope(self.logits(places)) * self.slopes(places)

    def slopes(self, places: ArrayLike) -> Floats:
        """The logits' slopes along each axis: 2 × outputs × places."""
        return self.basis.slopes(self.weights, self.inputs_at(places), self.axes)

    def holding(self, index: int, value: float) -> "Section":
        return replace(self, held=(*self.held[:index], value, *self.held[index + 1 :]))

    def with_weights(self, weights: Floats) -> "Section":
        return Section(weights, self.basis, self.axes, self.held, self.link)

    def deciding_at(self, cut: float) -> "Section":
        """Shifted, so that it decides at z = 0."""
        basis, weights = self.basis, self.weights
        if not basis.biases:
            basis = replace(basis, terms=(CONSTANT, *basis.terms))
            weights = np.pad(weights, [(0, 0), (1, 0)])
        return replace(self, weights=weights - cut * np.eye(1, basis.size), basis=basis)

    def with_a_logit_per_class(self) -> "Section":
        """A binary model as the two-class softmax that it equals: logits −z/2 and z/2."""
        return self if len(self.weights) > 1 else self.with_weights(self.weights * [[-0.5], [0.5]])
