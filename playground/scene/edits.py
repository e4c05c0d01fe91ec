"""Edits: each takes a Scene and returns a new one."""

from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.limits import MAX_CLASSES, InputError
from playground.model.arrays import Floats, Mask
from playground.model.optimizers import AUTO
from playground.scene.examples import EXAMPLES
from playground.scene.points import GOLDEN_STEP, Points
from playground.scene.scene import TARGET, Pin, Scene, Start
from playground.scene.settings import Settings


@dataclass(frozen=True)
class Paint:
    """What new points are given."""

    point_class: int = 0
    labels: int = 1
    value: float = 0.0

    @classmethod
    def of_class(cls, point_class: int) -> "Paint":
        return cls(point_class, 1 << point_class)


class Switched(NamedTuple):
    scene: Scene
    remark: str = ""  # what was done to the points


def add_points(scene: Scene, places: ArrayLike, paint: Paint | None = None) -> Scene:
    """Add points at places on the axes. Their other inputs are as those are held."""
    paint, places = paint or Paint(), np.array(places, dtype=float, ndmin=2)
    held = np.tile(scene.held or [0.0] * len(scene.frame), (len(places), 1))
    new = Points.at(held, paint.point_class, paint.value, paint.labels)
    new = _placed(scene, new, slice(None), places)
    # The old points keep their lots, so none of them changes sides.
    first_lot = np.random.default_rng(scene.seed).random()
    lots = (first_lot + GOLDEN_STEP * (len(scene.points) + np.arange(len(new)))) % 1
    return with_edited_points(scene, scene.points.joined(replace(new, lots=lots)))


def with_edited_points(scene: Scene, points: Points) -> Scene:
    """Among classes, values are hidden. If each class has just one, a point that joins the class
    gets it, or a later regression would fit leftovers."""
    if scene.settings.task.has_classes:
        old = scene.points
        by_class = np.zeros((MAX_CLASSES, old.values.shape[1]))
        by_class[old.classes] = old.values
        if np.array_equal(by_class[old.classes], old.values):
            points = replace(points, values=by_class[points.classes])
    return replace(scene, points=points)


def repaint(scene: Scene, rows: Mask, paint: Paint) -> Scene:
    """Give points the paint's class, labels or value: whichever the task reads."""
    points = scene.points
    if not scene.settings.task.has_classes:
        points = replace(points, values=np.where(rows[:, None], paint.value, points.values))
    else:
        classes = np.where(rows, paint.point_class, points.classes)
        labels = np.where(rows, paint.labels, points.labels)
        points = replace(points, classes=classes, labels=labels)
    return with_edited_points(scene, points)


def move_point(scene: Scene, index: int, position: ArrayLike) -> Scene:
    return replace(scene, points=_placed(scene, scene.points, index, np.asarray(position)))


def _placed(scene: Scene, points: Points, rows: int | slice, places: Floats) -> Points:
    coordinates, values = points.coordinates.copy(), points.values
    for axis, along in zip(scene.axes, places.T, strict=True):
        if levels := scene.levels_of(axis):
            coordinates[rows, axis] = np.clip(np.rint(along), 0, len(levels) - 1)
        elif axis != TARGET:
            coordinates[rows, axis] = along
        elif scene.is_curve:
            values = values.copy()
            values[rows, 0] = along
    return replace(points, coordinates=coordinates, values=values)


def hold(scene: Scene, column: int, value: float) -> Scene:
    return replace(scene, held=(*scene.held[:column], value, *scene.held[column + 1 :]))


def with_classes(scene: Scene, order: list[int]) -> Scene:
    """The scene with only these classes, in this order."""
    points = scene.points.select(np.isin(scene.points.classes, order))
    classes = (points.classes[:, None] == order).argmax(axis=1)
    points = replace(points, classes=classes, labels=1 << classes)
    names = tuple(scene.class_names[index] for index in order)
    return replace(scene, points=points, class_names=names, sample=None, start=None)


def remove_points(scene: Scene, doomed: Mask) -> Scene:
    return replace(scene, points=scene.points.select(~doomed)) if doomed.any() else scene


def remove_point(scene: Scene, index: int) -> Scene:
    return remove_points(scene, np.arange(len(scene.points)) == index)


def clear(scene: Scene) -> Scene:
    return remove_points(scene, np.ones(len(scene.points), dtype=bool))


def start_afresh(scene: Scene) -> Scene:
    """Cleared, and without what came with the old points: their names, and an example's λ."""
    example = EXAMPLES[scene.sample.example] if scene.sample else None
    lam = 0.0 if example and scene.settings.lam == example.suggested.lam else scene.settings.lam
    if scene.column_names:  # a table's plane goes with it
        inputs = Settings().regression_inputs, Settings().classification_inputs
        plain = replace(
            scene.settings, regression_inputs=inputs[0], classification_inputs=inputs[1], formula=""
        ).mended()
        blank = Scene(settings=plain, seed=scene.seed, guess=scene.guess)
    else:
        blank = replace(clear(scene), title="", sample=None, start=None)
    if example and scene.class_names == example.class_names != Scene().class_names:
        unset = tuple(Pin(pin.settings) for pin in scene.pinned)  # their classes are gone
        blank = replace(blank, class_names=Scene().class_names, pinned=unset)
    return change_settings(blank, lam=lam, drop=())


def with_auto(scene: Scene) -> Scene:
    return change_settings(scene, optimizer=AUTO, alpha=None)


def for_watching(scene: Scene) -> Scene:
    """The scene as the window opens it: under Auto, and from a wrong guess."""
    return replace(with_auto(scene), guess=1)


def reopened(scene: Scene) -> Scene:
    """A file has a guess as its start. Once that no longer fits, there is to be another."""
    return replace(scene, guess=int(scene.start is not None and scene.settings.optimizer == AUTO))


def add_class(scene: Scene) -> Scene:
    names = scene.class_names
    if len(names) == MAX_CLASSES:
        raise InputError(f"The limit is {MAX_CLASSES} classes.")
    name = next(letter for letter in ascii_uppercase[len(names) :] if letter not in names)
    return replace(scene, class_names=(*names, name))


def with_class(scene: Scene, index: int) -> Scene:
    """The scene with as many classes added as it takes to have this one."""
    return scene if index < len(scene.class_names) else with_class(add_class(scene), index)


def empty_class(scene: Scene, index: int) -> Scene:
    """Take this label from every point, and remove the points of this class."""
    points = replace(scene.points, labels=scene.points.labels & ~(1 << index))
    members = points.classes == index
    if scene.settings.task.has_labels:  # there a point outlives any one of its labels
        return replace(scene, points=replace(points, classes=np.where(members, 0, points.classes)))
    return replace(scene, points=points.select(~members))


def remove_last_class(scene: Scene) -> Scene:
    """Only the last class can go, since removing another would change the colours of those after
    it."""
    last = len(scene.class_names) - 1
    return replace(empty_class(scene, last), class_names=scene.class_names[:last])


def rename_class(scene: Scene, index: int, name: str) -> Scene:
    names = list(scene.class_names)
    name = " ".join(name.split())
    if not name:
        raise InputError("A class needs a name.")
    if name in names and names.index(name) != index:
        raise InputError(f"There is a class named “{name}” already.")
    names[index] = name
    return replace(scene, class_names=tuple(names))


def start_from(scene: Scene, weights: Floats, classes: tuple[int, ...]) -> Scene:
    return replace(scene, start=Start.of(weights, classes))


def change_settings(scene: Scene, **changes: Any) -> Scene:  # noqa: ANN401
    """Change settings, and whatever else cannot stay as it was."""
    old, settings = scene.settings, scene.settings.changed(**changes).mended()
    if settings.optimizer != old.optimizer and "alpha" not in changes:
        settings = replace(settings, alpha=None)  # one optimizer's α is far off for another
    if settings.inputs != old.inputs and "formula" not in changes:  # it named the old ones
        settings = replace(settings, formula="").mended()
    changed = replace(scene, settings=settings)
    return changed if changed.shape == scene.shape else replace(changed, start=None)
