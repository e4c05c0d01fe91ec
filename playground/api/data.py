"""The caller's lists, arrays and data frames, as named columns. None of them is ever changed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.files.tables.in_memory import Array
from playground.limits import InputError
from playground.notation import PLAIN

CATEGORY_TYPES = ("category", "Categorical", "Enum")  # how pandas' and Polars' names begin


@dataclass(frozen=True)
class Data:
    columns: list[Array]
    is_named: bool  # by the caller
    targets: int = 0  # how many of the last columns are y

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]


def table_data(table: object) -> Data:
    if not _has_columns(table):
        _array(table, "X")
        raise InputError("y is missing. Only a data frame, a dict of columns or a path needs none.")
    return columns_of(table, "x")


def data_with_targets(x: object, y: object) -> Data:
    if isinstance(y, str):
        raise InputError(f"y holds the targets themselves. To name their column, use target={y!r}.")
    inputs, targets = columns_of(x, "x"), columns_of(y, "y")
    rows = [len(each.columns[0].values) for each in (inputs, targets)]
    if rows[0] != rows[1]:
        raise InputError(f"X has {rows[0]:,} rows, but y has {rows[1]:,}.")
    _require_same_order(x, y, "X and y")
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
        columns = [_column(_name(key), data[key]) for key in keys]
        for key in keys[1:] if isinstance(data, Mapping) else ():
            _require_same_order(data[keys[0]], data[key], f"“{keys[0]}” and “{key}”")
        is_named = keys != list(range(len(keys)))
    elif (values := _array(data, whose)).ndim == 2:
        columns, is_named = [Array("", each) for each in values.T], False
    else:
        name = getattr(data, "name", None)
        columns = [Array(_name(name), values, _is_category(data))]
        is_named = isinstance(name, str) and bool(name.strip())
    _require_equal_lengths(columns, whose)
    if not is_named:
        names = PLAIN.variables(letter, len(columns))
        columns = [each.named(name) for each, name in zip(columns, names, strict=True)]
    return Data(columns, is_named)


def _has_columns(data: object) -> bool:
    is_frame = hasattr(type(data), "columns") and hasattr(type(data), "to_numpy")
    is_records = isinstance(data, np.ndarray) and data.dtype.names is not None
    return is_frame or is_records or isinstance(data, Mapping)


def _keys(data: Any) -> list[object]:  # noqa: ANN401
    if isinstance(data, np.ndarray):
        return list(data.dtype.names or ())
    return list(data if isinstance(data, Mapping) else data.columns)


def _name(key: object) -> str:
    parts = key if isinstance(key, tuple) else (key,)
    return " ".join(" ".join(map(str, parts)).split()) or "unnamed"


def _column(name: str, data: object) -> Array:
    values = _array([data] if isinstance(data, str) else data, f"“{name}”", may_be_one=True)
    if values.ndim == 2 and values.shape[1] != 1:
        raise InputError(f"“{name}” is to be one column, but has {values.shape[1]}.")
    return Array(name, values.reshape(-1), _is_category(data))


def _is_category(data: object) -> bool:
    kind = getattr(data, "dtype", "")
    return not isinstance(kind, np.dtype) and str(kind).startswith(CATEGORY_TYPES)


def _array(data: Any, whose: str, may_be_one: bool = False) -> NDArray[Any]:  # noqa: ANN401
    if hasattr(data, "toarray"):
        raise InputError(f"{whose} is sparse. Make it an ordinary array with .toarray().")
    try:
        values = np.asarray(data)
    except ValueError:
        raise InputError(f"The rows of {whose} are not all of one length.") from None
    if values.dtype.kind == "U" and not isinstance(data, np.ndarray):
        values = np.array(data, dtype=object)  # numbers among words stay numbers
    if np.ma.is_masked(data):
        values = np.array(data.tolist(), dtype=object)  # with None where it is masked
    if values.ndim == 0 and values.dtype.kind in "OU" and not may_be_one:
        expected = "a list, an array, a data frame or a dict of columns"
        raise InputError(f"{whose} must be {expected}, not {type(data).__name__}.")
    if values.ndim > 2:
        raise InputError(f"{whose} has {values.ndim} dimensions. It needs a row for each point.")
    return np.atleast_1d(values)


def _require_equal_lengths(columns: list[Array], whose: str) -> None:
    if not columns:
        raise InputError(f"{whose} has no columns.")
    first = columns[0]
    for column in columns:
        if len(column.values) != len(first.values):
            counts = (f"“{each.name}” has {len(each.values):,}" for each in (first, column))
            raise InputError("The columns differ in length: {} values, but {}.".format(*counts))
    if not len(first.values):
        raise InputError(f"{whose} has no rows.")


def _require_same_order(one: Any, other: Any, whose: str) -> None:  # noqa: ANN401
    """pandas would pair the rows by their labels, and NumPy by their places."""
    first, second = (getattr(each, "index", None) for each in (one, other))
    if first is None or second is None or callable(first) or callable(second):
        return
    if not first.equals(second) and set(first) == set(second):
        advice = "Put them in one order, or pair them by position with .to_numpy()."
        raise InputError(f"{whose} have the same index, but in different orders. {advice}")


def _named_apart(target: Array, others: list[Array], is_named: bool) -> Array:
    taken = {other.name: other.values for other in others}
    if target.name not in taken:
        return target
    if is_named and repr(taken[target.name].tolist()) == repr(target.values.tolist()):
        raise InputError(f"“{target.name}” is the target, so it cannot be a column of X too.")
    spare = ("y", "target", *(f"target{count}" for count in range(2, len(taken) + 2)))
    return replace(target, name=next(name for name in spare if name not in taken))
