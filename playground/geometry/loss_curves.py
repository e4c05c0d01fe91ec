"""Each point's place on a curve of the loss against one number."""

import numpy as np

from playground.model.arrays import Floats
from playground.model.loss import Loss
from playground.model.losses import LOGISTIC
from playground.model.tasks import Task
from playground.scene.settings import Settings


def loss_curve(loss: Loss, task: Task, along: Floats) -> Floats:
    """The loss of a positive point against z, or in regression the loss against the residual."""
    loss = LOGISTIC if loss.ignores_shift else loss
    return loss.per_point(along[None], np.full((1, len(along)), float(task.has_classes)))


def along_loss_curve(settings: Settings, z: Floats, t: Floats) -> Floats:
    """Where each entry sits, so that `loss_curve` there is its loss.

    A negative point is mirrored. A softmax point's loss is the logistic loss of its own logit's
    lead over all the others together.
    """
    if not settings.task.has_classes:
        return z - t
    if settings.loss.ignores_shift:
        others = np.logaddexp.reduce(np.where(t == 1, -np.inf, z))
        return ((t * z).sum(axis=0) - others)[None]
    mirror = settings.cut if settings.loss.flat else settings.loss.middle
    mirrored = 2 * mirror - z
    if settings.loss.flat:  # on the threshold itself a negative point is wrong
        mirrored = np.where(z == mirror, mirror - 1e-9, mirrored)
    return np.where(t == 1, z, mirrored)
