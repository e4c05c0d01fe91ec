"""Changing the task or the number of inputs, so that there is still something sensible to learn."""

from dataclasses import replace

import numpy as np

from playground.limits import MAX_CLASSES, InputError
from playground.model.arrays import Floats
from playground.model.tasks import Task
from playground.names import counted
from playground.notation import number
from playground.scene.choosing import reselect
from playground.scene.column import Column, Kind, no_cells
from playground.scene.edits import Switched, as_sketch, change_settings
from playground.scene.examples import EXAMPLES, USUAL_EXAMPLES, example_scene, is_as_generated
from playground.scene.filling import CLASS, HEIGHT, LABELS, VALUE
from playground.scene.scene import Scene
from playground.scene.settings import DECLARED
from playground.scene.sketch import Sketch

BAND_NAMES = {2: ("low", "high"), 3: ("low", "middle", "high")}


def switch_inputs(scene: Scene, inputs: int) -> Switched:
    if inputs == scene.settings.inputs:
        return Switched(scene)
    if not scene.table.is_sketch:
        raise InputError("A table’s inputs are chosen under Columns.")
    return _with_rule_told(change_settings(as_sketch(scene), inputs=inputs))


def switch_task(scene: Scene, task: Task) -> Switched:
    old = scene.settings.task
    if task is old:
        return Switched(scene)
    if not scene.table.is_sketch:
        return _table_to(scene, task)
    if task.has_classes and old.has_classes and not (task.has_labels or old.has_labels):
        return Switched(change_settings(scene, task=task))
    scene = as_sketch(scene)
    is_classed = not all(scene.table.columns[n].is_empty for n in (CLASS, LABELS))
    if task.has_classes and not (is_classed or old.has_classes):
        return _sketch_in_bands(scene, task)
    return _with_rule_told(change_settings(scene, task=task))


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


def _table_to(scene: Scene, task: Task) -> Switched:
    """A number with many values is predicted as it is by regression, and otherwise in bands."""
    data, selection, table = scene.data, scene.data.selection, scene.table
    first = table.columns[selection.targets[0]]
    source = selection.targets[0] if first.cut_from is None else first.cut_from
    if data.has_classes and task.has_classes and not (first.cuts and first.is_empty):
        return Switched(change_settings(scene, task=task))
    if data.response and data.targets[0].is_words:
        return reselect(scene, selection, task)
    numbers = table.columns[source]
    if not task.has_classes or numbers.is_words or len(numbers.distinct) <= MAX_CLASSES:
        scene, remark = reselect(scene, selection.aimed_at((source,)), task)
        told = f"The target is now “{numbers.name}” alone. Columns brings the others back."
        is_narrowed = len(selection.targets) > 1 and not selection.response
        return Switched(scene, f"{told} {remark}".rstrip() if is_narrowed else remark)
    cut = (n for n, each in enumerate(table.columns) if each.cut_from == source)
    place = next(cut, len(table.columns))
    if place == len(table.columns) or table.columns[place].is_empty:  # edited ones stay as they are
        rows = data.is_complete & np.isfinite(numbers.values)
        bands = bands_of(numbers, source, numbers.values[data.points_in(rows)], task)
        scene = replace(scene, data=data.with_table(table.with_columns({place: bands})))
    bands = scene.table.columns[place]
    scene, remark = reselect(scene, selection.aimed_at((place,)), task)
    told = f"The classes are “{bands.name}”, which is “{numbers.name}” {_cut_at(bands.cuts)}."
    return Switched(scene, f"{told} {remark}".rstrip())


def bands_of(numbers: Column, place: int, values: Floats, task: Task) -> Column:
    cuts = _cuts(values, task)
    names = dict[float, str](enumerate(BAND_NAMES[len(cuts) + 1]))
    empty = no_cells(len(numbers.values))
    return Column(f"{numbers.name} band", empty, Kind.CATEGORY, names, cut_from=place, cuts=cuts)


def _cuts(values: Floats, task: Task) -> tuple[float, ...]:
    """They give each band an equal share of the points."""
    count, highest_cut = 2 + task.has_row_per_class, np.unique(values)[-2:][0]
    cuts = np.minimum(np.quantile(values, np.arange(1, count) / count), highest_cut)
    return tuple(np.unique(cuts).tolist())


def _cut_at(cuts: tuple[float, ...]) -> str:
    return f"cut at {' and '.join(map(number, cuts))}"


def _sketch_in_bands(scene: Scene, task: Task) -> Switched:
    """A class for each value if there are few, and otherwise for equal shares of the points."""
    assert isinstance(scene.data, Sketch)
    levels = np.unique(targets := scene.regression_targets[:, 0])
    switched = change_settings(scene, task=task)
    if len(levels) < 2 or not (scene.is_surface or scene.is_named):  # a curve's height is an input
        return _with_rule_told(replace(switched, data=scene.data.described({CLASS: {"cuts": ()}})))
    if len(levels) > (MAX_CLASSES if task.has_row_per_class else 2):
        cuts = _cuts(targets, task)
        names, remark = (
            BAND_NAMES[len(cuts) + 1],
            f"The target’s values are now classes, {_cut_at(cuts)}.",
        )
    else:
        cuts, names = tuple(levels[:-1].tolist()), tuple(number(each, 15) for each in levels)
        remark = "Each value of the target is now a class."
    data = scene.data.naming(names).described({CLASS: {"cuts": cuts}})
    return Switched(
        change_settings(replace(switched, data=data), inputs=scene.settings.inputs), remark
    )


def _with_rule_told(scene: Scene) -> Switched:
    """Says what stands in for the cells that the task needs and the points lack."""
    lacks = [np.isnan(column.values) for column in scene.table.columns]
    is_unclassed = lacks[CLASS] & lacks[LABELS]
    if scene.settings.task.has_classes and is_unclassed.any():
        rule = f"the first, “{scene.class_names[0]}”"
        rule = "that of its value" if scene.table.columns[CLASS].cuts else rule
        lacking, what = is_unclassed, "class"
    elif scene.is_surface and lacks[VALUE].any():
        has_class = ~is_unclassed[lacks[VALUE]] & (np.ptp(scene.points.classes) > 0)
        sources = [
            name for name, is_so in (("class", has_class), ("height", ~has_class)) if is_so.any()
        ]
        lacking, what, rule = (
            lacks[VALUE],
            "value",
            f"one from its {', or else its '.join(sources)}",
        )
    elif not scene.is_along_axis and lacks[HEIGHT].any():
        rule = "its class number" if scene.is_named else "one from its class"
        lacking, what = lacks[HEIGHT], "height"
    else:
        return Switched(scene)
    count = np.count_nonzero(lacking)
    which = f"{counted(count, 'point')} {'has' if count == 1 else 'have'} no {what}"
    return Switched(scene, f"{which}, so {'it' if count == 1 else 'each'} takes {rule}.")
