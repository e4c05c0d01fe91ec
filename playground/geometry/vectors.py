"""Tangents and gradient arrows.

Gradients are taken in pixels, not in the user's units. Only then does an arrow meet its boundary
at a right angle on screen when the axes are unequal.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.geometry.boundaries import Boundary
from playground.geometry.section import Section
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats

PIXELS_BETWEEN_PAIRS = 300
MOST_PAIRS = 6
SHORTEST_BOUNDARY_PIXELS = 60


@dataclass(frozen=True, eq=False)
class Arrow:
    """The gradient of one logit, or at a boundary of its lead over another."""

    base: Floats
    direction: Floats  # of length 1
    strength: float  # from 0 toward 1 as the logit gets steeper
    toward: int
    away_from: int | None = None


def boundary_arrows(
    model: Section, boundaries: Sequence[Boundary], viewport: Viewport, most: int = MOST_PAIRS
) -> list[Arrow]:
    """Binary: toward the positive class, a few along a curve. Multi-class: one for each pair."""
    binary = len(model.weights) == 1
    measured = [(_arc_lengths(boundary.pixels), boundary) for boundary in boundaries]
    places: list[tuple[Floats, int, int]] = []
    for arc, boundary in sorted(measured, key=lambda item: -item[0][-1]):
        pair = (1, 0) if binary else _toward_and_from(boundary)
        if places and arc[-1] < SHORTEST_BOUNDARY_PIXELS:
            break
        if binary or all(place[1:] != pair for place in places):
            is_curve = binary and not model.basis.is_straight
            count = round(arc[-1] / PIXELS_BETWEEN_PAIRS) if is_curve else 1
            count = max(min(count, most - len(places)), 1)
            places += [(pixel, *pair) for pixel in _spread_along(boundary.pixels, arc, count)]
        if binary and len(places) >= most:
            break
    if not places:
        return []

    gradients = _pixel_gradients(model.with_a_logit_per_class(), [p[0] for p in places], viewport)
    arrows = []
    for (base, toward, away_from), gradient in zip(places, gradients, strict=True):
        lead = gradient[toward] - gradient[away_from]
        if 0 < (steepness := float(np.hypot(*lead))) < np.inf:
            strength = _strength(steepness, viewport)
            arrows.append(Arrow(base, lead / steepness, strength, toward, away_from))
    return arrows


def _toward_and_from(boundary: Boundary) -> tuple[int, int]:
    """So that the classes take turns, and each of three has an arrow toward it."""
    first, second = sorted((boundary.first, boundary.second))
    return (first, second) if (second - first) % 2 else (second, first)


def class_arrows(model: Section, centres: Floats, viewport: Viewport) -> list[Arrow]:
    """Each class's own gradient. A flat logit's is the same everywhere, so those all start amid
    the classes, and a curved one's starts at its class's centre. Lengths keep their proportions,
    so arrows from one point add up to zero."""
    places = np.broadcast_to(centres.mean(axis=0), centres.shape)
    bases = list(viewport.to_pixels(places if model.basis.is_straight else centres))
    own = np.arange(len(bases))
    gradients = _pixel_gradients(model, bases, viewport)[own, own]
    steepness = np.hypot(*gradients.T)
    steepest = float(steepness.max())
    if not 0 < steepest < np.inf:
        return []
    strengths = steepness / steepest * _strength(steepest, viewport)
    rising = own[steepness > 0].tolist()
    return [Arrow(bases[n], gradients[n] / steepness[n], strengths[n], n) for n in rising]


def _pixel_gradients(model: Section, pixels: Sequence[Floats], viewport: Viewport) -> Floats:
    """Each logit's gradient per pixel, as places × outputs × 2."""
    return model.slopes(viewport.to_data(pixels)).T * viewport.units_per_pixel


def _strength(logit_per_pixel: float, viewport: Viewport) -> float:
    """Half way when the logit changes by 6 across the view; bounded, so an arrow always fits."""
    across_view = logit_per_pixel * min(viewport.width, viewport.height)
    return across_view / (across_view + 6)


def steepness_for(strength: float, viewport: Viewport) -> float:
    """The logit's change per pixel that an arrow of this strength stands for."""
    return 6 * strength / (1 - strength) / min(viewport.width, viewport.height)


def _arc_lengths(line: Floats) -> Floats:
    arc, spans = np.zeros(len(line)), line[1:] - line[:-1]
    np.hypot(spans[:, 0], spans[:, 1]).cumsum(out=arc[1:])
    return arc


def _spread_along(line: Floats, arc: Floats, count: int) -> Floats:
    along = np.arange(0.5, count) * (arc[-1] / count)
    if line[0].tolist() == line[-1].tolist():
        along = (along + _steady_start(line, arc)) % max(arc[-1], 1e-9)
    return np.array([np.interp(along, arc, line[:, 0]), np.interp(along, arc, line[:, 1])]).T


def _steady_start(loop: Floats, arc: Floats) -> float:
    """Where a loop crosses its mid-height on the right. Its first vertex would jump about."""
    height = loop[:, 1] - (loop[:, 1].min() + loop[:, 1].max()) / 2
    crossings = np.flatnonzero((height[:-1] < 0) != (height[1:] < 0))
    if not len(crossings):
        return 0.0
    at = crossings[loop[crossings, 0].argmax()]
    return arc[at] + (arc[at + 1] - arc[at]) * height[at] / (height[at] - height[at + 1])
