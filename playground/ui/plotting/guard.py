"""Keeps an error in painting from reaching Qt, which would crash on it."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import numpy as np

Arguments = ParamSpec("Arguments")


def guarded(paint: Callable[Arguments, None]) -> Callable[Arguments, None]:
    @wraps(paint)
    def painting(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            with np.errstate(all="ignore"):  # far from the data a high power may overflow
                paint(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return painting
