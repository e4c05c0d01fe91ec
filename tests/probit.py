"""A loss that the app does not have, to show that a loss with another link needs nothing else."""

import numpy as np
from scipy.stats import norm

from playground.model.links import Link
from playground.model.loss import Loss
from playground.model.tasks import Task


class Probit(Loss):
    name, title, tasks = "probit", "Probit", (Task.BINARY,)
    link = Link("normal curve", "Φ", r"y = \Phi(z)", norm.cdf, norm.ppf, norm.pdf)
    formula, derivative_formula = r"-\log \Phi(s z)", r"-s \, \phi(z) / \Phi(s z)"
    smooth = convex = may_lack_minimum = gives_probabilities = is_likelihood = True
    curvature_bound, aims = 1.0, (0.0, 1.0)

    def per_point(self, z, t):
        return -norm.logcdf((2 * t - 1) * z).sum(axis=0)

    def derivative(self, z, t):
        return (1 - 2 * t) * np.exp(norm.logpdf(z) - norm.logcdf((2 * t - 1) * z))

    def second_derivative(self, z, t):
        return self.derivative(z, t) * (self.derivative(z, t) - z)
