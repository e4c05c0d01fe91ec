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


def knobs_on(lines: list[tuple[Floats, Floats]], view: Viewport, can_tilt: bool) -> list[Knob]:
    knobs = []
    for line, mix in lines[:MOST_LINES]:
        segments = view.clip_segments(line)
        lengths = np.hypot(*(segments[:, 2:] - segments[:, :2]).T)
        if lengths.sum() < 6 * RADIUS:
            continue
        if segments[0, 0] > segments[-1, 2]:  # from the left, so that the knobs keep their sides
            segments, lengths = segments[::-1, [2, 3, 0, 1]], lengths[::-1]
        knobs.append(slide := Knob(*_along(segments, lengths, SLIDE_AT), mix))
        knobs += [Knob(*_along(segments, lengths, TILT_AT), mix, slide.pixel)] * can_tilt
    return knobs


def _along(segments: Floats, lengths: Floats, share: float) -> tuple[Floats, Floats]:
    """The pixel at this share of the way, and the direction across the line there."""
    ends = np.cumsum(lengths)
    index = int(np.searchsorted(ends, share * ends[-1]))
    start, end = segments[index].reshape(2, 2)
    way = (end - start) / lengths[index]
    return end - (ends[index] - share * ends[-1]) * way, np.array([way[1], -way[0]])


def draw_knobs(painter: QPainter, knobs: list[Knob]) -> None:
    for knob in knobs:
        is_slide, centre = knob.pivot is None, as_complex(knob.pixel)
        painter.setPen(pen(THEME.accent, 2))
        painter.setBrush(QColor(THEME.accent if is_slide else THEME.card))
        painter.drawEllipse(point(knob.pixel), RADIUS, RADIUS)
        ink = QColor(THEME.on_accent if is_slide else THEME.accent)
        for side in (-1, 1):
            draw_arrow(painter, centre, centre + side * 8.5 * as_complex(knob.out), ink, 0.6)
