"""A change of coordinates that makes the features orthonormal.

High powers of u are nearly parallel. Forming XᵀX squares that trouble and can lose every digit,
so the optimum is found in coordinates taken from the singular value decomposition of X itself.
Only many points whose features are not nearly alike take the quicker way, through XᵀX.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats, Ints

MANY_POINTS, SAFE_VARIANCE, MENDABLE_VARIANCE = 1000, 1e-4, 1e-10
SQUEEZED = 1e-6  # as a share of the variance that all the points have
RANK_TOLERANCE = 1e-9  # with a smaller singular value, rounding reaches the sixth digit


@dataclass(frozen=True, eq=False)
class Whitening:
    """v @ design gives the same logits as the weights v @ to_weights do on the old design."""

    _design: Floats
    to_weights: Floats
    biases: int
    least_singular_value: float = 1.0  # once the columns of X have been given one size
    rank: int = 0  # the numerical rank: how many directions are well clear of rounding
    is_pending: bool = False  # whether `_design` is still the old one, to be whitened on demand

    @cached_property
    def design(self) -> Floats:
        return self.to_weights @ self._design if self.is_pending else self._design

    def on_points(self, chosen: Ints) -> "Whitening":
        return Whitening(self.design.take(chosen, axis=1), self.to_weights, self.biases)

    @property
    def is_squeezed(self) -> bool:
        """Whether its points hardly vary in some direction, as a part of the points may not."""
        variances = np.linalg.eigvalsh(self.design @ self.design.T) / self.design.shape[1]
        return bool(variances[0] < SQUEEZED)

    def projections(self, values: Floats) -> Floats:
        """The same as values @ design.T, without having to make the whitened design."""
        sums = values @ self._design.T
        return sums @ self.to_weights.T if self.is_pending else sums

    def penalty_hessian(self, ridge: float) -> Floats:
        """The second derivatives of ridge · ½‖W‖², in these coordinates."""
        to_w = self.to_weights[:, self.biases :]
        return ridge * to_w @ to_w.T


def whiten(design: Floats, ridge: float, biases: int, products: Floats) -> Whitening:
    """The coordinates in which XᵀX/N, plus `ridge` for each term but the bias, is the identity.

    Directions that the points cannot tell apart are left out, in such a way that whatever is
    found in the new coordinates has the smallest W that gives its logits. `products` is XᵀX.
    """
    features = design[biases:]
    terms, points = features.shape
    if (
        points > MANY_POINTS
        and terms
        and (quick := _by_covariance(design, ridge, biases, products))
    ):
        return quick
    mean = features.mean(axis=1) * biases
    # Centring keeps the bias out of both the penalty and the "smallest W".
    rows = (features - mean[:, None]).T / np.sqrt(points)
    if ridge:
        rows = np.vstack([rows, np.sqrt(ridge) * np.eye(terms)])
    # Equal column sizes stop x¹⁵ from drowning x when the inputs are not scaled.
    sizes = np.sqrt(np.mean(features**2, axis=1) + ridge)
    sizes[sizes == 0] = 1
    left, singular, right = np.linalg.svd(rows / sizes, full_matrices=False)
    kept = singular > np.finfo(float).eps * max(terms, 16)

    to_w = _smallest_inverse(right[kept], sizes) / singular[kept, None]
    whitened = np.vstack([design[:biases], left[:points, kept].T * np.sqrt(points)])
    least_singular_value = float(singular.min(initial=1)) if len(singular) == terms else 0.0
    rank = biases + int(sum(singular > RANK_TOLERANCE))
    return Whitening(
        whitened, _with_bias(to_w, mean) if biases else to_w, biases, least_singular_value, rank
    )


def _by_covariance(design: Floats, ridge: float, biases: int, products: Floats) -> Whitening | None:
    """Whiten through XᵀX. That is ten times quicker, but only for features so unlike that squaring
    costs no real digits, or so few that a second round wins them back."""
    mean = products[0, biases:] / design.shape[1] * biases
    squares = products[biases:, biases:] / design.shape[1] + ridge * np.eye(len(mean))
    sizes = np.sqrt(squares.diagonal()) + 1e-150
    covariance = squares - mean[:, None] * mean
    variances, directions = np.linalg.eigh(covariance / (sizes[:, None] * sizes))
    if variances[0] < MENDABLE_VARIANCE:
        return None
    to_w = (directions / np.sqrt(variances)).T / sizes
    to_weights = _with_bias(to_w, mean) if biases else to_w
    rough = Whitening(design, to_weights, biases, rank=len(design), is_pending=True)
    return rough if variances[0] >= SAFE_VARIANCE else _mended(rough, ridge, variances[0] ** 0.5)


def _mended(rough: Whitening, ridge: float, least_singular_value: float) -> Whitening:
    """Nearly white features can be squared safely. A triangular factor leaves the bias alone."""
    design = rough.design
    products = design @ design.T / design.shape[1] + rough.penalty_hessian(ridge)
    mending = np.linalg.inv(np.linalg.cholesky(products))
    return Whitening(
        mending @ design, mending @ rough.to_weights, rough.biases, least_singular_value, rough.rank
    )


def _with_bias(to_w: Floats, mean: Floats) -> Floats:
    to_weights = np.eye(1 + len(to_w), 1 + len(mean))
    to_weights[1:, 0], to_weights[1:, 1:] = -to_w @ mean, to_w
    return to_weights


def _smallest_inverse(directions: Floats, sizes: Floats) -> Floats:
    """The M of least norm with M @ (directions * sizes).T = I, for orthonormal directions."""
    if len(directions) == len(sizes):
        return directions / sizes
    largest_first = np.argsort(-sizes)  # QR keeps the small rows accurate in this order
    q, r = np.linalg.qr((directions * sizes).T[largest_first])
    return np.linalg.solve(r, q.T)[:, np.argsort(largest_first)]
