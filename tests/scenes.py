"""Scenes that several test files use."""

from dataclasses import replace

import numpy as np

from playground.model.coding import Coding
from playground.model.losses import SoftmaxCrossEntropy, SquaredError
from playground.model.polynomial import Polynomial
from playground.model.scaling import Scaling
from playground.model.tasks import Task
from playground.scene.dataset import Series
from playground.scene.from_arrays import undealt_scene
from playground.scene.points import Points
from playground.scene.scene import Scene, view_around
from playground.scene.settings import Scale, Settings

SQUARED_ERROR, SOFTMAX = SquaredError(), SoftmaxCrossEntropy()
SAME_DATA = object()  # so that one of these scenes can stand for an edit of another


def make_scene(coordinates, classes=0, **settings):
    points = Points.at(coordinates, classes)
    names = tuple("ABCDEFGHIJ"[: max(3, points.classes.max(initial=0) + 1)])
    return Scene(points.dealt(0), Settings(**settings), names, data_token=SAME_DATA)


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
    return replace(scene, points=replace(scene.points, coordinates=raised))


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
    inputs = np.reshape(x, (len(x), -1)).T.astype(float)
    scene = undealt_scene([Series("", each) for each in inputs], np.array(targets), task).dealt(0)
    view = view_around(scene.points.coordinates, equal_axes=False)
    return replace(scene, settings=scene.settings.changed(**settings), view=view)
