"""Painting arrays of pixels with QPainter."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, wraps
from itertools import product
from math import inf
from typing import ParamSpec, cast

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
)
from shiboken6 import VoidPtr, wrapInstance

from playground.geometry.shading import Image
from playground.model.arrays import Floats
from playground.ui.style.theme import THEME, translucent

Arguments = ParamSpec("Arguments")
SIDES = (1, 0.6 + 0.8j, 0.6 - 0.8j, 1j, -1j, -1)  # turns from the way that a label would rather lie
GAPS = (0, 14, 28)  # pixels by which it may stand off
MARKER_PIXELS = 7  # that a label keeps from a point's centre
COARSE_CELL = 6  # pixels; a grid with wider cells is of a picture that is moving
HEAD_PIXELS = 7  # of an arrow, which its label leaves in view


def guarded(paint: Callable[Arguments, None]) -> Callable[Arguments, None]:
    @wraps(paint)
    def painting(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            with np.errstate(all="ignore"):  # far from the data a high power may overflow
                paint(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return painting


def pen(colour: str | QColor, width: float = 1.0, dashed: bool = False) -> QPen:
    """A pen that grows with the screen's scaling, unlike pyqtgraph's."""
    result = QPen(_uncoloured_pen(width, dashed))
    result.setColor(QColor(colour))
    return result


@lru_cache(maxsize=64)
def _uncoloured_pen(width: float, dashed: bool) -> QPen:
    result = QPen()
    result.setWidthF(width)
    result.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
    if dashed:
        result.setDashPattern([4.5, 3.5])
    return result


def dotted_pen(colour: str, width: float) -> QPen:
    result = pen(colour, width)
    result.setDashPattern([0.01, 2.2])
    return result


def is_vector(painter: QPainter) -> bool:
    return painter.paintEngine().type() is not QPaintEngine.Type.Raster


def is_fine_screen(painter: QPainter) -> bool:
    return painter.device().devicePixelRatioF() >= 1.5 and not is_vector(painter)


def point(pixel: Floats) -> QPointF:
    return QPointF(float(pixel[0]), float(pixel[1]))


def polygon(pixels: Floats) -> QPolygonF:
    result = QPolygonF()
    result.resize(len(pixels))
    if len(pixels):
        vertices_of(result)[:] = pixels
    return result


def vertices_of(shape: QPolygonF) -> Floats:
    """A view of the polygon's own memory, with a row for each vertex."""
    memory = VoidPtr(shape.data(), 16 * shape.size(), True)  # type: ignore[call-arg, arg-type]
    return np.frombuffer(memory).reshape(-1, 2)  # type: ignore[call-overload]


def draw_lines(painter: QPainter, lines: Iterable[Floats], line_pen: QPen) -> None:
    painter.setPen(line_pen)
    for line in lines:
        painter.drawPolyline(polygon(line))


def draw_lines_quickly(painter: QPainter, lines: list[Floats], line_pen: QPen) -> None:
    """Twice as fast for wide opaque pens, with joints a shade darker: for moving lines."""
    if lines:
        starts, ends = [line[:-1] for line in lines], [line[1:] for line in lines]
        segments = np.concatenate([np.concatenate(starts), np.concatenate(ends)], axis=1)
        line_pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        draw_segments(painter, segments, line_pen)


def draw_segments(painter: QPainter, segments: Floats, line_pen: QPen) -> None:
    """A row x₁, y₁, x₂, y₂ for each."""
    if len(segments):
        table = np.ascontiguousarray(segments, dtype=float)  # as Qt lays out an array of lines
        painter.setPen(line_pen)
        painter.drawLines(cast(QLineF, wrapInstance(table.ctypes.data, QLineF)), len(table))


def draw_pieces(
    painter: QPainter, pixmap: QPixmap, pieces: ArrayLike, centres: Floats, pixel_ratio: float
) -> None:
    """A piece is a left, top, width and height in the pixmap's pixels. One may serve for all."""
    if len(centres):
        table = np.empty((len(centres), 10))  # as Qt lays out an array of fragments
        table[:, :2], table[:, 2:6] = centres, pieces
        table[:, 6:] = (1 / pixel_ratio, 1 / pixel_ratio, 0, 1)
        first = wrapInstance(table.ctypes.data, QPainter.PixmapFragment)
        painter.drawPixmapFragments(cast(QPainter.PixmapFragment, first), len(table), pixmap)


def fill_rings(painter: QPainter, rings: Iterable[Floats], brush: QColor | QBrush) -> None:
    """Fill outlines, of which one inside another is a hole."""
    path = QPainterPath()
    for ring in rings:
        path.addPolygon(polygon(ring))
    painter.fillPath(path, brush)


def as_complex(pixel: Floats) -> complex:
    """For a few points, Python's own arithmetic is many times quicker than NumPy's."""
    return complex(*pixel.tolist())


def draw_stroke(
    painter: QPainter, start: complex, end: complex, colour: str | QColor, width: float
) -> None:
    """One straight line. Square ends keep Qt on its fast path."""
    painter.setPen(QPen(QColor(colour), width))
    painter.drawLine(QLineF(start.real, start.imag, end.real, end.imag))


def draw_arrow(
    painter: QPainter, base: complex, tip: complex, colour: QColor, width: float
) -> None:
    if not 1 <= abs(tip - base) < inf:
        return
    head = (tip - base) * min((4 + 3.2 * width) / abs(tip - base), 1)
    neck = tip - head
    draw_stroke(painter, base, neck, colour, width)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    corners = (tip, neck + 0.45j * head, neck - 0.45j * head)
    painter.drawConvexPolygon([QPointF(corner.real, corner.imag) for corner in corners])


def draw_grid_image(painter: QPainter, image: Image, area: QRectF) -> None:
    """Stretch an image smoothly, with its outer pixels' centres on the area's edges."""
    rows, columns, _ = image.shape
    picture = QImage(image.data, columns, rows, QImage.Format.Format_RGBA8888)
    opaque = image[..., 3].min() == 255
    native = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    picture, centres = picture.convertToFormat(native), QRectF(0.5, 0.5, columns - 1, rows - 1)
    smoothly = QPainter.RenderHint.SmoothPixmapTransform
    if area.width() < COARSE_CELL * columns or not is_fine_screen(painter):
        painter.setRenderHint(smoothly)
        painter.drawImage(area, picture, centres)
        return
    # Smoothing so many pixels would take most of a frame. So it goes part way, and they repeat.
    halfway = QImage((area.size() / 2).toSize(), native)
    with QPainter(halfway) as own:
        own.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        own.setRenderHint(smoothly)
        own.drawImage(QRectF(halfway.rect()), picture, centres)
    painter.save()
    painter.setRenderHints(smoothly | QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(area, halfway)
    painter.restore()


@lru_cache(maxsize=256)
def label_size(text: str, font: QFont) -> tuple[float, float]:
    metrics = QFontMetricsF(font)
    return metrics.horizontalAdvance(text) + 6, metrics.height()


def label_box(text: str, font: QFont, beside: Floats, direction: Floats) -> QRectF:
    """Room for a label just beyond a pixel, in a direction."""
    width, height = label_size(text, font)
    (x, y), (across, down) = beside.tolist(), direction.tolist()
    reach = min(width / max(abs(across), 1e-9), height / max(abs(down), 1e-9)) / 2 + 3
    return QRectF(x + across * reach - width / 2, y + down * reach - height / 2, width, height)


def kept_inside(box: QRectF, area: QRectF) -> QRectF:
    left = max(min(box.left(), area.right() - box.width() - 2), area.left() + 2)
    top = max(min(box.top(), area.bottom() - box.height() - 2), area.top() + 2)
    return QRectF(left, top, box.width(), box.height())


def points_under(box: QRectF, pixels: Floats) -> int:
    padded = box + QMarginsF(*[MARKER_PIXELS] * 4)
    left, top, right, bottom = cast(tuple[float, ...], padded.getCoords())
    x, y = pixels.T
    return int(np.count_nonzero((left <= x) & (x <= right) & (top <= y) & (y <= bottom)))


def draw_plate(painter: QPainter, box: QRectF, opacity: float = 0.8) -> None:
    """A pale backing that keeps text readable over shading and points."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(translucent(THEME.card, opacity))
    painter.drawRoundedRect(box, 5, 5)


class Labels:
    """Collects labels to draw last. One that would cover a point or an earlier label steps aside,
    or goes."""

    def __init__(
        self,
        area: QRectF,
        taken: Iterable[QRectF] = (),
        points: Floats | None = None,
        is_muted: bool = False,
    ) -> None:
        self._area, self._taken, self._points, self._is_muted = area, taken, points, is_muted
        self.placed: list[tuple[QRectF, str, QFont, QColor]] = []

    @cached_property
    def boxes(self) -> list[QRectF]:
        return list(self._taken)

    def add(
        self, text: str, font: QFont, colour: QColor, at: Floats, direction: Floats | None = None
    ) -> None:
        """Centred on a pixel, or just beyond it in a direction."""
        places = () if self._is_muted else self._places(text, font, at, direction)
        if box := next(filter(self._is_free, places), None):
            self.boxes.append(box)
            self.placed.append((box, text, font, colour))

    def _places(
        self, text: str, font: QFont, at: Floats, direction: Floats | None
    ) -> Iterator[QRectF]:
        if direction is None:
            yield kept_inside(label_box(text, font, at, np.zeros(2)), self._area)
            return
        anchor = (point(at), point(at - HEAD_PIXELS * direction))
        for gap, turn in product(GAPS, SIDES):
            turned = as_complex(direction) * turn
            way = np.array([turned.real, turned.imag])
            box = kept_inside(label_box(text, font, at + gap * way, way), self._area)
            if not any(map(box.contains, anchor)):
                yield box

    def _is_free(self, box: QRectF) -> bool:
        if any(box.intersects(other) for other in self.boxes):
            return False
        return self._points is None or not points_under(box, self._points)

    def draw(self, painter: QPainter) -> None:
        for box, text, font, colour in self.placed:
            draw_plate(painter, box, 0.72)
            painter.setFont(font)
            painter.setPen(colour)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
