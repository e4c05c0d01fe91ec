"""Round numbers: for points to snap to, and for axes that should move only now and then."""

from collections.abc import Sequence

import numpy as np

from playground.model.arrays import Floats


def snap_spacing(units_per_pixel: Floats) -> Floats:
    """For each axis, the smallest of 1, 5, 10, 50, … that is easy to hit."""
    return np.array([round_up(12 * abs(each), (1, 5)) for each in units_per_pixel])


def snapped(place: Floats, units_per_pixel: Floats) -> Floats:
    spacing = snap_spacing(units_per_pixel)
    return np.array([float(f"{value:.14g}") + 0.0 for value in np.round(place / spacing) * spacing])


def round_up(value: float, steps: Sequence[float] = (1, 1.2, 1.5, 2, 3, 4, 6, 8)) -> float:
    """Round up to one of the steps times a power of ten."""
    power = 10 ** np.floor(np.log10(value))
    return next((step * power for step in steps if step * power >= value), 10 * power)
