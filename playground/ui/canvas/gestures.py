"""What a held mouse button does. A gesture lasts from press to release, and is undone as one."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from playground.geometry.snapping import snapped
from playground.model.arrays import Floats, Mask
from playground.scene import point_edits
from playground.scene.scene import Scene
from playground.scene.view_options import HIGHEST_TILT, LOWEST_TILT, Tool
from playground.ui.artists.kinds import shown_places
from playground.ui.artists.marks import Mark
from playground.ui.canvas.handles import Handle, distances_to_segments, handle_near, knob_nearly_hit
from playground.ui.canvas.scene_view import SceneView
from playground.ui.state.session import Session
from playground.ui.style.keys import with_native_keys

YOUR_TURN = "It is your turn: drag the knobs on the line."
GRAB_PIXELS = 9
DEGREES_A_PIXEL = 0.4
DRAG_PIXELS = 5  # a hand that moves less than this on a point or handle meant a click
TAP_PIXELS = 16  # the same on the empty plane, and for a finger anywhere


class Gesture:
    repeats = False  # whether it goes on while the pointer stands still
    insists = False  # whether Shift or the keyboard shows that it is no stray click
    is_echo = False  # whether it is the second half of a double-click
    held: int | None = None  # the point being dragged
    held_mark: Mark | None = None  # the arrow being dragged

    def __init__(self, canvas: SceneView, session: Session, at: Floats, is_current: bool) -> None:
        self.canvas, self.session, self.document = canvas, session, session.document
        self._is_current = is_current  # a pinned model has no handles
        self.start = self.pixel = at

    def press(self) -> None: ...

    def move(self, pixel: Floats) -> None:
        self.pixel = pixel

    def repeat(self) -> None: ...

    def release(self) -> None: ...

    def edit(self, label: str, change: Callable[[Scene], Scene]) -> None:
        """A table's data is never changed without a word."""
        before = self.document.scene
        self.session.edit_on_canvas(label, change, self)
        if self.is_on_table and self.document.scene is not before:
            self.document.tell(f"These points now differ from {before.title}. Undo restores them.")

    @property
    def is_on_table(self) -> bool:
        return self.document.scene.is_named and not self.document.is_in_lesson

    def places(self, pixels: Floats, snap: bool = False) -> Floats:
        places = self.canvas.view.to_data(pixels)
        return snapped(places, self.canvas.view.units_per_pixel) if snap else places


class Pan(Gesture):
    def move(self, pixel: Floats) -> None:
        self.canvas.pan(pixel - self.pixel)
        self.pixel = pixel


class Rotate(Gesture):
    """A drag turns a 3-D view."""

    def move(self, pixel: Floats) -> None:
        options, (across, down) = self.session.options, DEGREES_A_PIXEL * (pixel - self.pixel)
        tilt = float(np.clip(options.tilt + down, LOWEST_TILT, HIGHEST_TILT))
        turn = self.canvas.solid.turn if self.canvas.solid else 0
        self.session.view_state.set(turn=float(turn - across) % 360, tilt=tilt)
        self.pixel = pixel

    def release(self) -> None:
        if np.array_equal(self.pixel, self.start):
            self.document.tell("Drag to turn it. To change the points, press Point above, or P.")


class Grip(NamedTuple):
    """What a press was on, if anything."""

    point: int | None
    handle: Handle | None
    offset: Floats  # in pixels, from the pointer to it


class PlaceOrDrag(Pan):
    """A click places a point. A drag takes the point under it, else a handle, else pans."""

    def press(self) -> None:
        self._pressed_on, self._dragging = self.canvas.artist, False

    @cached_property
    def _grip(self) -> Grip:
        """It is looked for only when the pointer moves, which spares a tap the search."""
        artist, point = self._pressed_on, point_near(self.canvas, self.start)
        handle = handle_near(artist, self.start) if self._is_current else None
        if self._is_current and point is None and not (handle and handle.mark):
            handle = knob_nearly_hit(artist, self.start) or handle
        if handle and handle.knob:  # it lies over the points
            return Grip(None, handle, handle.knob.pixel - self.start)
        if point is not None:
            return Grip(point, None, point_pixels(self.canvas)[point] - self.start)
        offset = handle.mark.tip - self.start if handle and handle.mark else np.zeros(2)
        return Grip(None, handle, offset)

    def move(self, pixel: Floats) -> None:
        point, handle, offset = self._grip
        slack = TAP_PIXELS if point is None and not handle else DRAG_PIXELS
        self._dragging = self._dragging or np.hypot(*(pixel - self.start)) >= slack
        if not self._dragging:
            return
        if point is not None:
            self._move_point(point, pixel + offset)
        elif handle:
            self._move_handle(handle, pixel + offset)
        elif self._is_for_knobs:
            self.document.tell(YOUR_TURN)
        else:
            super().move(pixel)

    def release(self) -> None:
        if self._dragging or self.is_echo:
            return
        if self._is_for_knobs:
            self.document.tell(YOUR_TURN)
        elif self.is_on_table and not self.insists:
            self.document.tell(
                with_native_keys("These points are a table’s rows. To add your own, Shift+click.")
            )
        else:
            place, paint = self.places(self.start, self.canvas.options.snap), self.session.paint
            self.edit("Add point", lambda s: point_edits.add_points(s, place, paint))

    @property
    def _is_for_knobs(self) -> bool:
        return self.canvas.options.is_users_turn or self.canvas.options.is_guessing

    def _move_point(self, index: int, pixel: Floats) -> None:
        self.held, view = index, self.canvas.view
        self.session.view_state.held_point = index
        in_view = np.clip(pixel, 0, (view.width, view.height))  # where it can be taken again
        place = self.places(in_view, self.canvas.options.snap)
        self.edit("Move point", lambda s: point_edits.move_point(s, index, place))

    def _move_handle(self, handle: Handle, pixel: Floats) -> None:
        if handle.mark:
            if self.canvas.shown_scene.is_along_axis:
                pixel[1] = handle.mark.arrow.base[1]
            self.held_mark = handle.mark.pointing_at(pixel)
        if handle.knob:
            grips = handle.grips_for(handle.knob, pixel).tolist()
            self.session.view_state.set(grips=tuple(map(tuple, grips)))
        weights = handle.weights_for(pixel)
        if self.canvas.options.is_guessing:
            self.session.guessing.drag_to(weights)
        else:
            self.session.set_weights(weights, handle.artist.progress.problem, self)


class Remove(Gesture):
    def press(self) -> None:
        index = point_near(self.canvas, self.start)
        if index is not None:
            self.edit("Remove point", lambda s: point_edits.remove_point(s, index))


class Spray(Gesture):
    """A point for each tick, not for each mouse event, so nothing queues up behind the pointer."""

    repeats = True

    def press(self) -> None:
        scene = self.document.scene
        self._random = np.random.default_rng([scene.seed, len(scene.points)])
        self.repeat()

    def repeat(self) -> None:
        share, turn = self._random.random(2)
        offset = self.canvas.options.brush_radius * np.sqrt(share) * np.exp(2j * np.pi * turn)
        pixel = self.pixel + np.array([offset.real, offset.imag])
        if not self.canvas.view.contains(pixel):
            return
        place, paint = self.places(pixel), self.session.paint
        self.edit("Spray", lambda s: point_edits.add_points(s, place, paint))


class Erase(Gesture):
    def press(self) -> None:
        self.move(self.start)

    def move(self, pixel: Floats) -> None:
        """Acts on the visible points that the brush passed over, however fast it went."""
        pixels = point_pixels(self.canvas)
        near = distances_to_segments(pixels, self.pixel, pixel) <= self.canvas.options.brush_radius
        self.pixel = pixel
        self.sweep(near & self.canvas.view.contains(pixels))

    def sweep(self, rows: Mask) -> None:
        self.edit("Erase", lambda scene: point_edits.remove_points(scene, rows))


class Repaint(Erase):
    def sweep(self, rows: Mask) -> None:
        self.edit("Paint", lambda s: point_edits.repaint(s, rows, self.session.paint))


TOOLS = {Tool.POINT: PlaceOrDrag, Tool.SPRAY: Spray, Tool.PAINT: Repaint, Tool.ERASE: Erase}


def gesture_for(button: Qt.MouseButton, tool: Tool) -> type[Gesture] | None:
    if button is Qt.MouseButton.LeftButton:
        return TOOLS[tool]
    return {Qt.MouseButton.RightButton: Remove, Qt.MouseButton.MiddleButton: Pan}.get(button)


def point_near(canvas: SceneView, pixel: Floats, reach: float = GRAB_PIXELS) -> int | None:
    """The nearest point within reach; of several in one place, the newest."""
    offsets = point_pixels(canvas)[::-1] - pixel
    distances = np.hypot(offsets[:, 0], offsets[:, 1])
    if not len(distances) or distances.min() > reach:
        return None
    return len(distances) - 1 - int(distances.argmin())


def point_pixels(canvas: SceneView) -> Floats:
    return canvas.view.to_pixels(shown_places(canvas.shown_scene))
