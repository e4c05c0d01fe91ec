"""A picture of a model with many inputs is one slice through it. This chooses a slice that shows
most of what the model does, and says which points lie in it."""

import numpy as np

from playground.model.arrays import Floats, Ints, Mask
from playground.scene.scene import TARGET, Scene

MOST_ROWS, MOST_LEVELS = 3000, 30
STEADYING = 0.02  # a ridge on the quick fit, or inputs that nearly agree would both seem vital
NEAR = 0.15  # of an input's range, within which a point counts as lying in the slice


def with_telling_axes(scene: Scene) -> Scene:
    """On the inputs without which the scores would be furthest off. A quick fit stands in for the
    model, so that the axes are known before it is trained, and stay while it is."""
    in_use = scene.inputs_in_use
    numbers = [n for n in in_use if not scene.levels_of(n) and np.ptp(scene.frame[n])]
    count = 1 + (scene.axes[1] != TARGET)
    if scene.settings.inputs <= 2 or len(numbers) < count or len(scene.points) < 3:
        return scene
    shared = _shared_variance(scene, list(in_use))
    places = [in_use.index(n) for n in numbers]
    # Showing an input takes its part out of what is hidden, and so its share in the others'.
    gains = (2 * shared.sum(axis=1) - shared.diagonal())[places]
    if count == 1:
        return scene.with_axes(numbers[int(gains.round(9).argmax())], TARGET)
    pairs = gains[:, None] + gains - 2 * shared[np.ix_(places, places)]
    pairs[np.tril_indices(len(places))] = -np.inf
    across, up = divmod(int(pairs.round(9).argmax()), len(places))
    return scene.with_axes(numbers[across], numbers[up])


def _shared_variance(scene: Scene, inputs: list[int]) -> Floats:
    """The covariances of the inputs' parts in the scores, added up over the outputs."""
    rows = np.linspace(0, len(scene.points) - 1, min(len(scene.points), MOST_ROWS), dtype=int)
    groups = [_features(scene, index, scene.points.coordinates[rows, index]) for index in inputs]
    x = _standardized(np.hstack(groups))
    covariance = x.T @ x / len(x)
    weights = _quick_weights(scene, rows, x, covariance)
    starts = np.cumsum([0, *(group.shape[1] for group in groups[:-1])])
    by_feature = covariance * (weights @ weights.T)
    return np.add.reduceat(np.add.reduceat(by_feature, starts, axis=0), starts, axis=1)


def _features(scene: Scene, index: int, values: Floats) -> Floats:
    if levels := scene.levels_of(index):
        return 1.0 * (values[:, None] == np.arange(min(len(levels), MOST_LEVELS)))
    degree = 1 if scene.basis.is_linear else 3
    return _standardized(values[:, None]) ** np.arange(1, degree + 1)


def _standardized(columns: Floats) -> Floats:
    columns = columns / np.maximum(np.abs(columns).max(axis=0), 1e-300)  # or a square may overflow
    spread = columns.std(axis=0)
    return (columns - columns.mean(axis=0)) / np.where(spread > 1e-12, spread, np.inf)


def _quick_weights(scene: Scene, rows: Ints, x: Floats, covariance: Floats) -> Floats:
    """Least squares, or for classes Fisher's discriminant, which is near logistic regression."""
    points, task, ridge = scene.points, scene.settings.task, STEADYING * np.eye(x.shape[1])
    if task.has_classes and not task.has_labels:
        classes = points.classes[rows]
        members = classes == np.unique(classes)[:, None]
        means = members @ x / members.sum(axis=1)[:, None]
        between = means.T * members.mean(axis=1) @ means
        return np.linalg.solve(covariance - between + ridge, means.T).astype(float)
    targets = points.values[rows]
    if task.has_labels:
        targets = 1.0 * (points.labels[rows, None] >> np.arange(len(scene.class_names)) & 1)
    return np.linalg.solve(covariance + ridge, x.T @ _standardized(targets) / len(x)).astype(float)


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
    ranges = np.array([np.ptp(scene.frame[n]) or 1 for n in inputs])
    squares = np.square(offsets / ranges)[:, ~is_level].sum(axis=1)
    return offsets[:, is_level].any(axis=1) | (squares > NEAR**2 * np.count_nonzero(~is_level))
