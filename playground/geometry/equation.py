"""Weights as they are printed. Someone who copies them down must get the model's predictions."""

from dataclasses import dataclass

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.linear_model import LinearModel

MISPREDICTION = 2e-3  # of the logits' spread: about a pixel
MOST_READABLE_DIGITS = 6
MOST_POINTS_CHECKED = 200


@dataclass(frozen=True, eq=False)
class Printed:
    weights: Floats  # rounded
    digits: Ints  # significant, for each weight


def printed_forms(model: LinearModel, x: Floats) -> tuple[Printed | None, Printed]:
    """The model in the user's units, unless a readable number of digits would mispredict at points
    x; and as trained, with as many digits as it takes."""
    x = x[:, :: x.shape[1] // MOST_POINTS_CHECKED + 1]
    with np.errstate(all="ignore"):
        exact, in_x = model.logits(x), model.in_user_units
        trained = _shortest(model, x, exact, 16)
        trained = trained or Printed(model.weights, np.full(model.weights.shape, 17))
        readable = trained if in_x is model else _shortest(in_x, x, exact, MOST_READABLE_DIGITS)
        return readable, trained


def reproducing_digits(form: LinearModel, model: LinearModel, x: Floats) -> int | None:
    """How many, from eight up, the weights of one form of a model need to give its predictions
    to the sixth digit. None if they cancel so much that no number of digits is enough."""
    x = x[:, :: x.shape[1] // MOST_POINTS_CHECKED + 1]
    with np.errstate(all="ignore"):
        exact, design = model.logits(x), form.basis.design(x)
        allowed = 5e-7 * (np.ptp(exact, axis=1).max() + 1e-6 * np.abs(exact).max())
        for digits in range(8, 18):
            if np.abs(_rounded(form.weights, digits) @ design - exact).max() <= allowed:
                return digits
    return None


def _rounded(weights: Floats, digits: Ints | int) -> Floats:
    return np.vectorize(lambda weight, count: float(f"{weight:.{count}g}"))(weights, digits)


def _shortest(model: LinearModel, x: Floats, exact: Floats, most_digits: int) -> Printed | None:
    weights, design = model.weights, model.basis.design(x)
    size = np.abs(exact).max()
    spread = np.ptp(exact, axis=1).max()
    allowed = MISPREDICTION * (spread if spread > 1e-12 * size else size)
    parts = np.abs(weights) * np.abs(design).max(axis=1)
    # What is left of an exact 0 after rounding errors, or a descent, reads better as 0.
    weights = np.where(parts < max(1e-12 * size, 2e-5 * spread), 0, weights)
    # A term that adds a hundredth of what the largest does can spare two digits.
    spare = np.nan_to_num(np.log10(parts.max() / parts) + 0.3, posinf=0).astype(int)
    for most in range(4, most_digits + 1):
        digits = np.maximum(most - spare, most - 2)
        rounded = _rounded(weights, digits)
        if np.abs(rounded @ design - exact).max() <= allowed:
            return Printed(rounded, digits)
    return None
