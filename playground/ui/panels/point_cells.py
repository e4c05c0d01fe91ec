"""A point's inputs and target as the cells of a table, and the edits that typing in them makes."""

from collections.abc import Callable
from dataclasses import replace
from re import split

import numpy as np

from playground.limits import MAX_MAGNITUDE, InputError
from playground.model.arrays import Mask
from playground.notation import SCREEN, number
from playground.scene import point_edits
from playground.scene.filling import VALUE
from playground.scene.scene import TARGET, Scene, View, view_around
from playground.scene.span import Span, extent
from playground.ui.style.text import parse_number

NO_LABELS = "none"


def titles(scene: Scene) -> list[str]:
    """The headings of the inputs, and then the target's."""
    if scene.column_names:
        first, *others = scene.chosen.targets
        is_nameless = scene.settings.task.has_classes and (others or scene.table.is_sketch)
        target = "class" if is_nameless else first.name
        return [*scene.input_names, target]
    return [*SCREEN.variables("x", scene.settings.inputs), "target"]


def cell_text(scene: Scene, row: int, column: int, write: Callable[[float], str]) -> str:
    points, task = scene.points, scene.settings.task
    if column < scene.settings.inputs:
        value, levels = points.coordinates[row, column], scene.levels_of(column)
        return levels[int(value)] if levels else write(value)
    if task.has_labels:
        names = (name for n, name in enumerate(scene.class_names) if points.labels[row] >> n & 1)
        return " + ".join(names) or NO_LABELS
    if task.has_classes:
        return scene.class_names[points.classes[row]]
    return write(scene.regression_targets[row, 0])


def read_cell(scene: Scene, column: int, text: str) -> float:
    """A level or a class is its number, and labels are their bits."""
    task, text = scene.settings.task, text.strip()
    if column < scene.settings.inputs and (levels := scene.levels_of(column)):
        return _place_among(levels, text, "levels")
    if column == scene.settings.inputs and task.has_labels:
        names = [text] if text in scene.class_names else split(r"\s*[+,]\s*", text)
        chosen = () if text == NO_LABELS else names
        return sum({1 << _place_among(scene.class_names, name, "labels") for name in chosen})
    if column == scene.settings.inputs and task.has_classes:
        return _place_among(scene.class_names[: scene.usable_classes], text, "classes")
    try:
        value = parse_number(text)
    except ValueError:
        raise InputError(f"“{text[:30]}” is not a number.") from None
    if abs(value) > MAX_MAGNITUDE:
        raise InputError(f"{text[:30]} is too large: the limit is {number(MAX_MAGNITUDE)}.")
    target = scene.chosen.targets[0]
    if column == scene.settings.inputs and target.is_words and value not in target.distinct:
        raise InputError(f"“{target.name}” holds words, and {text[:30]} is the number of none.")
    return value


def _place_among(names: tuple[str, ...], text: str, kind: str) -> int:
    """By name, or else by number from 0, as a target is written on the board."""
    for spellings in (names, [*map(str.casefold, names)], [*map(str, range(len(names)))]):
        for typed in (text, text.casefold()):
            if typed in spellings:
                return spellings.index(typed)
    raise InputError(f"“{text[:30]}” is not one of the {kind}: {', '.join(names[:10])}.")


def with_cells(scene: Scene, first_row: int, first_column: int, cells: list[list[float]]) -> Scene:
    """Rows past the last point are new points. The view grows to hold them."""
    before, rows, inputs = scene, first_row + np.arange(len(cells)), scene.settings.inputs
    target = inputs if scene.is_curve and inputs == 1 else TARGET
    typed = enumerate(np.array(cells).T, start=first_column)
    changes = {column if column < inputs else target: numbers for column, numbers in typed}
    scene = _with_room_on_scale(point_edits.with_cells(scene, rows, changes))
    lows, highs = np.transpose([scene.view.x, scene.view.y])
    is_outside = (scene.places[rows] < lows) | (scene.places[rows] > highs)
    return _followed(before, scene, is_needed=bool(is_outside.any()))


def _with_room_on_scale(scene: Scene) -> Scene:
    """A sketch's colours stretch to the values that are typed."""
    (low, high), values = scene.value_range, scene.points.values
    if (
        not (scene.is_surface and scene.table.is_sketch)
        or low <= values.min() <= values.max() <= high
    ):
        return scene
    return replace(
        scene, data=scene.data.described({VALUE: {"span": Span(extent(np.append(values, 0)))}})
    )


def without_rows(scene: Scene, doomed: Mask) -> Scene:
    return _followed(scene, point_edits.remove_points(scene, doomed), is_needed=False)


def _followed(before: Scene, after: Scene, is_needed: bool) -> Scene:
    """A view that typing has fitted stays fitted, so that a slip does not leave it stretched."""
    is_wanted = len(after.points) and (is_needed or before.view == _fitted_view(before))
    return replace(after, view=_fitted_view(after)) if is_wanted else after


def _fitted_view(scene: Scene) -> View:
    """With the origin too, through which a model that starts from zero goes."""
    if scene.column_names:
        return scene.view_of_points(equal_axes=False)
    places = np.vstack([scene.places, [0, 0]])
    shorter, longer = np.sort(np.ptp(places, axis=0))
    return view_around(places, equal_axes=bool(longer < 3 * shorter) and not scene.is_curve)
