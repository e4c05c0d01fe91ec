"""A Problem: the cost that is minimized, and how its answers are scored."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.limits import InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.model.basis import Basis
from playground.model.linear_model import LinearModel
from playground.model.metrics import tied_with
from playground.model.objective import Objective
from playground.model.optimum import Cancelled, Optimum
from playground.model.solvers.solve import find_optimum
from playground.scene.scene import Scene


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

    def part(self, chosen: Ints) -> "Split":
        return Split(self.rows[chosen], self.x[:, chosen], self.objective.on_points(chosen))

    def on(self, basis: Basis) -> "Split":
        return replace(self, objective=replace(self.objective, design=basis.design(self.x)))


@dataclass(frozen=True, eq=False)
class Score:
    split: Split
    logits: Floats
    value: float  # RMSE or accuracy, over all entries
    wrong: Mask  # which points are misclassified

    @property
    def predictions(self) -> Floats:
        return self.split.objective.loss.predict(self.logits)


@dataclass(frozen=True, eq=False)
class Problem(ABC):
    """What differs from task to task is in a subclass for each."""

    meaning: object  # the scene's shape
    basis: Basis
    classes: tuple[int, ...]  # the scene's classes or labels that are in the fit
    training: Split
    held_out: Split | None
    scales_by_points: bool = False  # rather than by ranges that are given

    measure = "accuracy"

    @staticmethod
    @abstractmethod
    def targets(scene: Scene, training: Ints) -> tuple[tuple[int, ...], Floats]:
        """The classes in the fit, and the targets of all the scene's points."""

    def choices(self, z: Floats, cut: float) -> Mask:
        """The classes or labels chosen, laid out like the targets."""
        return z >= tied_with(cut)

    def score(self, split: Split, z: Floats, cut: float) -> Score:
        wrong = (self.choices(z, cut) != split.answers).any(axis=0)
        return Score(split, z, float((~wrong).mean()), wrong)

    def scores(self, weights: Floats, cut: float) -> tuple[Score, Score | None]:
        def of(split: Split) -> Score:
            return self.score(split, weights @ split.objective.design, cut)

        return of(self.training), of(self.held_out) if self.held_out else None

    def errors(self, weights: Floats, cut: float) -> tuple[float, float | None]:
        """The training and held-out errors, as shares of the error that a constant prediction
        makes."""
        training, held_out = self.scores(weights, cut)
        unit = self.constant_error
        return self._error(training) / unit, self._error(held_out) / unit if held_out else None

    @cached_property
    def constant_error(self) -> float:
        answers = np.bincount((1 << np.arange(len(self.objective.targets))) @ self.training.answers)
        return float(1 - answers.max() / answers.sum())

    def _error(self, score: Score) -> float:
        return float(score.wrong.mean())

    def error_of(self, score: Score) -> float:
        """The RMSE, or the share of wrong answers."""
        return 1 - score.value if self.classes else score.value

    def left_out(self, scene: Scene) -> tuple[str, str] | None:
        """The kind and the text of a notice, if some classes take no part."""
        return None

    @property
    def objective(self) -> Objective:
        return self.training.objective

    @property
    def shape(self) -> object:
        """Weights mean the same in two problems that agree on this."""
        return self.meaning, self.classes

    @property
    def output_classes(self) -> tuple[int, ...]:
        """The class that each row of the weights speaks for."""
        return self.classes[-len(self.objective.targets) :]

    def output_names(self, scene: Scene) -> list[str]:
        return [scene.class_names[index] for index in self.output_classes] or [*scene.target_names]

    def model(self, weights: Floats) -> LinearModel:
        return LinearModel(weights, self.basis)

    def find_optimum(self, cancelled: Cancelled = lambda: False) -> Optimum:
        return find_optimum(
            self.objective, cancelled, lambda some: self.basis.span(self.training.x[:, some])
        )

    def parted(self, left_out: Ints) -> "Problem":
        """The problem with these of its training points held out, and so out of the scaling too."""
        rest = self.training.part(np.delete(np.arange(self.objective.points), left_out))
        parted = replace(self, training=rest, held_out=self.training.part(left_out))
        if not self.scales_by_points:
            return parted
        variables = self.basis.coding.apply(rest.x)
        ranges = zip(variables.min(axis=1).tolist(), variables.max(axis=1).tolist(), strict=True)
        if (basis := self.basis.scaled_from(list(ranges))) == self.basis:
            return parted
        assert parted.held_out
        return replace(
            self, basis=basis, training=rest.on(basis), held_out=parted.held_out.on(basis)
        )

    @cached_property
    def centres(self) -> Floats:
        """The mean input of each output's class, a row each."""
        targets = self.objective.targets
        return targets @ self.training.x.T / targets.sum(axis=1, keepdims=True)

    @cached_property
    def zero_cost(self) -> float:
        return self.objective.constant_cost(0.0)

    @cached_property
    def cost_scale(self) -> float:
        """How much there is to learn: what differences in cost are measured against."""
        return self.zero_cost
