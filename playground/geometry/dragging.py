"""From a dragged boundary or arrow back to weights.

`mix` says which logit is meant, as a combination of the outputs: (1) for a binary model, or
(1, −1, 0) for the lead of the first class over the second.
"""

import numpy as np

from playground.model.arrays import Floats
from playground.model.linear import LinearModel


def through(model: LinearModel, mix: Floats, place: Floats, value: float) -> Floats:
    """The weights with only the bias changed, so that the logit has this value at this place."""
    shortfall = value - mix @ model.logits(place[: model.scaling.inputs, None])[:, 0]
    weights = model.weights.copy()
    weights[:, 0] += mix / (mix @ mix) * shortfall
    return weights


def turned(model: LinearModel, mix: Floats, place: Floats, slope: Floats) -> Floats:
    """The weights with only the flat part changed, so that the logit has this gradient at this
    place, and the same value there as before."""
    inputs = model.scaling.inputs
    x = place[:inputs, None]
    tilt = (slope[:inputs] - model.slopes(x)[:, :, 0] @ mix) * model.scaling.half_width
    change = np.concatenate([[-tilt @ model.scaling.apply(x)[:, 0]], tilt])
    weights = model.weights.copy()
    weights[:, : inputs + 1] += np.outer(mix / (mix @ mix), change)
    return weights
