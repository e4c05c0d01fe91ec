"""A number, set by a slider or typed into a box."""

from math import nan

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from playground.limits import Bounds
from playground.notation import number
from playground.scene.setting import Travel
from playground.ui.style.text import parse_number
from playground.ui.widgets.basic import STRETCH, column, label, row
from playground.ui.widgets.described import has_listener
from playground.ui.widgets.number_box import NumberBox
from playground.ui.widgets.slider import Slider

BOX_PADDING = 17


class NumberControl(QWidget):
    changed = Signal(float, object)  # the value, and the drag that it belongs to
    refused = Signal(str)

    def __init__(
        self, name: str, title: str, scale: Travel, bounds: Bounds, inline: str = ""
    ) -> None:
        """With `inline`, it is all in one row, after that label."""
        super().__init__()
        self.setObjectName(name)
        self.bounds = bounds
        self._title, self._scale, self._value = title, scale, 0.0
        self._widest = "00" if bounds.whole and inline else "0.00000" if inline else "0.000000"
        self.box = NumberBox(alignment=Qt.AlignmentFlag.AlignRight)
        self.box.setObjectName(name + "Box")
        self.adopt_appearance(1)
        self.slider = Slider(name + "Slider", scale.positions)
        for part in (self.box, self.slider):
            part.setAccessibleName(title)
        self.label = label(inline or title)
        self._caption = label(role="caption")
        if inline:
            self.setLayout(row(self.label, self.slider, self.box, self._caption))
        else:
            top = row(self.label, STRETCH, self.box)
            self.setLayout(column(top, self.slider, self._caption, spacing=0))
        self._caption.hide()
        self.slider.valueChanged.connect(self._slid)
        self.box.editingFinished.connect(self._typed)

    def adopt_appearance(self, scale: float) -> None:
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance(self._widest) + BOX_PADDING)

    def set_scale(self, scale: Travel) -> None:
        if scale != self._scale and not self.slider.isSliderDown():
            self._scale = scale
            self.slider.blockSignals(True)
            self.slider.setMaximum(scale.positions)
            self.slider.blockSignals(False)
            self.show_value(self._value)

    def show_value(self, value: float) -> None:
        self._value = value
        self.slider.show_position(self._scale.position(value))
        room, metrics = self.box.maximumWidth() - BOX_PADDING, self.box.fontMetrics()
        texts = [number(value, digits) for digits in range(6, 0, -1)]
        text = next((each for each in texts if metrics.horizontalAdvance(each) <= room), texts[-1])
        if not self.box.isModified() and text != self.box.text():
            self.box.setText(text)
            self.box.setCursorPosition(0)

    def show_caption(self, text: str) -> None:
        self._caption.setText(text)
        self._caption.show()

    def mark_danger(self, above: float | None) -> None:
        self.slider.mark_danger(None if above is None else self._scale.position(above))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Escape leave the box, so that Space and the digits work as before."""
        leaves = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
        if leaves and self.box.hasFocus():
            self.box.setModified(False)
            self.show_value(self._value)
            if not has_listener():  # who would lose their place
                self.box.clearFocus()
        else:
            event.ignore()

    def _slid(self, position: int) -> None:
        self.box.setModified(False)
        self.changed.emit(self._scale.value(position), self.slider.gesture)

    def _typed(self) -> None:
        if not self.box.isModified():
            return
        self.box.setModified(False)
        text = self.box.text()
        try:
            value = parse_number(text)
        except ValueError:
            value = nan
        if value in self.bounds:
            self.changed.emit(value, None)
        else:
            self.refused.emit(f"{self._title} must be {self.bounds}, not “{text[:30]}”.")
        self.show_value(self._value)
