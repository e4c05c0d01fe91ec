"""The classes' markers. Classes differ in shape as well as in colour."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from playground.model.arrays import Floats
from playground.ui.plotting.painting import draw_pieces, is_vector, pen, polygon
from playground.ui.style.sprite import Sprite, sprite
from playground.ui.style.theme import THEME, themed_cache, value_ramp

VALUE_SHADES = 64
STAR = 6  # of the shapes below


def _star(corners: int, radii: tuple[float, ...], turn: float = 0.0) -> Floats:
    """Corners evenly round a circle from the top, taking the radii in turn."""
    angles = 2 * np.pi * (np.arange(corners) / corners + turn)
    return np.resize(radii, corners)[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])


def _cross(turn: float) -> Floats:
    arm = np.array([[-0.45, -0.45], [-0.45, -1.25], [0.45, -1.25]]) @ [1, 1j]
    upright = np.concatenate([arm * 1j**quarter for quarter in range(4)])
    outline = upright * np.exp(2j * np.pi * turn)
    return np.column_stack([outline.real, outline.imag])


_OUTLINES = (
    None,  # a circle
    _star(4, (1.25,), turn=1 / 8),
    _star(3, (1.4,)),
    _star(4, (1.3,)),
    _star(3, (1.4,), turn=1 / 2),
    _cross(0),
    _star(10, (1.5, 0.75)),
    _cross(1 / 8),
    _star(3, (1.4,), turn=1 / 4),
    _star(5, (1.15,)),
)


@cache
def _marker_path(shape: int, radius: float) -> QPainterPath:
    path = QPainterPath()
    outline = _OUTLINES[shape]
    if outline is None:
        path.addEllipse(QPointF(), 1, 1)
    else:
        path.addPolygon(polygon(outline))
        path.closeSubpath()
    return QTransform.fromScale(radius, radius).map(path)


def draw_marker(
    painter: QPainter, centre: QPointF, shape: int, colour: str, radius: float, hollow: bool = False
) -> None:
    path = _marker_path(shape, radius).translated(centre)
    edge = pen(THEME.card, min(radius / 2, 2.4))
    edge.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(path, edge)
    painter.fillPath(path, QColor(colour))
    if hollow:
        painter.fillPath(_marker_path(shape, 0.6 * radius).translated(centre), QColor(THEME.card))


@themed_cache
def marker_sprite(
    shape: int, colour: str, radius: float, pixel_ratio: float, hollow: bool = False
) -> Sprite:
    marker = (QPointF(), shape, colour, radius, hollow)
    return sprite(3 * radius + 3, pixel_ratio, lambda painter: draw_marker(painter, *marker))


@themed_cache
def labels_sprite(labels: int, radius: float, pixel_ratio: float, hollow: bool) -> Sprite:
    """One label is its marker. Several are their markers in a ring; none is a grey dot."""
    carried = [label for label in range(labels.bit_length()) if labels >> label & 1]
    if not carried:
        return marker_sprite(0, THEME.disabled, 0.8 * radius, pixel_ratio, hollow)
    if len(carried) == 1:
        return marker_sprite(carried[0], THEME.classes[carried[0]], radius, pixel_ratio, hollow)
    small = radius * (0.72 if len(carried) <= 4 else 0.5)
    orbit = 1.05 * small / np.sin(np.pi / len(carried))
    outer = orbit + 1.45 * small

    def draw(painter: QPainter) -> None:
        painter.setPen(pen(THEME.muted, 0.9))
        painter.setBrush(QColor(THEME.card))
        painter.drawEllipse(QPointF(), outer, outer)
        for label, (x, y) in zip(carried, _star(len(carried), (orbit,), -1 / 4), strict=True):
            draw_marker(painter, QPointF(x, y), label, THEME.classes[label], small, hollow)

    return sprite(2 * outer + 3, pixel_ratio, draw)


def value_colour(shade: int) -> str:
    return QColor(*value_ramp(VALUE_SHADES)[shade].astype(int).tolist()).name()


@themed_cache
def value_sprite(shade: int, radius: float, pixel_ratio: float, hollow: bool) -> Sprite:
    def draw(painter: QPainter) -> None:
        draw_marker(painter, QPointF(), 0, value_colour(shade), 1.2 * radius, hollow)
        painter.setPen(pen(THEME.ink, radius / 7))
        painter.drawEllipse(QPointF(), 1.2 * radius, 1.2 * radius)

    return sprite(3 * radius + 3, pixel_ratio, draw)


@themed_cache
def ring_sprite(colour: str, radius: float, pixel_ratio: float) -> Sprite:
    def draw(painter: QPainter) -> None:
        painter.setPen(pen(colour, min(radius / 6, 1.8)))
        painter.drawEllipse(QPointF(), radius, radius)

    return sprite(2 * radius + 3, pixel_ratio, draw)


def stamp(painter: QPainter, picture: Sprite, pixels: Floats, pixel_ratio: float) -> None:
    """Draw a sprite centred on each pixel, in one call."""
    if not len(pixels):
        return
    if is_vector(painter):
        for x, y in pixels.tolist():
            painter.save()
            painter.translate(x, y)
            painter.setBrush(Qt.BrushStyle.NoBrush)  # as on a sprite's own painter
            picture.draw(painter)
            painter.restore()
        return
    centres = np.round(pixels * pixel_ratio) / pixel_ratio  # whole pixels stay sharp
    draw_pieces(painter, picture, (0, 0, picture.width(), picture.height()), centres, pixel_ratio)
