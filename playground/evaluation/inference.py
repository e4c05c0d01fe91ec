"""Standard errors, p-values and intervals: t for least squares, and Wald's for a likelihood.

The weights' covariance is RᵀR, so the standard error of any mix a of them is ‖Ra‖. Working with
R keeps the digits that the covariance itself would lose.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from playground.evaluation.goodness import FTest, Goodness
from playground.model.arrays import Floats
from playground.model.basis import Basis
from playground.model.linear_model import LinearModel
from playground.model.optimum import Optimum, Outcome
from playground.scene.scene import Scene
from playground.training.frame import Progress

LEVEL = 0.95
EXACT = 1e-13  # residuals that are this share of the targets are rounding


class Reason(NamedTuple):
    """Why the formulas do not hold."""

    brief: str
    sentence: str


MANY_OUTPUTS = Reason(
    "several outputs", "Standard errors are given only for one regression target or two classes."
)
OTHER_LOSS = Reason(
    "not for this loss",
    "Standard errors hold only for the squared and Poisson losses, or classes with cross-entropy.",
)
PENALIZED = Reason("λ is not 0", "Standard errors do not hold under a penalty: λ must be 0.")
SEPARABLE = Reason(
    "separable", "The classes are separable, so the weights have no optimum to be sure about."
)
ONLY_ZEROS = Reason(
    "no optimum", "Some counts are all 0, so the weights have no optimum to be sure about."
)
TOO_FEW = Reason("too few points", "Standard errors need more points than the model has terms.")
COLLINEAR = Reason(
    "collinear terms", "The terms are collinear, so many different weights fit equally well."
)
NOT_THERE = Reason(
    "not at the optimum",
    "Standard errors hold only at the optimum, and these weights are not there.",
)
NO_NOISE = Reason("exact fit", "The fit is exact, which leaves no noise to measure errors by.")


class Coefficients(NamedTuple):
    """A number for each term, in the user's units."""

    weights: Floats
    se: Floats
    t: Floats
    p: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Inference:
    basis: Basis
    optimum: Optimum
    goodness: Goodness | None  # for least squares, whose noise is estimated from the residuals

    @property
    def _noise(self) -> float:
        return (self.goodness and self.goodness.rse) or 1.0

    @property
    def _freedom(self) -> float:
        return self.goodness.freedom if self.goodness else inf

    @cached_property
    def coefficients(self) -> Coefficients:
        stacked = np.vstack([self.optimum.weights, self.optimum.covariance_root])
        converted = LinearModel(stacked, self.basis).in_user_units.weights
        weights, se = converted[0], self._noise * np.hypot.reduce(converted[1:], axis=0, initial=0)
        reach = _critical(self._freedom) * se
        p = _two_sided(weights / se, self._freedom)
        return Coefficients(weights, se, weights / se, p, weights - reach, weights + reach)

    @property
    def f_test(self) -> FTest | None:
        """The F test against the model with no features."""
        fit = self.goodness
        if fit is None or not (features := fit.terms - fit.constants):
            return None
        f = max(fit.total - fit.residual, 0) / features / self._noise**2
        return FTest(f, features, fit.freedom)

    def inflation(self, x: Floats) -> Floats | None:
        """For each term but the bias, how many times its weight's variance is what it would be
        if the other terms said nothing about it. x is of the training points."""
        biases = self.basis.biases
        if self.goodness is None or self.basis.size - biases < 2:
            return None
        terms = LinearModel(self.optimum.weights, self.basis).in_user_units.basis.design(x)[biases:]
        if biases:
            terms -= terms.mean(axis=1, keepdims=True)
        return (self.coefficients.se[biases:] * np.linalg.norm(terms, axis=1) / self._noise) ** 2

    def intervals(self, x: Floats, for_new_point: bool = False) -> Floats:
        """The low and the high end of the prediction at each x, in two rows."""
        return self.optimum.objective.loss.predict(self.logit_intervals(x, for_new_point))

    def logit_intervals(self, x: Floats, for_new_point: bool = False) -> Floats:
        design = self.basis.design(x)
        variance = np.sum((self.optimum.covariance_root @ design) ** 2, axis=0) + for_new_point
        reach = _critical(self._freedom) * self._noise * np.sqrt(variance)
        return self.optimum.weights @ design + np.array([-reach, reach])


def why_never(scene: Scene) -> Reason | None:
    """Whatever the points and λ."""
    settings = scene.settings
    if settings.task.has_row_per_class or not scene.is_drawable:
        return MANY_OUTPUTS
    is_least_squares = settings.loss.quadratic and not settings.task.has_classes
    return None if is_least_squares or settings.loss.is_likelihood else OTHER_LOSS


def infer(progress: Progress) -> Inference | Reason:
    optimum = progress.optimum
    if reason := why_never(progress.scene):
        return reason
    if progress.scene.settings.lam:
        return PENALIZED
    if progress.problem.objective.points <= progress.problem.basis.size:
        return TOO_FEW
    if optimum is None or optimum.objective.lam:
        return NOT_THERE
    if optimum.outcome is Outcome.SEPARABLE:
        return SEPARABLE if progress.problem.classes else ONLY_ZEROS
    at_optimum = _at_optimum(optimum, progress.problem.basis)
    return at_optimum if progress.has_arrived or isinstance(at_optimum, Reason) else NOT_THERE


@lru_cache(maxsize=4)
def _at_optimum(optimum: Optimum, basis: Basis) -> Inference | Reason:
    objective, goodness = optimum.objective, None
    if objective.whitening.rank < basis.size:
        return COLLINEAR
    if optimum.outcome is not Outcome.FOUND:
        return NOT_THERE
    if objective.loss.quadratic:
        goodness = Goodness.from_sum(objective, basis, 2 * objective.points * optimum.cost, None)
        if not goodness.rse or goodness.rse <= EXACT * np.abs(objective.targets).max():
            return NO_NOISE if goodness.freedom > 0 else TOO_FEW
    return (
        Inference(basis, optimum, goodness)
        if np.isfinite(optimum.covariance_root).all()
        else SEPARABLE
    )


@lru_cache(maxsize=8)
def _critical(freedom: float) -> float:
    from scipy.special import ndtri, stdtrit  # here, so that a launch does not wait for it

    upper = (1 + LEVEL) / 2
    return float(ndtri(upper) if freedom == inf else stdtrit(freedom, upper))


def _two_sided(statistics: Floats, freedom: float) -> Floats:
    from scipy.special import ndtr, stdtr

    lower = -np.abs(statistics)
    return 2 * (ndtr(lower) if freedom == inf else stdtr(freedom, lower))
