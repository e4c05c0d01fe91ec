"""How much of a regression target's spread the current weights account for."""

from dataclasses import dataclass
from math import isfinite, sqrt
from typing import NamedTuple

import numpy as np

from playground.model.basis import Basis
from playground.model.objective import Objective
from playground.training.frame import Progress

FROM_ZERO = (
    "With no intercept, R² is uncentred: it compares the fit with predicting 0, not the mean. "
    "It cannot be compared with the R² of a model that has one."
)


class FTest(NamedTuple):
    """Whether some added terms fit better than chance would."""

    f: float
    added: int
    freedom: int  # what the model with those terms leaves

    @property
    def p(self) -> float:
        from scipy.special import fdtrc  # here, so that a launch does not wait for it

        return float(fdtrc(self.added, self.freedom, self.f))


@dataclass(frozen=True)
class Goodness:
    """What is undefined is None. Without a constant the total is measured from 0."""

    residual: float  # the sum of squares
    total: float
    points: int
    terms: int  # those that the points can tell apart
    constants: int  # 1 if they can fit one

    @classmethod
    def of(cls, progress: Progress) -> "Goodness":
        optimum, objective = progress.optimum, progress.problem.objective
        is_counted = optimum and not objective.lam and optimum.objective.points == objective.points
        terms = optimum.objective.whitening.rank if optimum and is_counted else None
        residuals = progress.training.predictions - objective.targets
        squares = float(np.vdot(residuals, residuals))
        return cls.from_sum(objective, progress.problem.basis, squares, terms)

    @classmethod
    def from_sum(
        cls, objective: Objective, basis: Basis, residual: float, terms: int | None
    ) -> "Goodness":
        t, constants = objective.targets, int(basis.has_constant)
        is_flat = constants and not np.ptp(t)
        total = 0.0 if is_flat else float(np.sum((t - constants * t.mean()) ** 2))
        return cls(residual, total, objective.points, terms or len(objective.design), constants)

    @property
    def freedom(self) -> int:
        return self.points - self.terms

    @property
    def r2(self) -> float | None:
        return _finite(1 - self.residual / self.total) if self.total else None

    @property
    def adjusted_r2(self) -> float | None:
        if self.r2 is None or self.freedom <= 0:
            return None
        return _finite(1 - (1 - self.r2) * (self.points - self.constants) / self.freedom)

    @property
    def rse(self) -> float | None:
        """The residual standard error."""
        return _finite(sqrt(self.residual / self.freedom)) if self.freedom > 0 else None


def _finite(value: float) -> float | None:
    return value if isfinite(value) else None
