"""From the places at which a caller wants predictions to the model's inputs."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.api.data import Data, columns_of
from playground.api.request import Place
from playground.files.places import level_number
from playground.files.tables.conventions import Context
from playground.files.tables.in_memory import Array, cells_of, offered
from playground.files.tables.reading import Reading
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.names import counted
from playground.scene.column import Column, Kind
from playground.scene.scene import Scene


class ColumnOrder(NamedTuple):
    """The order that columns without names would have by the data that the model was fitted to."""

    names: Sequence[str] = ()
    is_certain: bool = False  # as when those had no names either


def _needed(scene: Scene) -> list[str]:
    return [scene.input_names[index] for index in scene.inputs_in_use]


def _require_one_order(needed: list[str], order: ColumnOrder) -> None:
    if (theirs := [name for name in order.names if name in needed]) and theirs != needed:
        found = f"The data have {', '.join(theirs)}, but the model has {', '.join(needed)}"
        named = ", ".join(f'"{name}": …' for name in needed[:3])
        raise InputError(f"{found}, so the order is in doubt. Name the columns, as in {{{named}}}.")


def as_text(place: Place, scene: Scene, order: ColumnOrder) -> str:
    """One place, as the command has it."""
    if isinstance(place, str):
        return place
    if isinstance(place, Mapping):
        return ",".join(place[name] for name in _all_among(_needed(scene), [*place]))
    _require_one_order(_needed(scene), order)
    return ",".join(place)


def _all_among(needed: list[str], names: list[str]) -> list[str]:
    if lacking := [name for name in needed if name not in names]:
        found = f"X has no column “{lacking[0]}”. Its columns are: {', '.join(names[:30])}"
        raise InputError(f"{found}. To go by position, give an array.")
    return needed


def coordinates_at(scene: Scene, given: Any, order: ColumnOrder, reading: Reading) -> Floats:  # noqa: ANN401
    """The given places as inputs × points, with NaN where a value is missing."""
    needed, labels = _needed(scene), getattr(given, "index", None)
    if (
        getattr(given, "ndim", 0) == 1
        and labels is not None
        and all(n in labels for n in needed[:1])
    ):
        given = given.to_dict() if needed else given  # one row of a frame
    data, context = columns_of(given, "x"), Context("X", reading)
    names = _names_for(data, needed, order)
    x = np.repeat(np.array(scene.held_inputs)[:, None], data.rows, axis=1)
    for index, name in zip(scene.inputs_in_use, needed, strict=True):
        array, own = Array(name, data.columns[names.index(name)].given), scene.chosen.inputs[index]
        x[index] = _codes(array, own, reading) if own.levels else _numbers(array, own, context)
    return x


def _names_for(data: Data, needed: list[str], order: ColumnOrder) -> list[str]:
    if data.is_named:
        _all_among(needed, data.names)
        return data.names
    is_as_fitted = len(data.columns) == len(order.names) and {*needed} <= {*order.names}
    if is_as_fitted and (order.is_certain or len(needed) < len(order.names)):
        return list(order.names)
    if needed and len(data.columns) != len(needed):
        found = f"X has {counted(len(data.columns), 'column')}"
        advice = " One point is a row: [[…]]." if len(data.columns) == 1 else ""
        raise InputError(
            f"{found}, but the model takes {len(needed)}: {', '.join(needed)}.{advice}"
        )
    _require_one_order(needed, order)
    return needed


def _codes(array: Array, own: Column, reading: Reading) -> Floats:
    cells, levels = cells_of(array), own.level_names
    known = (cell for cell in set(cells) if cell in levels or not reading.is_missing(cell))
    codes = {cell: level_number(cell, own) for cell in known}
    return np.array([codes.get(cell, np.nan) for cell in cells], dtype=float)


def _numbers(array: Array, own: Column, context: Context) -> Floats:
    """An input that counts days takes a date, or a number of days."""
    given = offered(Array(array.name, array.values), context)
    column = given.read(wants_levels=False)
    is_wrong = np.isfinite(column.values) & (
        column.kind not in (own.kind, Kind.NUMBERS, Kind.YES_NO)
    )
    damaged = [row for row, fault in given.faults(column).items() if fault.is_damage]
    if wrong := [*np.flatnonzero(is_wrong)[:1], *damaged]:
        cell, kind = cells_of(array)[wrong[0]][:40], "date" if own.kind is Kind.DATES else "number"
        raise InputError(f"“{cell}” in “{array.name}” is not a {kind}.")
    return column.values - own.origin * (column.kind is Kind.DATES)
