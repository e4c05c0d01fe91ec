"""A drawing that is kept as pixels, for use inside a layer that changes more often."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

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
        self._inked = QRegion()

    def add(self, drawing: Drawing) -> None:
        if self._made_for is not None:
            super().add(drawing)
            self._inked = _inked_region(self._pixels)

    def fade(self, share: float) -> None:
        """What is there keeps this share of its opacity."""
        if self._made_for is not None:
            with QPainter(self._pixels) as own:
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
                own.setClipRegion(self._inked)
                own.fillRect(self._inked.boundingRect(), QColor.fromRgbF(0, 0, 0, share))

    def _lay_on(self, painter: QPainter) -> None:
        if not self._inked.isEmpty():
            painter.setClipRegion(self._inked, Qt.ClipOperation.IntersectClip)
            super()._lay_on(painter)


class LineSheet(SparseSheet):
    """It keeps a drawing only when that is wanted again, so that a new one appears sooner."""

    _last_key: object = None

    def draw(self, painter: QPainter, drawing: Drawing, key: object) -> None:
        if key == self._last_key:
            super().draw(painter, drawing, key)
        else:
            self._last_key = key
            drawing(painter)


class OpaqueSheet(Sheet):
    """It is copied on, which is quicker than blending."""

    def _paper(self) -> QColor:
        return QColor(THEME.card)


def _inked_region(pixmap: QPixmap) -> QRegion:
    """In each band of rows, the runs of columns that have a pixel which is not clear."""
    image, ratio, region = pixmap.toImage(), pixmap.devicePixelRatio(), QRegion()
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    starts = np.arange(0, pixels.shape[1], RUN_COLUMNS)
    for top in range(0, len(pixels), BAND_ROWS):
        columns = np.bitwise_or.reduce(pixels[top : top + BAND_ROWS])
        has_ink = np.concatenate([[False], np.bitwise_or.reduceat(columns, starts) > 0, [False]])
        edges = np.flatnonzero(has_ink[1:] != has_ink[:-1]) * RUN_COLUMNS
        for left, right in edges.reshape(-1, 2).tolist():
            piece = QRectF(left / ratio, top / ratio, (right - left) / ratio, BAND_ROWS / ratio)
            region += piece.toAlignedRect()
    return region
