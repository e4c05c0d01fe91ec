"""Penalties R on the weights W. The bias is never passed to them."""

from abc import ABC, abstractmethod

import numpy as np

from playground.model.arrays import Floats


class Penalty(ABC):
    title: str
    formula: str  # LaTeX
    smooth: bool

    def value(self, w: Floats) -> float:
        return float(self.per_weight(w).sum())

    @abstractmethod
    def per_weight(self, w: Floats) -> Floats: ...

    @abstractmethod
    def derivative(self, w: Floats) -> Floats: ...

    @abstractmethod
    def descend(self, w: Floats, move: Floats, alpha_lambda: float) -> Floats:
        """The new weights, from the old ones and the move that the loss alone asks for."""


class L2(Penalty):
    """The ridge penalty, also called weight decay. It shrinks every weight."""

    title = "L2: ½‖W‖²"
    formula = r"\frac{1}{2} \|\mathbf{W}\|^2"
    smooth = True

    def per_weight(self, w: Floats) -> Floats:
        return w * w / 2

    def derivative(self, w: Floats) -> Floats:
        return w

    def descend(self, w: Floats, move: Floats, alpha_lambda: float) -> Floats:
        return (1 - alpha_lambda) * w + move


class L1(Penalty):
    """The lasso penalty. It sets some weights to exactly zero."""

    title = "L1: ‖W‖₁"
    formula = r"\|\mathbf{W}\|_1"
    smooth = False

    def per_weight(self, w: Floats) -> Floats:
        return np.abs(w)

    def derivative(self, w: Floats) -> Floats:
        return np.sign(w)

    def descend(self, w: Floats, move: Floats, alpha_lambda: float) -> Floats:
        """A soft threshold: go αλ toward zero, and stop there rather than cross it."""
        moved = w + move
        return moved - np.clip(moved, -alpha_lambda, alpha_lambda)


PENALTIES: dict[str, Penalty] = {"l2": L2(), "l1": L1()}
