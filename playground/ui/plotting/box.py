"""The box of a 3-D view: its floor, its two far walls, and the numbers along its edges."""

from collections.abc import Iterator
from functools import lru_cache
from typing import cast

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from playground.geometry.camera import Camera
from playground.geometry.snapping import round_up
from playground.model.arrays import Floats
from playground.notation import number
from playground.ui.plotting.painting import draw_segments, kept_inside, label_box, pen, polygon
from playground.ui.style.theme import THEME, mix, text_font

TitledRange = tuple[str, tuple[float, float]]
Label = tuple[QRectF, str]

SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
FLOOR, CEILING = (np.column_stack([SQUARE, np.full(4, z)]) for z in (-1.0, 1.0))
TICK_PIXELS, TICK_TYPE = 55, 0.92


def draw_box(painter: QPainter, camera: Camera, with_fill: bool) -> None:
    near = int(camera.nearness(FLOOR).argmax())
    far = [(near + step) % 4 for step in (1, 2, 3)]
    if with_fill:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(mix(THEME.card, THEME.outline, 0.12))
        painter.drawConvexPolygon(polygon(camera.pixels(FLOOR)))
    edges = [FLOOR[[n - 1, n]] for n in range(4)] + [CEILING[far[:2]], CEILING[far[1:]]]
    edges += [np.array([FLOOR[n], CEILING[n]]) for n in far]
    draw_segments(painter, camera.pixels(np.array(edges)).reshape(-1, 4), pen(THEME.outline))


def draw_axis_labels(
    painter: QPainter, camera: Camera, area: QRectF, axes: tuple[TitledRange, ...]
) -> None:
    """The axes are x, y and the height."""
    ticks, titles = _labels(camera, cast(tuple[float, ...], area.getRect()), axes)
    for labels, colour, size in ((ticks, THEME.muted, TICK_TYPE), (titles, THEME.ink, 1)):
        painter.setPen(QColor(colour))
        painter.setFont(text_font(size))
        for box, text in labels:
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


@lru_cache(maxsize=8)
def _labels(
    camera: Camera, area: tuple[float, ...], axes: tuple[TitledRange, ...]
) -> tuple[list[Label], list[Label]]:
    near, leftmost = (
        FLOOR[camera.nearness(FLOOR).argmax()],
        FLOOR[camera.pixels(FLOOR)[:, 0].argmin()],
    )
    ticks: list[Label] = []
    titles = []
    for axis, (title, span) in enumerate(axes):
        is_upright = axis == 2
        ends = np.where(np.arange(3) == axis, [[-1], [1]], leftmost if is_upright else near)
        start, end = camera.pixels(ends)
        out = (end - start)[::-1] * (-1, 1) / (np.hypot(*(end - start)) + 1e-9)
        out *= np.sign(-out[0] if is_upright else out[1]) or 1
        ticks += _ticks(start, end, out, span)
        at, way = end - (0, 10), np.array([0, -1.0])
        if not is_upright:  # below the numbers, and leaning away from them
            at = (start + end) / 2 + 26 * out + (0, 12 * abs(out[1]))
            way = out if abs(out[0]) < 0.2 else np.array([np.sign(out[0]), 0])
        titles.append((kept_inside(label_box(title, text_font(), at, way), QRectF(*area)), title))
    return ticks, titles


def _ticks(start: Floats, end: Floats, out: Floats, span: tuple[float, float]) -> Iterator[Label]:
    (low, high), room = span, np.hypot(*(end - start)) / TICK_PIXELS
    spacing = round_up((high - low) / np.clip(room, 1.5, 6), (1, 2, 5))
    digits = int(np.log10(max(abs(low), abs(high)) / spacing + 1)) + 2
    values = spacing * np.arange(np.ceil(low / spacing), np.floor(high / spacing) + 1)
    for value in values.tolist() if room > 0.7 else ():
        at, text = start + (value - low) / (high - low) * (end - start), number(value, digits)
        yield label_box(text, text_font(TICK_TYPE), at, out), text
