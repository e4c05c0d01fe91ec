"""What to call a point, so that it can be found in its table."""

import numpy as np

from playground.scene.dataset import Kind, Series
from playground.scene.scene import Scene


def name_of_point(scene: Scene, point: int) -> str:
    """A point's row, counted from 1 below the header, and its name if the table has a column of
    them."""
    dataset, row = scene.dataset, int(scene.points.rows[point])
    if dataset is None or row < 0:
        return f"point {point + 1:,}"
    if dataset.selection.counts is not None:
        row = int(np.searchsorted(np.cumsum(dataset.repeats), row, side="right"))
    naming = (
        each for each in dataset.columns if _names_rows(each) and np.isfinite(each.values[row])
    )
    names = min(naming, key=lambda each: each.kind is not Kind.WORDS, default=None)
    if names is None or (name := names.label(names.values[row])) == str(row + 1):
        return f"row {row + 1:,}"
    return f"row {row + 1:,}: {name if names.kind is Kind.WORDS else f'{names.name} {name}'}"


def _names_rows(series: Series) -> bool:
    if series.kind is Kind.WORDS:
        return 2 * len(series.distinct) > len(series.values)
    return series.is_identifier and series.kind is Kind.NUMBERS
