"""A drawing that is kept as pixels, for use inside a layer that changes more often."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QTransform

Drawing = Callable[[QPainter], None]


class Sheet:
    def __init__(self) -> None:
        self._pixels, self._transform = QPixmap(), QTransform()
        self._made_for: object = None

    def forget(self) -> None:
        self._made_for = None

    def draw(self, painter: QPainter, drawing: Drawing) -> None:
        """It lies pixel for pixel on the painter's device, so nothing is resampled."""
        device, transform = painter.device(), painter.worldTransform()
        size, ratio = (device.width(), device.height()), device.devicePixelRatioF()
        if (size, ratio, transform) != self._made_for:
            self._made_for, self._pixels = (size, ratio, transform), QPixmap(*size)
            self._transform = transform
            self._pixels.setDevicePixelRatio(ratio)
            self._pixels.fill(Qt.GlobalColor.transparent)
            self.add(drawing)
        painter.resetTransform()
        painter.drawPixmap(0, 0, self._pixels)
        painter.setWorldTransform(transform)

    def add(self, drawing: Drawing, fading: float = 1.0) -> None:
        """Draw over what is there, which keeps this share of its opacity."""
        if self._made_for is None:
            return
        with QPainter(self._pixels) as own:
            if fading < 1:
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
                own.fillRect(self._pixels.rect(), QColor.fromRgbF(0, 0, 0, fading))
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            own.setWorldTransform(self._transform)
            own.setRenderHint(QPainter.RenderHint.Antialiasing)
            drawing(own)
