"""The values that a sweep tries, as they are typed."""

import re
from contextlib import suppress

import numpy as np

from playground.evaluation.sweep import Swept
from playground.limits import Bounds, InputError
from playground.ui.style.text import parse_number

MOST_VALUES, LAMBDAS_IN_A_RANGE = 100, 15


def read_values(text: str, swept: Swept, max_degree: int) -> tuple[float, ...]:
    """Read a list such as “1, 3, 9”, or a range such as “0 to 6”."""
    is_degree = swept is Swept.DEGREE
    bounds = Bounds(0, max_degree, whole=True) if is_degree else Bounds(0, 1e12, excluding=0)
    ends = re.split(r"\s*(?:\bto\b|\.\.+|…|–)\s*", text.strip())
    words = ends if len(ends) == 2 else re.findall(r"[^\s;]+", re.sub(r",(\s|$)", " ", text))
    values = sorted({value for word in words for value in _numbers(word, bounds)})
    if len(ends) == 2 and is_degree:
        values = list(range(int(values[0]), int(values[-1]) + 1))
    elif len(ends) == 2:
        spaced = np.geomspace(values[0], values[-1], LAMBDAS_IN_A_RANGE)
        values = sorted({float(f"{value:.3g}") for value in spaced})
    if len(values) > MOST_VALUES:
        raise InputError(f"A sweep takes at most {MOST_VALUES} values.")
    return tuple(map(int if is_degree else float, values))


def _numbers(word: str, bounds: Bounds) -> list[float]:
    """A comma is a decimal mark if it can be."""
    for parts in ([word], word.split(",")):
        with suppress(ValueError):
            values = [parse_number(part) for part in parts]
            if all(value in bounds for value in values):
                return values
    raise InputError(f"Each value to sweep must be {bounds}, not “{word[:30]}”.")
