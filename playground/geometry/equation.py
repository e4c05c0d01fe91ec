"""Weights as they are printed. Someone who copies them down must get the model's predictions."""

from dataclasses import dataclass

import numpy as np

from playground.model.arrays import Floats
from playground.model.features import design_matrix
from playground.model.linear import LinearModel

MISPREDICTION = 2e-3  # of the logits' spread: about a pixel
MOST_READABLE_DIGITS = 6


@dataclass(frozen=True, eq=False)
class Printed:
    weights: Floats  # rounded
    digits: int


def printed_in_x(model: LinearModel, x: Floats) -> Printed | None:
    """In the user's units; None if a readable number of digits would mispredict at points x."""
    return _shortest(model.user_weights(), x, model, x, MOST_READABLE_DIGITS)


def printed_in_u(model: LinearModel, x: Floats) -> Printed:
    """As trained, with as many digits as it takes."""
    return _shortest(model.weights, model.scaling.apply(x), model, x, 16) or Printed(
        model.weights, 17
    )


def _shortest(
    weights: Floats, inputs: Floats, model: LinearModel, x: Floats, most_digits: int
) -> Printed | None:
    exact, design = model.logits(x), design_matrix(inputs, model.degree)
    size = np.abs(exact).max()
    spread = np.ptp(exact, axis=1).max()
    allowed = MISPREDICTION * (spread if spread > 1e-12 * size else size)
    # What is left of an exact 0 after rounding errors reads better as 0.
    weights = np.where(np.abs(weights) * np.abs(design).max(axis=1) < 1e-12 * size, 0, weights)
    for digits in range(4, most_digits + 1):
        rounded = np.array([[float(f"{w:.{digits}g}") for w in row] for row in weights.tolist()])
        if np.abs(rounded @ design - exact).max() <= allowed:
            return Printed(rounded, digits)
    return None
