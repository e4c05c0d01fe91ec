"""How far weights are from the optimum, in 100-digit arithmetic and with no code of the app's.

Kinks are rounded off less and less, and Newton's method runs until the gradient vanishes, which
for a convex cost is the condition for a minimum. Derivatives are finite differences.
"""

from decimal import Decimal, localcontext
from itertools import combinations_with_replacement, product
from math import prod

import numpy as np

NUDGE = Decimal("1e-32")
exactly = np.vectorize(Decimal, otypes=[object])
ln = np.vectorize(Decimal.ln, otypes=[object])


def size(a, rounding):
    return np.sqrt(a * a + rounding**2)


def softplus(z):
    return np.maximum(z, 0) + ln(1 + np.exp(-abs(z)))


def softmax_loss(z, t, _):
    z = z - z.max(axis=0)
    return (ln(np.exp(z).sum(axis=0)) - (t * z).sum(axis=0))[None]


def positive_part(a, rounding):
    return (a + size(a, rounding)) / 2


def huber(z, t, rounding):
    """With |r| rounded off, which also bends the straight parts a little."""
    r = size(z - t, rounding)
    return np.where(r <= 1, r * r, 2 * r - 1) / 2


FORMULAS = {
    "squared": lambda z, t, _: (z - t) ** 2 / 2,
    "cross-entropy": lambda z, t, _: softplus(z) - t * z,
    "softmax": softmax_loss,
    "sigmoid-squared": lambda z, t, _: (np.exp(-softplus(-z)) - t) ** 2 / 2,
    "hinge": lambda z, t, rounding: positive_part(1 - (2 * t - 1) * z, rounding),
    "absolute": lambda z, t, rounding: size(z - t, rounding),
    "huber": huber,
    "poisson": lambda z, t, _: np.exp(np.minimum(z, Decimal(10_000))) - t * z,
}
KINKED = ("hinge", "absolute", "huber")


class Cost:
    """x and t have a row for each input and output; `frame` is what scaling maps to [−1, 1]."""

    def __init__(self, x, t, degree, frame, loss, penalty, lam):
        with localcontext(prec=100):
            u, self.t = exactly(x), exactly(t)
            if frame:
                low, high = exactly(frame).T[..., None]
                u = (u - (low + high) / 2) / np.where(high > low, (high - low) / 2, 1)
            terms = (
                term for n in range(degree + 1) for term in combinations_with_replacement(u, n)
            )
            self.design = np.array([prod(term, start=0 * u[0] + 1) for term in terms])
        self.loss, self.penalty = FORMULAS[loss], penalty
        self.lam = Decimal(lam) * np.minimum(np.arange(len(self.design)), 1).astype(object)
        self._lowest = None

    def excess(self, weights):
        """Over the minimum of a convex cost."""
        with localcontext(prec=100):
            if self._lowest is None:
                self._lowest = self._minimum(self.loss, exactly(0 * weights))
            return float(self._value(self.loss, exactly(weights), 0) - self._lowest)

    def local_excess(self, weights):
        """What a step could gain if the loss curved by 1. It is 0 at a stationary point."""
        with localcontext(prec=100):
            at = exactly(weights) @ self.design
            slope = (
                (self.loss(at + NUDGE, self.t, 0) - self.loss(at - NUDGE, self.t, 0)) / 2 / NUDGE
            )

            def bowl(z, *_):
                return slope * (z - at) + (z - at) ** 2 / 2

            return float(
                self._value(bowl, exactly(weights), 0) - self._minimum(bowl, exactly(weights))
            )

    def _value(self, loss, w, rounding):
        penalty = w * w / 2 if self.penalty == "l2" else size(self.lam * w, rounding)
        penalty = self.lam * penalty if self.penalty == "l2" else penalty
        return loss(w @ self.design, self.t, rounding).sum() / self.t.shape[1] + penalty.sum()

    def _minimum(self, loss, w):
        scale = max(np.ptp(self.t), Decimal("1e-30"))
        has_kinks = self.penalty != "l2" or loss in [FORMULAS[name] for name in KINKED]
        for power in range(0 if has_kinks else 10, 11):
            rounding = scale * min(scale, 1) / 10**power
            for _ in range(500):
                step, gain = self._newton_step(loss, w, rounding, scale)
                if gain < rounding / 1000:
                    break
                now = self._value(loss, w, rounding)
                while self._value(loss, w + step, rounding) > now - gain / 10:
                    step, gain = step / 2, gain / 2
                w = w + step
            else:
                raise AssertionError("the gradient did not vanish")
        return self._value(loss, w, 0)

    def _newton_step(self, loss, w, rounding, scale):
        (outputs, points), design = self.t.shape, self.design
        z, nudges = w @ design, NUDGE * np.eye(outputs, dtype=object)[..., None]

        def at(nudge):
            return loss(z + nudge, self.t, rounding).sum(axis=0) / points

        here, up, down = at(0), [*map(at, nudges)], [*map(at, -nudges)]
        gradient = (np.array(up) - np.array(down)) / 2 / NUDGE @ design.T
        hessian = np.zeros((*w.shape, *w.shape), dtype=object)
        for i, j in product(range(outputs), repeat=2):
            if i == j:  # with a floor, for where the loss is straight
                bend = (up[i] + down[i] - 2 * here) / NUDGE**2 + Decimal("1e-28") / scale
            elif i < j:
                bend = (at(nudges[i] + nudges[j]) - up[i] - up[j] + here) / NUDGE**2
            hessian[i, :, j] = (design * bend) @ design.T if i <= j else hessian[j, :, i]
        if self.penalty == "l2":
            gradient, bend = gradient + self.lam * w, self.lam + 0 * w
        else:
            root = size(self.lam * w, rounding)
            gradient, bend = gradient + self.lam**2 * w / root, (self.lam * rounding) ** 2 / root**3
        matrix = hessian.reshape(w.size, -1) + np.diag(bend.ravel())
        matrix += np.diag(matrix.diagonal() * Decimal("1e-80") + Decimal("1e-200"))
        step = -solve(matrix, gradient.ravel())
        return step.reshape(w.shape), -step @ gradient.ravel()


def solve(matrix, right):
    rows = np.column_stack([matrix, right])
    for index in range(len(rows)):
        pivot = rows[index] / rows[index, index]
        rows = rows - np.outer(rows[:, index], pivot)
        rows[index] = pivot
    return rows[:, -1]
