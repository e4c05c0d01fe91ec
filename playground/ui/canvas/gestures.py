"""What a held mouse button does. A gesture lasts from press to release, and is undone as one."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt

from playground.model.arrays import Floats, Mask
from playground.scene import edits
from playground.scene.scene import Scene
from playground.ui.display import Tool

if TYPE_CHECKING:
    from playground.ui.canvas.canvas import Canvas

GRAB_PIXELS = 9
DRAG_PIXELS = 5  # a hand that moves less than this meant a click
SPRAY_PER_PUFF = 2


class Gesture:
    repeats = False  # whether it goes on while the pointer stands still
    held: int | None = None  # the point being dragged

    def __init__(self, canvas: "Canvas", pixel: Floats) -> None:
        self.canvas, self.document = canvas, canvas.session.document
        self.start = self.pixel = pixel

    def press(self) -> None: ...

    def move(self, pixel: Floats) -> None:
        self.pixel = pixel

    def repeat(self) -> None: ...

    def release(self) -> None: ...


class Pan(Gesture):
    def move(self, pixel: Floats) -> None:
        self.canvas.pan(pixel - self.pixel)
        self.pixel = pixel


class PlaceOrDrag(Pan):
    """A click places a point. A drag takes the point under it, or else pans."""

    def press(self) -> None:
        self._target = point_near(self.canvas, self.start)
        self._dragging = False

    def move(self, pixel: Floats) -> None:
        self._dragging = self._dragging or np.hypot(*(pixel - self.start)) >= DRAG_PIXELS
        if self._dragging and self._target is None:
            super().move(pixel)
        elif self._dragging and self._target is not None:
            view, index = self.canvas.view, self._target
            if self.held is None:
                self.held = index
                self._offset = _pixels(self.canvas)[index] - self.start
            # Kept in view, where it can be taken again.
            place = view.to_data(np.clip(pixel + self._offset, 0, (view.width, view.height)))
            self.document.edit("Move point", lambda s: edits.move_point(s, index, place), self)

    def release(self) -> None:
        if not self._dragging:
            place, chosen = self.canvas.view.to_data(self.start), self.canvas.options.point_class
            self.document.edit("Add point", lambda s: edits.add_points(s, place, chosen), self)


class Remove(Gesture):
    def press(self) -> None:
        index = point_near(self.canvas, self.start)
        if index is not None:
            self.document.edit("Remove point", lambda s: edits.remove_point(s, index), self)


class Spray(Gesture):
    """Puffs on a timer, not for each mouse event, so nothing queues up behind the pointer."""

    repeats = True

    def press(self) -> None:
        scene = self.document.scene
        self._random = np.random.default_rng([scene.seed, len(scene.points)])
        self.repeat()

    def repeat(self) -> None:
        view, options = self.canvas.view, self.canvas.options
        share, turn = self._random.random((2, SPRAY_PER_PUFF))
        offsets = options.brush_radius * np.sqrt(share) * np.exp(2j * np.pi * turn)
        pixels = self.pixel + np.column_stack([offsets.real, offsets.imag])
        places = view.to_data(pixels[view.contains(pixels)])
        self.document.edit(
            "Spray", lambda s: edits.add_points(s, places, options.point_class), self
        )


class Erase(Gesture):
    def press(self) -> None:
        self.move(self.start)

    def move(self, pixel: Floats) -> None:
        doomed = self._swept(pixel)
        self.pixel = pixel
        self.document.edit("Erase", lambda scene: edits.remove_points(scene, doomed), self)

    def _swept(self, pixel: Floats) -> Mask:
        """The visible points that the brush passed over, however fast it went."""
        pixels, stroke = _pixels(self.canvas), pixel - self.pixel
        offsets = pixels - self.pixel
        along = np.clip(offsets @ stroke / max(float(stroke @ stroke), 1e-9), 0, 1)
        distances = np.hypot(*(offsets - np.outer(along, stroke)).T)
        return (distances <= self.canvas.options.brush_radius) & self.canvas.view.contains(pixels)


def gesture_for(button: Qt.MouseButton, tool: Tool) -> type[Gesture] | None:
    if button is Qt.MouseButton.LeftButton:
        return {Tool.POINT: PlaceOrDrag, Tool.SPRAY: Spray, Tool.ERASE: Erase}[tool]
    return {Qt.MouseButton.RightButton: Remove, Qt.MouseButton.MiddleButton: Pan}.get(button)


def point_near(canvas: "Canvas", pixel: Floats) -> int | None:
    """The nearest point within reach; of several in one place, the newest."""
    offsets = _pixels(canvas)[::-1] - pixel
    distances = np.hypot(offsets[:, 0], offsets[:, 1])
    if not len(distances) or distances.min() > GRAB_PIXELS:
        return None
    return len(distances) - 1 - int(distances.argmin())


def _pixels(canvas: "Canvas") -> Floats:
    scene: Scene = canvas.session.scene
    return canvas.view.to_pixels(scene.points.coordinates[:, :2])
