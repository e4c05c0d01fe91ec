"""A slider that jumps to a click, and can mark the far end of its range as dangerous."""

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from playground.ui.plotting.painting import guarded, pen
from playground.ui.style.theme import THEME

HANDLE_RADIUS = 7


class Slider(QSlider):
    def __init__(self, name: str, positions: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setObjectName(name)
        self.setMaximum(positions)
        self.setPageStep(max(positions // 10, 1))
        self.gesture: object = None  # the same throughout one drag
        self._danger_from: float | None = None
        self._shown_position = 0.0  # before rounding, which could put it across the mark
        self._focused_by_mouse = False
        self._scale = 1.0

    @property
    def _inset(self) -> int:
        return round((HANDLE_RADIUS + 2) * self._scale)

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self.updateGeometry()

    def mark_danger(self, position: float | None) -> None:
        if position != self._danger_from:
            self._danger_from = position
            self.update()

    def show_position(self, position: float) -> None:
        """Move without emitting valueChanged, and never from under the user's hand."""
        if self._danger_from is not None and position != self._shown_position:
            self.update()
        self._shown_position = position
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(round(min(max(position, 0), self.maximum())))
            self.blockSignals(False)

    def x_of(self, position: float) -> float:
        share = min(max(position / max(self.maximum(), 1), 0), 1)
        return self._inset + share * (self.width() - 2 * self._inset)

    def sizeHint(self) -> QSize:
        return QSize(120, 2 * self._inset + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 2 * self._inset + 2)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        middle, handle = self.height() / 2, self.x_of(self.value())
        accent = THEME.accent if self.isEnabled() else THEME.outline
        stretches = [(2.0, self.width() - 2.0, THEME.outline), (2.0, handle, accent)]
        if self._danger_from is not None and self._danger_from < self.maximum():
            edge = self.x_of(self._danger_from)
            stretches.append((edge, self.width() - 2, THEME.danger_track))
            if self._shown_position > self._danger_from:
                accent = THEME.danger
                stretches.append((edge, handle, accent))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for start, end, colour in stretches:
                painter.setPen(pen(colour, 4 * self._scale))
                painter.drawLine(QPointF(start, middle), QPointF(end, middle))
            painter.setPen(pen(accent, (3 if self.hasFocus() else 1.8) * self._scale))
            painter.setBrush(QColor(THEME.card))
            radius = HANDLE_RADIUS * self._scale
            painter.drawEllipse(QPointF(handle, middle), radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.gesture = object()
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - self._inset) / max(self.width() - 2 * self._inset, 1)
            self.setValue(round(share * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.gesture = None
        self.setSliderDown(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focused_by_mouse = event.reason() is Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        if self._focused_by_mouse and not self.isSliderDown():
            self.clearFocus()  # or ← and → would go on moving it, when they are meant to step

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # scrolling the column must not change the model
