"""The inputs at which a prediction is asked for."""

from datetime import datetime

import numpy as np

from playground.files.tables.dates import USUAL_ORDERS, DateOrder, read_date
from playground.limits import Bounds, InputError
from playground.names import listed, position_of
from playground.notation import PLAIN
from playground.scene.column import NO_AND_YES, Column, Kind
from playground.scene.dataset import UNDEFINED
from playground.scene.days import days_of
from playground.scene.scene import Scene


def predicted_place(text: str, scene: Scene, order: DateOrder | None, whose: str) -> list[float]:
    """An input that counts days also takes a date. `whose` is what a refusal calls the text."""
    parts = listed(text, [level for levels in scene.levels for level in levels])
    inputs, names, place = scene.inputs_in_use, scene.input_names, list(scene.held_inputs)
    if inputs and len(parts) != len(inputs):
        needed = ", ".join(names[index] for index in inputs)
        raise InputError(f"{whose} needs a number for each of: {needed}.")
    for index, part in zip(inputs, parts, strict=False):
        if scene.levels_of(index):
            place[index] = level_number(part, scene.data.inputs[index])
        else:
            place[index] = _input(part, scene.origin_of(index), order, whose)
    for transform in scene.basis.coding.transforms:
        if np.isnan(transform.value(np.array(place))):
            raise InputError(
                f"At {whose} {text}, {transform.written(names, PLAIN)} is {UNDEFINED}."
            )
    return place


def level_number(text: str, column: Column) -> int:
    """Yes and no may also be written as 1 and 0, or as true and false."""
    if column.kind is Kind.YES_NO:
        for words in (*NO_AND_YES, ("0", "1"), ("0.0", "1.0")):
            if text.casefold() in words:
                return words.index(text.casefold())
    return position_of(text, column.level_names, "level", f" of “{column.name}”")


def _input(text: str, origin: str, order: DateOrder | None, whose: str) -> float:
    readings = {read_date(text, each) for each in ([order] if order else USUAL_ORDERS)}
    dates = [days for days in readings if days is not None]
    if not (origin and dates):
        try:
            return Bounds().read(text, "a date or a number of days" if origin else "")
        except InputError as error:
            raise InputError(f"argument {whose}: {error}") from error
    if len(dates) > 1:
        advice = "Write the year first, or for a table use --date-order."
        raise InputError(f"“{text}” may have the day or the month first. {advice}")
    return dates[0] - days_of(datetime.fromisoformat(origin))
