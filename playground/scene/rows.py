"""What to call a point, so that it can be found in its table."""

import numpy as np

from playground.scene.column import Column, Kind
from playground.scene.scene import Scene


def name_of_point(scene: Scene, point: int) -> str:
    """A point's row, counted from 1 below the header, and its name if the table has a column of
    them."""
    if scene.table.is_sketch:
        return f"point {point + 1:,}"
    row, number = scene.data.rows[point], scene.points.rows[point] + 1
    naming = (c for c in scene.table.columns if _names_rows(c) and np.isfinite(c.values[row]))
    names = min(naming, key=lambda each: not each.is_words, default=None)
    if names is None or (name := names.label(names.values[row])) == str(number):
        return f"row {number:,}"
    return f"row {number:,}: {name if names.is_words else f'{names.name} {name}'}"


def _names_rows(column: Column) -> bool:
    if column.is_words:
        return 2 * len(column.distinct) > len(column.values)
    return column.is_identifier and column.kind is Kind.NUMBERS
