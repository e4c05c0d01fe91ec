"""A row of the benchmark's table, and the scenes that several rows share."""

from dataclasses import dataclass
from math import inf

from playground.scene.examples import example_scene
from tests.scenes import clouds


@dataclass(frozen=True)
class Row:
    measure: str
    against: str
    value: float
    at_least: float = -inf
    at_most: float = inf

    @property
    def is_met(self):
        return self.at_least <= self.value <= self.at_most

    def __str__(self):
        limits = {"≥": self.at_least, "≤": self.at_most}
        target = "".join(f"{sign} {limit:g}" for sign, limit in limits.items() if abs(limit) < inf)
        value = f"{self.value:.2f}" if self.is_met else f"**{self.value:.2f}, missed**"
        return f"| {self.measure} | {self.against} | {target} | {value} |"


def reference(points=600):
    """It does not come to rest within any measurement."""
    return clouds(points, 5, spread=0.22, degree=6)


def moons(points):
    return example_scene("moons", points, noise=0.15)


def light_scenes():
    return {
        "20 points": clouds(20, 2, spread=0.6, degree=3, alpha=0.01),
        "600 points": reference(),
        "10,000 points": reference(10_000),
    }
