"""A key: swatches and their meanings, in rows outside a plot."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import draw_arrow, label_size, pen
from playground.ui.style.theme import THEME, text_font

ROW_PIXELS, GAP = 17, 6
Swatch = Literal["line", "dashes", "upright", "arrow", "ring", "hollow", "patch"] | int | None


class Entry(NamedTuple):
    text: str
    swatch: Swatch = None  # a number is a marker's shape
    colour: str = ""
    bold: bool = False

    @property
    def font(self) -> QFont:
        return text_font(0.92, self.bold)

    @property
    def indent(self) -> int:
        return (
            0 if self.swatch is None else 22 if self.swatch in ("line", "dashes", "arrow") else 16
        )


def key_height(entries: Sequence[Entry], width: float) -> int:
    return ROW_PIXELS * (1 + max((row for _, row in _places(entries, width)), default=0))


def draw_key(painter: QPainter, area: QRectF, entries: Sequence[Entry]) -> None:
    """Those that the area has no room for are left out, so the least needed come last."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for entry, (left, row) in zip(entries, _places(entries, area.width()), strict=True):
        if (row + 1) * ROW_PIXELS > area.height() + 1:
            return
        start = area.topLeft() + QPointF(left, (row + 0.5) * ROW_PIXELS)
        _draw_swatch(painter, entry, start)
        metrics = QFontMetricsF(entry.font)
        painter.setFont(entry.font)
        painter.setPen(QColor(THEME.ink))
        baseline = (metrics.ascent() - metrics.descent()) / 2
        painter.drawText(start + QPointF(entry.indent, baseline), entry.text)


def _places(entries: Sequence[Entry], width: float) -> Iterator[tuple[float, int]]:
    left, row = 0.0, 0
    for entry in entries:
        needed = entry.indent + label_size(entry.text, entry.font)[0]
        if left and left + needed > width + GAP:
            left, row = 0.0, row + 1
        yield left, row
        left += needed + GAP


def _draw_swatch(painter: QPainter, entry: Entry, start: QPointF) -> None:
    swatch, colour, centre = entry.swatch, entry.colour, start + QPointF(6, 0)
    if isinstance(swatch, int) or swatch == "hollow":
        shape = swatch if isinstance(swatch, int) else 0
        draw_marker(painter, centre, shape, colour, 4.4, hollow=swatch == "hollow")
    elif swatch in ("line", "dashes"):
        painter.setPen(pen(colour, 1.5, dashed=True) if swatch == "dashes" else pen(colour, 2.4))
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
    elif swatch == "patch":
        painter.fillRect(QRectF(start.x(), start.y() - 6, 12, 12), QColor(colour))
