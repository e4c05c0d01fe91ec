"""How much each point could move a least-squares fit, and how much it does."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective

ALL_ITS_OWN = 1 - 1e-6  # with more leverage, the fit follows the point wherever it goes


class Influence(NamedTuple):
    leverages: Floats
    cooks: Floats  # Cook's distances; NaN where they are undefined
    studentized: Floats  # each residual over its standard error, with that point left out of s


def influence(objective: Objective) -> Influence:
    """Each point's influence, for an objective with no penalty.
    Cook's distance is Dᵢ = rᵢ² hᵢ / (p s² (1 − hᵢ)²)."""
    design, leverages, t = objective.whitening.design, objective.leverages, objective.targets[0]
    terms, points = design.shape
    residuals = t - design @ t @ design / points
    squares, undefined = residuals**2, np.full(points, np.nan)
    if points <= terms or squares.sum() <= 1e-26 * (t @ t):
        return Influence(leverages, undefined, undefined)
    left = np.where(leverages < ALL_ITS_OWN, 1 - leverages, np.nan)
    variance = squares.sum() / (points - terms)
    cooks = squares * leverages / (terms * variance * left**2)
    if points == terms + 1:
        return Influence(leverages, cooks, undefined)
    without_point = (squares.sum() - squares / left) / (points - terms - 1)
    spreads = np.sqrt(np.where(without_point > 0, without_point, np.nan) * left)
    return Influence(leverages, cooks, residuals / spreads)


def normal_quantiles(values: Floats) -> Floats:
    """For each value, where one of its rank is expected among as many standard normal ones."""
    return _rising_quantiles(len(values))[values.argsort().argsort()]


@lru_cache(maxsize=1)
def _rising_quantiles(count: int) -> Floats:
    """SciPy would take longer to import than this takes for 100,000 values."""
    from statistics import NormalDist

    offset = 3 / 8 if count <= 10 else 1 / 2  # as in R's qqnorm
    shares = (np.arange(count) + 1 - offset) / (count + 1 - 2 * offset)
    return np.fromiter(map(NormalDist().inv_cdf, shares.tolist()), float)


def most_influential(objective: Objective) -> int:
    return int(np.nan_to_num(influence(objective).cooks).argmax())
