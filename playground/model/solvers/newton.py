"""The minimum of a smooth cost that may have none."""

from functools import lru_cache
from math import inf

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective
from playground.model.optimum import Cancelled, Outcome
from playground.model.solvers.second_order import damping, loss_hessian, newton_direction
from playground.model.whitening import Whitening

MAX_STEPS = 300
SURE_STEP = 0.5  # a Newton step that moves no logit further is sure to lower a cross-entropy
LONGEST_STEP = 2  # beyond the largest logit, where the loss is not convex
NO_GAIN, NO_MOVE = 1e-11, 1e-4  # in the cost, and in any logit
FAR_LOGIT = 1000  # beyond it, a logit's move is measured against its size
PATIENCE = 5  # steps without gain, before the weights are taken to grow for ever
SAMPLE_STRIDE = 17  # a prime, so that rows which take turns by class are all met
SAMPLE_STEPS = 4  # more would only fit the sample's own noise
POINTS_A_WEIGHT = 30  # with fewer, a sample's optimum is too far off to help
ALL_RIGHT = 1e-3  # with a smaller summed loss, every point is on its own side


def newton(
    objective: Objective,
    cancelled: Cancelled,
    start: tuple[Floats, Whitening] | None = None,
    patience: int = PATIENCE,
    most_steps: int = MAX_STEPS,
) -> tuple[Outcome, Floats, int]:
    """Damped Newton's method: step by −H⁻¹g, halved until the cost falls.

    Near a minimum both the gain and the step vanish. On separable data the gain vanishes, but
    every step still moves some logit by about 1: that tells the two apart.
    A start is weights that carry no penalty, to go on from, and the whitening to do it in.
    """
    loss, targets, points = objective.loss, objective.targets, objective.points
    usual_start = objective.bias_alone if loss.convex else objective.zero_weights()
    first, whitening = start or (usual_start, objective.newton_coordinates)
    no_gain = NO_GAIN * min(float(targets.max()) or 1, 1)  # tiny targets have tiny costs
    design, penalty_hessian = whitening.design, whitening.penalty_hessian(objective.ridge)

    @lru_cache(maxsize=1)  # the share that is taken is the last one tried
    def cost_after(share: float) -> float:
        moved = v + share * step
        penalty = float(np.vdot(moved, moved @ penalty_hessian)) / 2
        return float(loss.per_point(z + share * logit_step, targets).sum()) / points + penalty

    def still_falls(y_after: Floats) -> bool:
        """Whether the cost is still falling at the end of the whole step. A convex cost has then
        fallen all the way."""
        slopes = loss.slope(y_after, targets)
        if not objective.lam and np.abs(slopes).max() < ALL_RIGHT:
            return False  # the cost is then wanted, to notice separable data early
        from_loss = np.vdot(slopes, logit_step) / points
        return bool(from_loss + np.vdot((v + step) @ penalty_hessian, step) <= 0)

    nearby = None if start else _near_the_optimum(objective, cancelled)
    v: Floats = np.zeros((len(targets), len(design)))
    if nearby is not None:
        v = v + np.linalg.solve(whitening.to_weights.T, (nearby - first).T).T
    z, cost = (first if nearby is None else nearby) @ objective.design, None
    y, outcome, steps, gainless_steps = loss.predict(z), Outcome.UNFINISHED, 0, 0
    while outcome is Outcome.UNFINISHED and steps < most_steps and not cancelled():
        gradient = loss.slope(y, targets) @ design.T / points + v @ penalty_hessian
        hessian = loss_hessian(loss, y, targets, design)
        step = newton_direction(loss, hessian, penalty_hessian, gradient)
        logit_step = step @ design
        gain, logit_change = -float(np.vdot(gradient, step)), np.abs(logit_step).max()
        y = loss.predict(z + logit_step)
        if loss.convex and (logit_change < SURE_STEP or still_falls(y)):
            share, cost = 1.0, None
        else:
            # A long step could land on a plateau of a loss that is not convex, and stay there.
            longest = inf if loss.convex else LONGEST_STEP + np.abs(z).max()
            reach = longest / max(logit_change, 1e-300)
            cost_after.cache_clear()
            share = damping(cost_after, cost or cost_after(0), gain, most=min(reach, 1.0))
            cost, y = cost_after(share), y if share == 1 else loss.predict(z + share * logit_step)
        v, z = v + share * step, z + share * logit_step
        steps += 1
        if gain < no_gain:
            gainless_steps += 1
            may_stop = loss.convex or objective.lam or gainless_steps < patience - 1
            is_still = (np.abs(logit_step) < NO_MOVE * np.maximum(np.abs(z) / FAR_LOGIT, 1)).all()
            if is_still and may_stop:
                outcome = Outcome.FOUND
            elif gainless_steps >= patience:
                endless = Outcome.SEPARABLE if loss.convex else Outcome.SATURATED
                settled = objective.lam or (loss.convex and logit_change < SURE_STEP)
                outcome = Outcome.FOUND if settled else endless
        is_all_right = loss.gives_probabilities and cost is not None and cost * points < ALL_RIGHT
        if is_all_right and not objective.lam:
            outcome = Outcome.SEPARABLE

    if loss.ignores_shift:
        v = v - v.mean(axis=0)
    return outcome, first + v @ whitening.to_weights, steps


def _near_the_optimum(objective: Objective, cancelled: Cancelled) -> Floats | None:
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
    sample, start = objective.on_points(chosen), (objective.bias_alone, suited)
    weights = newton(sample, cancelled, start, most_steps=SAMPLE_STEPS)[1]
    return weights if objective.cost(weights) < sample.cost(start[0]) else None
