"""The pointer on one canvas, whether the mouse or the keyboard moves it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from playground.live import timing
from playground.model.arrays import Floats
from playground.scene.view_options import Tool
from playground.ui.canvas.gestures import Gesture, Rotate, gesture_for, point_near
from playground.ui.canvas.handles import handle_near
from playground.ui.canvas.scene_view import SceneView
from playground.ui.state.session import Session
from playground.ui.widgets.basic import timer


class Pointer(QObject):
    pressed = Signal()
    acted = Signal()

    def __init__(self, canvas: SceneView, session: Session, index: int) -> None:
        super().__init__(canvas)
        self.canvas, self.session, self._index = canvas, session, index
        self.pixel: Floats | None = None
        self.gesture: Gesture | None = None
        self.button, self.is_acting = Qt.MouseButton.NoButton, False
        self._repeat_timer = timer(
            self, timing.TICK, lambda: self._act(lambda gesture: gesture.repeat()), repeats=True
        )

    def press(
        self,
        pixel: Floats,
        mouse_button: Qt.MouseButton,
        insists: bool = True,
        is_echo: bool = False,
    ) -> None:
        is_solid = self.canvas.solid is not None
        kind = Rotate if is_solid else gesture_for(mouse_button, self.session.options.tool)
        if self.canvas.heading and pixel[1] < 0:
            self.session.choose_model(self._index)
        elif self.gesture is None and kind and (is_solid or self.canvas.view.contains(pixel)):
            self.gesture = kind(self.canvas, self.session, pixel, self._is_current)
            self.button, self.gesture.insists = mouse_button, insists
            self.gesture.is_echo = is_echo
            self.pressed.emit()
            if kind.repeats:
                self._repeat_timer.start()
            self._act(lambda gesture: gesture.press())

    def move_to(self, pixel: Floats) -> None:
        self._act(lambda gesture: gesture.move(pixel))
        self.point_at(pixel if self.canvas.view.contains(pixel) else None)

    def release(self) -> None:
        self._act(lambda gesture: gesture.release())
        self.end_gesture()
        self.point_at(self.pixel)

    def end_gesture(self) -> None:
        if self.gesture:
            self.gesture = None
            self._repeat_timer.stop()
            self.session.view_state.end_gesture()
            self.session.let_go()

    def point_at(self, pixel: Floats | None) -> None:
        self.pixel, shapes = pixel, Qt.CursorShape
        shape, point = shapes.ArrowCursor if pixel is None else shapes.CrossCursor, None
        if self.canvas.solid:
            pixel, shape = None, shapes.ClosedHandCursor if self.gesture else shapes.OpenHandCursor
        elif self.gesture:
            point = self.gesture.held
            if point is not None or self.gesture.held_mark:
                shape = shapes.ClosedHandCursor
        elif pixel is not None and self.session.options.tool is Tool.POINT:
            point = point_near(self.canvas, pixel)
            if point is not None or (self._is_current and handle_near(self.canvas.artist, pixel)):
                shape = shapes.OpenHandCursor
        self.canvas.viewport().setCursor(shape)
        place = None if pixel is None else self.canvas.view.to_data(pixel)
        self.session.view_state.hover(point, place)

    def _act(self, action: Callable[[Gesture], None]) -> None:
        if self.gesture:
            self.is_acting = True
            try:
                action(self.gesture)
            finally:
                self.is_acting = False
            self.acted.emit()

    @property
    def _is_current(self) -> bool:
        return self._index == self.session.scene.current
