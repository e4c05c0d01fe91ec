"""A pointer for the keyboard, which can do on the canvas whatever the mouse can."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from playground.geometry.snapping import snap_spacing
from playground.model.arrays import Floats
from playground.ui.artists.kinds import shown_places
from playground.ui.canvas.overlay import readout_rows
from playground.ui.canvas.pointer import Pointer
from playground.ui.plotting.cross import ARROWS
from playground.ui.style.keys import with_native_keys
from playground.ui.widgets.described import announce, has_listener

Key, Button = Qt.Key, Qt.MouseButton
STRIDE_PIXELS = 16
HOW_TO = (
    "Arrows move the cross, finely with Shift. Enter clicks, Shift+Enter holds or lets go, "
    "Delete removes, N finds the next knob or point, Esc ends."
)


class KeyPointer:
    def __init__(self, pointer: Pointer) -> None:
        self._pointer, self._canvas = pointer, pointer.canvas
        self.pixel: Floats | None = None  # None while it is not in use
        self._visited = -1

    def begin(self) -> None:
        self._pointer.session.take_tool(self._canvas.options.tool)
        view, self._visited = self._canvas.view, -1
        self._canvas.setFocus()
        self._go_to(np.array([view.width, view.height]) / 2)
        self._pointer.session.document.tell(with_native_keys(HOW_TO))

    def end(self) -> None:
        if self.pixel is not None:
            self.pixel = None
            self._pointer.end_gesture()
            self._pointer.point_at(None)

    def handle(self, event: QKeyEvent) -> bool:
        """Whether the key was one of its own."""
        key, pointer = event.key(), self._pointer
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        enters = key in (Key.Key_Return, Key.Key_Enter)
        if self.pixel is None:
            if enters:
                self.begin()
            return enters
        if key in ARROWS:
            self._go_to(
                self.pixel + np.array(ARROWS[Key(key)]) * (1 if shifted else self._stride())
            )
        elif enters and pointer.gesture:
            pointer.end_gesture()
            announce(self._canvas, "Let go.")
        elif enters or key in (Key.Key_Delete, Key.Key_Backspace):
            pointer.press(self.pixel, Button.LeftButton if enters else Button.RightButton)
            if enters and shifted:
                announce(self._canvas, "Holding.")
            else:
                pointer.release()
        elif key == Key.Key_N:
            self._visit_point(-1 if shifted else 1)
        elif key == Key.Key_Escape:
            self.end()
            announce(self._canvas, "The cross is put away.")
        else:
            return False
        return True

    def _stride(self) -> Floats | int:
        per_pixel = self._canvas.view.units_per_pixel
        snaps = self._canvas.options.snap
        return np.abs(snap_spacing(per_pixel) / per_pixel) if snaps else STRIDE_PIXELS

    def _visit_point(self, way: int) -> None:
        """While there are knobs, they are what there is to take hold of."""
        canvas, scene = self._canvas, self._canvas.shown_scene
        if self._pointer.gesture:
            self._pointer.end_gesture()
        if knobs := canvas.artist.knobs:
            self._visited = (self._visited + way) % len(knobs)
            self._go_to(knobs[self._visited].pixel, f"The {knobs[self._visited].name} knob")
        elif len(places := shown_places(scene)):
            self._visited = row = (self._visited + way) % len(places)
            has_class = scene.settings.task.has_classes and not scene.settings.task.has_labels
            kind = f", class {scene.class_names[scene.points.classes[row]]}" if has_class else ""
            self._go_to(canvas.view.to_pixels(places[row]), f"Point {row + 1:,}{kind}")

    def _go_to(self, pixel: Floats, name: str = "") -> None:
        """Past an edge, the plane moves instead."""
        canvas, view = self._canvas, self._canvas.view
        self.pixel = np.clip(pixel, 1, (view.width - 1, view.height - 1))
        if (self.pixel != pixel).any() and not self._pointer.gesture:
            canvas.pan(self.pixel - pixel)
        self._pointer.move_to(self.pixel)
        if has_listener() and not self._pointer.gesture:  # a drag is told as an edit
            rows = (" ".join(row.cells) for row in readout_rows(canvas.artist, self.pixel))
            announce(canvas, "; ".join(filter(None, (name, *rows))))
