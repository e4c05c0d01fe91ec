"""Reading an option's value, which is text on the command line and any object in Python."""

import os
from collections.abc import Iterable, Mapping
from math import inf
from numbers import Real
from pathlib import Path

import numpy as np

from playground.evaluation.folds import FoldCount
from playground.files.tables.reading import ALL
from playground.limits import Bounds, unexpected
from playground.live.pace import Speed
from playground.names import Names, listed


def whole(value: object) -> int:
    return int(Bounds(0, whole=True).read(value))


def lines(value: object) -> tuple[int, ...]:
    expected = "the numbers of lines, from 1, between commas"
    parts = value.split(",") if isinstance(value, str) else _items(value)
    return tuple(int(Bounds(1, whole=True).read(part, expected)) for part in parts)


def lines_or_all(value: object) -> tuple[int, ...] | str:
    return ALL if str(value) == ALL else lines(value)


def folds(value: object) -> FoldCount:
    if str(value) == "all":
        return "all"
    return int(Bounds(2, whole=True).read(value, "all, or a whole number from 2"))


def pixels(value: object) -> int:
    return int(Bounds(200, 8000).read(value))


def speed(value: object) -> Speed:
    if str(value) == "auto":
        return "auto"
    return inf if str(value) == "max" else Bounds(1).read(value, "auto, max, or 1 or more")


def switch(value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise unexpected(value, "True or False")
    return bool(value)


def one_of(choices: Mapping[str, object], value: object) -> object:
    if str(value) not in choices:
        raise unexpected(value, f"one of {', '.join(choices)}")
    return choices[str(value)]


def path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise unexpected(value, "the path of a file")
    return Path(value)


def name(value: object) -> str:
    """A class or a column may be called by a number."""
    if not isinstance(value, str | Real | np.bool_):
        raise unexpected(value, "text")
    return str(value)


def names(value: object) -> Names:
    return value if isinstance(value, str) else tuple(map(name, _items(value)))


def marks(value: object) -> tuple[str, ...]:
    return tuple(listed(names(value), ()))


def places(value: object) -> tuple[object, ...]:
    def read(place: object) -> object:
        if isinstance(place, Mapping):
            return {str(name): str(each) for name, each in place.items()}
        return place if isinstance(place, str) else tuple(map(str, _items(place)))

    return tuple(map(read, [value] if isinstance(value, Mapping) else _items(value)))


def _items(value: object) -> list[object]:
    if isinstance(value, Mapping):
        raise unexpected(value, "a list")
    is_one = isinstance(value, str) or getattr(value, "ndim", None) == 0
    return list(value) if isinstance(value, Iterable) and not is_one else [value]
