"""A Scene from plain arrays, with a frame and a colour scale that suit them."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.model.arrays import stacked
from playground.model.tasks import Task
from playground.scene.dataset import Series
from playground.scene.framing import LAST_LOT, Framing
from playground.scene.points import Points
from playground.scene.scene import Scene, extent
from playground.scene.settings import Settings


def undealt_scene(inputs: Sequence[Series], targets: NDArray[Any], task: Task) -> Scene:
    """No share holds out any of its points, until it is dealt. The targets have a row per point:
    values, or one class number, or 0 and 1 for each label."""
    count = len(targets)
    t = targets.reshape(count, -1)
    values = np.zeros((count, 1)) if task.has_classes else t.astype(float, copy=False)
    if not task.has_classes:
        classes, labels = np.zeros(count, dtype=np.int64), np.ones(count, dtype=np.int64)
    elif t.shape[1] == 1:
        classes = t[:, 0].astype(np.int64, copy=False)
        labels = 1 << classes
    else:
        labels = t.astype(np.int64) @ (1 << np.arange(t.shape[1]))
        classes = np.log2(np.maximum(labels, 1)).astype(np.int64)
    names = max(int(classes.max()) + 1, t.shape[1], 2) if task.has_classes else 3
    # The canvas needs two coordinates. Training reads them a column at a time.
    shown = [*inputs, Series("", values[:, 0])] if len(inputs) == 1 else inputs
    columns, frame = stacked([each.values for each in shown]), tuple(each.ends for each in shown)
    lots, rows = np.full(count, LAST_LOT), np.full(count, -1)
    return Scene(
        Points(columns.T, classes, labels, values, lots, rows),
        Settings(task, regression_inputs=len(inputs), classification_inputs=len(inputs)),
        tuple(ascii_uppercase[:names]),
        frame=frame,
        framing=Framing.undealt(frame),
        value_range=extent(values),
    )
