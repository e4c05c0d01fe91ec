"""Quicker ways to work out what the losses, the bases and the cost define."""

from collections.abc import Callable
from math import ceil

import numpy as np

from playground.model.arrays import Floats
from playground.model.scaling import Scaling

FEW_POINTS, FEW_TERMS = 200, 30  # up to these the definitions themselves run, as they are read
POINTS_AT_A_TIME = 10_000  # so many stay in the processor's cache
# Each total is between 1 and the number of classes, so the product of this many is finite.
TOTALS_PER_LOGARITHM = 128


def softmax_cross_entropy(z: Floats, t: Floats, overwrite_z: bool) -> tuple[float, Floats]:
    """The summed loss and its slope, sharing their exponentials: training spends its time here."""
    y = np.subtract(z, z.max(axis=0), out=z if overwrite_z else None)
    target_logits = np.vdot(t, y)
    totals = np.exp(y, out=y).sum(axis=0)
    y *= 1 / totals
    products = np.multiply.reduceat(totals, np.arange(0, len(totals), TOTALS_PER_LOGARITHM))
    return float(np.log(products).sum() - target_logits), np.subtract(y, t, out=y)


def design_in_blocks(design_of: Callable[[Floats], Floats], x: Floats, terms: int) -> Floats:
    """The same as design_of(x), worked out for some of the points at a time."""
    design = np.empty((terms, x.shape[1]))
    for start in range(0, x.shape[1], POINTS_AT_A_TIME):
        some = slice(start, start + POINTS_AT_A_TIME)
        design[:, some] = design_of(x[:, some])
    return design


def ones_and_scaled(v: Floats, scaling: Scaling) -> Floats:
    """The design of degree 1, with no array made on the way."""
    design = np.empty((1 + len(v), v.shape[1]))
    design[0] = 1
    np.subtract(v, np.array(scaling.centre)[:, None], out=design[1:])
    design[1:] /= np.array(scaling.half_width)[:, None]
    return design


def blocks(design: Floats, targets: Floats) -> list[tuple[Floats, Floats]]:
    """The design and targets in pieces that stay in the processor's cache."""
    count = ceil(design.shape[1] / POINTS_AT_A_TIME)
    designs = np.array_split(design, count, axis=1)
    their_targets = map(np.ascontiguousarray, np.array_split(targets, count, axis=1))
    return list(zip(designs, their_targets, strict=True))
