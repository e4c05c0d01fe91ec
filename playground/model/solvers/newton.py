"""The minimum of a smooth cost that may have none."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import inf

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimum import Cancelled, Outcome
from playground.model.solvers.second_order import damping, loss_hessian, newton_direction
from playground.model.whitening import Whitening

MAX_STEPS = 300
SHORT_STEP = 0.03  # if no logit moves further, the curvature changes by a few per cent at most
SURE_STEP = 0.5  # a Newton step that moves no logit further is sure to lower a cross-entropy
LONGEST_STEP = 2  # beyond the largest logit, where the loss is not convex
NO_GAIN, NO_MOVE = 1e-11, 1e-4  # in the cost, and in any logit
FAR_LOGIT = 1000  # beyond it, a logit's move is measured against its size
PATIENCE = 5  # steps without gain, before the weights are taken to grow for ever
SAMPLE_STRIDE = 17  # a prime, so that rows which take turns by class are all met
SAMPLE_STEPS = 4  # a sample that needs more may be separable
SAMPLE_NOISE = 2  # times weights / points: after a smaller gain, steps only fit the sample's noise
POINTS_A_WEIGHT = 30  # with fewer, a sample's optimum is too far off to help
ALL_RIGHT = 1e-3  # with a smaller summed loss, every point is on its own side


@dataclass(frozen=True, eq=False)
class Iterate:
    """Whitened weights v and their logits z. What follows from them is worked out on demand,
    since each is a pass over all the points."""

    objective: Objective
    penalty_hessian: Floats
    v: Floats
    z: Floats

    @cached_property
    def slopes(self) -> Floats:
        return self.objective.loss.derivative(self.z, self.objective.targets)

    @property
    def penalty_gradient(self) -> Floats:
        return self.v @ self.penalty_hessian

    @cached_property
    def cost(self) -> float:
        losses = self.objective.loss.per_point(self.z, self.objective.targets)
        return float(losses.sum() / len(losses) + np.vdot(self.v, self.penalty_gradient) / 2)

    @property
    def is_all_right(self) -> bool:
        """Whether every point is well on its own side, with no penalty to hold the weights."""
        objective = self.objective
        if objective.lam or not objective.loss.gives_probabilities:
            return False
        may_be = not objective.loss.convex or np.abs(self.slopes).max() < ALL_RIGHT
        return may_be and self.cost * objective.points < ALL_RIGHT

    def moved(self, step: Floats, logit_step: Floats, share: float = 1.0) -> "Iterate":
        return replace(self, v=self.v + share * step, z=share * logit_step + self.z)

    def falls_along(self, step: Floats, logit_step: Floats) -> bool:
        from_loss = np.vdot(self.slopes, logit_step) / self.objective.points
        return bool(from_loss + np.vdot(self.penalty_gradient, step) <= 0)


def newton(
    objective: Objective,
    cancelled: Cancelled,
    start: tuple[Floats, Whitening] | None = None,
    patience: int = PATIENCE,
    is_sample: bool = False,
) -> tuple[Outcome, Floats, int]:
    """Damped Newton's method: step by −H⁻¹g, halved until the cost falls.

    Near a minimum both the gain and the step vanish. On separable data the gain vanishes, but
    every step still moves some logit by about 1: that tells the two apart.
    A start is weights that carry no penalty, to go on from, and the whitening to do it in.
    """
    loss, targets, points = objective.loss, objective.targets, objective.points
    first, whitening = start or _usual_start(objective)
    no_gain = NO_GAIN * min(float(targets.max()) or 1, 1)  # tiny targets have tiny costs
    design, penalty_hessian = whitening.design, whitening.penalty_hessian(objective.ridge)
    here = None if start else _near_the_optimum(objective, penalty_hessian, cancelled)
    has_many_points = here is not None
    if here is None:
        no_move = np.zeros((len(targets), len(design)))
        here = Iterate(objective, penalty_hessian, no_move, first @ objective.design)

    outcome, steps, gainless_steps, keeps_hessian = Outcome.UNFINISHED, 0, 0, False
    while outcome is Outcome.UNFINISHED and steps < MAX_STEPS and not cancelled():
        gradient = here.slopes @ design.T / points + here.penalty_gradient
        if not keeps_hessian:
            hessian = loss_hessian(loss, here.z, targets, design)
        step = newton_direction(loss, hessian.copy(), penalty_hessian, gradient)
        logit_step = step @ design
        gain, logit_change = -float(np.vdot(gradient, step)), float(np.abs(logit_step).max())
        is_sure = loss.convex and logit_change < SURE_STEP
        here = here.moved(step, logit_step) if is_sure else _lower(here, step, logit_step, gain)
        steps += 1
        # With many points, a step that only confirms the minimum is not worth a new Hessian.
        keeps_hessian = has_many_points and logit_change < SHORT_STEP and not keeps_hessian

        if not is_sure and here.is_all_right:
            outcome = Outcome.SEPARABLE
        elif is_sample and (steps == SAMPLE_STEPS or gain < SAMPLE_NOISE * step.size / points):
            break
        elif gain < no_gain:
            gainless_steps += 1
            may_stop = loss.convex or objective.lam or gainless_steps < patience - 1
            if may_stop and _is_still(logit_step, here.z):
                outcome = Outcome.FOUND
            elif gainless_steps >= patience:
                endless = Outcome.SEPARABLE if loss.convex else Outcome.SATURATED
                outcome = Outcome.FOUND if objective.lam or is_sure else endless

    v = here.v - here.v.mean(axis=0) if loss.ignores_shift else here.v
    return outcome, first + v @ whitening.to_weights, steps


def _usual_start(objective: Objective) -> tuple[Floats, Whitening]:
    weights = objective.bias_alone if objective.loss.convex else objective.zero_weights()
    return weights, objective.newton_coordinates


def _lower(here: Iterate, step: Floats, logit_step: Floats, gain: float) -> Iterate:
    """Where as much of the step leads as lowers the cost."""

    @lru_cache(maxsize=1)  # the share that is taken is the last one tried
    def after(share: float) -> Iterate:
        return here.moved(step, logit_step, share)

    is_convex = here.objective.loss.convex
    if is_convex and after(1.0).falls_along(step, logit_step):
        return after(1.0)  # a convex cost that still falls at the end has fallen all the way
    # A long step could land on a plateau of a loss that is not convex, and stay there.
    longest = inf if is_convex else LONGEST_STEP + np.abs(here.z).max()
    reach = longest / max(np.abs(logit_step).max(), 1e-300)
    return after(damping(lambda share: after(share).cost, here.cost, gain, most=min(reach, 1.0)))


def _is_still(logit_step: Floats, z: Floats) -> bool:
    return bool((np.abs(logit_step) < NO_MOVE * np.maximum(np.abs(z) / FAR_LOGIT, 1)).all())


def _near_the_optimum(
    objective: Objective, penalty_hessian: Floats, cancelled: Cancelled
) -> Iterate | None:
    """Weights that fit a sample of the points, which spare about half the steps on them all.
    They are used only if the cost has one minimum and they beat the bias alone."""
    whitening = objective.newton_coordinates
    enough = POINTS_A_WEIGHT * objective.zero_weights().size
    is_unique = objective.loss.convex and whitening.rank == len(objective.design)
    if objective.points < SAMPLE_STRIDE * enough or not is_unique:
        return None
    chosen = np.arange(0, objective.points, SAMPLE_STRIDE)
    if (suited := whitening.on_points(chosen)).is_squeezed:
        return None
    sample, first = objective.on_points(chosen), objective.bias_alone
    weights = newton(sample, cancelled, (first, suited), is_sample=True)[1]
    v = np.linalg.solve(whitening.to_weights.T, (weights - first).T).T.astype(float)
    nearby = Iterate(objective, penalty_hessian, v, weights @ objective.design)
    return nearby if nearby.cost < sample.cost(first) else None
