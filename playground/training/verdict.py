"""Deciding whether a run has converged, stalled or is still on its way."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from playground.model.arrays import Floats
from playground.model.optimizer import Optimizer, State
from playground.model.optimizers import OPTIMIZERS
from playground.model.optimum import Optimum, Outcome
from playground.training.history import Record
from playground.training.problem import Problem
from playground.training.status import Status

# As shares of the problem's cost scale:
CONVERGED_GAP = 1e-10
HOVERING_GAP, SETTLED_GAP = 1e-4, 1e-6  # of a cost with kinks, by what the optimizer can do
QUIET_CHANGE, STILL = 1e-7, 1e-18
POOR_FIT_GAP = 0.02
MEASURABLE = 1e15  # of a condition number


class Standing(NamedTuple):
    """Where a run stands at one step, measured against the optimum if that is known."""

    problem: Problem
    optimum: Optimum | None
    optimizer: Optimizer
    now: Record
    loss_gradient: Floats
    last_change: float  # in the cost

    def verdict(self, is_bouncing: bool) -> Status | None:
        """How a run that has not diverged has turned out, or None while it is on its way."""
        if self.problem.objective.loss.only_separates:
            return None if self.has_mistakes() else Status.CONVERGED
        if is_bouncing:
            return Status.OSCILLATING
        if self.optimum is None:
            return None
        outcome, scale, gap = self.optimum.outcome, self.cost_scale, self.gap(self.optimum)
        if outcome is Outcome.FLAT:
            return Status.STALLED if self.now.cost else Status.CONVERGED
        if outcome in (Outcome.NO_METHOD, Outcome.ROUNDED):
            return None
        if not self.problem.objective.loss.convex:
            return self._verdict_on_a_rough_cost(outcome, gap)
        if outcome is Outcome.FOUND and gap <= self.cost_tolerance():
            return Status.CONVERGED
        if outcome is Outcome.SEPARABLE and self.is_quiet() and gap <= POOR_FIT_GAP * scale:
            return Status.SEPARABLE
        return None

    def _verdict_on_a_rough_cost(self, outcome: Outcome, gap: float) -> Status | None:
        """A cost that is not convex has plateaus, and minima other than the one that was found."""
        if outcome is Outcome.FOUND and abs(gap) <= self.cost_tolerance():
            return Status.CONVERGED
        objective, scale = self.problem.objective, self.problem.cost_scale
        safe = 1 / objective.curvature
        state = State(self.now.weights, self.loss_gradient)
        move = OPTIMIZERS["gd"].step(objective, state, safe).weights - self.now.weights
        gain = float(np.vdot(move, move)) / safe / scale  # of a plain step, whatever α is
        if gain > QUIET_CHANGE:
            return None
        if gap > POOR_FIT_GAP * scale or outcome is Outcome.SATURATED:
            return Status.STALLED
        if outcome is Outcome.SEPARABLE:
            return Status.SEPARABLE
        # In a narrow valley a plain step gains next to nothing, wherever it is.
        narrowness = objective.condition_number
        return Status.CONVERGED if gain * narrowness < STILL and narrowness < MEASURABLE else None

    def lowest_cost(self) -> float:
        is_known = self.optimum and self.optimum.outcome is Outcome.FOUND
        floor = self.problem.objective.floor
        return self.optimum.cost - self.cost_tolerance() if self.optimum and is_known else floor

    def gap(self, optimum: Optimum) -> float:
        """How far the cost is above the optimum's."""
        if near := optimum.stand_in:
            return near.objective.cost(self.now.weights) - near.cost
        return self.now.cost - optimum.cost

    @property
    def cost_scale(self) -> float:
        near = self.optimum and self.optimum.stand_in
        return near.objective.scale if near else self.problem.cost_scale

    def has_mistakes(self) -> bool:
        return bool(len(self.problem.objective.pulling_points(self.now.weights)))

    def is_quiet(self) -> bool:
        return self.last_change <= QUIET_CHANGE * self.problem.cost_scale + self.cost_tolerance()

    def cost_tolerance(self) -> float:
        at_kinks = HOVERING_GAP if self.optimizer.hovers_at_kinks else SETTLED_GAP
        share = CONVERGED_GAP if self.problem.objective.loss.smooth else at_kinks
        if self.optimum and self.optimum.stand_in:
            return share * self.cost_scale
        rounding = 4e-15 * sqrt(abs(self.now.cost)) * sqrt(self.problem.zero_cost)
        rounding += 4e-15 * abs(self.problem.objective.floor)
        return share * self.problem.cost_scale + rounding + 1e-300
