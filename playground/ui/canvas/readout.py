"""The model's answer under the pointer. It lies over the row of the horizontal axis's name."""

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.scene.rows import name_of_point
from playground.ui.artists.picture import Row
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.key_strip import INDENT
from playground.ui.canvas.overlay import readout_rows
from playground.ui.plotting.key import GAP, ROW_PIXELS, Entry, draw_key, key_height
from playground.ui.plotting.painting import guarded
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME

NAME_ROOM = 0.4  # of the width; a longer readout hides the whole name, rather than a part of it


class Readout(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("readout")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.entries: list[Entry] = []
        self._scale = 1.0
        self.hide()

    def text(self) -> str:
        return "  ".join(entry.text for entry in self.entries)

    def show_canvases(self, canvases: list[Canvas], under: QRect, scale: float) -> None:
        """It stands on the top edge of `under`, and is empty during a gesture."""
        is_held = any(each.pointer.gesture for each in canvases)
        entries = [] if is_held else self._readout(canvases, under.width() / scale - INDENT)
        if entries == self.entries:
            return
        self.entries, self._scale = entries, scale
        needed = scale * (INDENT + sum(each.width + GAP for each in entries))
        is_short = needed < NAME_ROOM * under.width() and len(canvases) == 1
        width, height = under.width() * (NAME_ROOM if is_short else 1), round(ROW_PIXELS * scale)
        self.setGeometry(0, under.top() - height, round(width), height)
        self.setVisible(bool(entries))
        self.raise_()
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(THEME.card))
            painter.scale(self._scale, self._scale)
            room = self.width() / self._scale - INDENT
            draw_key(painter, QRectF(INDENT, 0, room, ROW_PIXELS), self.entries)

    def _readout(self, canvases: list[Canvas], room: float) -> list[Entry]:
        pixels = [(each, each.pointed_pixel) for each in canvases if not each.solid]
        with np.errstate(all="ignore"):
            read = [(each, readout_rows(each.artist, at)) for each, at in pixels if at is not None]
        if len(read) > 1:
            return [Entry(read[0][1][0].cells[0])] + [
                Entry(" ".join(row.brief.cells), "line", each.picture.ink)
                for each, rows in read
                for row in rows
                if row.bold
            ]
        rows = read[0][1] if read else []
        named = _named_row(read[0][0]) if read else []
        entries = [*named, *map(_entry, rows)]
        if key_height(entries, room) > ROW_PIXELS:  # the logits go, and the answer leads
            rows.sort(key=lambda row: row.marker is not None and not row.bold)
            entries = [*named, *(_entry(row.brief) for row in rows)]
        return entries


def _named_row(canvas: Canvas) -> list[Entry]:
    """Name the table's row whose point is under the pointer, if one is."""
    scene, point = canvas.session.scene, canvas.session.view_state.hovered_point
    if scene.table.is_sketch or point is None or point >= len(scene.points):
        return []
    return [Entry(shorten(name_of_point(scene, point), 40), bold=True)]


def _entry(row: Row) -> Entry:
    colour = "" if row.marker is None else THEME.classes[row.marker]
    return Entry("  ".join(row.cells), row.marker, colour, row.bold)
