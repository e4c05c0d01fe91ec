"""The row under the canvas: a key to what is drawn."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from playground.scene.scene import Scene
from playground.scene.view_options import SWITCHES
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.scene_view import SceneView
from playground.ui.plotting.key import ROW_PIXELS, Entry, draw_key, entry_at, key_height
from playground.ui.plotting.painting import guarded
from playground.ui.style.text import explanation, shorten_apart, tooltip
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
        self.scale, self._last_room = 1.0, 0.0
        self.rows = 1  # as many as it takes to name every class or level
        self.is_whole = False  # whether it takes rows for all else too

    def start_afresh(self) -> None:
        """A whole key keeps its rows until this is called, or the canvas would jump about."""
        self.rows = 1
        self.rows_changed.emit()

    def text(self) -> str:
        return "  ".join(entry.text for entry in self.entries if not entry.is_off)

    def show_canvases(self, canvases: list[Canvas]) -> None:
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
        area = QRectF(INDENT, 0, self._room, self.rows * ROW_PIXELS)
        return QTransform.fromScale(self.scale, self.scale), area

    def _make_room_for(self, entries: list[Entry]) -> None:
        last = max((n for n, each in enumerate(entries) if isinstance(each.swatch, int)), default=0)
        needed = entries if self.is_whole else entries[: last + 1]
        rows = min(key_height(needed, self._room) // ROW_PIXELS, MOST_ROWS)
        is_same_room, self._last_room = self._room == self._last_room, self._room
        if self.is_whole and is_same_room:
            rows = max(rows, self.rows)
        if rows != self.rows:
            self.rows = rows
            self.rows_changed.emit()

    @property
    def _room(self) -> float:
        return self.width() / self.scale - INDENT
