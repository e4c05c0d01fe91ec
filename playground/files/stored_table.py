"""A scene's table, categories and axes, from its file. Each raises ValueError if they are wrong."""

from dataclasses import replace
from datetime import datetime

import numpy as np
from msgspec.structs import astuple

from playground.files.scene_format import StoredDataset
from playground.limits import InputError
from playground.scene.dataset import Dataset, Kind, Series
from playground.scene.days import days_of
from playground.scene.projection import project
from playground.scene.reselecting import with_own_table
from playground.scene.scene import TARGET, Scene


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def with_table(scene: Scene, stored: StoredDataset | None) -> Scene:
    """One that needs a table and has none gets one of its own columns."""
    _check_coordinates(scene)
    if stored:
        return replace(scene, dataset=_dataset(stored, scene))
    is_plane = len(scene.frame) == 2 and not any(scene.levels) and scene.axes == (0, 1)
    if is_plane or not len(scene.points):
        return scene
    owning = with_own_table(scene if scene.held else scene.with_usual_axes(prefers_plane=True))
    return (
        owning
        if owning.dataset and _suits(owning.dataset, owning)
        else replace(owning, dataset=None)
    )


def _check_coordinates(scene: Scene) -> None:
    width, (across, up) = len(scene.frame), scene.axes
    inputs = {model.settings.inputs for model in scene.models}
    are_inputs = across != up and 0 <= across < min(inputs) > 1 and TARGET <= up < min(inputs)
    require(scene.axes == (0, 1) or are_inputs, "its axes are not among its inputs")
    require(len(scene.held) in (0, width), "it needs a held value for each coordinate")
    require(len(scene.levels) in (0, width), "it needs a list of levels for each coordinate")
    require(scene.held or width > 2 or scene.axes == (0, 1), "it has no held values")
    for index, levels in enumerate(scene.levels):
        codes = np.append(scene.points.coordinates[:, index], scene.held[index : index + 1])
        is_coded = len(levels) > 1 and np.isin(codes, range(len(levels))).all()
        require(not levels or is_coded, "a point has a level with no name")


def _dataset(stored: StoredDataset, scene: Scene) -> Dataset:
    columns = [
        Series(each.name, np.array(each.values, dtype=float), *astuple(each)[2:])
        for each in stored.columns
    ]
    dataset, chosen = Dataset(tuple(columns), stored.selection), stored.selection
    require(all(len(each.values) == dataset.rows for each in columns), "its table is ragged")
    for each in (each for each in columns if each.kind is Kind.DATES):
        first, last = days_of(datetime.min), days_of(datetime.max)
        require(all(first <= day < last for day in each.distinct), "a date is out of range")
    used = (*dataset.in_use, *chosen.categorical)
    fits = chosen.targets and all(0 <= index < len(columns) for index in used)
    counts = {model.settings.inputs for model in scene.models}
    require(fits and counts == {len(chosen.inputs)}, "its table lacks a column that it uses")
    require(_suits(dataset, scene), "its table does not suit its task")
    last_row = scene.points.rows.max(initial=0)
    require(last_row < dataset.expanded.rows, "a point is from no row of its table")
    is_named = tuple(each.name for each in dataset.inputs) == scene.input_names
    has_formula = any(model.settings.formula for model in scene.models)
    require(is_named or not has_formula, "its formula’s columns are not its table’s")
    return dataset


def _suits(dataset: Dataset, scene: Scene) -> bool:
    try:
        project(dataset, scene.settings.task)
    except InputError:
        return False
    return True
