"""Cross-validation. Held-out points take no part, and a fold none in the scaling of its fit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from playground.evaluation.influence import ALL_ITS_OWN
from playground.limits import InputError
from playground.model.arrays import Floats, Ints
from playground.model.optimum import Cancelled
from playground.model.solvers.solve import direct_solution, find_optimum
from playground.model.steady_random import shuffled
from playground.training.problem import Problem, Score

FoldCount = int | Literal["all"]
MOST_REFITS = 10_000


class Fold(NamedTuple):
    left_out: Ints  # of the training points
    problem: Problem  # in which they are held out
    weights: Floats  # its optimum


@dataclass(frozen=True, eq=False)
class CrossValidation:
    problem: Problem
    asked: FoldCount
    seed: int
    is_steady: bool = False

    def __post_init__(self) -> None:
        objective = self.problem.objective
        if objective.loss.flat:
            raise InputError(f"The {objective.loss.title} loss has no optimum to fit each fold to.")
        if not 2 <= self.count <= objective.points:
            needed = max(self.count, 2)
            raise InputError(
                f"{needed:,} folds need as many training points, not {objective.points:,}."
            )
        if self.count > MOST_REFITS and not self._has_shortcut:
            limit = f"the limit is {MOST_REFITS:,}. Use fewer folds."
            raise InputError(f"This would take {self.count:,} fits; {limit}")

    @property
    def count(self) -> int:
        return self.problem.objective.points if self.asked == "all" else self.asked

    @cached_property
    def _fold_of_each(self) -> Ints:
        """Each point's fold. They are dealt like cards, class after class."""
        objective, answers = self.problem.objective, self.problem.training.answers
        order = np.arange(objective.points)
        if self.count < objective.points:
            kinds = (1 << np.arange(len(answers))) @ answers if self.problem.classes else 0 * order
            order = np.lexsort([shuffled(len(order), (self.seed,), self.is_steady), kinds])
        return np.argsort(order) % self.count

    def left_out(self, index: int) -> Ints:
        return np.flatnonzero(self._fold_of_each == index)

    def fold(self, index: int, cancelled: Cancelled = lambda: False) -> Fold:
        left_out = self.left_out(index)
        parted = self.problem.parted(left_out)
        return Fold(left_out, parted, find_optimum(parted.objective, cancelled).weights)

    def folds(self, cancelled: Cancelled = lambda: False) -> Iterator[Fold]:
        return (self.fold(index, cancelled) for index in range(self.count) if not cancelled())

    def score(self, cut: float, cancelled: Cancelled = lambda: False) -> Score:
        """Pooled over all the left-out predictions."""
        objective = self.problem.objective
        z, to_refit = np.zeros_like(objective.targets), np.arange(self.count)
        if self._has_shortcut:
            z, to_refit = self._by_leverage()
        for index in to_refit.tolist():
            if cancelled():
                break
            left_out, parted, weights = self.fold(index, cancelled)
            z[:, left_out] = parted.model(weights).logits(self.problem.training.x[:, left_out])
        return self.problem.score(self.problem.training, z, cut)

    @property
    def _has_shortcut(self) -> bool:
        objective = self.problem.objective
        return self.count == objective.points and objective.is_smooth and objective.loss.quadratic

    def _by_leverage(self) -> tuple[Floats, Ints]:
        """Without point i, least squares has the residual rᵢ / (1 − hᵢ) there. Returns the logits,
        and the points for which that fails: it is 0 / 0, or the scaling changes without them."""
        whole = self.problem.parted(np.empty(0, np.int64)).objective
        if whole.lam:  # the loss is a mean, and of one point fewer
            whole = replace(whole, lam=whole.lam * (whole.points - 1) / whole.points)
        residuals = direct_solution(whole) @ whole.design - whole.targets
        z = whole.targets + residuals / (1 - np.minimum(whole.leverages, ALL_ITS_OWN))
        to_refit = np.flatnonzero(whole.leverages >= ALL_ITS_OWN)
        scaling_matters = (
            whole.lam or self.problem.basis.local_terms or whole.whitening.rank < len(whole.design)
        )
        if self.problem.scales_by_points and scaling_matters:
            x = self.problem.basis.coding.apply(self.problem.training.x)
            to_refit = np.union1d(to_refit, [x.argmin(axis=1), x.argmax(axis=1)]).astype(int)
        return z, to_refit
