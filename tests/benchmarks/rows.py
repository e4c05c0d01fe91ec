"""A row of the benchmark's table, and the scenes that several rows share."""

from dataclasses import dataclass
from math import inf

from playground.scene.examples import example_scene
from tests.scenes import clouds

SLACK = 1.25  # for a machine whose speed swings


@dataclass(frozen=True)
class Row:
    """Its goal is what we aim for. Its limit is looser, and only a regression passes that."""

    measure: str
    against: str
    value: float
    at_least: float = -inf
    at_most: float = inf
    limit: float | None = None  # if the goal is not met today

    @property
    def meets_goal(self):
        return self.at_least <= self.value <= self.at_most

    @property
    def limits(self):
        if self.at_most < inf:
            return -inf, self.limit or self.at_most * SLACK
        return self.limit or self.at_least / SLACK, inf

    @property
    def is_within_limit(self):
        return self.limits[0] <= self.value <= self.limits[1]

    def __str__(self):
        value = f"{self.value:.2f}" if self.meets_goal else f"**{self.value:.2f}**"
        if not self.is_within_limit:
            value += ", FAILED"
        bounds = (_written(self.at_least, self.at_most), _written(*self.limits))
        return f"| {' | '.join([self.measure, self.against, *bounds, value])} |"


def _written(low, high):
    ends = {"≥": low, "≤": high}
    return "".join(f"{sign} {end:.3g}" for sign, end in ends.items() if abs(end) < inf)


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
