"""A scene for a choice of a table's columns, and changing that choice in place."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.formula.editing import for_columns
from playground.formula.reading import read_formula
from playground.formula.terms import transforms_of
from playground.formula.tokens import quoted
from playground.model.tasks import Task
from playground.names import counted, first_few
from playground.notation import PLAIN
from playground.scene.column import Column
from playground.scene.comparison import with_models
from playground.scene.dataset import UNDEFINED, Dataset, Selection
from playground.scene.describing import in_use
from playground.scene.edits import Switched
from playground.scene.scene import NO_LINES, TARGET, Pin, Scene
from playground.scene.settings import Settings
from playground.scene.table import Table


def likely_task(data: Dataset) -> Task:
    targets, classes = data.targets, len(data.selection.classes)
    if data.response:
        return Task.BINARY if targets[0].is_words else Task.REGRESSION
    if all(classes == 2 if classes else target.has_two_values for target in targets):
        return Task.BINARY if len(targets) == 1 else Task.MULTILABEL
    has_names = len(targets) == 1 and (classes or targets[0].is_words)
    return Task.MULTICLASS if has_names else Task.REGRESSION


def scene_of(table: Table, selection: Selection, task: Task, title: str = "") -> Scene:
    count = len(selection.inputs)
    settings = Settings(task, regression_inputs=count, classification_inputs=count)
    return Scene(
        in_use(table, selection, task.has_classes), settings, title=title
    ).with_usual_axes()


def reselect(
    scene: Scene, selection: Selection, task: Task | None = None, formulas: Sequence[str] = ()
) -> Switched:
    """Without a task, a new target gets the one that suits it. Without new formulas, those that
    the models have follow the choice of inputs."""
    old, names = scene.chosen.selection, scene.chosen.names
    formulas = formulas or [_followed(model, names, old, selection) for model in scene.models]
    selection = with_transforms(selection, names, formulas)
    if task is None:
        is_same = (selection.targets[0], selection.response) == (old.targets[0], old.response)
        task = scene.settings.task if is_same else likely_task(Dataset(scene.table, selection))
    fresh = scene_of(scene.table, selection, task, scene.title)
    models = zip(scene.models, formulas, strict=True)
    pins = [Pin(_carried_over(model.settings, text, fresh)) for model, text in models]
    fresh = replace(
        with_models(fresh, pins, scene.current),
        guess=scene.guess,
        seed=scene.seed,
        is_steady=scene.is_steady,
    )
    remarks = [_target_remark(fresh.data.targets[0], task), _rows_remark(fresh.data)]
    if (degree := fresh.settings.degree) < scene.settings.degree and not fresh.settings.formula:
        remarks.append(f"The degree is now {degree}, the most that these inputs allow.")
    return Switched(_with_view_of(scene, fresh), " ".join(filter(None, remarks)))


def with_transforms(selection: Selection, names: Sequence[str], texts: Sequence[str]) -> Selection:
    """The selection with the transforms in these formulas' terms."""
    formulas = [read_formula(text, names) for text in texts if text]
    spelt = [*map(quoted, names)] if formulas else []
    written = {each.written(spelt, PLAIN) for f in formulas for each in transforms_of(f)}
    return replace(selection, transforms=tuple(sorted(written)))


def _followed(model: Scene, names: Sequence[str], old: Selection, new: Selection) -> str:
    if not model.settings.formula:
        return ""
    added = [index for index in new.inputs if index not in old.inputs]
    changed = {index: index in new.categorical for index in {*old.categorical} ^ {*new.categorical}}
    formula = for_columns(read_formula(model.settings.formula, names), new.inputs, added, changed)
    return formula.written_terms(names)


def _carried_over(settings: Settings, formula: str, fresh: Scene) -> Settings:
    count, task = fresh.settings.inputs, fresh.settings.task
    moved = settings.changed(task=task, inputs=count)
    if not fresh.table.is_sketch:
        moved = replace(moved, regression_inputs=count, classification_inputs=count)
    moved = replace(moved, formula=formula, drop=() if formula else moved.drop)
    model = replace(fresh, settings=moved.mended())
    model.require_room()
    return replace(model.settings, degree=min(model.settings.degree, model.terms.max_degree))


def _target_remark(target: Column, task: Task) -> str:
    remark = f"Regression needs a number, so it predicts the class number of “{target.name}”."
    return remark if target.is_words and not task.has_classes else ""


def _rows_remark(data: Dataset) -> str:
    used = f"{np.count_nonzero(data.is_used):,} rows are used"
    for name, rows in data.undefined.items():
        if count := np.count_nonzero(rows):
            return f"{used}. In {count:,} others, {name} is {UNDEFINED}."
    is_lacking = ~(data.rows_with(data.selection.in_use) | data.is_of_other_class)
    columns = (data.columns[index] for index in sorted(data.selection.in_use))
    gaps = [f"“{each.name}”" for each in columns if np.isnan(each.values[is_lacking]).any()]
    causes = {
        f"a missing value in {first_few(gaps, 2)}": np.count_nonzero(is_lacking),
        "another class": np.count_nonzero(data.is_of_other_class),
    }
    told = [f"{counted(count, 'row')} with {cause}" for cause, count in causes.items() if count]
    return f"{used}. Kept in the table, but left out: {' and '.join(told)}." if told else ""


def _with_view_of(old: Scene, fresh: Scene) -> Scene:
    """The fresh scene with the old one's axes and lines, as far as their columns are still
    inputs."""
    before, after = old.chosen.selection.inputs, fresh.data.selection.inputs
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
