"""Scenes that several test files use."""

import math
from dataclasses import replace

import numpy as np

from playground.files.tables.choice import Choice
from playground.files.tables.file_table import read_table
from playground.files.tables.loading import load
from playground.files.tables.reading import Reading
from playground.model.coding import Coding
from playground.model.losses import SoftmaxCrossEntropy, SquaredError
from playground.model.polynomial import Polynomial
from playground.model.scaling import Scaling
from playground.model.tasks import Task
from playground.notation import PLAIN
from playground.scene.choosing import scene_of
from playground.scene.column import Column
from playground.scene.dataset import Selection
from playground.scene.filling import HEIGHT, VALUE, X
from playground.scene.scene import Scene, view_around
from playground.scene.settings import Scale, Settings
from playground.scene.sketch import Sketch
from playground.scene.span import Span
from playground.scene.table import Table

SQUARED_ERROR, SOFTMAX = SquaredError(), SoftmaxCrossEntropy()
SAME_DATA = object()  # so that one of these scenes can stand for an edit of another

SKETCH_COLUMNS = ("x", "height", "class", "labels", "value")


def make_scene(coordinates, classes=0, **settings):
    names = "ABCDEFGHIJ"[: max(3, np.max(classes, initial=0) + 1)]
    sketch = Sketch.at(coordinates, classes).naming(names)
    return Scene(sketch, Settings(**settings), data_token=SAME_DATA).resplit(0)


def described(scene, *, classes=None, names=(), frame=()):
    """The scene with other names for its classes or its coordinates, or with other ranges."""
    data = scene.data.naming(classes) if classes else scene.data
    data = data.described({n: {"name": name} for n, name in enumerate(names)})
    data = data.described({n: {"span": Span(ends)} for n, ends in enumerate(frame)})
    return replace(scene, data=data)


def with_points(scene, coordinates=None, values=None):
    """A sketch with all its points at other places, or with other values."""
    cells = (
        {}
        if coordinates is None
        else dict(zip((X, HEIGHT), np.transpose(coordinates), strict=True))
    )
    cells |= {} if values is None else {VALUE: values}
    table = scene.table.with_cells(np.arange(len(scene.table)), cells)
    return replace(scene, data=scene.data.with_table(table))


def loaded(text, reading=None, name="table.csv", **choice):
    """A table as the window opens it."""
    content = text.encode() if isinstance(text, str) else text
    result = load(read_table(name, content, reading or Reading()), Choice(**choice))
    return replace(result, scene=result.scene.resplit(0))


def forecast(**settings):
    """Four days' temperatures, unscaled, as on a whiteboard."""
    days = [(1, 18), (2, 20), (3, 21), (4, 24)]
    return make_scene(days, task=Task.REGRESSION, scale=Scale.NONE, **settings)


def clouds(points, classes, spread=0.3, seed=0, **settings):
    """Overlapping clouds round a circle."""
    labels = np.arange(points) % classes
    angles = 2 * np.pi * labels / classes + 0.3
    centres = 0.55 * np.column_stack([np.cos(angles), np.sin(angles)])
    noise = spread * np.random.default_rng(seed).standard_normal((points, 2))
    settings.setdefault("task", Task.BINARY if classes == 2 else Task.MULTICLASS)
    return make_scene(centres + noise, labels, **settings)


def with_allowed_targets(scene):
    """A curve's points are raised, if its loss takes no negative target."""
    if not scene.settings.loss.why_not(scene.regression_targets):
        return scene
    raised = scene.points.coordinates - [0, scene.regression_targets.min()]
    return with_points(scene, raised)


def design_matrix(x, degree):
    return polynomial(Scaling.identity(len(x)), degree).design(x)


def polynomial(scaling, degree):
    """Of numbers alone."""
    whole = Polynomial.of_degree(Coding.of_inputs((0,) * scaling.variables), degree)
    return replace(whole, scaling=scaling)


def suiting(panel, **settings):
    """A small scene to which this panel applies."""
    tasks = (Task.BINARY, Task.REGRESSION)
    scenes = (clouds(20, 2, task=task, **settings) for task in tasks)
    return next(scene for scene in scenes if not panel.why_not(scene))


def scene_from_arrays(x, targets, task, **settings):
    """Both have a row per point."""
    inputs, targets = (np.reshape(each, (len(x), -1)).T.astype(float) for each in (x, targets))
    names = [*PLAIN.variables("x", len(inputs)), *PLAIN.variables("y", len(targets))]
    places, table = tuple(range(len(names))), Table.of(map(Column, names, [*inputs, *targets]))
    scene = scene_of(table, Selection(places[: len(inputs)], places[len(inputs) :]), task).resplit(
        0
    )
    view = view_around(scene.points.coordinates, equal_axes=False)
    return replace(scene, settings=scene.settings.changed(**settings), view=view)


def distinct_names(table):
    """A file may give several columns one name. The later ones get a prime for each before."""
    names = SKETCH_COLUMNS if table.is_sketch else [column.name for column in table.columns]
    return [name + "′" * names[:n].count(name) for n, name in enumerate(names)]


def cells_of(scene):
    """A dict for each row, of the cells that are not empty. Words are spelt out."""
    table, names, rows = scene.table, distinct_names(scene.table), []
    for row in range(len(table)):
        cells = ((name, c, c.values[row]) for name, c in zip(names, table.columns, strict=True))
        rows.append({n: c.label(v) if c.is_words else v for n, c, v in cells if not math.isnan(v)})
    return rows
