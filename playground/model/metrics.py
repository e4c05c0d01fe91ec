"""How good a fit is, in terms that a class can read."""

import numpy as np

from playground.model.arrays import Floats, Ints, Mask


def rmse(y: Floats, t: Floats) -> float:
    return float(np.sqrt(np.mean((y - t) ** 2)))


def decide(z: Floats) -> Ints:
    """The class chosen at each point. One logit: the second class when z ≥ 0.
    Several: the largest, a tie going to the first."""
    return (z[0] >= 0).astype(np.int64) if len(z) == 1 else z.argmax(axis=0)


def mistakes(z: Floats, t: Floats) -> Mask:
    """Which points get another class than their own."""
    return decide(z) != (t[0] if len(t) == 1 else t.argmax(axis=0))
