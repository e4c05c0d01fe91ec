"""Links: from the logit z, which is linear in the weights, to the prediction y."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.model.arrays import Floats

SMALLEST_SHARE = 1e-12  # a probability of 0 has no logit, so it is read as this
SMALLEST_COUNT = 1e-120


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ)."""
    with np.errstate(over="ignore"):  # 1 / ∞ is the right answer
        return 1 / (1 + np.exp(-z))


def softmax(z: Floats) -> Floats:
    """yₖ = exp(zₖ) / Σⱼ exp(zⱼ), down each column."""
    exponentials = np.exp(z - z.max(axis=0))
    return exponentials / exponentials.sum(axis=0)


def exponential(z: Floats) -> Floats:
    with np.errstate(over="ignore"):  # an infinite cost is how divergence is found
        return np.exp(z)


def _log_share(y: Floats) -> Floats:
    return np.log(np.maximum(y, SMALLEST_SHARE))


@dataclass(frozen=True)
class Link:
    name: str
    symbol: str  # what is written before (z)
    formula: str  # in LaTeX
    predict: Callable[[Floats], Floats]  # y, given z
    logit_of: Callable[[Floats], Floats]  # z, given y
    slope: Callable[[Floats], Floats]  # how fast each y rises with its own z, given z
    gives_odds: bool = False  # whether z is the log of the odds, and e to a weight an odds ratio

    def log_odds(self, z: Floats) -> Floats:
        """Of a probability. Pictures shade by these, which are smooth whatever the link."""
        return z if self.gives_odds else _log_odds(self.predict(z))


def _log_odds(y: Floats) -> Floats:
    return _log_share(y) - _log_share(1 - y)


IDENTITY = Link("identity", "", "y = z", lambda z: z, logit_of=lambda y: y, slope=np.ones_like)
LOG = Link(
    "exponential",
    "exp",
    "y = e^z",
    predict=exponential,
    logit_of=lambda y: np.log(np.maximum(y, SMALLEST_COUNT)),
    slope=exponential,
)
SIGMOID = Link(
    "sigmoid",
    "σ",
    r"y = \sigma(z) = \frac{1}{1 + e^{-z}}",
    predict=sigmoid,
    logit_of=_log_odds,
    slope=lambda z: sigmoid(z) * sigmoid(-z),
    gives_odds=True,
)
SOFTMAX = Link(
    "softmax",
    "softmax",
    r"y_k = \frac{e^{z_k}}{\sum_j e^{z_j}}",
    predict=softmax,
    logit_of=lambda y: _log_share(y) - _log_share(y).mean(axis=0),
    slope=lambda z: softmax(z) * (1 - softmax(z)),
    gives_odds=True,
)
