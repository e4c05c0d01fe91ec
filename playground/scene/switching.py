"""Changing the task or the number of inputs, so that there is still something sensible to learn."""

from dataclasses import replace

import numpy as np

from playground.limits import MAX_CLASSES, InputError
from playground.model.arrays import Floats
from playground.model.tasks import Task
from playground.notation import number
from playground.scene.dataset import Dataset, Kind
from playground.scene.edits import Switched, change_settings
from playground.scene.examples import EXAMPLES, USUAL_EXAMPLES, example_scene, is_as_generated
from playground.scene.framing import Framing
from playground.scene.projection import bands
from playground.scene.reselecting import reselect
from playground.scene.scene import Scene, extent, view_around
from playground.scene.settings import DECLARED

CLASS_NUMBER = "class number"
ONE_INPUT = "This table was opened with one input. Open it again to choose a second."


def switch_inputs(scene: Scene, inputs: int) -> Switched:
    """A table keeps its target."""
    if inputs == scene.settings.inputs:
        return Switched(scene)
    if scene.dataset:
        raise InputError("A table’s inputs are chosen under Columns.")
    if scene.is_table and inputs > 1 and scene.column_names[1] in ("", *scene.value_names):
        raise InputError(ONE_INPUT)
    if scene.is_table and scene.value_names and not scene.settings.task.has_classes:
        scene = _target_and_second_swapped(scene)
    return _with_values(change_settings(scene, inputs=inputs))


def switch_task(scene: Scene, task: Task) -> Switched:
    if task is scene.settings.task:
        return Switched(scene)
    if scene.dataset:
        return _table_to(scene, scene.dataset, task)
    if not task.has_classes:
        return _to_regression(change_settings(scene, task=task))
    has_numbers = scene.is_surface or (scene.is_curve and scene.is_table)
    targets, inputs = scene.regression_targets[:, 0], scene.settings.inputs
    if scene.is_table and scene.is_curve and scene.value_names not in ((), scene.target_names):
        scene = change_settings(_target_and_second_swapped(scene), inputs=2)
    switched = change_settings(scene, task=task)
    if has_numbers and len(np.unique(scene.points.classes)) == 1 and np.ptp(targets):
        return _with_bands(change_settings(switched, inputs=inputs), targets)
    return Switched(switched)


def example_to_suit(scene: Scene, task: Task, was_picked: bool) -> Scene | None:
    """An example to take the place of one whose points are untouched, with the settings that the
    user set. One that was picked stays for any task that it makes sense for."""
    if not (scene.sample and is_as_generated(scene)) or scene.pinned:
        return None
    made_for = EXAMPLES[scene.sample.example].suggested
    if made_for.task is task or (was_picked and made_for.task.has_classes == task.has_classes):
        return None
    fresh = example_scene(USUAL_EXAMPLES[task], seed=scene.seed)
    own = {n: getattr(scene.settings, n) for n in DECLARED if n not in ("task", "formula")}
    chosen = {name: value for name, value in own.items() if value != getattr(made_for, name)}
    return replace(change_settings(fresh, **chosen), guess=scene.guess)


def _table_to(scene: Scene, dataset: Dataset, task: Task) -> Switched:
    selection, target = dataset.selection, dataset.targets[0]
    has_bands = target.kind is not Kind.WORDS and len(target.distinct) > MAX_CLASSES
    if task.has_classes and scene.settings.task.has_classes and not has_bands:
        return Switched(change_settings(scene, task=task))
    return reselect(scene, replace(selection, targets=selection.targets[:1], response=""), task)


def _to_regression(scene: Scene) -> Switched:
    if not scene.is_table or scene.value_names or scene.is_surface:
        return _with_values(scene)
    across, up = scene.column_names[:2]
    if up:
        return Switched(scene, f"Regression needs a number, so it predicts “{up}” from “{across}”.")
    valued, remark = _with_values(change_settings(scene, inputs=2))
    named = replace(valued, value_names=valued.target_names)
    curve = change_settings(_target_and_second_swapped(named), inputs=1)
    return Switched(replace(curve, value_names=curve.target_names), remark)


def _with_values(scene: Scene) -> Switched:
    """Points that were placed for another task all have the same value."""
    points = scene.points
    if not scene.is_surface or len(points) < 2 or np.ptp(points.values) or scene.value_names:
        return Switched(scene)
    if not np.ptp(points.classes):
        values, source = scene.places[:, 1], "height"
    elif scene.is_table:
        values, source = points.classes.astype(float), CLASS_NUMBER
    else:
        values, source = np.linspace(-0.8, 0.8, points.classes.max() + 1)[points.classes], "class"
    if scene.is_table:
        scene = replace(scene, value_names=(source,), value_range=extent(values))
    remark = f"Regression needs a number at each point, so each has one from its {source}."
    return Switched(replace(scene, points=replace(points, values=values[:, None])), remark)


def _with_bands(scene: Scene, targets: Floats) -> Switched:
    """A class for each value if there are few, and otherwise for equal shares of the points."""
    levels, classes = np.unique(targets, return_inverse=True)
    is_multiclass = scene.settings.task.has_row_per_class
    names = tuple(number(level, 15) for level in levels[: MAX_CLASSES + 1])
    remark = "Each value of the target is now a class."
    if len(levels) > (MAX_CLASSES if is_multiclass else 2):
        classes, names, remark = bands(targets, 2 + is_multiclass)
    points = replace(scene.points, classes=classes, labels=1 << classes)
    return Switched(replace(scene, points=points, class_names=names), remark)


def _target_and_second_swapped(scene: Scene) -> Scene:
    """With one input the target is the vertical coordinate, and with two it is the value."""
    if scene.pinned:
        raise InputError("That changes the vertical axis, so end the comparison first.")
    points, (across, up) = scene.points, scene.column_names[:2]
    coordinates = np.column_stack([points.coordinates[:, 0], points.values])
    points = replace(points, coordinates=coordinates, values=points.coordinates[:, 1:])
    return replace(
        scene,
        points=points,
        framing=scene.framing and Framing.of(points),
        column_names=(across, *scene.value_names),
        value_names=(up,),
        date_origins=scene.date_origins[:1],
        frame=(scene.frame[0], scene.value_range),
        value_range=extent(np.array(scene.frame[1])),
        view=view_around(coordinates, equal_axes=False),
        data_token=object(),
    )
