"""What Newton's method and the interior-point method share."""

from collections.abc import Callable

import numpy as np

from playground.model.arrays import Floats
from playground.model.loss import Loss
from playground.model.shortcuts import POINTS_AT_A_TIME

ENTRIES_AT_A_TIME = 60_000
FEW_TERMS, MANY_POINTS = 20, 5000


def loss_hessian(loss: Loss, z: Floats, t: Floats, design: Floats) -> Floats:
    """The mean loss's second derivatives at logits z: outputs × terms × outputs × terms."""
    outputs, (terms, points), second = len(z), design.shape, {}
    if loss.smooth:
        second = {(i, i): row for i, row in enumerate(loss.second_derivative(z, t))}
        second |= loss.mixed_derivatives(z, t)
    blocks = np.zeros((outputs, terms, outputs, terms))
    products = _weighted_products(np.array(list(second.values())), design) if second else ()
    for (i, j), product in zip(second, products, strict=True):
        blocks[i, :, j] = blocks[j, :, i] = product / points
    if not loss.convex:
        # Where the loss curves down, plain Newton would head for the top. Flip those directions.
        values, vectors = np.linalg.eigh(blocks.reshape(outputs * terms, -1))
        blocks = ((vectors * np.abs(values)) @ vectors.T).reshape(blocks.shape)
    return blocks


def _weighted_products(weightings: Floats, design: Floats) -> Floats:
    """X diag(c) Xᵀ for each row c, over some of the points at a time to save memory."""
    terms, points = design.shape
    if len(weightings) == 1 and terms <= FEW_TERMS and points > MANY_POINTS:
        return _term_by_term(weightings[0], design)[None]
    block_size = max(ENTRIES_AT_A_TIME // (len(weightings) * terms), 128)
    total = np.zeros((len(weightings) * terms, terms))
    for start in range(0, points, block_size):
        some = design[:, start : start + block_size]
        weighted = weightings[:, None, start : start + block_size] * some
        total += weighted.reshape(len(total), -1) @ some.T
    return total.reshape(-1, terms, terms)


def _term_by_term(weighting: Floats, design: Floats) -> Floats:
    """X diag(c) Xᵀ from its upper half. For a thin X, a matrix product mostly copies."""
    upper = np.zeros((len(design), len(design)))
    for start in range(0, len(weighting), POINTS_AT_A_TIME):
        some = slice(start, start + POINTS_AT_A_TIME)
        for term, values in enumerate(design[:, some]):
            upper[term, term:] += design[term:, some] @ (weighting[some] * values)
    return upper + np.triu(upper, 1).T


def newton_direction(
    loss: Loss, hessian: Floats, penalty_hessian: Floats, gradient: Floats, floor: float = 1e-300
) -> Floats:
    """−H⁻¹g, with H made safely invertible. It overwrites `hessian`."""
    outputs, terms = gradient.shape
    for output in range(outputs):
        hessian[output, :, output] += penalty_hessian
    matrix = hessian.reshape(gradient.size, gradient.size)
    size = matrix.diagonal().max()
    if loss.ignores_shift:
        # The loss is flat along a shift of all outputs, and has no gradient there.
        hessian += size / outputs * np.eye(terms)[:, None, :]
    matrix.flat[:: len(matrix) + 1] += 1e-15 * size + floor
    return -np.linalg.solve(matrix, gradient.ravel()).reshape(gradient.shape).astype(float)


def damping(
    cost_at: Callable[[float], float], cost: float, gain: float, most: float = 1.0
) -> float:
    """The first of most, most/2, most/4, … of a step that delivers some of its promised gain."""
    for halvings in range(60):
        share = most * 0.5**halvings
        if cost_at(share) <= cost - 1e-4 * share * gain + 1e-14 * abs(cost):
            return share
    return 0.0
