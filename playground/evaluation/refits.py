"""The other fits that a canvas draws beside its model: a fan, and one with some points left out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from playground.evaluation.folds import CrossValidation, FoldCount
from playground.evaluation.influence import most_influential
from playground.evaluation.size import require_small
from playground.limits import InputError
from playground.model.arrays import Floats, Ints
from playground.model.basis import Basis
from playground.model.optimum import Cancelled
from playground.scene.comparison import for_optimum
from playground.scene.scene import Scene
from playground.scene.view_options import Perspective, ViewOptions
from playground.training.problem import Problem
from playground.training.problems import build_problem


class Refit(NamedTuple):
    shape: object  # of its problem
    weights: Floats
    left_out: Ints | None = None  # rows of the scene's points; None for one of a fan
    title: str = ""
    basis: Basis | None = None  # if its scaling is not the scene's


@dataclass(frozen=True)
class Refitting:
    scene: Scene
    fan: bool
    without_point: bool
    point: int  # from 1; 0 for the most influential
    folds: FoldCount
    fold: int  # from 1; 0 for none

    @classmethod
    def of(cls, scene: Scene, options: ViewOptions) -> "Refitting | None":
        without_point = options.without_point and not scene.settings.task.has_classes
        fold = options.fold if options.folds else 0
        if not (options.fan or without_point or fold) or scene.settings.loss.flat:
            return None
        if options.view_of(scene) is not Perspective.FLAT:
            return None
        folds: FoldCount = "all" if options.folds < 0 else options.folds
        return cls(for_optimum(scene), options.fan, without_point, options.point, folds, fold)

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[Refit]:
        try:
            require_small(self.scene)
            problem = build_problem(self.scene)
            if self.fold or self.without_point:
                yield self._leaving_out(problem, cancelled)
        except InputError:  # the status sentence or the panel says what is lacking
            return
        if self.fan:
            from playground.evaluation.resampling import FAN, Resampling  # not at launch

            for weights in Resampling(self.scene, FAN).run(cancelled):
                yield Refit(problem.shape, weights)

    def _leaving_out(self, problem: Problem, cancelled: Cancelled) -> Refit:
        rows = problem.training.rows
        if self.fold:
            folds = CrossValidation(problem, self.folds, self.scene.seed, self.scene.is_steady)
            index = min(self.fold, folds.count)
            left_out, parted, weights = folds.fold(index - 1, cancelled)
            title = f"fold {index} of {folds.count}"
            return Refit(problem.shape, weights, rows[left_out], title, parted.basis)
        named = np.flatnonzero(rows == self.point - 1)
        index = named[0] if len(named) else most_influential(replace(problem.objective, lam=0.0))
        others = problem.training.part(np.delete(np.arange(len(rows)), index))
        if not len(others.rows):
            raise InputError("There is only one point.")
        weights = replace(problem, training=others).find_optimum(cancelled).weights
        return Refit(problem.shape, weights, rows[[index]], "this point")


@np.errstate(all="ignore")
def refits_of(scene: Scene, options: ViewOptions) -> list[Refit]:
    """Work out the refits at once, for a picture that cannot wait for them."""
    request = Refitting.of(scene, options)
    return list(request.run()) if request else []
