"""The parts of a picture other than its points, from the bottom up."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from playground.evaluation.inference import Inference
from playground.geometry.snapping import snap_spacing
from playground.geometry.viewport import Viewport
from playground.scene.examples import true_curves
from playground.ui.painters.knobs import draw_knobs
from playground.ui.painters.marks import Mark, draw_marks
from playground.ui.painters.painter import Painter, refit_colour
from playground.ui.painters.points import draw_rings_at
from playground.ui.painters.pulls import draw_next_step, draw_pulls
from playground.ui.plotting.painting import draw_segments, fill_rings, pen
from playground.ui.style.theme import THEME, mix, translucent

FAN_OPACITY = 0.45


def draw_backdrop(painter: QPainter, kind: Painter) -> None:
    if kind.picture.progress:
        kind.draw_shading(painter)
        if kind.undefined_rings:
            fill_rings(painter, kind.undefined_rings, QColor(THEME.track))


def draw_references(painter: QPainter, kind: Painter) -> None:
    """What does not move from step to step: the grid, the true function, and other fits."""
    view, progress = kind.view, kind.picture.progress
    if kind.options.snap:
        _draw_grid(painter, view, has_rows=not kind.fixed_heights(kind.scene))
    if isinstance(kind.inference, Inference):
        kind.draw_bands(painter, kind.inference)
    kind.draw_guides(painter)
    _draw_refits(painter, kind)
    for curve in true_curves(kind.scene) if kind.options.truth else ():
        segments = view.clip_segments(view.to_pixels(curve))
        draw_segments(painter, segments, pen(mix(THEME.card, THEME.good, 0.75), 2.2))
    if kind.options.optimum and progress and kind.best_model:
        kind.draw_fit(painter, kind.best_model, pen(THEME.muted, 1.5, dashed=True))


def _draw_refits(painter: QPainter, kind: Painter) -> None:
    fan = [refit for refit in kind.refits if refit.left_out is None]
    painter.setOpacity(FAN_OPACITY)
    for refit in fan:
        kind.draw_fit(painter, kind.model.with_weights(refit.weights), pen(refit_colour(refit)))
    painter.setOpacity(1)
    for refit in kind.refits:
        if (rows := refit.left_out) is not None:
            places = kind.places(kind.scene)
            ringed = places[rows[rows < len(places)]]
            draw_rings_at(painter, kind.picture, ringed, refit_colour(refit), 2.3)


def _draw_near_refits(painter: QPainter, kind: Painter) -> None:
    """These lie so close to the model that they would be lost under it."""
    fan = [refit.weights for refit in kind.refits if refit.left_out is None]
    if fan and kind.scene.is_curve:
        mean = kind.model.with_weights(np.mean(fan, axis=0))
        kind.draw_fit(painter, mean, pen(THEME.held_out, 3.4, dashed=True))
    for refit in (each for each in kind.refits if each.left_out is not None):
        fitted = replace(kind.model, weights=refit.weights, basis=refit.basis or kind.model.basis)
        kind.draw_fit(painter, fitted, pen(refit_colour(refit), 2.6))


def draw_errors(painter: QPainter, kind: Painter) -> None:
    if kind.picture.progress:
        kind.draw_errors(painter)
        draw_pulls(painter, kind)


def draw_lines(painter: QPainter, kind: Painter) -> None:
    def taken() -> Iterator[QRectF]:  # only if there is a label to place
        yield from kind.mark_labels.boxes

    if kind.picture.progress:
        kind.line_labels = kind.new_labels(taken())
        kind.draw_contours(painter, kind.line_labels)
        draw_next_step(painter, kind)
        kind.draw_model(painter)
        _draw_near_refits(painter, kind)
        kind.line_labels.draw(painter)


def draw_annotations(painter: QPainter, kind: Painter, held: Mark | None) -> None:
    if kind.picture.progress is None:
        return
    if kind.options.vectors:
        draw_marks(painter, [held] if held else kind.marks)
    if not held:
        draw_knobs(painter, kind.knobs)
        kind.mark_labels.draw(painter)


def _draw_grid(painter: QPainter, view: Viewport, has_rows: bool) -> None:
    spacing = snap_spacing(view.units_per_pixel)
    first = view.to_pixels(np.ceil(np.array([view.left, view.top]) / spacing) * spacing)
    across, down = np.abs(spacing / view.units_per_pixel)
    segments = [(x, 0, x, view.height) for x in np.arange(first[0], view.width, across)]
    if has_rows:
        segments += [(0, y, view.width, y) for y in np.arange(first[1], view.height, down)]
    draw_segments(painter, np.array(segments), pen(translucent(THEME.ink, 0.08)))
