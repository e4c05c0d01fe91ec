"""A one-input regression model: its curve, residuals and tangent."""

from collections.abc import Callable

import numpy as np

from playground.geometry.section import Section
from playground.geometry.viewport import FAR_PIXELS, Viewport
from playground.model.arrays import Floats

MOST_RESIDUALS = 2000  # more would only be a solid band


def curve_pixels(model: Section, viewport: Viewport) -> list[Floats]:
    """The stretches of the curve that are in view."""
    x = _across(viewport, 2 if model.is_straight else int(viewport.width / 3) + 2)
    return clip_to_height(viewport.to_pixels(_on_curve(model, x)), viewport)


def prediction_pixels(model: Section, viewport: Viewport) -> list[list[Floats]]:
    """For each output of a one-input classifier, the stretches of its prediction in view."""
    x = _across(viewport, int(viewport.width / 2) + 2)
    curves = (np.column_stack([x, y]) for y in _predictions_above(model, x))
    return [clip_to_height(viewport.to_pixels(curve), viewport) for curve in curves]


def _across(viewport: Viewport, count: int) -> Floats:
    return np.linspace(viewport.left, viewport.right, count)


def clip_to_height(line: Floats, viewport: Viewport) -> list[Floats]:
    """Cut a line just outside the view. Qt would spend seconds dashing it a mile off screen."""
    top, bottom = -10.0, viewport.height + 10
    y = line[:, 1]
    finite = np.isfinite(y[:-1]) & np.isfinite(y[1:])
    shown = finite & (np.maximum(y[:-1], y[1:]) > top) & (np.minimum(y[:-1], y[1:]) < bottom)
    kept = np.flatnonzero(shown)
    if not len(kept):
        return []
    outside = (y < top) | (y > bottom)
    breaks = (np.diff(kept) > 1) | outside[kept[1:]]
    stretches = []
    for run in np.split(kept, np.flatnonzero(breaks) + 1):
        whole = line[run[0] : run[-1] + 2]
        stretch = whole.copy()
        for end, inner in ((0, 1), (-1, -2)):
            edge = min(max(whole[end, 1], top), bottom)
            if edge != whole[end, 1]:
                share = (edge - whole[inner, 1]) / (whole[end, 1] - whole[inner, 1])
                stretch[end] = whole[inner, 0] + share * (whole[end, 0] - whole[inner, 0]), edge
        stretches.append(stretch)
    return stretches


def residual_segments(model: Section, x: Floats, targets: Floats, viewport: Viewport) -> Floats:
    """A row x₁, y₁, x₂, y₂ from each point in view to its own prediction, thinned if many."""
    across = x[model.axes[0]]
    shown = np.flatnonzero((across >= viewport.left) & (across <= viewport.right))
    shown = shown[:: len(shown) // MOST_RESIDUALS + 1]
    predictions = model.link.predict(model.weights @ model.basis.design(x[:, shown]))
    heights = (targets[shown], predictions[0])
    ends = np.hstack([viewport.to_pixels(np.column_stack([across[shown], y])) for y in heights])
    return np.clip(np.nan_to_num(ends), -10, max(viewport.width, viewport.height) + 10)


def tangent_at(model: Section, x: float, viewport: Viewport) -> tuple[Floats, Floats, float]:
    """The curve's pixel above x, its direction there on screen, and its slope in user units."""
    slope = float(model.prediction_slopes((x, 0))[0, 0, 0])
    direction = np.array([1, slope]) / viewport.units_per_pixel
    pixel = viewport.to_pixels(_on_curve(model, np.array([x])))[0]
    return pixel, direction / np.hypot(*direction), slope


def pixel_on_curve(model: Section, pixel: Floats, viewport: Viewport) -> Floats:
    """The curve's pixel straight above or below this one."""
    return viewport.to_paintable_pixels(_on_curve(model, viewport.to_data(pixel)[:1]))[0]


def _on_curve(model: Section, x: Floats) -> Floats:
    return np.column_stack([x, _predictions_above(model, x)[0]])


def _predictions_above(model: Section, x: Floats) -> Floats:
    return model.predictions(np.column_stack([x, x]))  # the height is no input


def band_outline(model: Section, viewport: Viewport, ends_at: Callable[[Floats], Floats]) -> Floats:
    """Round a band, given its low and high ends at any inputs."""
    x = _across(viewport, int(viewport.width / 8) + 2)
    ends = ends_at(model.inputs_at(np.column_stack([x, x])))
    is_defined = ~np.isnan(ends).any(axis=0)
    x, (low, high) = x[is_defined], np.nan_to_num(ends[:, is_defined])
    outline = viewport.to_pixels(
        np.column_stack([np.append(x, x[::-1]), np.append(low, high[::-1])])
    )
    return np.clip(outline, -FAR_PIXELS, FAR_PIXELS)


def term_curves(model: Section, viewport: Viewport) -> list[Floats]:
    """The bias, and then the bias plus each weighted term: every vertex, also those out of view."""
    x, biases = _across(viewport, int(viewport.width / 5) + 2), model.basis.biases
    terms = model.weights.T * model.basis.design(model.inputs_at(np.column_stack([x, x])))
    bias = terms[:biases].sum(axis=0)
    heights = model.link.predict(np.vstack([bias, bias + terms[biases:]]))
    curves = (np.column_stack([x, y]) for y in heights)
    return [viewport.to_paintable_pixels(curve) for curve in curves]
