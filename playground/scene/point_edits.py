"""Edits to a scene's points and classes. Each changes the table, and returns a new Scene."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.limits import MAX_CLASSES, InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.scene import describing, writing
from playground.scene.comparison import with_models
from playground.scene.dataset import UNDEFINED, Dataset
from playground.scene.filling import CLASS, LABELS
from playground.scene.scene import TARGET, Pin, Scene
from playground.scene.split_keys import spread_split_keys
from playground.scene.writing import Changes


@dataclass(frozen=True)
class Paint:
    """What new points are given."""

    point_class: int = 0
    labels: int = 1
    value: float = 0.0

    @classmethod
    def of_class(cls, point_class: int) -> "Paint":
        return cls(point_class, 1 << point_class)

    def target_in(self, scene: Scene) -> float:
        task = scene.settings.task
        return (
            self.labels if task.has_labels else self.point_class if task.has_classes else self.value
        )


def with_cells(
    scene: Scene, points: Ints, changes: Changes, split_keys: Floats | None = None
) -> Scene:
    """Change some points. Those past the last are new, and the old ones keep their sides."""
    added = np.count_nonzero(points >= len(scene.points))
    if split_keys is None:
        first = np.random.default_rng(scene.seed).random() if added else 0
        split_keys = spread_split_keys(
            scene.table.ids.max(initial=-1) + 1 + np.arange(added), first
        )
    data = writing.written(scene.data, scene.settings.task, points, changes, split_keys)
    if len(data.points) < len(scene.points) + added:
        names = " or ".join(name for name, rows in data.undefined.items() if rows.any())
        raise InputError(f"No point can be there: {names} is {UNDEFINED}.")
    return replace(scene, data=data)


def add_points(scene: Scene, places: ArrayLike, paint: Paint | None = None) -> Scene:
    """Add points at places on the axes. Their other inputs are as those are held."""
    placed = _placed(scene, places := np.array(places, dtype=float, ndmin=2))
    target = {} if scene.is_curve else {TARGET: (paint or Paint()).target_in(scene)}
    changes: Changes = dict(enumerate(scene.held_inputs)) | target | placed
    return with_cells(scene, len(scene.points) + np.arange(len(places)), changes)


def move_point(scene: Scene, index: int, place: ArrayLike) -> Scene:
    return with_cells(scene, np.array([index]), _placed(scene, np.array(place, ndmin=2)))


def _placed(scene: Scene, places: Floats) -> dict[int, ArrayLike]:
    """Along one axis, a point's height only shows its class."""
    return dict(zip(scene.axes[: 2 - scene.is_along_axis], places.T, strict=False))


def repaint(scene: Scene, points: Mask, paint: Paint) -> Scene:
    """Give points the paint's class, labels or value: whichever the task reads."""
    changes = {TARGET: paint.target_in(scene)}
    return with_cells(scene, np.flatnonzero(points), changes) if points.any() else scene


def remove_points(scene: Scene, doomed: Mask) -> Scene:
    """A range, an origin or a level would pass on the row that it came from, so it goes too."""
    if not doomed.any():
        return scene
    data = writing.without_points(scene.data, doomed)
    spans = [*(each.span for each in (*data.inputs, *data.targets)), *dict(data.spans).values()]
    at_extremes = [split_key for span in spans for split_key, _ in span.extremes]
    rest = replace(scene, data=data, held=_held_after(scene, ~doomed))
    if np.isin(at_extremes, scene.points.split_keys[doomed]).any():
        is_read_by_formula = data.selection.response or data.selection.transforms  # as day > 13
        counted = data if is_read_by_formula else describing.with_origins(data)
        rest = described_as(rest, describing.with_spans(counted))
    with suppress(InputError):  # then a formula names the level, or it is one of two
        if (fewer := describing.with_levels(rest.data)) is not rest.data:
            rest = described_as(rest, describing.with_spans(fewer)).held_at_means()
    return rest


def _held_after(scene: Scene, left: Mask) -> tuple[float, ...]:
    """An input that is held at its mean stays so. The old mean would give the deleted row away."""
    if not scene.held:
        return ()
    x = scene.points.coordinates
    before, after = x.mean(axis=0), x[left].sum(axis=0) / max(np.count_nonzero(left), 1)
    is_at_mean = np.abs(before - scene.held) <= np.ptp(scene.ranges, axis=1) / 100
    is_number = [not scene.levels_of(n) for n in range(len(before))]
    return tuple(np.where(is_at_mean & is_number, after, scene.held).tolist())


def described_as(scene: Scene, data: Dataset) -> Scene:
    """The scene with its columns described anew. Weights that no longer fit them are dropped."""
    new = replace(scene, data=data)
    pairs = zip(new.models, scene.models, strict=True)
    pins = [Pin(now.settings, now.start if now.shape == was.shape else None) for now, was in pairs]
    before, after = ([*each.coordinates, each.targets[0]] for each in (scene.data, data))
    shifts = [old.origin - now.origin for old, now in zip(before, after, strict=True)]
    view = scene.view.shifted(*(shifts[axis] for axis in scene.axes))
    held = tuple(value + shift for value, shift in zip(scene.held, shifts, strict=False))
    return replace(with_models(new, pins, scene.current), view=view, held=held)


def remove_point(scene: Scene, index: int) -> Scene:
    return remove_points(scene, np.arange(len(scene.points)) == index)


def clear(scene: Scene) -> Scene:
    return remove_points(scene, np.ones(len(scene.points), dtype=bool))


def add_class(scene: Scene) -> Scene:
    data, names = scene.data, scene.class_names
    if len(names) == MAX_CLASSES:
        raise InputError(f"The limit is {MAX_CLASSES} classes.")
    if data.class_column is not None:
        return replace(scene, data=describing.with_new_class(data))
    name, place = describing.free_letter([*data.names], len(names)), len(data.columns)
    table = data.table.with_columns({place: writing.label_column(name, np.zeros(len(data.table)))})
    selection = data.selection.aimed_at((*_label_columns(data), place))
    return replace(scene, data=replace(data, table=table, selection=selection))


def _label_columns(data: Dataset) -> tuple[int, ...]:
    if data.response or not data.has_classes:
        raise InputError(f"The classes of {data.targets[0].name} cannot be changed.")
    return data.selection.targets


def with_class(scene: Scene, index: int) -> Scene:
    """The scene with as many classes added as it takes to have this one."""
    return scene if index < len(scene.class_names) else with_class(add_class(scene), index)


def empty_class(scene: Scene, index: int) -> Scene:
    """Remove the points of this class. Under Multi-label, a point outlives its label."""
    points = scene.points
    if not scene.settings.task.has_labels:
        return remove_points(scene, points.classes == index)
    carriers = np.flatnonzero(points.has_label([index])[0])
    return with_cells(scene, carriers, {TARGET: points.labels[carriers] & ~(1 << index)})


def remove_last_class(scene: Scene) -> Scene:
    """Only the last class can go, since removing another would change the colours of those after
    it."""
    last = len(scene.class_names) - 1
    scene = empty_class(scene, last)
    data, selection, place = scene.data, scene.data.selection, scene.data.class_column
    if place is None:
        return replace(
            scene, data=replace(data, selection=selection.aimed_at(_label_columns(data)[:-1]))
        )
    *levels, gone = data.table.columns[place].levels
    if data.table.is_sketch:  # another task's cells may still name it
        classes, labels = (data.table.columns[n].values for n in (CLASS, LABELS))
        cells = {CLASS: np.where(classes == last, np.nan, classes), LABELS: labels % 2**last}
        data = data.with_table(data.table.with_cells(np.arange(len(classes)), cells))
    heading = {"levels": tuple(levels), "cuts": data.table.columns[place].cuts[: last - 1]}
    selection = replace(selection, classes=tuple(c for c in selection.classes if c != gone))
    return replace(scene, data=replace(data.described({place: heading}), selection=selection))


def rename_class(scene: Scene, index: int, name: str) -> Scene:
    data, name = scene.data, " ".join(name.split())
    if not name:
        raise InputError("A class needs a name.")
    if data.class_column is None:
        taken, headings = [*data.names], {_label_columns(data)[index]: {"name": name}}
    else:
        column = data.table.columns[data.class_column]
        taken = [*column.level_names, *map(column.label, column.distinct.tolist())]
        spellings = {**column.spellings, column.levels[index]: name}
        headings = {data.class_column: {"spellings": spellings}}  # type: ignore[dict-item]
    if name in taken and name != scene.class_names[index]:
        raise InputError(f"There is a class named “{name}” already.")
    return replace(scene, data=data.described(headings))
