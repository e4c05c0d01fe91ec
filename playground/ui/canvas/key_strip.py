"""The row under the canvas: a key to what is drawn, or the model's answer under the pointer."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from playground.scene.rows import name_of_point
from playground.scene.scene import Scene
from playground.scene.view_options import SWITCHES
from playground.ui.artists.picture import Row
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.overlay import readout_rows
from playground.ui.canvas.scene_view import SceneView
from playground.ui.plotting.key import ROW_PIXELS, Entry, draw_key, entry_at, key_height
from playground.ui.plotting.painting import guarded
from playground.ui.style.text import explanation, shorten, shorten_apart, tooltip
from playground.ui.style.theme import THEME

INDENT, MOST_ROWS = 8, 4


def class_entries(scene: Scene) -> list[Entry]:
    shown = np.flatnonzero(scene.class_counts()[: scene.usable_classes]).tolist()
    names = shorten_apart(scene.class_names, 24)
    return [Entry(names[n], n, THEME.classes[n]) for n in shown]


def key_entries(views: Sequence[SceneView], with_hidden: bool = False) -> list[Entry]:
    """In a comparison each model's own lines are keyed by its heading."""
    own = {view.picture.ink for view in views} if len(views) > 1 else set()
    entries = (entry for view in views for entry in view.key if not _is_line_of(entry, own))
    return [entry for entry in dict.fromkeys(entries) if with_hidden or not entry.is_off]


def _is_line_of(entry: Entry, colours: set[str]) -> bool:
    return entry.swatch == "line" and entry.colour in colours


class KeyStrip(QWidget):
    rows_changed = Signal()
    switched = Signal(str, bool)  # one of the view's options

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("key")
        self.setMouseTracking(True)
        self.offers_hidden = True  # a lesson's key has only what its page shows
        self.names_classes = False  # for when their buttons are hidden
        self.entries: list[Entry] = []
        self._is_for_gesture = False  # then it reads nothing out, wherever the pointer is
        self.scale = 1.0
        self.rows = 1  # as many as it takes to name every class or level
        self.boost = 1.0  # for the back row, as far as there is room

    def text(self) -> str:
        return "  ".join(entry.text for entry in self.entries if not entry.is_off)

    def follow_pointer(self, canvases: list[Canvas]) -> None:
        if not (self._is_for_gesture and _has_gesture(canvases)):
            self.show_canvases(canvases)

    def show_canvases(self, canvases: list[Canvas]) -> None:
        self._is_for_gesture = _has_gesture(canvases)
        entries = [] if self._is_for_gesture else self._readout(canvases)
        if not entries:
            classes = class_entries(canvases[0].shown_scene) if self.names_classes else []
            entries = classes + key_entries(canvases, self.offers_hidden)
            self._make_room_for(entries)
        if entries != self.entries:
            self.entries = entries
            self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            transform, area = self._placing()
            painter.setTransform(transform)
            draw_key(painter, area, self.entries)

    def entry_at(self, position: QPointF) -> Entry | None:
        transform, area = self._placing()
        return entry_at(area, self.entries, transform.inverted()[0].map(position))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        entry, shapes = self.entry_at(event.position()), Qt.CursorShape
        option = entry.option if entry else ""
        self.setCursor(shapes.PointingHandCursor if option else shapes.ArrowCursor)
        if entry and option:
            click = f"Click to {'show' if entry.is_off else 'hide'} it."
            self.setToolTip(tooltip(f"{SWITCHES[option]['tip']} {click}"))
        else:
            self.setToolTip(explanation(entry.text) if entry else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (entry := self.entry_at(event.position())) and entry.option:
            self.switched.emit(entry.option, entry.is_off)

    def _placing(self) -> tuple[QTransform, QRectF]:
        """How the key is magnified, and its area before that."""
        fits = (n for n in (self.boost, 1.1) if self._fits(self._room / n))
        boost = min(next(fits, 1), self.boost)
        lowered = QTransform.fromTranslate(0, (self.boost - boost) * self.scale * ROW_PIXELS / 2)
        area = QRectF(INDENT, 0, self._room / boost, self.rows * ROW_PIXELS)
        return lowered.scale(self.scale * boost, self.scale * boost), area

    def _make_room_for(self, entries: list[Entry]) -> None:
        last = max((n for n, each in enumerate(entries) if isinstance(each.swatch, int)), default=0)
        rows = min(key_height(entries[: last + 1], self._room) // ROW_PIXELS, MOST_ROWS)
        if rows != self.rows:
            self.rows = rows
            self.rows_changed.emit()

    def _fits(self, room: float) -> bool:
        return key_height(self.entries, room) == ROW_PIXELS

    @property
    def _room(self) -> float:
        return self.width() / self.scale - INDENT

    def _readout(self, canvases: list[Canvas]) -> list[Entry]:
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
        if key_height(entries, self._room) > ROW_PIXELS:  # the logits go, and the answer leads
            rows.sort(key=lambda row: row.marker is not None and not row.bold)
            entries = [*named, *(_entry(row.brief) for row in rows)]
        return entries


def _named_row(canvas: Canvas) -> list[Entry]:
    """Name the table's row whose point is under the pointer, if one is."""
    scene, point = canvas.session.scene, canvas.session.view_state.hovered_point
    if scene.table.is_sketch or point is None or point >= len(scene.points):
        return []
    return [Entry(shorten(name_of_point(scene, point), 40), bold=True)]


def _has_gesture(canvases: list[Canvas]) -> bool:
    return any(each.pointer.gesture for each in canvases)


def _entry(row: Row) -> Entry:
    colour = "" if row.marker is None else THEME.classes[row.marker]
    return Entry("  ".join(row.cells), row.marker, colour, row.bold)
