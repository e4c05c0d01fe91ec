"""A smooth, convex loss under L1, for one falling λ after another.

Given which weights are not 0, and their signs, the optimum of least squares solves a linear system.
That set hardly changes from one λ to the next, so each costs about one small solve. Any other loss
is replaced by the parabola that touches it at the weights so far, until they stop moving.
"""

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective

SLACK = 1e-8  # of λ: how nearly the conditions for a minimum must hold
MOST_PARABOLAS = 8
SETTLED = 1e-4  # after a step that moves no logit further, the error is about its square


class LassoPath:
    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        self._start_afresh()

    @staticmethod
    def suits(objective: Objective) -> bool:
        loss, has_one_output = objective.loss, len(objective.targets) == 1
        is_curved = loss.quadratic or (loss.smooth and loss.convex and loss.may_lack_minimum)
        return is_curved and has_one_output and not objective.penalty.smooth

    @np.errstate(all="ignore")
    def at(self, lam: float) -> Floats | None:
        """The optimum's weights at this λ, or None if this method does not reach them."""
        for _ in range(MOST_PARABOLAS):
            if (weights := self._lowest_of_parabola(lam)) is None:
                break
            if self._objective.loss.quadratic:
                return weights
            z = weights @ self._objective.design
            if np.abs(z - self._z).max() < SETTLED:
                return weights
            self._touch_at(z)
        self._start_afresh()
        return None

    def _start_afresh(self) -> None:
        objective = self._objective
        self._w, self._signs = np.zeros((2, len(objective.design) - objective.biases))
        self._touch_at(objective.bias_alone @ objective.design)

    def _touch_at(self, z: Floats) -> None:
        """The parabola is least squares in which each point counts by the loss's curvature."""
        objective, self._z = self._objective, z
        loss, t, biases = objective.loss, objective.targets, objective.biases
        counts = loss.second_derivative(z, t)[0]
        counted_targets = counts * z[0] - loss.derivative(z, t)[0]
        self._means = objective.design[biases:] @ counts / counts.sum() * biases
        self._target_mean = counted_targets.sum() / counts.sum() * biases
        centred = objective.design[biases:] - self._means[:, None]
        self._pull_at_zero = centred @ counted_targets / objective.points
        if not loss.quadratic:
            centred *= np.sqrt(counts)
        self._gram = centred @ centred.T / objective.points

    def _lowest_of_parabola(self, lam: float) -> Floats | None:
        """Returns None if the features in use are too alike."""
        for _ in range(4 * len(self._w) + 4):
            try:
                if not self._solve_in_use(lam):
                    continue
            except np.linalg.LinAlgError:
                break
            pull = self._pull_at_zero - self._gram @ self._w
            excess = np.abs(pull - lam * self._signs) - lam * (self._signs == 0)
            if excess.max(initial=0) <= SLACK * lam:
                bias = [self._target_mean - self._means @ self._w] * self._objective.biases
                return np.concatenate([bias, self._w])[None]
            if self._signs[worst := excess.argmax()]:
                break
            self._signs[worst] = np.sign(pull[worst])
        return None

    def _solve_in_use(self, lam: float) -> bool:
        """Move the weights in use to their optimum. Returns False if one reaches 0 on the way
        there, and so drops out."""
        used = self._signs.nonzero()[0]
        signs, w = self._signs[used], self._w[used]
        goal = np.linalg.solve(self._gram[used][:, used], self._pull_at_zero[used] - lam * signs)
        crossing = (goal * signs < 0).nonzero()[0]
        if not len(crossing):
            self._w[used] = goal
            return True
        shares = w[crossing] / (w - goal)[crossing]
        self._w[used] = w + shares.min() * (goal - w)
        leaving = used[crossing[shares.argmin()]]
        self._w[leaving] = self._signs[leaving] = 0
        return False
