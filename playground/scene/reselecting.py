"""Changing a table's columns in place. What was done to its points goes back into it first."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

import numpy as np

from playground.formula.editing import for_columns
from playground.formula.reading import read_formula
from playground.formula.terms import transforms_of
from playground.formula.tokens import quoted
from playground.limits import MAX_MAGNITUDE, InputError
from playground.model.arrays import Floats, Ints
from playground.model.expressions import FUNCTIONS, Call, Input
from playground.model.tasks import Task
from playground.notation import PLAIN
from playground.scene.comparison import with_models
from playground.scene.dataset import Dataset, Kind, Selection, Series
from playground.scene.days import days_of
from playground.scene.edits import Switched
from playground.scene.projection import UNDEFINED, Projection, project, undefined_rows
from playground.scene.scene import NO_LINES, TARGET, Pin, Scene
from playground.scene.settings import Settings


def likely_task(targets: list[Series], classes: int = 0) -> Task:
    """`classes` is how many are asked for, if any are."""
    if all(classes == 2 if classes else target.has_two_values for target in targets):
        return Task.BINARY if len(targets) == 1 else Task.MULTILABEL
    has_names = len(targets) == 1 and (classes or targets[0].kind is Kind.WORDS)
    return Task.MULTICLASS if has_names else Task.REGRESSION


def reselect(
    scene: Scene, selection: Selection, task: Task | None = None, formulas: Sequence[str] = ()
) -> Switched:
    """Without a task, a new target gets the one that suits it. Without new formulas, those that
    the models have follow the choice of inputs."""
    assert scene.dataset
    old, names = scene.dataset.selection, [each.name for each in scene.dataset.columns]
    formulas = formulas or [_followed(model, names, old, selection) for model in scene.models]
    dataset = replace(_with_edits(scene), selection=with_transforms(selection, names, formulas))
    if task is None:
        is_same = selection.targets[0] == old.targets[0]
        task = scene.settings.task if is_same else likely_task(dataset.targets)
    fresh, remark, _ = project(dataset, task, deals=False)
    models = zip(scene.models, formulas, strict=True)
    pins = [Pin(_carried_over(model.settings, text, fresh)) for model, text in models]
    fresh = replace(with_models(fresh, pins, scene.place), title=scene.title, guess=scene.guess)
    if (degree := fresh.settings.degree) < scene.settings.degree and not fresh.settings.formula:
        remark = f"The degree is now {degree}, the most that these inputs allow."
    return Switched(_with_view_of(scene, fresh.dealt(scene.seed)), remark or _rows_remark(fresh))


def with_transforms(selection: Selection, names: Sequence[str], texts: Sequence[str]) -> Selection:
    """The selection with the transforms in these formulas' terms."""
    formulas = (read_formula(text, names) for text in texts if text)
    spelt = [*map(quoted, names)]
    written = {each.written(spelt, PLAIN) for f in formulas for each in transforms_of(f)}
    return replace(selection, transforms=tuple(sorted(written)))


def is_edited(scene: Scene) -> bool:
    """Whether its points or their classes' names differ from its table."""
    assert scene.dataset
    fresh = _projected(scene.dataset, scene.settings.task).scene
    is_same = len(fresh.points) == len(scene.points) and fresh.class_names == scene.class_names
    return not (is_same and replace(fresh.points, lots=scene.points.lots) == scene.points)


def with_own_table(scene: Scene) -> Scene:
    """Give a scene that was saved without a table one of just the columns that it uses."""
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
    return project(dataset, task, deals=False)


def _followed(model: Scene, names: Sequence[str], old: Selection, new: Selection) -> str:
    if not model.settings.formula:
        return ""
    added = [index for index in new.inputs if index not in old.inputs]
    changed = {index: index in new.categorical for index in {*old.categorical} ^ {*new.categorical}}
    formula = for_columns(read_formula(model.settings.formula, names), new.inputs, added, changed)
    return formula.written_terms(names)


def _carried_over(settings: Settings, formula: str, fresh: Scene) -> Settings:
    count, task = fresh.settings.inputs, fresh.settings.task
    moved = replace(settings, task=task, regression_inputs=count, classification_inputs=count)
    moved = replace(moved, formula=formula, drop=() if formula else moved.drop)
    model = replace(fresh, settings=moved.mended())
    model.require_room()
    return replace(model.settings, degree=min(model.settings.degree, model.terms.max_degree))


def _rows_remark(scene: Scene) -> str:
    assert scene.dataset
    dataset, used = scene.dataset.expanded, len(scene.points)
    for name, rows in undefined_rows(dataset, scene.settings.task).items():
        if count := np.count_nonzero(rows):
            return f"{used:,} rows are used. In {count:,} others, {name} is {UNDEFINED}."
    cause = "another class or a missing value" if dataset.selection.classes else "a missing value"
    unused = dataset.rows - used
    is_told = unused and dataset.selection.counts is None
    return f"{used:,} rows are used; {unused:,} have {cause}." if is_told else ""


def _with_view_of(old: Scene, fresh: Scene) -> Scene:
    """The fresh scene with the old one's axes and lines, as far as their columns are still
    inputs."""
    assert old.dataset and fresh.dataset
    before, after = old.dataset.selection.inputs, fresh.dataset.selection.inputs
    moved = {place: after.index(index) for place, index in enumerate(before) if index in after}
    lines_by = NO_LINES if old.lines_by == NO_LINES else moved.get(old.lines_by or 0)
    fresh = replace(fresh, lines_by=None if old.lines_by is None else lines_by)
    across, up = old.inputs_on_axes
    if across not in moved or len(after) == 1:
        return fresh
    if up in moved and (len(before) > 2 or fresh.axes[1] != TARGET):
        return fresh.with_axes(moved[across], moved[up])
    is_kept = old.axes[1] == TARGET or (fresh.axes[1] == TARGET and not old.levels_of(across))
    return fresh.with_axes(moved[across], TARGET) if is_kept and fresh.is_curve else fresh


def _with_edits(scene: Scene) -> Dataset:
    """Erased points lose their rows, and an added point has no value in the other columns."""
    dataset, points = scene.dataset, scene.points
    assert dataset
    if not is_edited(scene):
        return dataset
    original = _projected(dataset, scene.settings.task)
    dataset, before = dataset.expanded, original.scene.points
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
    if dataset.selection.counts is not None:
        columns[dataset.selection.counts].values[rows] = 1
    if dataset.response:
        _write_back_response(dataset, columns[dataset.selection.targets[0]], rows, scene)
    for place, index in enumerate(() if dataset.response else dataset.selection.targets):
        columns[index] = _with_targets(columns[index], place, rows, scene, original)
    return replace(dataset, columns=tuple(replace(c, values=c.values[kept]) for c in columns))


def _write_back_response(dataset: Dataset, column: Series, rows: Ints, scene: Scene) -> None:
    """Points were placed in the transformed units, and the table keeps its own."""
    response, target, new = dataset.response, dataset.targets[0], scene.regression_targets[:, 0]
    is_moved = (scene.points.rows < 0) | (new != target.values[scene.points.rows])
    if not is_moved.any():
        return
    is_simple = isinstance(response, Call) and isinstance(response.inner, Input)
    inverse = (
        FUNCTIONS[response.function].inverse if is_simple and isinstance(response, Call) else None
    )
    if inverse is None or column.kind is Kind.DATES:
        found = f"Points were placed in units of {target.name}, which cannot be turned back"
        raise InputError(f"{found} into the table’s own. Undo those edits first.")
    with np.errstate(all="ignore"):
        values = inverse(new[is_moved])
    column.values[rows[is_moved]] = np.where(np.abs(values) <= MAX_MAGNITUDE, values, np.nan)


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
