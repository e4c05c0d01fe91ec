"""Confidence and prediction bands."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from playground.evaluation.inference import Inference
from playground.geometry.curve import band_outline
from playground.geometry.field import Field
from playground.ui.artists.artist import BANDS, Artist
from playground.ui.plotting.painting import draw_lines, fill_rings, pen
from playground.ui.style.theme import THEME, translucent

CELL_PIXELS = 9


def draw_around_curves(painter: QPainter, artist: Artist, inference: Inference) -> None:
    for option, (_, opacity) in BANDS.items():
        ends_at = partial(inference.intervals, for_new_point=option == "prediction_band")
        for model, level in artist.by_level(artist.model) if artist.shows(option) else ():
            colour = THEME.accent if level is None else THEME.classes[level]
            outline = band_outline(model, artist.view, ends_at)
            fill_rings(painter, [outline], translucent(colour, opacity))
            draw_lines(painter, [outline], pen(translucent(colour, 0.45), 1))


def draw_around_boundary(painter: QPainter, artist: Artist, inference: Inference) -> None:
    """Wherever the logit's interval has both answers in it."""
    columns, rows = artist.view.grid(CELL_PIXELS)
    places = artist.view.to_data(np.stack(np.meshgrid(columns, rows), axis=-1))
    low, high = (
        inference.logit_intervals(artist.model.inputs_at(places)) - artist.scene.settings.cut
    )
    ends = np.reshape([-low, high], (2, len(rows), len(columns)))
    field = Field(columns, rows, ends)
    # Each side is traced alone: their minimum has a crease, which would fray a narrow band.
    rings = [ring for side in ends for ring in field.rings_above(-side, [0.0])[0]]
    whole = artist.view.to_pixels(artist.view.corners)
    fill_rings(painter, [whole, *rings], translucent(THEME.accent, BANDS["band"][1]))
