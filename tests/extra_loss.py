"""A loss that the app does not have, defined as a new one would be."""

import numpy as np

from playground.model.loss import Loss
from playground.model.tasks import Task


class Ramp(Loss):
    """Neither smooth nor convex, so no solver fits it."""

    name, title, tasks = "ramp", "Ramp", (Task.BINARY,)

    def per_point(self, z, t):
        return np.clip(1 - (2 * t - 1) * z, 0, 2).sum(axis=0)

    def derivative(self, z, t):
        return (1 - 2 * t) * (np.abs(z) < 1)
