"""From a Scene to the Problem of its task."""

from functools import cached_property

import numpy as np

from playground.model import metrics
from playground.model.arrays import Floats, Ints, Mask, taken
from playground.model.objective import Objective
from playground.model.penalties import PENALTIES
from playground.model.tasks import Task
from playground.notation import PLAIN
from playground.scene.dataset import UNDEFINED
from playground.scene.scene import Scene
from playground.scene.settings import Scale
from playground.training.problem import NothingToLearn, Problem, Score, Split

LARGEST_SQUARES = 1e280  # the features' sum of squares, with room left for the weights and targets


class Regression(Problem):
    measure = "RMSE"

    @staticmethod
    def targets(scene: Scene, training: Ints) -> tuple[tuple[int, ...], Floats]:
        return (), scene.regression_targets.T

    def score(self, split: Split, z: Floats, cut: float) -> Score:
        error = metrics.rmse(split.objective.loss.predict(z), split.objective.targets)
        return Score(split, z, error, np.zeros(len(split.rows), dtype=bool))

    @cached_property
    def constant_error(self) -> float:
        return float(np.sqrt(self.objective.targets.var(axis=1).mean())) or np.inf

    def _error(self, score: Score) -> float:
        return score.value

    @cached_property
    def cost_scale(self) -> float:
        return self.objective.reducible_cost


class Multiclass(Problem):
    @staticmethod
    def targets(scene: Scene, training: Ints) -> tuple[tuple[int, ...], Floats]:
        classes = _classes_with_points(scene, training)
        return classes, (scene.points.classes == np.array(classes)[:, None]).astype(float)

    def choices(self, z: Floats, cut: float) -> Mask:
        return metrics.winners(z)

    def left_out(self, scene: Scene) -> tuple[str, str] | None:
        return _absent(scene, self.classes, "Left out until it has points to learn from")


class Binary(Problem):
    @staticmethod
    def targets(scene: Scene, training: Ints) -> tuple[tuple[int, ...], Floats]:
        positive = scene.points.classes[None] == 1
        return _classes_with_points(scene, training), positive.astype(float)

    def left_out(self, scene: Scene) -> tuple[str, str] | None:
        first, second = scene.class_names[:2]
        text = f"Binary tells “{first}” from “{second}”. The grey points stay out of the fit."
        return ("greyed", text) if scene.class_counts()[2:].any() else None


class Multilabel(Problem):
    @staticmethod
    def targets(scene: Scene, training: Ints) -> tuple[tuple[int, ...], Floats]:
        carried = scene.points.has_label(range(len(scene.class_names)))
        varies = carried[:, training].any(axis=1) & ~carried[:, training].all(axis=1)
        if not varies.any():
            missing = "No label varies: each is on every training point, or on none."
            raise NothingToLearn(missing, "a label that varies")
        return tuple(np.flatnonzero(varies).tolist()), carried[varies].astype(float)

    def score(self, split: Split, z: Floats, cut: float) -> Score:
        right = self.choices(z, cut) == split.answers
        return Score(split, z, float(right.mean()), ~right.all(axis=0))

    def left_out(self, scene: Scene) -> tuple[str, str] | None:
        return _absent(scene, self.classes, "Left out, as it is the same on every point")


PROBLEMS: dict[Task, type[Problem]] = {
    Task.REGRESSION: Regression,
    Task.BINARY: Binary,
    Task.MULTICLASS: Multiclass,
    Task.MULTILABEL: Multilabel,
}


def build_problem(scene: Scene, rows: tuple[Ints, Ints] | None = None) -> Problem:
    """`rows` are those to train on, which may repeat, and those to hold out. By default they are
    the scene's own."""
    kind, basis = PROBLEMS[scene.settings.task], scene.basis
    if scene.terms.why_too_many:
        raise NothingToLearn(scene.terms.why_too_many, "fewer terms")
    if not basis.size:
        raise NothingToLearn("Every term is dropped, which leaves no model.", "a term")
    if not len(scene.points):
        raise NothingToLearn("There are no points yet.", "points")
    training, held_out = rows or _sides(scene)
    if not len(training):
        raise NothingToLearn("Every point is held out, which leaves none to train on.", "points")
    for name, is_undefined in undefined_points(scene).items():
        training, held_out = training[~is_undefined[training]], held_out[~is_undefined[held_out]]
        if not len(training):
            raise NothingToLearn(f"No point is left to train on: {name} is {UNDEFINED}.", "points")
    classes, targets = kind.targets(scene, training)
    if refusal := scene.settings.loss.why_not(targets):
        raise NothingToLearn(refusal, "targets that suit the loss")
    if scene.usable_classes and scene.points.classes.max() >= scene.usable_classes:
        has_target = scene.points.classes < scene.usable_classes
        training, held_out = training[has_target[training]], held_out[has_target[held_out]]
    tested = _split(scene, held_out, targets) if len(held_out) else None
    trained = _split(scene, training, targets)
    if not (basis.biases or trained.objective.design.any()):
        raise NothingToLearn("Every term in use is 0 at every point.", "a term that varies")
    scales_by_points = scene.takes_ranges_from_points and scene.settings.scale is Scale.UNIT
    return kind(scene.shape, basis, classes, trained, tested, scales_by_points)


def _sides(scene: Scene) -> tuple[Ints, Ints]:
    if not scene.settings.holdout:
        return np.arange(len(scene.points)), np.arange(0)
    return np.flatnonzero(~scene.held_out), np.flatnonzero(scene.held_out)


def undefined_points(scene: Scene) -> dict[str, Mask]:
    """For each transform that has no value at some points, which those are."""
    x, transforms = scene.points.coordinates.T, scene.basis.coding.transforms
    masks = {each.written(scene.input_names, PLAIN): np.isnan(each.value(x)) for each in transforms}
    return {name: mask for name, mask in masks.items() if mask.any()}


def classes_in_fit(scene: Scene) -> tuple[int, ...]:
    return PROBLEMS[scene.settings.task].targets(scene, np.flatnonzero(~scene.held_out))[0]


def _split(scene: Scene, rows: Ints, targets: Floats) -> Split:
    settings = scene.settings
    x, targets = taken(rows, scene.points.coordinates.T[: settings.inputs], targets)
    with np.errstate(over="ignore", invalid="ignore"):
        design = scene.basis.design(x)
        squares = np.vdot(design, design)
    if not squares < LARGEST_SQUARES:
        advice = f"These inputs overflow at {scene.terms}. Lower the degree, or scale the inputs."
        raise NothingToLearn(advice, "a lower degree")
    cost = (settings.loss, settings.lam, PENALTIES[settings.penalty], scene.basis.biases)
    return Split(rows, x, Objective(design, targets, *cost))


def _classes_with_points(scene: Scene, training: Ints) -> tuple[int, ...]:
    names = scene.class_names
    counts = np.bincount(scene.points.classes[training])[: scene.usable_classes]
    classes = tuple(np.flatnonzero(counts).tolist())
    if not classes:
        missing = f"Binary uses “{names[0]}” and “{names[1]}”, which have no training points."
        raise NothingToLearn(missing, "points")
    if len(classes) == 1:
        where = "" if len(training) == len(scene.points) else " that is not held out"
        missing = f"There is only one class{where}, “{names[classes[0]]}”"
        raise NothingToLearn(f"{missing}: a boundary needs a second.", "a second class")
    return classes


def _absent(scene: Scene, classes: tuple[int, ...], reason: str) -> tuple[str, str] | None:
    absent = [f"“{name}”" for index, name in enumerate(scene.class_names) if index not in classes]
    return ("empty-class", f"{reason}: {', '.join(absent)}.") if absent else None
