"""Names for the kinds of array, and taking parts of long ones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


def taken(places: Ints, *arrays: Floats) -> list[Floats]:
    """Each array at these places along its last axis. If the places are all of them, in order,
    nothing is copied."""
    if len(places) == arrays[0].shape[-1] and (places[1:] > places[:-1]).all():
        return [np.ascontiguousarray(each) for each in arrays]
    return [each.take(places, axis=-1) for each in arrays]


def stacked(rows: Sequence[Floats]) -> Floats:
    """The rows as one array. If they are the first rows of one already, nothing is copied."""
    if len(rows) == 1:
        return rows[0][None]
    whole = rows[0].base
    is_table = isinstance(whole, np.ndarray) and whole.ndim == 2 and len(whole) >= len(rows)
    if whole is not None and is_table and all(map(_is_same_memory, rows, whole)):
        return whole[: len(rows)]
    return np.array(rows, dtype=float)


def _is_same_memory(one: Floats, other: Floats) -> bool:
    is_laid_out_alike = (one.shape, one.strides) == (other.shape, other.strides)
    return is_laid_out_alike and np.may_share_memory(one[:1], other[:1])
