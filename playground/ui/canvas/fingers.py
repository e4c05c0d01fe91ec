"""Fingers on a touch screen: one is the pointer, and two move the view."""

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEventPoint, QTouchEvent

from playground.model.arrays import Floats
from playground.scene.view_options import Tool
from playground.ui.canvas.gestures import TAP_PIXELS, point_near, point_pixels
from playground.ui.canvas.pointer import Pointer


class Fingers:
    """A finger does nothing until it moves or lifts, since a second one may be on its way."""

    def __init__(self, pointer: Pointer) -> None:
        self._pointer, self._canvas = pointer, pointer.canvas
        self.have_touched = False
        self._waiting_at: Floats | None = None
        self._before: dict[int, Floats] = {}

    def handle(self, event: QTouchEvent) -> None:
        self.have_touched, pointer = True, self._pointer
        down = {
            point.id(): self._canvas.pixel_at(point.position())
            for point in event.points()
            if point.state() is not QEventPoint.State.Released
        }
        if event.type() is QEvent.Type.TouchBegin:
            self._waiting_at = next(iter(down.values()), None)
        if len(down) > 1 or event.type() is QEvent.Type.TouchCancel:
            self._waiting_at = None
            pointer.end_gesture()
            pointer.point_at(None)
            if down and down.keys() == self._before.keys():
                self._move_view(np.array([[self._before[key], down[key]] for key in down]))
        elif down:
            self._move(*down.values())
        else:
            if self._waiting_at is not None:
                self._press(self._waiting_at)
            pointer.release()
            pointer.point_at(None)
        self._before = down

    def _move(self, pixel: Floats) -> None:
        start, canvas = self._waiting_at, self._canvas
        if start is not None and np.hypot(*(pixel - start)) >= TAP_PIXELS:
            takes_points = canvas.options.tool is Tool.POINT and not canvas.solid
            near = point_near(canvas, start, TAP_PIXELS) if takes_points else None
            self._press(start if near is None else point_pixels(canvas)[near])
        if self._pointer.gesture:
            self._pointer.move_to(pixel)

    def _press(self, pixel: Floats) -> None:
        self._waiting_at = None
        self._pointer.press(pixel, Qt.MouseButton.LeftButton, insists=False)

    def _move_view(self, paths: Floats) -> None:
        """Each finger's pixel before and now. What was between the fingers stays there."""
        middles = paths.mean(axis=0)
        before, now = np.linalg.norm(paths - middles, axis=2).mean(axis=0)
        self._canvas.slide(middles[1] - middles[0])
        if min(before, now) > 0:
            self._canvas.magnify(now / before, middles[1])
