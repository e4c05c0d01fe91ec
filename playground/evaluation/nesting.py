"""The F test of two least-squares models, one of which is within the other."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.evaluation.goodness import FTest
from playground.evaluation.inference import EXACT
from playground.model.objective import Objective
from playground.model.optimum import Optimum, Outcome
from playground.model.tasks import Task
from playground.training.frame import Progress

OUTSIDE = 1e-10  # the share of a term's squares that the larger model may leave, as rounding


class Nesting(NamedTuple):
    test: FTest
    is_first_smaller: bool


def nested_test(first: Progress, second: Progress) -> Nesting | str:
    """The test between two models' optima, wherever their runs are, or else why there is no
    test."""
    for each in (first, second):
        settings = each.scene.settings
        if settings.task is not Task.REGRESSION or not settings.loss.quadratic or settings.lam:
            return "it needs the squared loss and λ = 0 in both"
    if not (first.goal and second.goal):
        return "it needs the best fit of both"
    if not np.array_equal(first.problem.training.rows, second.problem.training.rows):
        return "they are trained on different points"
    return _of_optima(first.goal, second.goal)


@lru_cache(maxsize=4)
def _of_optima(first: Optimum, second: Optimum) -> Nesting | str:
    small, large = sorted((first, second), key=_terms)
    points, t = large.objective.points, large.objective.targets
    if {first.outcome, second.outcome} != {Outcome.FOUND} or small.objective.points != points:
        return "it needs the best fit of both"
    if not _is_within(small.objective, large.objective):
        return "neither is within the other"
    added, freedom = _terms(large) - _terms(small), points - _terms(large)
    if not added:
        return "they are the same model"
    if freedom <= 0 or np.sqrt(2 * large.cost) <= EXACT * np.abs(t).max():
        return "the larger fits exactly"
    f = max(small.cost - large.cost, 0) / added / (large.cost / freedom)
    return Nesting(FTest(f, added, freedom), small is first)


def _terms(optimum: Optimum) -> int:
    """How many terms the points can tell apart."""
    return optimum.objective.whitening.rank


def _is_within(small: Objective, large: Objective) -> bool:
    """Whether the larger design can make every row of the smaller. Both are orthonormal."""
    inner, outer = (each.whitening.design[: each.whitening.rank] for each in (small, large))
    shares = np.sum((inner @ outer.T / large.points) ** 2, axis=1)
    return bool((shares > 1 - OUTSIDE).all())
