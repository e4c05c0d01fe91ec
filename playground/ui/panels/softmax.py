"""A softmax to play with: a slider and a bar for each class, and the curves as one logit varies."""

from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QWidget

from playground.limits import MAX_CLASSES, MAX_MAGNITUDE
from playground.model.arrays import Floats
from playground.model.links import softmax
from playground.notation import number, subscript
from playground.ui.panels.chart import Chart
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import draw_lines_quickly, draw_segments, guarded, pen, point
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME, mix
from playground.ui.widgets.basic import STRETCH, button, check_box, column, row, set_tip
from playground.ui.widgets.slider import Slider

REACH, PER_UNIT = 8, 10


class ClassGauge(QWidget):
    """One class's marker and logit, or its probability as a bar."""

    def __init__(self, point_class: int, is_bar: bool) -> None:
        super().__init__()
        self._class, self._is_bar = point_class, is_bar
        self.value, self.name = 0.0, ""  # the name stands in for the logit, if it is set

    def sizeHint(self) -> QSize:
        widest = "0.0000000000" if self._is_bar else "MM z₁ = −0.00"
        return QSize(self.fontMetrics().horizontalAdvance(widest), self.fontMetrics().height() + 2)

    def show_value(self, value: float) -> None:
        self.value = value
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        area, colour = QRectF(self.rect()), THEME.classes[self._class]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_bar:
                painter.fillRect(area.adjusted(0, 1, 0, -1), QColor(THEME.window))
                filled = area.adjusted(0, 1, (self.value - 1) * area.width(), -1)
                painter.fillRect(filled, mix(THEME.card, colour, 0.55))
                text, indent = f"{self.value:.4f}", 4.0
            else:
                size = self.fontMetrics().height() / 3.4
                centre = QPointF(1.5 * size, area.center().y())
                draw_marker(painter, centre, self._class, colour, size)
                text = f"z{subscript(self._class + 1)} = {number(round(self.value, 2))}"
                text = self.name or text
                indent = 3.6 * size
            painter.setPen(QColor(THEME.ink))
            painter.drawText(area.adjusted(indent, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)


class SoftmaxLab(QWidget):
    def __init__(self, put_away: Callable[..., QWidget]) -> None:
        """`put_away` makes a row of the controls that a presented page puts away."""
        super().__init__()
        self.classes: list[int] = []
        self._logits = np.zeros(MAX_CLASSES)
        self._varied = 0
        self._sliders = [Slider(f"logit{n + 1}", 2 * REACH * PER_UNIT) for n in range(MAX_CLASSES)]
        self._readings = [ClassGauge(index, is_bar=False) for index in range(MAX_CLASSES)]
        self.bars = [ClassGauge(index, is_bar=True) for index in range(MAX_CLASSES)]
        self._rows = [QWidget() for _ in range(MAX_CLASSES)]
        for index, line in enumerate(self._rows):
            self._sliders[index].valueChanged.connect(partial(self._slid, index))
            parts = (self._readings[index], self._sliders[index], self.bars[index])
            line.setLayout(row(*parts, spacing=2))
        content = QWidget()
        content.setLayout(column(*self._rows, STRETCH, spacing=0))
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setMinimumHeight(20)
        self._scroller.setWidget(content)

        tip = "Take the logits from the place under the pointer on the canvas."
        self.follows = check_box("Follow pointer", "followPointer", tip)
        self.follows.setChecked(True)
        shift = button("+1 to all", "shiftLogits", "The probabilities do not change.", "small")
        shift.clicked.connect(self._shift)
        self.chart = Chart(zooms=False)
        self.chart.setMinimumHeight(50)
        self.chart.suggest_ranges((-REACH - 0.4, REACH + 0.4), (-0.08, 1.08))
        self._layer = self.chart.add_layer(self._draw)
        tip = "Show each probability as the logit that was last moved varies."
        self._curves = curves = check_box("Curves", "softmaxCurves", tip)
        curves.setChecked(True)
        curves.toggled.connect(self.chart.setVisible)
        footer = put_away(self.follows, curves, STRETCH, shift)
        layout = column(self._scroller, self.chart, STRETCH, footer, spacing=0)
        layout.setStretch(0, 1000)
        layout.setStretch(1, 1000)
        self.setLayout(layout)

    @property
    def logits(self) -> Floats:
        return self._logits[self.classes]

    @property
    def _row_height(self) -> int:
        return max(self._rows[0].sizeHint().height(), self.bars[0].minimumHeight())

    def show_classes(self, names: dict[int, str]) -> None:
        for index, name in names.items():
            set_tip(self._sliders[index], f"The logit of “{name}”.")
            is_named = self._sliders[index].isHidden() and len(name) > 1
            self._readings[index].name = shorten(name, 10) * is_named
            self._sliders[index].setAccessibleName(f"Logit of {name}")
        self._scroller.setMaximumHeight(len(names) * self._row_height)
        if list(names) != self.classes:
            self.classes = list(names)
            self._varied = self.classes[0]
            for index, line in enumerate(self._rows):
                line.setVisible(index in names)
            self._show_logits()

    def stage(self, is_staged: bool) -> None:
        """A presented page that has no curves is about the bars, so they get all the room."""
        has_only_bars = is_staged and not self._curves.isChecked()
        for line, slider, bar in zip(self._rows, self._sliders, self.bars, strict=True):
            slider.setHidden(has_only_bars)
            bar.setMinimumHeight(2 * bar.sizeHint().height() * has_only_bars)
            cast(QBoxLayout, line.layout()).setStretchFactor(bar, has_only_bars)

    def offer_pointer(self, logits: Floats | None) -> None:
        if logits is not None and self.follows.isChecked():
            self.set_logits(logits.tolist())

    def set_logits(self, logits: list[float]) -> None:
        if len(logits) == len(self.classes):
            self._logits[self.classes] = np.clip(logits, -MAX_MAGNITUDE, MAX_MAGNITUDE)
            self._show_logits()

    def curves(self, along: Floats) -> Floats:
        """Every class's probability as the logit that was last moved varies."""
        z = np.repeat(self.logits[:, None], len(along), axis=1)
        z[self.classes.index(self._varied)] = along
        return softmax(z)

    def _slid(self, index: int, position: int) -> None:
        self._logits[index], self._varied = position / PER_UNIT - REACH, index
        self._show_logits()

    def _shift(self) -> None:
        self._logits += 1
        self._show_logits()

    def _show_logits(self) -> None:
        for index, probability in zip(self.classes, softmax(self.logits), strict=True):
            self._sliders[index].show_position((self._logits[index] + REACH) * PER_UNIT)
            self._readings[index].show_value(self._logits[index])
            self.bars[index].show_value(probability)
        self.chart.titles = (f"z{subscript(self._varied + 1)}", "")
        self._layer.update()

    def _draw(self, painter: QPainter) -> None:
        if not self.classes:
            return
        view = self.chart.view
        along = np.linspace(view.left, view.right, 90)
        now = float(np.clip(self._logits[self._varied], view.left, view.right))
        x = view.to_pixels((now, 0))[0]
        draw_segments(painter, np.array([(x, 0, x, view.height)]), pen(THEME.outline))
        for index, curve in zip(self.classes, self.curves(along), strict=True):
            line = view.to_pixels(np.column_stack([along, curve]))
            draw_lines_quickly(painter, [line], pen(THEME.classes[index], 2))
        self.chart.draw_titles(painter)
        for index in self.classes:
            centre = point(view.to_pixels((now, self.bars[index].value)))
            draw_marker(painter, centre, index, THEME.classes[index], 4)
