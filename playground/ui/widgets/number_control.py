"""A number, set by a slider or typed into a box."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log10

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from playground.ui.style.text import number, parse_number, tooltip
from playground.ui.widgets.basic import STRETCH, column, label, row
from playground.ui.widgets.slider import Slider


@dataclass(frozen=True)
class LinearScale:
    low: float
    high: float
    step: float = 1

    @property
    def positions(self) -> int:
        return round((self.high - self.low) / self.step)

    def value(self, position: int) -> float:
        value = self.low + position * self.step
        return 0.0 if abs(value) < 1e-9 * self.step else float(f"{value:.12g}")

    def position(self, value: float) -> float:
        return (value - self.low) / self.step


@dataclass(frozen=True)
class LogScale:
    """From one power of ten to another. With `zero`, the first position is a true 0."""

    lowest_power: int
    highest_power: int
    zero: bool = False
    per_decade: int = 10

    @property
    def positions(self) -> int:
        return (self.highest_power - self.lowest_power) * self.per_decade + self.zero

    def value(self, position: int) -> float:
        if self.zero and position == 0:
            return 0.0
        return float(f"{10 ** (self.lowest_power + (position - self.zero) / self.per_decade):.2g}")

    def position(self, value: float) -> float:
        if value <= 0:
            return 0
        return max(log10(value) - self.lowest_power, 0) * self.per_decade + self.zero


@dataclass(frozen=True)
class Rule:
    """What may be typed, and how to say so."""

    accepts: Callable[[float], bool]
    expected: str


def whole_number(low: int, high: int) -> Rule:
    return Rule(
        lambda value: value.is_integer() and low <= value <= high,
        f"a whole number from {low:,} to {high:,}",
    )


class NumberControl(QWidget):
    changed = Signal(float, object)  # the value, and the drag that it belongs to
    refused = Signal(str)

    def __init__(
        self,
        name: str,
        title: str,
        tip: str,
        scale: LinearScale | LogScale,
        rule: Rule,
        inline: bool = False,
        short_title: str = "",
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setToolTip(tooltip(tip))
        self.rule = rule
        self._title, self._scale, self._value = title, scale, 0.0
        self.box = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        self.box.setObjectName(name + "Box")
        self.adopt_appearance(1)
        self.slider = Slider(name + "Slider", scale.positions)
        for part in (self.box, self.slider):
            part.setAccessibleName(title)
        self.label = label((inline and short_title) or title)
        if inline:
            self.setLayout(row(self.label, self.slider, self.box))
        else:
            self.setLayout(column(row(self.label, STRETCH, self.box), self.slider, spacing=1))
        self.slider.valueChanged.connect(self._slid)
        self.box.editingFinished.connect(self._typed)

    def adopt_appearance(self, scale: float) -> None:
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00000") + 18)

    def set_scale(self, scale: LinearScale | LogScale) -> None:
        if scale != self._scale and not self.slider.isSliderDown():
            self._scale = scale
            self.slider.blockSignals(True)
            self.slider.setMaximum(scale.positions)
            self.slider.blockSignals(False)
            self.show_value(self._value)

    def show_value(self, value: float) -> None:
        self._value = value
        self.slider.show_position(self._scale.position(value))
        text = number(value, 6)
        if not self.box.isModified() and text != self.box.text():
            self.box.setText(text)
            self.box.setCursorPosition(0)

    def mark_danger(self, above: float | None) -> None:
        self.slider.mark_danger(None if above is None else self._scale.position(above))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Escape leave the box, so that Space and the digits work as before."""
        if self.box.hasFocus() and event.key() in (
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
            Qt.Key.Key_Escape,
        ):
            self.box.setModified(False)
            self.show_value(self._value)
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
            value: float | None = parse_number(text)
        except ValueError:
            value = None
        if value is not None and self.rule.accepts(value):
            self.changed.emit(value, None)
        else:
            self.refused.emit(f"{self._title} must be {self.rule.expected}, not “{text[:30]}”.")
        self.show_value(self._value)
