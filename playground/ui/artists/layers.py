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
from playground.ui.artists.artist import Artist, refit_colour
from playground.ui.artists.knobs import draw_knobs
from playground.ui.artists.marks import Mark, draw_marks
from playground.ui.artists.points import draw_rings_at
from playground.ui.artists.pulls import draw_next_step, draw_pulls
from playground.ui.plotting.painting import draw_segments, fill_rings, pen
from playground.ui.style.theme import THEME, mix, translucent

FAN_OPACITY = 0.45


def draw_backdrop(painter: QPainter, artist: Artist) -> None:
    if artist.picture.progress:
        artist.draw_shading(painter)
        if artist.undefined_rings:
            fill_rings(painter, artist.undefined_rings, QColor(THEME.track))


def draw_references(painter: QPainter, artist: Artist) -> None:
    """What does not move from step to step: the grid, the true function, and other fits."""
    view, progress = artist.view, artist.picture.progress
    if artist.options.snap:
        _draw_grid(painter, view, has_rows=not artist.fixed_heights(artist.scene))
    if isinstance(artist.inference, Inference):
        artist.draw_bands(painter, artist.inference)
    artist.draw_guides(painter)
    _draw_refits(painter, artist)
    for curve in true_curves(artist.scene) if artist.options.truth else ():
        segments = view.clip_segments(view.to_pixels(curve))
        draw_segments(painter, segments, pen(mix(THEME.card, THEME.good, 0.75), 2.2))
    if artist.options.optimum and progress and artist.best_model:
        artist.draw_fit(painter, artist.best_model, pen(THEME.muted, 1.5, dashed=True))


def _draw_refits(painter: QPainter, artist: Artist) -> None:
    fan = [refit for refit in artist.refits if refit.left_out is None]
    painter.setOpacity(FAN_OPACITY)
    for refit in fan:
        artist.draw_fit(painter, artist.model.with_weights(refit.weights), pen(refit_colour(refit)))
    painter.setOpacity(1)
    for refit in artist.refits:
        if (rows := refit.left_out) is not None:
            places = artist.places(artist.scene)
            ringed = places[rows[rows < len(places)]]
            draw_rings_at(painter, artist.picture, ringed, refit_colour(refit), 2.3)


def _draw_near_refits(painter: QPainter, artist: Artist) -> None:
    """These lie so close to the model that they would be lost under it."""
    fan = [refit.weights for refit in artist.refits if refit.left_out is None]
    if fan and artist.scene.is_curve:
        mean = artist.model.with_weights(np.mean(fan, axis=0))
        artist.draw_fit(painter, mean, pen(THEME.held_out, 3.4, dashed=True))
    for refit in (each for each in artist.refits if each.left_out is not None):
        fitted = replace(
            artist.model, weights=refit.weights, basis=refit.basis or artist.model.basis
        )
        artist.draw_fit(painter, fitted, pen(refit_colour(refit), 2.6))


def draw_errors(painter: QPainter, artist: Artist) -> None:
    if artist.picture.progress:
        artist.draw_errors(painter)
        draw_pulls(painter, artist)


def draw_lines(painter: QPainter, artist: Artist) -> None:
    def taken() -> Iterator[QRectF]:  # only if there is a label to place
        yield from artist.mark_labels.boxes

    if artist.picture.progress:
        artist.line_labels = artist.new_labels(taken())
        artist.draw_contours(painter, artist.line_labels)
        draw_next_step(painter, artist)
        artist.draw_model(painter)
        _draw_near_refits(painter, artist)
        artist.line_labels.draw(painter)


def draw_annotations(painter: QPainter, artist: Artist, held: Mark | None) -> None:
    if artist.picture.progress is None:
        return
    if artist.options.vectors:
        draw_marks(painter, [held] if held else artist.marks)
    if not held:
        draw_knobs(painter, artist.knobs)
        artist.mark_labels.draw(painter)


def _draw_grid(painter: QPainter, view: Viewport, has_rows: bool) -> None:
    spacing = snap_spacing(view.units_per_pixel)
    first = view.to_pixels(np.ceil(np.array([view.left, view.top]) / spacing) * spacing)
    across, down = np.abs(spacing / view.units_per_pixel)
    segments = [(x, 0, x, view.height) for x in np.arange(first[0], view.width, across)]
    if has_rows:
        segments += [(0, y, view.width, y) for y in np.arange(first[1], view.height, down)]
    draw_segments(painter, np.array(segments), pen(translucent(THEME.ink, 0.08)))
