"""A drawing that is kept as pixels, for use inside a layer that changes more often."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from playground.model.arrays import Ints
from playground.ui.plotting.painting import draw_pieces, is_fine_screen
from playground.ui.style.theme import THEME

Drawing = Callable[[QPainter], None]
BAND_ROWS, RUN_COLUMNS = 48, 32  # of the pieces in which a sheet's ink is looked for


class Same:
    """In a key, it stands for an object that is too large to compare, and never changes."""

    def __init__(self, thing: object) -> None:
        self._thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other._thing is self._thing


class Sheet:
    def __init__(self) -> None:
        self._pixels, self._transform = QPixmap(), QTransform()
        self._made_for: object = None

    def draw(self, painter: QPainter, drawing: Drawing, key: object) -> None:
        """It is drawn anew when the key changes, so that must hold all that the drawing depends on.
        It lies pixel for pixel on the painter's device, so nothing is resampled."""
        device, transform = painter.device(), painter.worldTransform()
        size, ratio = QSize(device.width(), device.height()), device.devicePixelRatioF()
        if isinstance(device, QWidget):
            size *= ratio
        if (wanted := (size, ratio, transform, THEME.card, key)) != self._made_for:
            self._made_for, self._transform = wanted, transform
            if self._pixels.size() != size:  # fresh memory is slow to touch
                self._pixels = QPixmap(size)
            self._pixels.setDevicePixelRatio(ratio)
            self._pixels.fill(self._paper())
            self.add(drawing)
        painter.save()
        painter.resetTransform()
        corner = painter.deviceTransform().map(QPointF())  # at 125 %, it may lie between pixels
        painter.translate((QPointF(corner.toPoint()) - corner) / ratio)
        self._lay_on(painter)
        painter.restore()

    def add(self, drawing: Drawing) -> None:
        """Draw over what is there."""
        if self._made_for is not None:
            with QPainter(self._pixels) as own:
                own.setWorldTransform(self._transform)
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                drawing(own)

    def _paper(self) -> QColor:
        return QColor(Qt.GlobalColor.transparent)

    def _lay_on(self, painter: QPainter) -> None:
        painter.drawPixmap(0, 0, self._pixels)


class SparseSheet(Sheet):
    """For a few lines. Blending its clear parts too would take most of a frame at 200 %."""

    def __init__(self) -> None:
        super().__init__()
        self._inked = np.empty((0, 4), dtype=np.int64)

    def add(self, drawing: Drawing) -> None:
        if self._made_for is not None:
            super().add(drawing)
            self._inked = _inked_pieces(self._pixels)

    def fade(self, share: float) -> None:
        """What is there keeps this share of its opacity."""
        if self._made_for is not None:
            with QPainter(self._pixels) as own:
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
                pixel = 1 / self._pixels.devicePixelRatio()
                own.scale(pixel, pixel)
                kept = QColor.fromRgbF(0, 0, 0, share)
                for piece in self._inked.tolist():
                    own.fillRect(QRect(*piece), kept)

    def _lay_on(self, painter: QPainter) -> None:
        """Piece by piece, because Qt blends more slowly through a clip of many rectangles."""
        corners, sizes = self._inked[:, :2], self._inked[:, 2:]
        ratio = self._pixels.devicePixelRatio()
        draw_pieces(painter, self._pixels, self._inked, (corners + sizes / 2) / ratio, ratio)


class LineSheet(SparseSheet):
    """It keeps a drawing only when that is wanted again, so that a new one appears sooner."""

    _last_key: object = None

    def draw(self, painter: QPainter, drawing: Drawing, key: object) -> None:
        if key == self._last_key:
            super().draw(painter, drawing, key)
        else:
            self._last_key = key
            drawing(painter)


class GroundSheet(Sheet):
    """It is opaque. On a fine screen, copying it takes too long to waste. So there, after a drawing
    that was shown just once, the next is kept only when it is wanted again."""

    def __init__(self) -> None:
        super().__init__()
        self._showings = self._earlier_showings = 0
        self._last_key: object = None

    def draw(self, painter: QPainter, drawing: Drawing, key: object) -> None:
        if key != self._last_key:
            self._last_key, self._earlier_showings, self._showings = key, self._showings, 0
        self._showings += 1
        if self._showings == self._earlier_showings == 1 and is_fine_screen(painter):
            painter.fillRect(painter.clipBoundingRect(), self._paper())
            drawing(painter)
        else:
            super().draw(painter, drawing, key)

    def _paper(self) -> QColor:
        return QColor(THEME.card)


def _inked_pieces(pixmap: QPixmap) -> Ints:
    """In each band of rows, the runs of columns that have a pixel which is not clear.
    There is a row of left, top, width and height for each."""
    image = pixmap.toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    height, width = pixels.shape
    bands = [np.bitwise_or.reduce(pixels[y : y + BAND_ROWS]) for y in range(0, height, BAND_ROWS)]
    has_ink = np.bitwise_or.reduceat(bands, np.arange(0, width, RUN_COLUMNS), axis=1) > 0
    band, edge = np.diff(has_ink, prepend=False, append=False).nonzero()
    top, left, right = band[::2] * BAND_ROWS, edge[::2] * RUN_COLUMNS, edge[1::2] * RUN_COLUMNS
    sizes = np.minimum(right, width) - left, np.minimum(BAND_ROWS, height - top)
    return np.column_stack([left, top, *sizes])
