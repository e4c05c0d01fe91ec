"""A run of descent on one problem, which may be edited along the way."""

from math import inf, isfinite, sqrt

import numpy as np

from playground.model.arrays import Floats
from playground.model.optimizers import gradient_descent_step
from playground.model.optimum import Optimum, Outcome
from playground.training.history import History, Record
from playground.training.problem import Problem
from playground.training.status import BounceDetector, Status

DIVERGENCE_FACTOR = 1e6


class Run:
    """Call it under np.errstate(all="ignore"): overflow is how divergence is found."""

    now: Record
    history: History
    _loss_gradient: Floats
    _cost_limit: float
    _bounces: BounceDetector

    def __init__(self, problem: Problem, alpha: float | None = None) -> None:
        self.problem = problem
        self.optimum: Optimum | None = None  # of the current problem, once somebody has found it
        self._chosen_alpha = alpha
        self.reset()

    @property
    def alpha(self) -> float:
        return self._chosen_alpha or 1 / self.problem.objective.curvature

    def reset(self) -> None:
        self._go_to(Record(0, 0.0, self.problem.objective.zero_weights(), self.problem.classes))
        self.history = History(self.now)

    def change(self, problem: Problem, alpha: float | None) -> None:
        """Carry on from the current weights, with other points, α or λ."""
        if problem is not self.problem:
            self.problem, self.optimum = problem, None
        self._chosen_alpha = alpha
        self._go_to(self.now._replace(solved=False))
        if not isfinite(self.now.cost) or self.history.last.step == 0:
            self.reset()

    def step(self) -> None:
        """Take one step from the current weights, dropping any future that was scrubbed from."""
        objective, before, alpha = self.problem.objective, self.now, self.alpha
        weights = gradient_descent_step(objective, before.weights, self._loss_gradient, alpha)
        cost, loss_gradient = objective.evaluate(weights)
        if before.step != self.history.last.step:
            self.history.end_with(before)
        # A huge cost that falls came from an edit, not from α.
        if not (cost <= self._cost_limit or cost < before.cost):
            self._diverged = True
            return
        self.now = Record(before.step + 1, cost, weights, before.classes)
        self.history.append(self.now)
        self._loss_gradient, self._diverged = loss_gradient, False
        self._last_change = abs(before.cost - cost)
        if alpha * objective.curvature > 1.99:  # below 2/L the cost provably falls
            move = weights - before.weights
            promised_fall = float(np.vdot(move, move)) / alpha
            self._bounces.watch(before.cost - cost, promised_fall, self._cost_tolerance())

    def step_forward(self) -> None:
        """Take one step, but keep the recorded future if that step only retraces it."""
        recorded = self.history.nearest(self.now.step + 1)
        if recorded.step == self.now.step + 1:
            weights = gradient_descent_step(
                self.problem.objective, self.now.weights, self._loss_gradient, self.alpha
            )
            if np.array_equal(weights, recorded.weights):
                self._go_to(recorded)
                return
        self.step()

    def step_back(self) -> None:
        self._go_to(self.history.before(self.now.step))

    def seek(self, step: int) -> None:
        """Show the weights of the nearest kept step, on the current points."""
        self._go_to(self.history.nearest(step))

    def jump_to(self, optimum: Optimum) -> None:
        if np.array_equal(self.now.weights, optimum.weights):
            return
        self.history.end_with(self.now)
        self._go_to(Record(self.now.step + 1, 0.0, optimum.weights, self.now.classes, solved=True))
        self.history.append(self.now)
        self._last_change = 0.0

    @property
    def verdict(self) -> Status | None:
        """How the run has turned out, or None while it is simply on its way."""
        if self._diverged:
            return Status.DIVERGED
        if self._bounces.bouncing:
            return Status.OSCILLATING
        if self.optimum is None:
            return None
        gap = self.now.cost - self.optimum.cost
        if self.optimum.outcome is Outcome.FOUND and gap <= self._cost_tolerance():
            return Status.CONVERGED
        nearly_there = self._is_quiet() and gap <= 0.02 * self.problem.cost_scale
        if self.optimum.outcome is Outcome.SEPARABLE and nearly_there:
            return Status.SEPARABLE
        return None

    @property
    def is_at_rest(self) -> bool:
        """Whether playing should take no step now.

        A quiet run may be converged or merely slow, and only the optimum can tell. Waiting for
        it here makes the last step the same however long the optimum takes.
        """
        if self._diverged:
            return True
        if not self._is_quiet():
            return False
        return self.optimum is None or self.verdict in (Status.CONVERGED, Status.SEPARABLE)

    def _is_quiet(self) -> bool:
        return self._last_change <= 1e-7 * self.problem.cost_scale + self._cost_tolerance()

    def _cost_tolerance(self) -> float:
        rounding = 4e-15 * sqrt(abs(self.now.cost)) * sqrt(self.problem.zero_cost)
        return 1e-10 * self.problem.cost_scale + rounding + 1e-300

    def _go_to(self, record: Record) -> None:
        weights = self._for_current_classes(record)
        cost, self._loss_gradient = self.problem.objective.evaluate(weights)
        self.now = record._replace(cost=cost, weights=weights, classes=self.problem.classes)
        self._cost_limit = DIVERGENCE_FACTOR * max(self.problem.zero_cost, 1)
        self._last_change = inf
        self._diverged = False
        self._bounces = BounceDetector()

    def _for_current_classes(self, record: Record) -> Floats:
        """The record's weights, with a row of zeros for each class that has gained points."""
        if record.classes == self.problem.classes:
            return record.weights
        weights = self.problem.objective.zero_weights()
        for row, point_class in enumerate(self.problem.classes):
            if point_class in record.classes:
                weights[row] = record.weights[record.classes.index(point_class)]
        return weights - weights.mean(axis=0)
