"""Split keys are numbers in [0, 1) that say which points are held out: those below the share."""

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.steady_random import SteadyRandom

GOLDEN_STEP = (5**0.5 - 1) / 2  # its multiples leave no large gap in [0, 1), however few


def spread_split_keys(places: Ints, first: float = 0.5) -> Floats:
    return (first + GOLDEN_STEP * places) % 1


def random_split_keys(classes: Ints, seed: int, is_steady: bool = False) -> Floats:
    """A key for each point, so that any share holds out that share of each class."""
    count = len(classes)
    random = SteadyRandom(f"lots {seed}") if is_steady else np.random.default_rng([seed, count])
    place, split_keys = np.empty((2, count))
    for point_class in np.flatnonzero(np.bincount(classes)):
        members = np.flatnonzero(classes == point_class)
        place[members] = (random.permutation(len(members)) + random.random()) / len(members)
    split_keys[place.argsort()] = (np.arange(count) + 0.5) / count
    return split_keys
