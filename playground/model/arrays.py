"""Names for the kinds of array, and taking parts of long ones."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


def taken(values: Floats, places: Ints) -> Floats:
    """The values at these places along the last axis. If the places are all of them, in order,
    nothing is copied."""
    is_all = len(places) == values.shape[-1] and bool((places[1:] > places[:-1]).all())
    return np.ascontiguousarray(values) if is_all else values.take(places, axis=-1)
