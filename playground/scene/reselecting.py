"""Changing a table's columns in place. What was done to its points goes back into it first."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.tasks import Task
from playground.scene.comparison import with_models
from playground.scene.dataset import Dataset, Kind, Selection, Series
from playground.scene.days import days_of
from playground.scene.edits import Switched
from playground.scene.projection import Projection, project
from playground.scene.scene import Pin, Scene
from playground.scene.settings import Settings


def likely_task(targets: list[Series], classes: int = 0) -> Task:
    """`classes` is how many are asked for, if any are."""
    if all((classes or len(target.distinct)) == 2 for target in targets):
        return Task.BINARY if len(targets) == 1 else Task.MULTILABEL
    has_names = len(targets) == 1 and (classes or targets[0].kind is Kind.WORDS)
    return Task.MULTICLASS if has_names else Task.REGRESSION


def reselect(scene: Scene, selection: Selection, task: Task | None = None) -> Switched:
    """Without a task, a new target gets the one that suits it."""
    dataset = replace(_with_edits(scene), selection=selection)
    assert scene.dataset
    if task is None:
        is_same = selection.targets[0] == scene.dataset.selection.targets[0]
        task = scene.settings.task if is_same else likely_task(dataset.targets)
    fresh, remark, _ = project(dataset, task)
    fresh = replace(fresh, title=scene.title, guess=scene.guess).dealt(scene.seed)
    pins = [Pin(_carried_over(model.settings, fresh)) for model in scene.models]
    fresh = with_models(fresh, pins, scene.place)
    if (degree := fresh.settings.degree) < scene.settings.degree:
        remark = f"The degree is now {degree}, the most that these inputs allow."
    if unused := dataset.rows - len(fresh.points):
        cause = "another class or a missing value" if selection.classes else "a missing value"
        remark = remark or f"{len(fresh.points):,} rows are used; {unused:,} have {cause}."
    return Switched(_with_axes_of(scene, fresh), remark)


def is_edited(scene: Scene) -> bool:
    """Whether its points or their classes' names differ from its table."""
    assert scene.dataset
    fresh = _projected(scene.dataset, scene.settings.task).scene
    is_same = len(fresh.points) == len(scene.points) and fresh.class_names == scene.class_names
    return not (is_same and replace(fresh.points, lots=scene.points.lots) == scene.points)


def with_own_table(scene: Scene) -> Scene:
    """For a scene that was saved without one: a table of just the columns that it uses."""
    points, task = scene.points, scene.settings.task
    columns = []
    for index, name in enumerate(scene.input_names):
        values, origin = points.coordinates[:, index], scene.origin_of(index)
        if levels := scene.levels_of(index):
            columns.append(Series(name, values, Kind.WORDS, dict(enumerate(levels))))
        elif origin:
            columns.append(Series(name, values + _day_zero(scene, index), Kind.DATES))
        else:
            columns.append(Series(name, values))
    if task.has_labels:
        carried = 1.0 * points.has_label(range(len(scene.class_names)))
        columns += map(Series, scene.class_names, carried)
    elif task.has_classes:
        names = dict[float, str](enumerate(scene.class_names))
        columns.append(Series("class", points.classes.astype(float), Kind.WORDS, names))
    else:
        columns += map(Series, scene.target_names, scene.regression_targets.T)
    positions, count = tuple(range(len(columns))), scene.settings.inputs
    return replace(
        scene,
        points=replace(points, rows=np.arange(len(points))),
        settings=replace(scene.settings, regression_inputs=count, classification_inputs=count),
        dataset=Dataset(tuple(columns), Selection(positions[:count], positions[count:])),
    )


@lru_cache(maxsize=1)
def _projected(dataset: Dataset, task: Task) -> Projection:
    return project(dataset, task)


def _carried_over(settings: Settings, fresh: Scene) -> Settings:
    count, task = fresh.settings.inputs, fresh.settings.task
    moved = replace(settings, task=task, regression_inputs=count, classification_inputs=count)
    model = replace(fresh, settings=moved.mended())
    model.require_room()
    return replace(model.settings, degree=min(model.settings.degree, model.max_degree))


def _with_axes_of(old: Scene, fresh: Scene) -> Scene:
    """If both of its columns are still inputs."""
    assert old.dataset and fresh.dataset
    before, after = old.dataset.selection.inputs, fresh.dataset.selection.inputs
    shown = [before[axis] for axis in old.inputs_on_axes if axis is not None]
    if len(shown) < 2 or not set(shown) <= set(after):
        return fresh
    return fresh.with_axes(after.index(shown[0]), after.index(shown[1]))


def _with_edits(scene: Scene) -> Dataset:
    """Erased points lose their rows, and an added point has no value in the other columns."""
    dataset, points = scene.dataset, scene.points
    assert dataset
    if not is_edited(scene):
        return dataset
    original = _projected(dataset, scene.settings.task)
    before = original.scene.points
    rows, added = points.rows.copy(), int(np.count_nonzero(points.rows < 0))
    rows[rows < 0] = dataset.rows + np.arange(added)
    kept = np.ones(dataset.rows + added, dtype=bool)
    kept[np.setdiff1d(before.rows, rows)] = False
    columns = [
        replace(each, values=np.append(each.values, np.full(added, np.nan)))
        for each in dataset.columns
    ]
    for place, index in enumerate(dataset.selection.inputs):
        x = points.coordinates[:, place]
        if dataset.is_category(index):
            levels = np.unique(columns[index].values[before.rows])
            x = levels[np.clip(x.astype(int), 0, len(levels) - 1)]
        columns[index].values[rows] = x + _day_zero(scene, place)
    for place, index in enumerate(dataset.selection.targets):
        columns[index] = _with_targets(columns[index], place, rows, scene, original)
    return replace(dataset, columns=tuple(replace(c, values=c.values[kept]) for c in columns))


def _with_targets(series: Series, place: int, rows: Ints, scene: Scene, was: Projection) -> Series:
    points, known = scene.points, np.unique(series.values[was.scene.points.rows])
    new: Floats = series.values[rows]  # bands have no one value to write back
    if not scene.settings.task.has_classes:
        new = scene.regression_targets[:, place] + (known[0] if series.kind is Kind.DATES else 0)
        if series.kind is Kind.WORDS:
            new = known[np.abs(new[:, None] - known).argmin(axis=1)]
    elif scene.dataset and len(scene.dataset.targets) > 1:
        new = np.where(points.has_label([place])[0], known[-1], known[0])
    elif len(was.classes):
        more = np.nanmax(series.values) + 1 + np.arange(len(scene.class_names))
        keys = np.append(was.classes, more)
        names = dict(zip(keys.tolist(), scene.class_names, strict=False))
        new, series = keys[points.classes], replace(series, spellings={**series.spellings, **names})
    series.values[rows] = new
    return series


def _day_zero(scene: Scene, coordinate: int) -> float:
    origin = scene.origin_of(coordinate)
    return days_of(datetime.fromisoformat(origin)) if origin else 0.0
