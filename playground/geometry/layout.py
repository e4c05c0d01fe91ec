"""Where a scene's points stand on the canvas."""

import numpy as np

from playground.model.arrays import Floats
from playground.model.losses import Hinge, ZeroOne
from playground.scene.scene import Range, Scene
from playground.scene.settings import Task

LANE = 0.055  # the height of a class's row under the axis


def shown_places(scene: Scene) -> Floats:
    """With one input the vertical axis is the prediction. Binary points stand at their targets;
    those of other tasks stand in rows under the axis."""
    points, task = scene.points, scene.settings.task
    if not scene.is_along_axis:
        return points.coordinates[:, :2]
    if task is Task.BINARY:
        low, high = _binary_heights(scene)
        heights = np.array([low, high, low - 2 * LANE])[np.minimum(points.classes, 2)]
    else:
        heights = -LANE * (1.3 + points.classes)
    return np.column_stack([points.coordinates[:, 0], heights])


def prediction_range(scene: Scene) -> Range:
    """The vertical axis when there is one input."""
    if scene.settings.task is not Task.BINARY:
        return -LANE * (1.5 + len(scene.class_names)), 1.08
    low, high = _binary_heights(scene)
    margin = 0.18 if scene.settings.loss.gives_probabilities else 0.5 * (high - low)
    return low - margin, high + margin


def _binary_heights(scene: Scene) -> Range:
    return (-1, 1) if isinstance(scene.settings.loss, Hinge | ZeroOne) else (0, 1)


def snap_spacing(units_per_pixel: Floats) -> Floats:
    """For each axis, the smallest of 1, 5, 10, 50, … that is easy to hit."""
    least = 12 * np.abs(units_per_pixel)
    power = 10 ** np.ceil(np.log10(least))
    return np.where(power / 2 >= least, power / 2, power)


def snapped(place: Floats, units_per_pixel: Floats) -> Floats:
    spacing = snap_spacing(units_per_pixel)
    return np.array([float(f"{value:.14g}") + 0.0 for value in np.round(place / spacing) * spacing])
