"""A drawing that is kept as pixels, for use inside a layer that changes more often."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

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
        size, ratio = QSize(device.width(), device.height()), device.devicePixelRatioF()
        if isinstance(device, QWidget):
            size *= ratio
        if (size, ratio, transform) != self._made_for:
            self._made_for, self._transform = (size, ratio, transform), transform
            if self._pixels.size() != size:  # fresh memory is slow to touch
                self._pixels = QPixmap(size)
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


class FleetingSheet(Sheet):
    """While every frame has a new drawing, keeping it would only cost two passes over the pixels.
    So if the last drawing was shown just once, the next is kept only when it is wanted again."""

    def __init__(self) -> None:
        super().__init__()
        self._showings = self._earlier_showings = 0

    def forget(self) -> None:
        super().forget()
        self._earlier_showings, self._showings = self._showings or self._earlier_showings, 0

    def draw(self, painter: QPainter, drawing: Drawing) -> None:
        self._showings += 1
        if self._showings == self._earlier_showings == 1:
            drawing(painter)
        else:
            super().draw(painter, drawing)
