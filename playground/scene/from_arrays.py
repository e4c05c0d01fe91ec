"""A Scene from plain arrays, with a frame and a colour scale that suit them."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.model.arrays import Floats
from playground.model.tasks import Task
from playground.scene.framing import LAST_LOT, Framing
from playground.scene.points import Points
from playground.scene.scene import Scene, extent
from playground.scene.settings import Settings


def undealt_scene(inputs: Sequence[Floats], targets: NDArray[Any], task: Task) -> Scene:
    """No share holds out any of its points, until it is dealt. The targets have a row per point:
    values, or one class number, or 0 and 1 for each label."""
    count = len(targets)
    t, values = targets.reshape(count, -1), np.zeros((count, 1))
    classes = np.zeros(count, dtype=np.int64)
    if not task.has_classes:
        values, labels = t.astype(float, copy=False), np.broadcast_to(1, count)
    elif t.shape[1] == 1:
        classes = t[:, 0].astype(np.int64, copy=False)
        labels = 1 << classes
    else:
        labels = t.astype(np.int64) @ (1 << np.arange(t.shape[1]))
        classes = np.log2(np.maximum(labels, 1)).astype(np.int64)
    names = max(int(classes.max()) + 1, t.shape[1], 2) if task.has_classes else 3
    # The canvas needs two coordinates. Training reads them a column at a time.
    columns = np.array([*inputs, values[:, 0]] if len(inputs) == 1 else inputs, dtype=float)
    frame = tuple(zip(columns.min(axis=1).tolist(), columns.max(axis=1).tolist(), strict=True))
    lots, rows = (np.broadcast_to(each, count) for each in (LAST_LOT, -1))
    return Scene(
        Points(columns.T, classes, labels, values, lots, rows),
        Settings(task).changed(inputs=len(inputs)),
        tuple(ascii_uppercase[:names]),
        frame=frame,
        framing=Framing.undealt(frame),
        value_range=extent(values),
    )
