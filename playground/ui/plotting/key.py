"""A key: swatches and their meanings, in rows outside a plot."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QLinearGradient, QPainter

from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import dotted_pen, draw_arrow, label_size, pen
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font, translucent

ROW_PIXELS, GAP = 17, 6
WIDTHS = {"line": 22, "dashes": 22, "dots": 22, "arrow": 22, "ramp": 66}  # of the wide swatches
Shape = Literal[
    "line", "dashes", "dots", "upright", "arrow", "ring", "hollow", "patch", "halo", "ramp"
]
Swatch = Shape | int | None


class Entry(NamedTuple):
    text: str
    swatch: Swatch = None  # a number is a marker's shape
    colour: str = ""  # for a ramp several, with spaces between them
    bold: bool = False
    option: str = ""  # the view's switch for it
    is_off: bool = False

    @property
    def font(self) -> QFont:
        return text_font(SMALL_TEXT, self.bold)

    @property
    def indent(self) -> int:
        return 0 if self.swatch is None else WIDTHS.get(str(self.swatch), 16)

    @property
    def width(self) -> float:
        return self.indent + label_size(self.text, self.font)[0]


def key_height(entries: Sequence[Entry], width: float) -> int:
    return ROW_PIXELS * (1 + max((row for _, row in _places(entries, width)), default=0))


def draw_key(painter: QPainter, area: QRectF, entries: Sequence[Entry]) -> None:
    """Those that the area has no room for are left out, so the least needed come last."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for entry, (left, row) in zip(entries, _places(entries, area.width()), strict=True):
        if (row + 1) * ROW_PIXELS > area.height() + 1:
            break
        start = area.topLeft() + QPointF(left, (row + 0.5) * ROW_PIXELS)
        painter.setOpacity(0.35 if entry.is_off else 1)
        _draw_swatch(painter, entry, start)
        metrics = QFontMetricsF(entry.font)
        painter.setFont(entry.font)
        painter.setPen(QColor(THEME.ink))
        baseline = (metrics.ascent() - metrics.descent()) / 2
        painter.drawText(start + QPointF(entry.indent, baseline), entry.text)
    painter.setOpacity(1)


def entry_at(area: QRectF, entries: Sequence[Entry], at: QPointF) -> Entry | None:
    for entry, (left, row) in zip(entries, _places(entries, area.width()), strict=True):
        if QRectF(area.left() + left, row * ROW_PIXELS, entry.width, ROW_PIXELS).contains(at):
            return entry
    return None


def _places(entries: Sequence[Entry], width: float) -> Iterator[tuple[float, int]]:
    left, row = 0.0, 0
    for entry, after in zip_longest(entries, entries[1:]):
        needed = entry.width
        ramp = after.width + GAP if after and after.swatch == "ramp" else 0  # it stays by its name
        if left and left + needed + ramp > width + GAP:
            left, row = 0.0, row + 1
        yield left, row
        left += needed + GAP


def _draw_swatch(painter: QPainter, entry: Entry, start: QPointF) -> None:
    swatch, colour, centre = entry.swatch, entry.colour, start + QPointF(6, 0)
    if isinstance(swatch, int) or swatch == "hollow":
        shape = swatch if isinstance(swatch, int) else 0
        draw_marker(painter, centre, shape, colour, 4.4, hollow=swatch == "hollow")
    elif swatch in ("line", "dashes", "dots"):
        pens = {"dashes": pen(colour, 1.5, dashed=True), "dots": dotted_pen(colour, 2.4)}
        painter.setPen(pens.get(swatch) or pen(colour, 2.4))
        painter.drawLine(start + QPointF(1, 0), start + QPointF(18, 0))
    elif swatch == "upright":
        painter.setPen(pen(colour, 1.6))
        painter.drawLine(centre - QPointF(0, 6), centre + QPointF(0, 6))
    elif swatch == "arrow":
        base = complex(start.x(), start.y())
        draw_arrow(painter, base, base + 18, QColor(colour), 1.8)
    elif swatch == "ring":
        painter.setPen(pen(colour, 1.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, 5.3, 5.3)
    elif swatch == "halo":
        painter.setPen(pen(translucent(colour, 0.6)))
        painter.setBrush(translucent(colour, 0.25))
        painter.drawEllipse(centre, 6, 6)
    elif swatch == "ramp":
        bar, stops = QRectF(start.x() - GAP, start.y() - 5, 66, 10), colour.split()
        gradient = QLinearGradient(bar.topLeft(), bar.topRight())
        for index, stop in enumerate(stops):
            gradient.setColorAt(index / (len(stops) - 1), QColor(stop))
        painter.fillRect(bar, gradient)
    elif swatch == "patch":
        painter.fillRect(QRectF(start.x(), start.y() - 6, 12, 12), QColor(colour))
