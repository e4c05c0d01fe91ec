"""A point's inputs and target as the cells of a table, and the edits that typing in them makes."""

from collections.abc import Callable
from dataclasses import replace
from re import split

import numpy as np

from playground.files.tables.cells import is_value
from playground.limits import MAX_MAGNITUDE, InputError
from playground.model.arrays import Floats, Mask
from playground.notation import SCREEN, number
from playground.scene import edits
from playground.scene.scene import Scene, View, extent, view_around
from playground.ui.style.text import parse_number

NO_LABELS = "none"


def titles(scene: Scene) -> list[str]:
    """The headings of the inputs, and then the target's."""
    if scene.column_names:
        target = "class" if scene.settings.task.has_classes else scene.target_names[0]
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
    before, rows = scene, slice(first_row, first_row + len(cells))
    if (new := rows.stop - len(scene.points)) > 0:
        scene = edits.add_points(scene, np.zeros((new, 2)))
    for column, numbers in enumerate(np.array(cells).T, start=first_column):
        scene = _with_column(scene, rows, column, numbers)
    lows, highs = np.transpose([scene.view.x, scene.view.y])
    is_outside = (scene.places[rows] < lows) | (scene.places[rows] > highs)
    return _followed(before, scene, is_needed=bool(is_outside.any()))


def _with_column(scene: Scene, rows: slice, column: int, numbers: Floats) -> Scene:
    points, task = scene.points, scene.settings.task
    coordinates, values = points.coordinates.copy(), points.values.copy()
    classes, labels = points.classes.copy(), points.labels.copy()
    if column < scene.settings.inputs or (scene.is_curve and scene.settings.inputs == 1):
        coordinates[rows, column] = numbers
    elif task.has_labels:
        labels[rows], classes[rows] = numbers, np.log2(np.maximum(numbers, 1))
    elif task.has_classes:
        labels[rows], classes[rows] = 2**numbers, numbers
    else:
        values[rows, 0] = numbers
    changed = replace(
        points, coordinates=coordinates, values=values, classes=classes, labels=labels
    )
    scene = edits.with_edited_points(scene, changed)
    low, high = scene.value_range
    is_off_scale = scene.is_surface and not low <= values[rows].min() <= values[rows].max() <= high
    return replace(scene, value_range=extent(np.append(values, 0))) if is_off_scale else scene


def without_rows(scene: Scene, doomed: Mask) -> Scene:
    return _followed(scene, edits.remove_points(scene, doomed), is_needed=False)


def _followed(before: Scene, after: Scene, is_needed: bool) -> Scene:
    """A view that typing has fitted stays fitted, so that a slip does not leave it stretched."""
    is_wanted = len(after.points) and (is_needed or before.view == _fitted_view(before))
    return replace(after, view=_fitted_view(after)) if is_wanted else after


def _fitted_view(scene: Scene) -> View:
    """With the origin too, through which a model that starts from zero goes."""
    if scene.is_table:
        return scene.view_of_points(equal_axes=False)
    places = np.vstack([scene.places, [0, 0]])
    shorter, longer = np.sort(np.ptp(places, axis=0))
    return view_around(places, equal_axes=bool(longer < 3 * shorter) and not scene.is_curve)


def read_pasted(scene: Scene, text: str, first_column: int) -> list[list[float]]:
    """A first row that is no point is taken for a header."""
    from playground.files.tables.grids import read_grid
    from playground.files.tables.reading import Reading

    grid = read_grid("The pasted text", text.encode(errors="replace"), Reading(), lambda _: None)
    room, cells = len(titles(scene)) - first_column, []
    width = min(len(grid.rows[-1]), room) if grid.rows else 0
    for line, row in zip(grid.lines, grid.rows, strict=True):
        if len(row) != width:
            raise InputError(f"Line {line} of the pasted text has {len(row)} cells, not {width}.")
        try:
            cells.append([read_cell(scene, n, cell) for n, cell in enumerate(row, first_column)])
        except InputError as refusal:
            is_header = line == grid.lines[0] and len(grid.rows) > 1 and not any(map(is_value, row))
            if not is_header:
                raise InputError(f"Line {line} of the pasted text: {refusal}") from None
    if not cells:
        raise InputError("The clipboard holds no points. Copy some cells first.")
    return cells
