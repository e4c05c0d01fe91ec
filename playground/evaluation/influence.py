"""How much each point could move a least-squares fit, and how much it does."""

from typing import NamedTuple

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective

ALL_ITS_OWN = 1 - 1e-6  # with more leverage, the fit follows the point wherever it goes


class Influence(NamedTuple):
    leverages: Floats
    cooks: Floats  # Cook's distances; NaN where they are undefined


def influence(objective: Objective) -> Influence:
    """Of an objective with no penalty. Dᵢ = rᵢ² hᵢ / (p s² (1 − hᵢ)²)"""
    design, leverages, t = objective.whitening.design, objective.leverages, objective.targets[0]
    terms, points = design.shape
    squares = (t - design @ t @ design / points) ** 2
    if points <= terms or squares.sum() <= 1e-26 * (t @ t):
        return Influence(leverages, np.full(points, np.nan))
    left = np.where(leverages < ALL_ITS_OWN, 1 - leverages, np.nan)
    variance = squares.sum() / (points - terms)
    return Influence(leverages, squares * leverages / (terms * variance * left**2))


def most_influential(objective: Objective) -> int:
    return int(np.nan_to_num(influence(objective).cooks).argmax())
