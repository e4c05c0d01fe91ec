"""How much each point could move a least-squares fit, and how much it does."""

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
    from scipy.special import ndtri  # here, so that a launch does not wait for it

    offset = 3 / 8 if len(values) <= 10 else 1 / 2  # as in R's qqnorm
    return ndtri((values.argsort().argsort() + 1 - offset) / (len(values) + 1 - 2 * offset))


def most_influential(objective: Objective) -> int:
    return int(np.nan_to_num(influence(objective).cooks).argmax())
