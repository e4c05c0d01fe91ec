"""Small pictures that are drawn once and stamped many times."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap


class Sprite(QPixmap):
    draw: Callable[[QPainter], None]  # kept for SVG and PDF, which should get shapes


def sprite(size: float, pixel_ratio: float, draw: Callable[[QPainter], None]) -> Sprite:
    """A square picture, drawn about its centre."""
    side = 2 * ceil(size * pixel_ratio / 2)
    pixmap = Sprite(side, side)
    pixmap.draw = draw
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(pixel_ratio, pixel_ratio)
        draw(painter)
    return pixmap
