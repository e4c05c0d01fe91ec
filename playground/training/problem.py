"""From a Scene to the cost that is minimized."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.limits import MAX_TERMS, InputError
from playground.model import metrics
from playground.model.arrays import Floats, Ints
from playground.model.features import design_matrix, term_count
from playground.model.linear import LinearModel
from playground.model.losses import LOGISTIC, SOFTMAX, SQUARED_ERROR
from playground.model.objective import Objective
from playground.model.scaling import Scaling
from playground.scene.scene import Scene
from playground.scene.settings import Task

LOSSES = {Task.REGRESSION: SQUARED_ERROR, Task.BINARY: LOGISTIC, Task.MULTICLASS: SOFTMAX}


class NothingToLearn(InputError):
    """The scene cannot be trained yet. The message says what is missing."""


@dataclass(frozen=True, eq=False)
class Problem:
    task: Task
    objective: Objective
    degree: int
    scaling: Scaling
    rows: Ints  # the scene's points that are trained on
    x: Floats  # their inputs, in the user's units
    classes: tuple[int, ...]  # the scene's classes that are told apart

    def model(self, weights: Floats) -> LinearModel:
        return LinearModel(weights, self.degree, self.scaling)

    def score(self, weights: Floats) -> tuple[float, Ints]:
        """RMSE or accuracy, and the scene's rows that are misclassified."""
        z, t = weights @ self.objective.design, self.objective.targets
        if self.task is Task.REGRESSION:
            return metrics.rmse(z, t), self.rows[:0]
        wrong = metrics.mistakes(z, t)
        return float(np.mean(~wrong)), self.rows[wrong]

    @cached_property
    def centres(self) -> Floats:
        """The mean input of each softmax class, a row each."""
        targets = self.objective.targets
        return targets @ self.x.T / targets.sum(axis=1, keepdims=True)

    @cached_property
    def zero_cost(self) -> float:
        return self.objective.cost(self.objective.zero_weights())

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
        raise NothingToLearn("There are no points yet.")

    if settings.task is Task.REGRESSION:
        classes: tuple[int, ...] = ()
        rows = np.arange(len(points))
        targets = np.ascontiguousarray(scene.regression_targets.T)
    else:
        classes = _classes_with_points(scene)
        rows = np.flatnonzero(points.classes < scene.usable_classes)
        outputs = classes[1:] if settings.task is Task.BINARY else classes
        targets = (points.classes[rows] == np.array(outputs)[:, None]).astype(float)

    x = points.coordinates[rows, : settings.inputs].T
    with np.errstate(over="ignore", invalid="ignore"):
        design = design_matrix(scene.scaling.apply(x), settings.degree)
        objective = Objective(design, targets, LOSSES[settings.task], settings.lam)
        if not objective.curvature < 1e290:
            raise NothingToLearn(
                f"These inputs overflow at degree {settings.degree}. "
                "Lower the degree, or scale the inputs."
            )
    return Problem(settings.task, objective, settings.degree, scene.scaling, rows, x, classes)


def _classes_with_points(scene: Scene) -> tuple[int, ...]:
    names = scene.class_names
    classes = tuple(np.flatnonzero(scene.class_counts()[: scene.usable_classes]).tolist())
    if not classes:
        raise NothingToLearn(f"Binary uses “{names[0]}” and “{names[1]}”, which have no points.")
    if len(classes) == 1:
        raise NothingToLearn(
            f"There is only one class, “{names[classes[0]]}”: a boundary needs a second class."
        )
    return classes
