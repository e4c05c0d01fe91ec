"""The caller's lists, arrays and data frames, as named columns. None of them is ever changed."""

from collections import Counter
from collections.abc import Mapping, Sized
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.files.tables.in_memory import Array, as_array
from playground.limits import InputError
from playground.notation import PLAIN


@dataclass(frozen=True)
class Data:
    columns: list[Array]
    is_named: bool  # by the caller
    targets: int = 0  # how many of the last columns are y

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def rows(self) -> int:
        return len(self.columns[0].given)


def table_data(table: object) -> Data:
    data = columns_of(table, "x")
    if not _has_columns(table):
        raise InputError("y is missing. Only a data frame, a dict of columns or a path needs none.")
    return data


def data_with_targets(x: object, y: object) -> Data:
    if isinstance(y, str):
        raise InputError(f"y holds the targets themselves. To name their column, use target={y!r}.")
    inputs, targets = columns_of(x, "x"), columns_of(y, "y")
    if inputs.rows != targets.rows:
        raise InputError(f"X has {inputs.rows:,} rows, but y has {targets.rows:,}.")
    _require_same_rows(x, y, "X and y")
    columns = list(inputs.columns)
    for target in targets.columns:
        columns.append(_named_apart(target, columns, targets.is_named))
    return Data(columns, inputs.is_named, len(targets.columns))


def columns_of(data: Any, letter: str) -> Data:  # noqa: ANN401
    """Columns without names are called by the letter: x, or x1, x2 and so on."""
    whose = "X" if letter == "x" else letter
    if _has_columns(data):
        keys = _keys(data)
        if repeated := [name for name, count in Counter(map(_name, keys)).items() if count > 1]:
            raise InputError(f"{whose} has several columns “{repeated[0]}”.")
        columns = [Array(_name(key), _as_column(data[key])) for key in keys]
        for key in keys[1:] if isinstance(data, Mapping) else ():
            _require_same_rows(data[keys[0]], data[key], f"“{keys[0]}” and “{key}”")
        is_named = keys != list(range(len(keys)))
    elif (values := as_array(data, whose)).ndim == 2:
        columns, is_named = [Array("", each) for each in values.T], False
    elif values.ndim == 0 and values.dtype.kind in "OU":
        expected = "a list, an array, a data frame or a dict of columns"
        raise InputError(f"{whose} must be {expected}, not {type(data).__name__}.")
    else:
        name = getattr(data, "name", None)
        columns = [
            Array(_name(name), _as_column(data) if hasattr(data, "dtype") else values.reshape(-1))
        ]
        is_named = isinstance(name, str) and bool(name.strip())
    _require_equal_lengths(columns, whose)
    if not is_named:
        names = PLAIN.variables(letter, len(columns))
        columns = [Array(name, each.given) for each, name in zip(columns, names, strict=True)]
    return Data(columns, is_named)


def _has_columns(data: object) -> bool:
    is_data_frame = hasattr(type(data), "columns") and hasattr(type(data), "to_numpy")
    is_records = isinstance(data, np.ndarray) and data.dtype.names is not None
    return is_data_frame or is_records or isinstance(data, Mapping)


def _keys(data: Any) -> list[object]:  # noqa: ANN401
    if isinstance(data, np.ndarray):
        return list(data.dtype.names or ())
    return list(data if isinstance(data, Mapping) else data.columns)


def _name(key: object) -> str:
    parts = key if isinstance(key, tuple) else (key,)
    return " ".join(" ".join(map(str, parts)).split()) or "unnamed"


def _as_column(data: object) -> object:
    """A single value is a column of one."""
    is_one = isinstance(data, str) or not isinstance(data, Sized) or getattr(data, "ndim", 1) == 0
    return [data] if is_one else data


def _require_equal_lengths(columns: list[Array], whose: str) -> None:
    if not columns:
        raise InputError(f"{whose} has no columns.")
    first = columns[0]
    for column in columns:
        if len(column.given) != len(first.given):
            counts = (f"“{each.name}” has {len(each.given):,}" for each in (first, column))
            raise InputError("The columns differ in length: {} values, but {}.".format(*counts))
    if not len(first.given):
        raise InputError(f"{whose} has no rows.")


def _require_same_rows(one: Any, other: Any, whose: str) -> None:  # noqa: ANN401
    """pandas would pair the rows by their labels, and NumPy by their places."""
    first, second = (getattr(each, "index", None) for each in (one, other))
    if first is None or second is None or callable(first) or callable(second):
        return
    if first.equals(second) or set(first).isdisjoint(second):
        return
    if set(first) == set(second):
        found, advice = "the same index, but in different orders", "Put them in one order"
    else:
        found, advice = (
            "indexes that differ in part",
            "Drop rows from both together, or from neither",
        )
    raise InputError(f"{whose} have {found}. {advice}, or pair them by position with .to_numpy().")


def _named_apart(target: Array, others: list[Array], is_named: bool) -> Array:
    taken = {other.name: other for other in others}
    if target.name not in taken:
        return target
    if is_named and repr(taken[target.name].values.tolist()) == repr(target.values.tolist()):
        raise InputError(f"“{target.name}” is the target, so it cannot be a column of X too.")
    spare = ("y", "target", *(f"target{count}" for count in range(2, len(taken) + 2)))
    return replace(target, name=next(name for name in spare if name not in taken))
