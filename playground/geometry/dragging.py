"""From a dragged boundary or arrow back to weights.

`mix` says which logit is meant, as a combination of the outputs: (1) for a binary model, or
(1, −1, 0) for the lead of the first class over the second.
"""

import numpy as np

from playground.geometry.section import Section
from playground.model.arrays import Floats


def through(model: Section, mix: Floats, place: Floats, value: float) -> Floats:
    """The weights with only the bias changed, or without one the tilt, so that the logit has this
    value at this place."""
    shortfall = value - mix @ model.logits(place)[:, 0]
    rows = [0] if model.basis.biases else model.basis.tilting_terms
    effects = model.basis.design(model.inputs_at(place))[rows, 0]
    weights = model.weights.copy()
    weights[:, rows] += np.outer(mix / (mix @ mix), effects / (effects @ effects or 1)) * shortfall
    return weights if np.isfinite(shortfall) else model.weights


def turned(model: Section, mix: Floats, place: Floats, slope: Floats) -> Floats:
    """The weights changed as little as they can be, and for a polynomial only in its flat part,
    so that the logit has this gradient at this place, and the same value there as before."""
    terms = model.with_weights(np.eye(model.basis.size)[model.basis.tilting_terms])
    effects = np.vstack([terms.logits(place).T, terms.slopes(place)[:, :, 0]])
    wanted = np.append(0, slope - model.slopes(place)[:, :, 0] @ mix)
    if not np.isfinite([*effects.flat, *wanted]).all():  # a transform is undefined there
        return model.weights
    sizes = np.abs(effects).max(axis=1) + 1e-300  # the axes' units may be far apart
    goal = wanted * (sizes > 1e-300) / sizes
    change = np.linalg.lstsq(effects / sizes[:, None], goal, rcond=0)[0]
    return model.weights + np.outer(mix / (mix @ mix), change @ terms.weights)
