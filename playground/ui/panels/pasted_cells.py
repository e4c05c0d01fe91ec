"""Cells that are pasted into the table of points. They are read as a file's would be."""

import re
from dataclasses import replace

from playground.files.tables.body import Body
from playground.files.tables.cells import is_value
from playground.files.tables.file_table import FileColumn
from playground.files.tables.grid import Grid
from playground.files.tables.grids import read_grid
from playground.files.tables.header import Header
from playground.files.tables.reading import ALL, Reading, Unsettled
from playground.limits import MAX_MAGNITUDE, InputError
from playground.scene.column import Kind
from playground.scene.scene import Scene
from playground.ui.panels.point_cells import read_cell, titles

NAME = "The pasted text"
DECIMAL_COMMA = re.compile(r"[-+−]?\d+(,\d+)?")
IN_DOUBT = (
    "The pasted commas could be decimal marks or lie between two columns. Write decimal points, "
    "or a space after each comma, and paste again."
)


def read_pasted(scene: Scene, text: str, first_row: int, first_column: int) -> list[list[float]]:
    """A first row that is no point is taken for a header."""
    room = len(titles(scene)) - first_column
    if first_row < len(scene.points) and all(map(DECIMAL_COMMA.fullmatch, text.splitlines())):
        if "," in text and not first_column:
            raise InputError(IN_DOUBT)
        room = 1
    grid = _grid(text, room)
    if not grid.rows:
        raise InputError("The clipboard holds no points. Copy some cells first.")
    width = min(len(grid.rows[-1]), room)
    for line, row in zip(grid.lines, grid.rows, strict=True):
        if len(row) != width:
            raise InputError(f"Line {line} of the pasted text has {len(row)} cells, not {width}.")
    first = grid.lines[0] + (len(grid.rows) > 1 and _is_header(scene, grid.rows[0], first_column))
    body = Body(grid, Header(None, first, width), Reading(keep=ALL))
    columns = (_read(scene, body, place, first_column + place) for place in range(width))
    return [list(row) for row in zip(*columns, strict=True)]


def _grid(text: str, room: int) -> Grid:
    """Where there is room for one column, a comma is part of a number."""
    grid = read_grid(NAME, text.encode(errors="replace"), Reading(), lambda _: None)
    if room > 1 or grid.delimiter != ",":
        return grid
    return replace(grid, rows=[[",".join(row)] for row in grid.rows])


def _is_header(scene: Scene, row: list[str], first_column: int) -> bool:
    try:
        for column, cell in enumerate(row, first_column):
            read_cell(scene, column, cell)
    except InputError:
        return not any(map(is_value, row))
    return False


def _read(scene: Scene, body: Body, place: int, column: int) -> list[float]:
    data, text = scene.chosen, FileColumn(body, place, titles(scene)[column])
    is_target = column == len(data.inputs)
    own = data.targets[0] if is_target else data.inputs[column]
    are_names = own.levels or own.is_words or (is_target and data.has_classes)
    try:
        numbers = None if are_names else text.numbers - own.origin * text.is_dates
    except Unsettled as doubt:
        raise InputError(
            f"{doubt.note.text} Write that cell more plainly, and paste again."
        ) from None
    is_date_wrong = text.is_dates and own.kind is not Kind.DATES
    cells = []
    for row, cell in enumerate(text.cells):
        try:
            is_read = (
                numbers is not None and abs(numbers[row]) <= MAX_MAGNITUDE and not is_date_wrong
            )
            cells.append(
                numbers[row] if numbers is not None and is_read else read_cell(scene, column, cell)
            )
        except InputError as refusal:
            raise InputError(f"Line {body.lines[row]} of the pasted text: {refusal}") from None
    return cells
