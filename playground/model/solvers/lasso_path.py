"""Least squares under L1, for one falling λ after another.

Given which weights are not 0, and their signs, the optimum solves a linear system. That set hardly
changes from one λ to the next, so each costs about one small solve.
"""

import numpy as np

from playground.model.arrays import Floats
from playground.model.objective import Objective

SLACK = 1e-8  # of λ: how nearly the conditions for a minimum must hold


class LassoPath:
    def __init__(self, objective: Objective) -> None:
        """The objective must have one output."""
        self._biases, features = objective.biases, objective.design[objective.biases :]
        self._means = features.mean(axis=1) * self._biases
        self._target_mean = objective.targets.mean() * self._biases
        centred = features - self._means[:, None]
        self._gram = centred @ centred.T / objective.points
        self._pull_at_zero = centred @ objective.targets[0] / objective.points
        self._w, self._signs = np.zeros((2, len(features)))

    def at(self, lam: float) -> Floats | None:
        """The optimum's weights at this λ, or None if the features in use are too alike for this
        method."""
        for _ in range(4 * len(self._w) + 4):
            try:
                if not self._solve_in_use(lam):
                    continue
            except np.linalg.LinAlgError:
                break
            pull = self._pull_at_zero - self._gram @ self._w
            excess = np.abs(pull - lam * self._signs) - lam * (self._signs == 0)
            if excess.max(initial=0) <= SLACK * lam:
                bias = [self._target_mean - self._means @ self._w] if self._biases else []
                return np.concatenate([bias, self._w])[None]
            if self._signs[worst := excess.argmax()]:
                break
            self._signs[worst] = np.sign(pull[worst])
        self._w[:] = self._signs[:] = 0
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
