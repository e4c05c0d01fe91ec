"""A picture of a model with many inputs is one slice through it. This chooses a slice that shows
most of what the model does, and says which points lie in it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np

from playground.model.arrays import Floats, Ints, Mask
from playground.scene.scene import TARGET, Scene

MOST_ROWS, MOST_LEVELS = 3000, 30
TRIED_PAIRS, AS_GOOD = 30, 0.03
STEADYING = 0.02  # a ridge on the quick fit, or inputs that nearly agree would both seem vital
NEAR = 0.15  # of an input's range, within which a point counts as lying in the slice


class QuickFit:
    """It stands in for the model, so that the axes are known before that is trained, and stay
    while it is. Inputs are counted by their place among those in use."""

    def __init__(self, scene: Scene) -> None:
        points = len(scene.points)
        rows = np.linspace(0, points - 1, min(points, MOST_ROWS), dtype=int)
        cells = scene.points.coordinates[rows]
        groups = [_features(scene, index, cells[:, index]) for index in scene.inputs_in_use]
        self._x = x = _standardized(np.hstack(groups))
        self._covariance = x.T @ x / len(x)
        self._weights, self._biases = _quick_weights(scene, rows, x, self._covariance)
        self._starts = np.cumsum([0, *(group.shape[1] for group in groups)])

    @cached_property
    def shared_variance(self) -> Floats:
        """The covariances of the inputs' parts in the scores, added up over the outputs."""
        by_feature, starts = self._covariance * (self._weights @ self._weights.T), self._starts[:-1]
        return np.add.reduceat(np.add.reduceat(by_feature, starts, axis=0), starts, axis=1)

    @property
    def gains(self) -> Floats:
        """Showing an input takes its part out of what is hidden, and its share in the others'."""
        return 2 * self.shared_variance.sum(axis=1) - self.shared_variance.diagonal()

    def agreement(self, pair: Iterable[int]) -> float:
        """The mean, over the classes, of the share of each that a slice puts in its own region."""
        shown = np.concatenate([np.arange(*self._starts[n : n + 2]) for n in pair])
        whole = (self._x @ self._weights + self._biases).argmax(axis=1)
        sliced = (self._x[:, shown] @ self._weights[shown] + self._biases).argmax(axis=1)
        return float(np.mean([(sliced[whole == each] == each).mean() for each in set(whole)]))


def with_telling_axes(scene: Scene) -> Scene:
    """On the inputs without which the scores would be furthest off. Among the best pairs, classes
    get that which shows most of them in their own regions."""
    in_use, task = list(scene.inputs_in_use), scene.settings.task
    numbers = [n for n in in_use if not scene.levels_of(n) and np.ptp(scene.ranges[n])]
    count = 1 + (scene.axes[1] != TARGET)
    if scene.settings.inputs <= 2 or len(numbers) < count or len(scene.points) < 3:
        return scene
    fit = QuickFit(scene)
    gains = dict(zip(in_use, fit.gains.round(9).tolist(), strict=True))
    if count == 1:
        scene = scene.with_axes(max(numbers, key=gains.__getitem__), TARGET)
        lining = [n for n in scene.lining_choices if n in gains]
        is_open = len(lining) > 1 and scene.lined_input is not None
        return replace(scene, lines_by=max(lining, key=gains.__getitem__)) if is_open else scene
    places = [in_use.index(n) for n in numbers]
    merits = fit.gains[:, None] + fit.gains - 2 * fit.shared_variance
    pairs = sorted(combinations(places, 2), key=lambda pair: -merits[pair].round(9))[:TRIED_PAIRS]
    if task.has_classes and not task.has_labels:
        shares = np.array([*map(fit.agreement, pairs)])
        pairs = [pairs[int(np.argmax(shares >= shares.max() - AS_GOOD))]]
    return scene.with_axes(*(in_use[place] for place in pairs[0]))


def _features(scene: Scene, index: int, values: Floats) -> Floats:
    if levels := scene.levels_of(index):
        return 1.0 * (values[:, None] == np.arange(min(len(levels), MOST_LEVELS)))
    degree = 1 if scene.basis.is_linear else 3
    return _standardized(values[:, None]) ** np.arange(1, degree + 1)


def _standardized(columns: Floats) -> Floats:
    columns = columns / np.maximum(np.abs(columns).max(axis=0), 1e-300)  # or a square may overflow
    spread = columns.std(axis=0)
    return (columns - columns.mean(axis=0)) / np.where(spread > 1e-12, spread, np.inf)


def _quick_weights(
    scene: Scene, rows: Ints, x: Floats, covariance: Floats
) -> tuple[Floats, Floats]:
    """Weights and biases of least squares, or for classes of Fisher's discriminant, which is near
    logistic regression."""
    points, task, ridge = scene.points, scene.settings.task, STEADYING * np.eye(x.shape[1])
    if task.has_classes and not task.has_labels:
        classes = points.classes[rows]
        members = classes == np.unique(classes)[:, None]
        means = members @ x / members.sum(axis=1)[:, None]
        between = means.T * members.mean(axis=1) @ means
        weights = np.linalg.solve(covariance - between + ridge, means.T).astype(float)
        return weights, np.log(members.mean(axis=1)) - (means.T * weights).sum(axis=0) / 2
    targets = points.values[rows]
    if task.has_labels:
        targets = 1.0 * (points.labels[rows, None] >> np.arange(len(scene.class_names)) & 1)
    weights = np.linalg.solve(covariance + ridge, x.T @ _standardized(targets) / len(x))
    return weights.astype(float), np.zeros(1)


def held_inputs(scene: Scene) -> list[int]:
    """Those that the picture shows at one value only."""
    hidden = (n for n in scene.hidden_inputs if n != scene.lined_input)
    return [n for n in hidden if n in scene.inputs_in_use] if scene.held else []


def slicing_inputs(scene: Scene) -> list[int]:
    """Those by which a point may lie off the slice. Beside a curve, only a category's level sets
    a point apart, since its error already reaches its own prediction."""
    return [n for n in held_inputs(scene) if scene.levels_of(n) or not scene.is_curve]


def are_off_slice(scene: Scene, rows: Ints) -> Mask:
    """Whether each point has another level than the picture's, or lies far from its numbers."""
    inputs = slicing_inputs(scene)
    if not inputs:
        return np.zeros(len(rows), bool)
    offsets = scene.points.coordinates[rows[:, None], inputs] - np.array(scene.held)[inputs]
    is_level = np.array([bool(scene.levels_of(n)) for n in inputs])
    ranges = np.array([np.ptp(scene.ranges[n]) or 1 for n in inputs])
    squares = np.square(offsets / ranges)[:, ~is_level].sum(axis=1)
    return offsets[:, is_level].any(axis=1) | (squares > NEAR**2 * np.count_nonzero(~is_level))
