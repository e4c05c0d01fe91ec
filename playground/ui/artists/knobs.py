"""The knobs by which the user slides and tilts a line, on their turn."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
from playground.ui.plotting.painting import as_complex, draw_arrow, pen, point
from playground.ui.style.theme import THEME

RADIUS = 11
SLIDE_AT, TILT_AT = 0.38, 0.78  # shares of the line's length in view
MOST_LINES = 4


class Knob(NamedTuple):
    pixel: Floats
    out: Floats  # at right angles to the line
    mix: Floats  # which logit it belongs to
    pivot: Floats | None = None  # the pixel that it tilts the line about

    @property
    def name(self) -> str:
        return "slide" if self.pivot is None else "tilt"


def knobs_on(
    lines: list[tuple[Floats, Floats]], view: Viewport, can_tilt: bool, grips: Floats
) -> list[Knob]:
    """On the line that passes through the first of the `grips`, they stay near those pixels."""
    knobs = []
    for line, mix in lines[:MOST_LINES]:
        segments = view.clip_segments(line)
        lengths = np.hypot(*(segments[:, 2:] - segments[:, :2]).T)
        if lengths.sum() < 6 * RADIUS:
            continue
        if segments[0, 0] > segments[-1, 2]:  # from the left, so that the knobs keep their sides
            segments, lengths = segments[::-1, [2, 3, 0, 1]], lengths[::-1]
        pixels, across = _stops(segments, lengths)
        slide, tilt = _chosen_stops(pixels, grips)
        knobs.append(Knob(pixels[slide], across[slide], mix))
        knobs += [Knob(pixels[tilt], across[tilt], mix, pixels[slide])] if can_tilt else []
    return knobs


def _stops(segments: Floats, lengths: Floats) -> tuple[Floats, Floats]:
    """Each pixel along a line where a knob is whole in view, and the direction across it."""
    ends = np.cumsum(lengths)
    along = np.arange(RADIUS, ends[-1] - RADIUS)
    own = np.searchsorted(ends, along)
    ways = (segments[own, 2:] - segments[own, :2]) / lengths[own, None]
    return segments[own, 2:] - (ends[own] - along)[:, None] * ways, ways[:, ::-1] * (1, -1)


def _chosen_stops(pixels: Floats, grips: Floats) -> tuple[int, int]:
    distances = np.linalg.norm(pixels[:, None] - grips, axis=2)
    if not len(grips) or distances[:, 0].min() > 2 * RADIUS:
        return round(SLIDE_AT * len(pixels)), round(TILT_AT * len(pixels))
    slide = int(distances[:, 0].argmin())
    is_too_near = np.abs(np.arange(len(pixels)) - slide) < 3 * RADIUS
    return slide, int((distances[:, -1] + 1e6 * is_too_near).argmin())


def draw_knobs(painter: QPainter, knobs: list[Knob]) -> None:
    for knob in knobs:
        is_slide, centre = knob.pivot is None, as_complex(knob.pixel)
        painter.setPen(pen(THEME.accent, 2))
        painter.setBrush(QColor(THEME.accent if is_slide else THEME.card))
        painter.drawEllipse(point(knob.pixel), RADIUS, RADIUS)
        ink = QColor(THEME.on_accent if is_slide else THEME.accent)
        for side in (-1, 1):
            draw_arrow(painter, centre, centre + side * 8.5 * as_complex(knob.out), ink, 0.6)
