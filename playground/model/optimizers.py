"""Ways of taking one step downhill. All of them minimize the same J."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, inf

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.objective import Objective
from playground.model.optimizer import Optimizer, State, Update, Write, descended
from playground.model.penalties import Penalty
from playground.model.solvers.rescaled_steps import Newton, Preconditioned, Reweighted
from playground.model.steady_random import shuffled

W = r"\mathbf{W}"
DECAY_FORMULA = r"\alpha = \alpha_0 / (1 + {:g} \, k) \text{{ after }} k \text{{ steps}}"


class Descent(Optimizer):
    """W ← (1 − αλ)W − α ∂ℓ/∂W, and b ← b − α ∂ℓ/∂b."""

    decay = 0.0

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        alpha, gradient = self.decayed(alpha, state), state.loss_gradient
        return Update(
            state, _descend(objective, state.weights, -alpha * gradient, alpha), gradient, alpha
        )

    def decayed(self, alpha: float, state: State) -> float:
        """After k steps, α is divided by 1 + d·k."""
        return alpha / (1 + self.decay * state.step)

    @property
    def slows_down(self) -> bool:
        return self.decay > 0

    def move_formula(self, weight: str) -> str:
        return rf"- \alpha \frac{{\partial \ell}}{{\partial {weight}}}"

    def formulas(self, penalty: Penalty | None, biases: int) -> list[str]:
        stepped = f"{W} {self.move_formula(W)}"
        if penalty and penalty.smooth:
            stepped = rf"(1 - \alpha \lambda) {stepped}"
        elif penalty:
            stepped = rf"\operatorname{{soft}}({stepped}, \alpha \lambda)"
        for_bias = [rf"b \leftarrow b {self.move_formula('b')}"] * biases
        return [rf"{W} \leftarrow {stepped}", *for_bias, *self.decay_formulas]

    @property
    def decay_formulas(self) -> list[str]:
        return [DECAY_FORMULA.format(self.decay)] if self.decay else []

    def rule(self, objective: Objective) -> str:
        return f"new weight = {'(1 − αλ) × ' if objective.ridge else ''}old weight − α × gradient"

    def working(
        self, objective: Objective, update: Update, at: tuple[int, int], write: Write
    ) -> str:
        total = f"{write(update.before.weights[at])} {self.move_working(update, at, write)}"
        if at[1] < objective.biases or not objective.lam:
            return total
        shrinking = f"{write(update.alpha)}×{write(objective.lam)}"
        return f"(1 − {shrinking})×{total}" if objective.ridge else f"soft({total}, {shrinking})"

    def move_working(self, update: Update, at: tuple[int, int], write: Write) -> str:
        return f"− {descended(update, at, write)}"


class Auto(Descent):
    """The window puts another optimizer in Auto's place when that is needed. Elsewhere it is plain
    descent."""

    title = "Auto"


@dataclass(frozen=True)
class GradientDescent(Descent):
    decay: float = 0.0

    title = "Gradient descent"


class OnSomePoints(Descent):
    """Descent by the gradient of some of the points, which are others at each step."""

    monotone, stochastic = False, True

    def chosen(self, objective: Objective, state: State) -> Ints:
        raise NotImplementedError

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        alpha, batch = self.decayed(alpha, state), self.chosen(objective, state)
        gradient = objective.loss_gradient(state.weights, batch)
        moved = _descend(objective, state.weights, -alpha * gradient, alpha)
        return Update(state, moved, gradient, alpha, batch=batch)

    def safe_alpha(self, objective: Objective) -> float:
        """One batch may curve more sharply than all points do, but not more than its worst one."""
        worst = (objective.design**2).sum(axis=0).max()
        return 1 / (objective.loss_curvature * float(worst) + objective.ridge)

    def rule(self, objective: Objective) -> str:
        return "from the ringed points alone"


@dataclass(frozen=True)
class StochasticGradientDescent(OnSomePoints):
    """The points come in batches, shuffled afresh for each pass over the data."""

    batch: int = 8
    decay: float = 0.0

    title = "Mini-batch SGD"
    gist = "each step looks at only a few points, which is cheaper"

    def chosen(self, objective: Objective, state: State) -> Ints:
        epoch, index = divmod(state.step, ceil(objective.points / self.batch))
        order = _shuffled(objective.points, (state.seed, epoch), state.is_steady)
        return order[index * self.batch : (index + 1) * self.batch]

    def on_points(self, count: int) -> Optimizer:
        return self if self.batch < count else GradientDescent(self.decay)

    def move_formula(self, weight: str) -> str:
        return rf"- \alpha \frac{{\partial \ell_{{\text{{batch}}}}}}{{\partial {weight}}}"


class OnePointAtATime(OnSomePoints):
    """It takes in turn the points whose loss has a slope. For a perceptron those are its mistakes,
    which makes this Rosenblatt's rule."""

    title = "Point by point"
    gist = "each step looks at one point, as a perceptron does"

    def chosen(self, objective: Objective, state: State) -> Ints:
        pulling = objective.pulling_points(state.weights)
        return pulling[[state.step % len(pulling)]] if len(pulling) else np.zeros(1, np.int64)

    def move_formula(self, weight: str) -> str:
        return rf"- \alpha \frac{{\partial \mathcal{{L}}_i}}{{\partial {weight}}}"


@dataclass(frozen=True)
class Momentum(Descent):
    """The heavy ball: each step also repeats the share β of the last one."""

    momentum: float = 0.9
    decay: float = 0.0

    title = "Momentum"
    gist = "each step repeats part of the last, to gather speed"
    monotone, remembers = False, 1

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        alpha, (last_move,) = self.decayed(alpha, state), self.recalled(state)
        carried = self.momentum * last_move
        moved = _descend(objective, state.weights, carried - alpha * state.loss_gradient, alpha)
        return Update(state, moved, state.loss_gradient, alpha, (moved - state.weights,), carried)

    def stable_below(self, objective: Objective) -> float:
        return 2 * (1 + self.momentum) / objective.curvature

    def move_formula(self, weight: str) -> str:
        return rf"{super().move_formula(weight)} + {self.momentum:g} \, \Delta {weight}"

    def rule(self, objective: Objective) -> str:
        return "against the gradient, plus part of the last step"

    def move_working(self, update: Update, at: tuple[int, int], write: Write) -> str:
        (last_move,) = self.recalled(update.before)
        repeated = f"{write(self.momentum)}×{write(last_move[at])}"
        return f"{super().move_working(update, at, write)} + {repeated}"


@dataclass(frozen=True)
class Adam(Descent):
    """It keeps running means of the gradient g and of g², and divides the one by the other's root.
    So each weight moves by about α, however steep or flat its own slope is."""

    momentum: float = 0.9
    decay: float = 0.0

    title = "Adam"
    gist = "momentum, and a step size of its own for each weight"
    adjustment = "about each weight’s move"
    monotone, remembers = False, 3
    SQUARE_MOMENTUM, GUARD = 0.999, 1e-8

    def step(self, objective: Objective, state: State, alpha: float) -> Update:
        alpha, (last_m, last_v, count) = self.decayed(alpha, state), self.recalled(state)
        g = state.loss_gradient + objective.penalty_gradient(state.weights)
        m = self.momentum * last_m + (1 - self.momentum) * g
        v = self.SQUARE_MOMENTUM * last_v + (1 - self.SQUARE_MOMENTUM) * g**2
        m_hat, v_hat = self._corrected(m, v, count + 1)
        usual_size = np.sqrt(v_hat) + self.GUARD
        direction = m_hat / usual_size
        moved = state.weights - alpha * direction
        carried = -alpha * self.momentum * last_m / (1 - self.momentum ** (count + 1)) / usual_size
        return Update(state, moved, direction, alpha, (m, v, count + 1), carried)

    def _corrected(self, m: Floats, v: Floats, count: Floats) -> tuple[Floats, Floats]:
        """Both means start at 0, which makes them too small at first. Each weight counts its own
        steps, since a class may join in mid-run."""
        return m / (1 - self.momentum**count), v / (1 - self.SQUARE_MOMENTUM**count)

    def default_alpha(self, objective: Objective) -> float:
        return 0.1

    def stable_below(self, objective: Objective) -> float:
        return inf

    def formulas(self, penalty: Penalty | None, biases: int) -> list[str]:
        beta = f"{self.momentum:g}"
        return [
            rf"({W}, b) \leftarrow ({W}, b) - \alpha \, "
            r"\hat{m} / (\sqrt{\hat{v}} + 10^{-8})",
            rf"m \leftarrow {beta} \, m + (1 - {beta}) \nabla J",
            r"v \leftarrow 0.999 \, v + 0.001 (\nabla J)^2",
            rf"\hat{{m}} = m / (1 - {beta}^{{k + 1}}), \quad "
            r"\hat{v} = v / (1 - 0.999^{k + 1})",
            *self.decay_formulas,
        ]

    def rule(self, objective: Objective) -> str:
        return "α × the gradient’s running mean, over its usual size"

    def working(
        self, objective: Objective, update: Update, at: tuple[int, int], write: Write
    ) -> str:
        m_hat, v_hat = (write(each[at]) for each in self._corrected(*update.memory))
        moved = f"{write(update.alpha)}×{m_hat} / (√{v_hat} + {write(self.GUARD)})"
        return f"{write(update.before.weights[at])} − {moved}"


def _descend(objective: Objective, weights: Floats, move: Floats, alpha: float) -> Floats:
    moved = weights + move
    if objective.lam:
        w = np.s_[:, objective.biases :]
        moved[w] = objective.penalty.descend(weights[w], move[w], alpha * objective.lam)
    return moved


_shuffled = lru_cache(maxsize=4)(shuffled)

AUTO, PLAIN_DESCENT, PRECONDITIONED, REWEIGHTED = "auto", "gd", "preconditioned", "reweighted"
OPTIMIZERS: dict[str, Optimizer] = {
    AUTO: Auto(),
    PLAIN_DESCENT: GradientDescent(),
    "sgd": StochasticGradientDescent(),
    "online": OnePointAtATime(),
    "momentum": Momentum(),
    "adam": Adam(),
    PRECONDITIONED: Preconditioned(),
    "newton": Newton(),
    REWEIGHTED: Reweighted(),
}
