"""From a Scene to the cost that is minimized."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.limits import MAX_TERMS, InputError
from playground.model import metrics
from playground.model.arrays import Floats, Ints, Mask
from playground.model.features import design_matrix, term_count
from playground.model.linear import LinearModel
from playground.model.objective import Objective
from playground.model.penalties import PENALTIES
from playground.model.scaling import Scaling
from playground.scene.scene import Scene
from playground.scene.settings import Task


class NothingToLearn(InputError):
    """The scene cannot be trained yet. The message says what is missing."""

    def __init__(self, message: str, lacking: str) -> None:
        super().__init__(message)
        self.lacking = lacking  # completes "Waiting for …"


@dataclass(frozen=True, eq=False)
class Split:
    """The training points, or the held-out ones."""

    rows: Ints  # of the scene's points
    x: Floats  # their inputs, in the user's units
    objective: Objective

    @cached_property
    def answers(self) -> Mask:
        return self.objective.targets == 1


@dataclass(frozen=True, eq=False)
class Score:
    split: Split
    logits: Floats
    value: float  # RMSE or accuracy, over all entries
    wrong: Mask  # which points are misclassified


@dataclass(frozen=True, eq=False)
class Problem:
    task: Task
    degree: int
    scaling: Scaling
    classes: tuple[int, ...]  # the scene's classes or labels that are in the fit
    training: Split
    held_out: Split | None

    @property
    def objective(self) -> Objective:
        return self.training.objective

    @property
    def shape(self) -> object:
        """Weights mean the same in two problems that agree on this."""
        return self.task, self.degree, self.scaling, self.classes

    @property
    def output_classes(self) -> tuple[int, ...]:
        """The class that each row of the weights speaks for."""
        return self.classes[1:] if self.task is Task.BINARY else self.classes

    def model(self, weights: Floats) -> LinearModel:
        return LinearModel(weights, self.degree, self.scaling)

    def choices(self, z: Floats, cut: float) -> Mask:
        """The classes or labels chosen, laid out like the targets."""
        if self.task is Task.MULTICLASS:
            return metrics.winners(z)
        return z >= cut

    def score(self, split: Split, weights: Floats, cut: float) -> Score:
        z, t = weights @ split.objective.design, split.objective.targets
        if self.task is Task.REGRESSION:
            return Score(split, z, metrics.rmse(z, t), np.zeros(len(split.rows), dtype=bool))
        differs = self.choices(z, cut) != split.answers
        wrong = differs.any(axis=0)
        right = ~differs if self.task is Task.MULTILABEL else ~wrong
        return Score(split, z, float(right.mean()), wrong)

    @cached_property
    def centres(self) -> Floats:
        """The mean input of each softmax class, a row each."""
        targets = self.objective.targets
        return targets @ self.training.x.T / targets.sum(axis=1, keepdims=True)

    @cached_property
    def zero_cost(self) -> float:
        objective = self.objective
        total, _ = objective.loss.evaluate(np.zeros_like(objective.targets), objective.targets)
        return total / objective.points

    @cached_property
    def cost_scale(self) -> float:
        """How much there is to learn: what differences in cost are measured against."""
        if self.task is Task.REGRESSION:
            return float(self.objective.targets.var(axis=1).sum()) / 2
        return self.zero_cost


def build_problem(scene: Scene) -> Problem:
    settings, points = scene.settings, scene.points
    terms = term_count(settings.inputs, settings.degree)
    if terms > MAX_TERMS:
        raise InputError(
            f"{settings.inputs} inputs at degree {settings.degree} make {terms:,} terms; "
            f"the limit is {MAX_TERMS}."
        )
    if not len(points):
        raise NothingToLearn("There are no points yet.", "points")
    held_out = scene.held_out
    if held_out.all():
        raise NothingToLearn("Every point is held out, which leaves none to train on.", "points")

    used = np.ones(len(points), dtype=bool)
    classes: tuple[int, ...] = ()
    if settings.task is Task.REGRESSION:
        targets = scene.regression_targets.T
    elif settings.task is Task.MULTILABEL:
        classes = _labels_that_vary(scene, ~held_out)
        targets = points.has_label(classes).astype(float)
    else:
        classes = _classes_with_points(scene, ~held_out)
        used = points.classes < scene.usable_classes
        outputs = classes[1:] if settings.task is Task.BINARY else classes
        targets = (points.classes == np.array(outputs)[:, None]).astype(float)

    training = _split(scene, np.flatnonzero(used & ~held_out), targets)
    held_rows = np.flatnonzero(used & held_out)
    held = _split(scene, held_rows, targets) if len(held_rows) else None
    return Problem(settings.task, settings.degree, scene.scaling, classes, training, held)


def _split(scene: Scene, rows: Ints, targets: Floats) -> Split:
    settings = scene.settings
    x = scene.points.coordinates[:, : settings.inputs].T.take(rows, axis=1)
    with np.errstate(over="ignore", invalid="ignore"):
        design = design_matrix(scene.scaling.apply(x), settings.degree)
    if not max(design.max(), -design.min()) < 1e140:
        raise NothingToLearn(
            f"These inputs overflow at degree {settings.degree}. "
            "Lower the degree, or scale the inputs.",
            "a lower degree",
        )
    own_targets = targets.take(rows, axis=1)
    penalty = PENALTIES[settings.penalty]
    return Split(rows, x, Objective(design, own_targets, settings.loss, settings.lam, penalty))


def _classes_with_points(scene: Scene, training: Mask) -> tuple[int, ...]:
    names = scene.class_names
    counts = np.bincount(scene.points.classes[training])[: scene.usable_classes]
    classes = tuple(np.flatnonzero(counts).tolist())
    if not classes:
        missing = f"Binary uses “{names[0]}” and “{names[1]}”, which have no training points."
        raise NothingToLearn(missing, "points")
    if len(classes) == 1:
        where = "" if training.all() else " that is not held out"
        raise NothingToLearn(
            f"There is only one class{where}, “{names[classes[0]]}”: a boundary needs a second.",
            "a second class",
        )
    return classes


def _labels_that_vary(scene: Scene, training: Mask) -> tuple[int, ...]:
    carried = scene.points.has_label(range(len(scene.class_names)))[:, training]
    labels = tuple(np.flatnonzero(carried.any(axis=1) & ~carried.all(axis=1)).tolist())
    if not labels:
        missing = "No label varies: each is on every training point, or on none."
        raise NothingToLearn(missing, "a label that varies")
    return labels
