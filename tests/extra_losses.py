"""Losses that the app does not have, defined as a new one would be."""

import numpy as np

from playground.model.loss import Kink, Loss
from playground.model.tasks import Task


class Absolute(Loss):
    name, title, tasks = "absolute", "Absolute error", (Task.REGRESSION,)
    convex = True

    def per_point(self, z, t):
        return np.abs(z - t).sum(axis=0)

    def slope(self, y, t):
        return np.sign(y - t)

    def kink(self, t):
        return Kink(at=t, left=-1, right=1)


class Huber(Loss):
    name, title, tasks = "huber", "Huber", (Task.REGRESSION,)
    smooth = convex = True

    def per_point(self, z, t):
        slope = self.slope(z, t)
        return (slope * (z - t - slope / 2)).sum(axis=0)

    def slope(self, y, t):
        return np.clip(y - t, -1, 1)

    def second_derivative(self, y, t, i, j):
        return 1.0 * (np.abs(y[i] - t[i]) <= 1) if i == j else None


class Perceptron(Loss):
    name, title, tasks = "perceptron", "Perceptron", (Task.BINARY,)
    convex = True

    def per_point(self, z, t):
        return np.maximum((1 - 2 * t) * z, 0).sum(axis=0)

    def slope(self, y, t):
        return (1 - 2 * t) * ((1 - 2 * t) * y >= 0)

    def kink(self, t):
        return Kink(at=0, left=-t, right=1 - t)


class Ramp(Loss):
    """Neither smooth nor convex, so no solver fits it."""

    name, title, tasks = "ramp", "Ramp", (Task.BINARY,)

    def per_point(self, z, t):
        return np.clip(1 - (2 * t - 1) * z, 0, 2).sum(axis=0)

    def slope(self, y, t):
        return (1 - 2 * t) * (np.abs(y) < 1)


EXTRA_LOSSES = [Absolute(), Huber(), Perceptron(), Ramp()]
