"""Edits: each takes a Scene and returns a new one."""

from dataclasses import replace
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.limits import MAX_CLASSES, InputError, max_degree
from playground.model.arrays import Mask
from playground.scene.points import Points
from playground.scene.scene import Scene


def add_points(scene: Scene, coordinates: ArrayLike, point_class: int = 0) -> Scene:
    return replace(scene, points=scene.points.joined(Points.at(coordinates, point_class)))


def move_point(scene: Scene, index: int, position: ArrayLike) -> Scene:
    coordinates = scene.points.coordinates.copy()
    coordinates[index, :2] = position
    return replace(scene, points=replace(scene.points, coordinates=coordinates))


def remove_points(scene: Scene, doomed: Mask) -> Scene:
    return replace(scene, points=scene.points.select(~doomed)) if doomed.any() else scene


def remove_point(scene: Scene, index: int) -> Scene:
    return remove_points(scene, np.arange(len(scene.points)) == index)


def clear(scene: Scene) -> Scene:
    return remove_points(scene, np.ones(len(scene.points), dtype=bool))


def add_class(scene: Scene) -> Scene:
    names = scene.class_names
    if len(names) == MAX_CLASSES:
        raise InputError(f"The limit is {MAX_CLASSES} classes.")
    name = next(letter for letter in ascii_uppercase[len(names) :] if letter not in names)
    return replace(scene, class_names=(*names, name))


def remove_last_class(scene: Scene) -> Scene:
    """Only the last, since removing another would change the colours of those after it."""
    last = len(scene.class_names) - 1
    emptied = remove_points(scene, scene.points.classes == last)
    return replace(emptied, class_names=scene.class_names[:last])


def rename_class(scene: Scene, index: int, name: str) -> Scene:
    names = list(scene.class_names)
    name = " ".join(name.split())
    if not name:
        raise InputError("A class needs a name.")
    if name in names and names.index(name) != index:
        raise InputError(f"There is a class named “{name}” already.")
    names[index] = name
    return replace(scene, class_names=tuple(names))


def change_settings(scene: Scene, **changes: Any) -> Scene:  # noqa: ANN401
    """Change fields of the Settings, lowering the degree if the new task allows less."""
    settings = replace(scene.settings, **changes)
    degree = min(settings.degree, max_degree(settings.inputs))
    return replace(scene, settings=replace(settings, degree=degree))
