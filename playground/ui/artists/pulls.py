"""Why the model is about to move: each point's pull, and where the next step will put it."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from playground.model.arrays import Floats, Ints
from playground.ui.artists.artist import Artist
from playground.ui.plotting.painting import dotted_pen, draw_arrow, pen
from playground.ui.style.theme import THEME, translucent

MOST_PULLS = 300  # of more points, only the hardest pulls are drawn
WIDEST_HALO = 30.0  # pixels
ARROW_SHARE = 0.6  # of the furthest point's distance from the curve, for the longest arrow


def draw_pulls(painter: QPainter, artist: Artist) -> None:
    if artist.pulls:
        shown = np.argsort(artist.pulls.strengths)[-MOST_PULLS:]
        errors, leverages = artist.pulls.errors[:, shown], artist.pulls.leverages[shown]
        leverages = leverages / (leverages.max() or 1)
        if artist.scene.is_curve:
            _draw_arrows(painter, artist, shown, errors, leverages)
        else:
            _draw_halos(painter, artist, shown, errors * leverages)


def draw_next_step(painter: QPainter, artist: Artist) -> None:
    if model := artist.next_model:
        artist.draw_outline(painter, model, dotted_pen(THEME.accent, 2.8))
    if model := artist.guessed_model:
        width = 1.4 if artist.options.dragged_guess is None else 2.6
        artist.draw_fit(painter, model, pen(THEME.accent, width))


def halo_radii(artist: Artist, errors: Floats) -> Floats:
    """Their areas are in proportion to the pulls. An error of 1 is the most that a probability
    can have, and a value's is measured against the colour scale."""
    scene, sizes = artist.scene, np.nan_to_num(np.abs(errors)).max(axis=0)
    usual = 1.0 if scene.settings.task.has_classes else np.ptp(scene.value_range) / 2
    widest = WIDEST_HALO * np.clip((30 / len(sizes)) ** 0.3, 0.5, 1)
    return widest * np.sqrt(sizes / max(usual, sizes.max()))


def _draw_halos(painter: QPainter, artist: Artist, shown: Ints, errors: Floats) -> None:
    rows = artist.progress.problem.training.rows[shown]
    pixels = artist.view.to_pixels(artist.places(artist.progress.scene)[rows])
    halos = np.column_stack([pixels, halo_radii(artist, errors)])
    painter.setPen(pen(translucent(THEME.danger, 0.35)))
    painter.setBrush(translucent(THEME.danger, 0.16))
    for x, y, radius in halos[artist.view.contains(pixels, WIDEST_HALO)].tolist():
        painter.drawEllipse(QPointF(x, y), radius, radius)


def _draw_arrows(
    painter: QPainter, artist: Artist, shown: Ints, errors: Floats, leverages: Floats
) -> None:
    """From the curve toward each point: as long as its error, and as thick as its leverage."""
    training, view = artist.progress.problem.training, artist.view
    x, targets = training.x[:, shown], training.objective.targets[0, shown]
    across = x[artist.model.axes[0] or 0]
    predictions = artist.progress.predict(x)[0]
    bases = view.to_pixels(np.column_stack([across, predictions]))
    furthest = np.abs((predictions - targets) / view.units_per_pixel[1]).max()
    longest = ARROW_SHARE * furthest
    lengths = longest * errors[0] / (np.abs(errors).max() or 1)
    widths = np.maximum(leverages * (4.6 if len(shown) <= 40 else 2.2), 1)
    for left, top, length, width in np.column_stack([bases, lengths, widths]).tolist():
        base = complex(left, top)
        if view.contains(np.array([left, top]), view.height):
            draw_arrow(painter, base, base + 1j * length, QColor(THEME.danger), width)
