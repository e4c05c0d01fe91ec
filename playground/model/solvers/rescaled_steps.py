"""Optimizers that rescale each step by the cost's curvature. A first reading can skip them."""

from math import inf

import numpy as np

from playground.model.arrays import Floats
from playground.model.loss import Loss
from playground.model.objective import Objective
from playground.model.optimizer import Optimizer, State, Update
from playground.model.penalties import Penalty
from playground.model.solvers.second_order import damping, loss_hessian, newton_direction

ALPHA_GROWTH, LARGEST_ALPHA = 1.1, 1e12
LEAST_KINK_DISTANCE = 1e-8  # as a share of the cost; at the kink the curvature would be endless


class Preconditioned(Optimizer):
    """Descent along the gradient times the inverse of the curvature bound B, which makes the valley
    round."""

    title = "Preconditioned"
    gist = "steps are stretched where plain descent would crawl"
    move_formula = r"- \alpha \, \mathbf{B}^{-1} \nabla J"
    uses_curvature = True

    def formulas(self, penalty: Penalty | None, biases: int) -> list[str]:
        return [rf"(\mathbf{{W}}, b) \leftarrow (\mathbf{{W}}, b) {self.move_formula}"]

    def rule(self, objective: Objective) -> str:
        return "this optimizer rescales the gradient first"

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
        return Update(state, state.weights - alpha * direction, direction, alpha)


class BarzilaiBorwein(Preconditioned):
    """Preconditioned descent whose α grows where the cost is flatter than B allows for.

    Once most points are right, a classifier's cost hardly curves. How little is measured by the
    change in the gradient over the last step (Barzilai and Borwein, 1988).
    """

    remembers = 1  # the last move
    adjustment = "longer where it is flat"

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        weights, to_weights = state.weights, objective.whitening.to_weights
        gradient = _whitened_gradient(objective, weights) / objective.loss_curvature
        direction, step_size = gradient @ to_weights, alpha
        (last_move,) = self.recalled(state)
        if last_move.any():
            before = _whitened_gradient(objective, weights - last_move)
            before /= objective.loss_curvature
            last_size = np.linalg.norm(last_move) / np.linalg.norm(before @ to_weights)
            change = before - gradient
            gain = np.vdot(before, change) / np.vdot(change, change)
            # It may grow only gradually from the start, so that the class sees it glide.
            longest = min(alpha * ALPHA_GROWTH ** min(state.step, 1000), LARGEST_ALPHA)
            step_size = float(np.fmin(last_size * (gain if gain > 0 else 2), longest))
        cost = objective.cost(weights)
        while step_size > alpha and not objective.cost(weights - step_size * direction) <= cost:
            step_size /= 2
        step_size = max(step_size, alpha)
        moved = weights - step_size * direction
        return Update(state, moved, direction, step_size, memory=(moved - weights,))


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
        hessian = loss_hessian(
            loss, weights @ objective.design, objective.targets, whitening.design
        )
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
        return Update(state, weights - alpha * direction, direction, alpha)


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
        return Update(state, weights - alpha * direction, direction, alpha)


def _whitened_gradient(objective: Objective, weights: Floats) -> Floats:
    whitening = objective.whitening
    dloss_dz = objective.loss.derivative(weights @ objective.design, objective.targets)
    from_penalty = objective.penalty_gradient(weights) @ whitening.to_weights.T
    return dloss_dz @ whitening.design.T / objective.points + from_penalty
