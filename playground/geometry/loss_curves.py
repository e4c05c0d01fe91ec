"""Each point's place on a curve of the loss against one number."""

import numpy as np

from playground.model.arrays import Floats
from playground.model.losses import Loss
from playground.scene.settings import Settings, Task


def loss_curve(loss: Loss, task: Task, along: Floats) -> Floats:
    """For a positive point; in regression, against the residual."""
    target = 0.0 if task is Task.REGRESSION else 1.0
    return loss.per_point(along[None], np.full((1, len(along)), target))


def along_loss_curve(settings: Settings, z: Floats, t: Floats) -> Floats:
    """Where each entry sits, so that `loss_curve` there is its loss.

    A negative point is mirrored. A softmax point's loss is the logistic loss of its own logit's
    lead over all the others together.
    """
    if settings.task is Task.REGRESSION:
        return z - t
    if settings.task is Task.MULTICLASS:
        others = np.logaddexp.reduce(np.where(t == 1, -np.inf, z))
        return ((t * z).sum(axis=0) - others)[None]
    counts_mistakes = settings.loss_name == "zero-one"
    mirror = settings.cut if counts_mistakes else settings.loss.middle
    mirrored = 2 * mirror - z
    if counts_mistakes:  # on the threshold itself a negative point is wrong
        mirrored = np.where(z == mirror, mirror - 1e-9, mirrored)
    return np.where(t == 1, z, mirrored)
