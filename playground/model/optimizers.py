"""Ways of taking one step downhill. All of them minimize the same J."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.loss import Loss
from playground.model.objective import Objective
from playground.model.penalties import Penalty
from playground.model.solvers.second_order import damping, loss_hessian, newton_direction
from playground.model.steady_random import shuffled

BATCH_SIZE = 8
MOMENTUM = 0.9
ALPHA_GROWTH, LARGEST_ALPHA = 1.1, 1e12
LEAST_KINK_DISTANCE = 1e-8  # as a share of the cost; at the kink the curvature would be endless


class State(NamedTuple):
    weights: Floats
    loss_gradient: Floats  # ∂ℓ/∂weights over the full batch
    last_move: Floats | None
    step: int
    seed: int
    is_steady: bool = False  # whether batches are the same under every NumPy


@dataclass(frozen=True, eq=False)
class Update:
    """The new weights, and the working that led to them."""

    weights: Floats
    direction: Floats  # what α was multiplied by
    alpha: float
    carried: Floats | None = None  # by momentum
    batch: Ints | None = None


class GradientDescent:
    """W ← (1 − αλ)W − α ∂ℓ/∂W, and b ← b − α ∂ℓ/∂b."""

    title = "Gradient descent"
    gist = ""  # in plain words, how and why it differs from plain descent
    move_formula = r"- \alpha \frac{\partial \ell}{\partial #}"  # LaTeX, with # for W or b
    uses_curvature = False
    monotone = True  # whether a small enough α makes every step lower a smooth cost
    stochastic = False
    remembers_move = False
    hovers_at_kinks = True  # whether it steps to and fro across a kink, and never settles
    adjustment = ""  # how each step's α differs from the one that is set

    def why_not(self, loss: Loss, penalty: Penalty) -> str | None:
        return None

    def default_alpha(self, objective: Objective) -> float:
        return 1 / objective.curvature

    def safe_alpha(self, objective: Objective) -> float:
        return self.default_alpha(objective)

    def stable_below(self, objective: Objective) -> float:
        return 2 / objective.curvature

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        moved = _descend(objective, state.weights, -alpha * state.loss_gradient, alpha)
        return Update(moved, state.loss_gradient, alpha)


class Auto(GradientDescent):
    """The window puts another optimizer in Auto's place when that is needed. Elsewhere it is plain
    descent."""

    title = "Auto"


class StochasticGradientDescent(GradientDescent):
    """Gradient descent on a batch of 8 points, shuffled afresh for each pass over the data."""

    title = "Mini-batch SGD"
    gist = "each step looks at only a few points, which is cheaper"
    move_formula = r"- \alpha \frac{\partial \ell_{\text{batch}}}{\partial #}"
    monotone = False
    stochastic = True

    def safe_alpha(self, objective: Objective) -> float:
        """One batch may curve more sharply than all points do, but not more than its worst one."""
        worst = (objective.design**2).sum(axis=0).max()
        return 1 / (objective.loss_curvature * float(worst) + objective.ridge)

    def batch(self, objective: Objective, state: State) -> Ints:
        epoch, index = divmod(state.step, ceil(objective.points / BATCH_SIZE))
        order = _shuffled(objective.points, (state.seed, epoch), state.is_steady)
        return order[index * BATCH_SIZE : (index + 1) * BATCH_SIZE]

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        batch = self.batch(objective, state)
        gradient = objective.loss_gradient(state.weights, batch)
        moved = _descend(objective, state.weights, -alpha * gradient, alpha)
        return Update(moved, gradient, alpha, batch=batch)


class OnePointAtATime(StochasticGradientDescent):
    """Descent that takes in turn the points whose loss has a slope. For a perceptron those are its
    mistakes, which makes this Rosenblatt's rule."""

    title = "Point by point"
    gist = "each step looks at one point, as a perceptron does"
    move_formula = r"- \alpha \frac{\partial \mathcal{L}_i}{\partial #}"

    def batch(self, objective: Objective, state: State) -> Ints:
        pulling = objective.pulling_points(state.weights)
        return pulling[[state.step % len(pulling)]] if len(pulling) else np.zeros(1, np.int64)


class Momentum(GradientDescent):
    """The heavy ball: each step also repeats 0.9 of the last one."""

    title = "Momentum"
    gist = "each step repeats most of the last, to gather speed"
    move_formula = GradientDescent.move_formula + r" + 0.9 \, \Delta #"
    monotone = False
    remembers_move = True

    def stable_below(self, objective: Objective) -> float:
        return 2 * (1 + MOMENTUM) / objective.curvature

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        last = np.zeros_like(state.weights) if state.last_move is None else state.last_move
        move = MOMENTUM * last - alpha * state.loss_gradient
        moved = _descend(objective, state.weights, move, alpha)
        return Update(moved, state.loss_gradient, alpha, carried=last)


class Preconditioned(GradientDescent):
    """Descent along the gradient times the inverse of the curvature bound B, which makes the valley
    round."""

    title = "Preconditioned"
    gist = "steps are stretched where plain descent would crawl"
    move_formula = r"- \alpha \, \mathbf{B}^{-1} \nabla J"
    uses_curvature = True

    def why_not(self, loss: Loss, penalty: Penalty) -> str | None:
        if not penalty.smooth and self._why_not_loss(loss) is None:
            return f"{self.title} needs a smooth cost, and L1 has a kink at every zero."
        return self._why_not_loss(loss)

    def _why_not_loss(self, loss: Loss) -> str | None:
        lacking = f"{self.title} steps by the curvature, and the {loss.name} loss has none."
        return None if loss.smooth else lacking

    def default_alpha(self, objective: Objective) -> float:
        return 1.0

    def stable_below(self, objective: Objective) -> float:
        return 2.0

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        gradient = _whitened_gradient(objective, state.weights)
        direction = gradient @ objective.whitening.to_weights / objective.loss_curvature
        return Update(state.weights - alpha * direction, direction, alpha)


class BarzilaiBorwein(Preconditioned):
    """Preconditioned descent whose α grows where the cost is flatter than B allows for.

    Once most points are right, a classifier's cost hardly curves. How little is measured by the
    change in the gradient over the last step (Barzilai and Borwein, 1988).
    """

    remembers_move = True
    adjustment = "longer where it is flat"

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        weights, to_weights = state.weights, objective.whitening.to_weights
        gradient = _whitened_gradient(objective, weights) / objective.loss_curvature
        direction, step_size = gradient @ to_weights, alpha
        if state.last_move is not None:
            before = _whitened_gradient(objective, weights - state.last_move)
            before /= objective.loss_curvature
            last_size = np.linalg.norm(state.last_move) / np.linalg.norm(before @ to_weights)
            change = before - gradient
            gain = np.vdot(before, change) / np.vdot(change, change)
            # It may grow only gradually from the start, so that the class sees it glide.
            longest = min(alpha * ALPHA_GROWTH ** min(state.step, 1000), LARGEST_ALPHA)
            step_size = float(np.fmin(last_size * (gain if gain > 0 else 2), longest))
        cost = objective.cost(weights)
        while step_size > alpha and not objective.cost(weights - step_size * direction) <= cost:
            step_size /= 2
        step_size = max(step_size, alpha)
        return Update(weights - step_size * direction, direction, step_size)


class Newton(Preconditioned):
    """Descent along the gradient times the inverse of the Hessian H, with α halved until the cost
    falls."""

    title = "Newton"
    gist = "each step aims at the bottom, by how the cost curves"
    move_formula = r"- \alpha \, \mathbf{H}^{-1} \nabla J"
    adjustment = "halved if too long"

    def stable_below(self, objective: Objective) -> float:
        return inf

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        loss, whitening, weights = objective.loss, objective.whitening, state.weights
        gradient = _whitened_gradient(objective, weights)
        y = loss.predict(weights @ objective.design)
        hessian = loss_hessian(loss, y, objective.targets, whitening.design)
        penalty_hessian = whitening.penalty_hessian(objective.ridge)
        whitened = newton_direction(loss, hessian, penalty_hessian, gradient, floor=1e-12)
        direction = -whitened @ whitening.to_weights
        if loss.ignores_shift and objective.ridge:
            # Along a shift of all outputs only the penalty acts, and it wants none.
            objective.penalized(direction)[:] += objective.penalized(weights - direction).mean(0)
        alpha = damping(
            lambda share: objective.cost(weights - share * direction),
            objective.cost(weights),
            gain=-float(np.vdot(gradient, whitened)),
            most=alpha,
        )
        return Update(weights - alpha * direction, direction, alpha)


class Reweighted(Preconditioned):
    """Iteratively reweighted least squares, for a loss with a kink. A parabola that touches it at a
    point's z, and again as far beyond the kink, lies above it. So a step to the bottom of all those
    parabolas lowers the cost."""

    title = "Reweighted"
    gist = "steps are rescaled, as plain descent hovers at a kink"
    move_formula = r"- \alpha \, \mathbf{B}(z)^{-1} \nabla J"
    hovers_at_kinks = False

    def _why_not_loss(self, loss: Loss) -> str | None:
        lacking = f"Reweighted is for the absolute and hinge losses, not the {loss.name} loss."
        return None if loss.kink(np.zeros((1, 1))) else lacking

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        whitening, weights = objective.whitening, state.weights
        kink = objective.loss.kink(objective.targets)
        assert kink
        at, left, right = map(np.asarray, kink)
        beyond = weights @ objective.design - at
        distances = np.maximum(np.abs(beyond), LEAST_KINK_DISTANCE * objective.scale)
        curvatures = (right - left) / 2 / distances
        slopes = curvatures * beyond + (right + left) / 2  # the loss's own, but for at a kink
        gradient = slopes @ whitening.design.T / objective.points
        gradient += objective.penalty_gradient(weights) @ whitening.to_weights.T
        ridge = whitening.penalty_hessian(objective.ridge)
        bowls = [
            (whitening.design * c) @ whitening.design.T / objective.points + ridge
            for c in curvatures
        ]
        direction = np.linalg.solve(bowls, gradient[..., None])[..., 0] @ whitening.to_weights
        return Update(weights - alpha * direction, direction, alpha)


def _descend(objective: Objective, weights: Floats, move: Floats, alpha: float) -> Floats:
    moved = weights + move
    if objective.lam:
        w = np.s_[:, objective.biases :]
        moved[w] = objective.penalty.descend(weights[w], move[w], alpha * objective.lam)
    return moved


def _whitened_gradient(objective: Objective, weights: Floats) -> Floats:
    whitening = objective.whitening
    dloss_dz = objective.loss.derivative(weights @ objective.design, objective.targets)
    from_penalty = objective.penalty_gradient(weights) @ whitening.to_weights.T
    return dloss_dz @ whitening.design.T / objective.points + from_penalty


_shuffled = lru_cache(maxsize=4)(shuffled)


Optimizer = GradientDescent
AUTO, PLAIN_DESCENT, PRECONDITIONED, REWEIGHTED = "auto", "gd", "preconditioned", "reweighted"

OPTIMIZERS: dict[str, Optimizer] = {
    AUTO: Auto(),
    PLAIN_DESCENT: GradientDescent(),
    "sgd": StochasticGradientDescent(),
    "online": OnePointAtATime(),
    "momentum": Momentum(),
    PRECONDITIONED: Preconditioned(),
    "newton": Newton(),
    REWEIGHTED: Reweighted(),
}
