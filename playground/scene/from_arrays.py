"""A Scene from plain arrays, with a frame, a view and a colour scale that suit them."""

from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.model.tasks import Task
from playground.scene.framing import Framing
from playground.scene.points import Points
from playground.scene.scene import Scene, extent, view_around
from playground.scene.settings import Settings


def scene_from_arrays(x: ArrayLike, targets: ArrayLike, task: Task, **settings: Any) -> Scene:  # noqa: ANN401
    """Both have a row per point. The targets are values, or one column of class numbers, or a
    column of 0 and 1 for each label."""
    inputs, t = (np.reshape(each, (len(np.asarray(x)), -1)) for each in (x, targets))
    values, classes, labels = np.zeros((1, 1)), np.zeros(len(t), dtype=np.int64), None
    if not task.has_classes:
        values = t
    elif t.shape[1] == 1:
        classes = t[:, 0]
    else:
        labels = t.astype(np.int64) @ (1 << np.arange(t.shape[1]))
        classes = np.log2(np.maximum(labels, 1)).astype(np.int64)
    names = max(int(classes.max()) + 1, t.shape[1], 2) if task.has_classes else 3
    second = np.zeros(len(t)) if task.has_classes else t[:, 0]  # the canvas needs two coordinates
    coordinates = np.column_stack([inputs, second]) if inputs.shape[1] == 1 else inputs
    points = Points.at(coordinates, classes, values, labels).dealt(0)
    return Scene(
        points,
        Settings(task).changed(inputs=inputs.shape[1], **settings),
        tuple(ascii_uppercase[:names]),
        frame=tuple((float(column.min()), float(column.max())) for column in coordinates.T),
        framing=Framing.of(points),
        value_range=extent(values),
        view=view_around(coordinates, equal_axes=False),
    )
