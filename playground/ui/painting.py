"""Painting arrays of pixels with QPainter."""

from collections.abc import Iterable

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from playground.geometry.shading import Image
from playground.model.arrays import Floats
from playground.ui.theme import THEME, translucent


def pen(colour: str | QColor, width: float = 1.0, dashed: bool = False) -> QPen:
    """A pen that grows with the screen's scaling, unlike pyqtgraph's."""
    result = QPen(QColor(colour), width)
    result.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
    if dashed:
        result.setDashPattern([4.5, 3.5])
    return result


def point(pixel: Floats) -> QPointF:
    return QPointF(float(pixel[0]), float(pixel[1]))


def polygon(pixels: Floats) -> QPolygonF:
    result = pg.functions.create_qpolygonf(len(pixels))
    pg.functions.ndarray_from_qpolygonf(result)[:] = pixels
    return result


def draw_lines(painter: QPainter, lines: Iterable[Floats], line_pen: QPen) -> None:
    painter.setPen(line_pen)
    for line in lines:
        painter.drawPolyline(polygon(line))


def draw_lines_quickly(painter: QPainter, lines: list[Floats], line_pen: QPen) -> None:
    """Twice as fast for wide opaque pens, with joints a shade darker: for moving lines."""
    if lines:
        segments = np.vstack([np.hstack([line[:-1], line[1:]]) for line in lines])
        line_pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        draw_segments(painter, segments, line_pen)


def draw_segments(painter: QPainter, segments: Floats, line_pen: QPen) -> None:
    """A row x₁, y₁, x₂, y₂ for each."""
    if len(segments):
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(segments))
        lines.ndarray()[:] = segments
        painter.setPen(line_pen)
        painter.drawLines(*lines.drawargs())


def draw_arrow(painter: QPainter, base: Floats, tip: Floats, colour: QColor, width: float) -> None:
    length = float(np.hypot(*(tip - base)))
    if length < 1:
        return
    head = (tip - base) / length * min(4 + 3.2 * width, length)
    wing = np.array([-head[1], head[0]]) * 0.45
    painter.setPen(pen(colour, width))
    painter.drawLine(point(base), point(tip - head))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(polygon(np.array([tip, tip - head + wing, tip - head - wing])))


def draw_grid_image(painter: QPainter, image: Image, area: QRectF) -> None:
    """Stretch an image smoothly, with its outer pixels' centres on the area's edges."""
    rows, columns, _ = image.shape
    picture = QImage(image.data, columns, rows, QImage.Format.Format_RGBA8888)
    opaque = image[..., 3].min() == 255
    native = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(
        area, picture.convertToFormat(native), QRectF(0.5, 0.5, columns - 1, rows - 1)
    )


def label_box(text: str, font: QFont, beside: Floats, direction: Floats) -> QRectF:
    """Room for a label just beyond a pixel, in a direction."""
    metrics = QFontMetricsF(font)
    size = np.array([metrics.horizontalAdvance(text) + 6, metrics.height()])
    reach = np.min(size / 2 / np.maximum(np.abs(direction), 1e-9)) + 3
    return QRectF(*(beside + direction * reach - size / 2), *size)


def kept_inside(box: QRectF, area: QRectF) -> QRectF:
    left = max(min(box.left(), area.right() - box.width() - 2), area.left() + 2)
    top = max(min(box.top(), area.bottom() - box.height() - 2), area.top() + 2)
    return QRectF(left, top, box.width(), box.height())


def draw_plate(painter: QPainter, box: QRectF, opacity: float = 0.8) -> None:
    """A pale backing that keeps text readable over shading and points."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(translucent(THEME.card, opacity))
    painter.drawRoundedRect(box, 5, 5)


def draw_label(painter: QPainter, box: QRectF, text: str, font: QFont, colour: QColor) -> None:
    draw_plate(painter, box, 0.72)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
