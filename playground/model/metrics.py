"""How good a fit is, in terms that a class can read."""

import numpy as np

from playground.model.arrays import Floats, Ints, Mask

# Logits that differ by less, as a share of their size or of 1, are equal but for rounding.
TIE = 1e-9


def tied_with(z: Floats | float) -> Floats:
    """The lowest logit that is a tie with z."""
    return z - TIE * np.maximum(np.abs(z), 1)


def rmse(y: Floats, t: Floats) -> float:
    return float(np.sqrt(np.mean((y - t) ** 2)))


def winners(z: Floats) -> Mask:
    """Mark the largest logit of each point, a tie going to the first. This is far quicker than
    argmax."""
    leading = z >= tied_with(z.max(axis=0))
    taken = leading[0].copy()
    for row in leading[1:]:
        row &= ~taken
        taken |= row
    return leading


def confusion(actual: Ints, chosen: Ints, classes: int) -> Ints:
    """Counts, with a row for each actual class and a column for each chosen one."""
    return np.bincount(actual * classes + chosen, minlength=classes**2).reshape(classes, classes)
