"""How good a fit is, in terms that a class can read."""

import numpy as np

from playground.model.arrays import Floats, Ints, Mask


def rmse(y: Floats, t: Floats) -> float:
    return float(np.sqrt(np.mean((y - t) ** 2)))


def winners(z: Floats) -> Mask:
    """The largest logit of each point, a tie going to the first. Far quicker than argmax."""
    leading = z == z.max(axis=0)
    taken = leading[0].copy()
    for row in leading[1:]:
        row &= ~taken
        taken |= row
    return leading


def confusion(actual: Ints, chosen: Ints, classes: int) -> Ints:
    """Counts, with a row for each actual class and a column for each chosen one."""
    return np.bincount(actual * classes + chosen, minlength=classes**2).reshape(classes, classes)
