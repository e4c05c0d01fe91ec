"""A drawing that is kept as pixels, for use inside a layer that changes more often."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap


class Sheet:
    def __init__(self) -> None:
        self._pixels = QPixmap()
        self._made_for: object = None

    def forget(self) -> None:
        self._made_for = None

    def draw(self, painter: QPainter, drawing: Callable[[QPainter], None]) -> None:
        """It lies pixel for pixel on the painter's device, so nothing is resampled."""
        device, transform = painter.device(), painter.worldTransform()
        size, ratio = (device.width(), device.height()), device.devicePixelRatioF()
        if (size, ratio, transform) != self._made_for:
            self._made_for, self._pixels = (size, ratio, transform), QPixmap(*size)
            self._pixels.setDevicePixelRatio(ratio)
            self._pixels.fill(Qt.GlobalColor.transparent)
            with QPainter(self._pixels) as own:
                own.setWorldTransform(transform)
                own.setRenderHints(painter.renderHints())
                drawing(own)
        painter.resetTransform()
        painter.drawPixmap(0, 0, self._pixels)
        painter.setWorldTransform(transform)
