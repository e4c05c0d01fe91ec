"""The canvas: follows the session, and routes the mouse."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter

from playground.geometry.layout import shown_places
from playground.model.arrays import Floats
from playground.scene.scene import Scene
from playground.ui.canvas import pointer, points
from playground.ui.canvas.gestures import Gesture, gesture_for, point_near
from playground.ui.canvas.handles import handle_near
from playground.ui.canvas.picture import Picture
from playground.ui.canvas.scene_view import SceneView
from playground.ui.canvas.vectors import Mark
from playground.ui.display import Tool
from playground.ui.session import Session
from playground.ui.theme import THEME

PUFF_MILLISECONDS = 33


class Canvas(SceneView):
    def __init__(self, session: Session) -> None:
        super().__init__(session.scene, session.display.options)
        self.session = session
        self.setObjectName("canvas")
        self.setAccessibleName("Canvas")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pointer: Floats | None = None
        self.invites_click = not session.scene.column_names
        self._gesture: Gesture | None = None
        self._button = Qt.MouseButton.NoButton
        self._in_gesture = False
        self._repeat_timer = QTimer(self, interval=PUFF_MILLISECONDS)
        self._repeat_timer.timeout.connect(lambda: self._act(lambda gesture: gesture.repeat()))
        self._top_layer = self.add_picture_layer(self._draw_overlay)
        session.document.changed.connect(self._show_scene)
        session.display.changed.connect(lambda: self.show_options(session.display.options))
        session.display.hover_changed.connect(lambda: self._top_layer.update())
        session.clock.frame_ready.connect(lambda frame: self.show_progress(frame.progress))

    @property
    def held_point(self) -> int | None:
        return self._gesture.held if self._gesture else None

    @property
    def held_mark(self) -> Mark | None:
        return self._gesture.held_mark if self._gesture else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = self.pixel_at(event.position())
        kind = gesture_for(event.button(), self.options.tool)
        if self._gesture is None and kind and self.view.contains(pixel):
            self._gesture, self._button = kind(self, pixel), event.button()
            self.invites_click = False
            if kind.repeats:
                self._repeat_timer.start()
            self._act(lambda gesture: gesture.press())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # two quick clicks are two points

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = self.pixel_at(event.position())
        self._act(lambda gesture: gesture.move(pixel))
        self._point_at(pixel if self.view.contains(pixel) else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self._act(lambda gesture: gesture.release())
            self._end_gesture()
            self._point_at(self.pointer)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_gesture()  # the release may go to another window

    def _act(self, action: Callable[[Gesture], None]) -> None:
        if self._gesture:
            self._in_gesture = True
            try:
                action(self._gesture)
            finally:
                self._in_gesture = False
            self._top_layer.update()

    def _end_gesture(self) -> None:
        if self._gesture:
            self._gesture = None
            self._repeat_timer.stop()
            self._top_layer.update()
            self.session.let_go()

    def _point_at(self, pixel: Floats | None) -> None:
        self.pointer, shapes = pixel, Qt.CursorShape
        shape, point = shapes.ArrowCursor if pixel is None else shapes.CrossCursor, None
        if self._gesture:
            point = self._gesture.held
            if point is not None or self._gesture.held_mark:
                shape = shapes.ClosedHandCursor
        elif pixel is not None and self.options.tool is Tool.POINT:
            point = point_near(self, pixel)
            if point is not None or handle_near(self.picture, pixel):
                shape = shapes.OpenHandCursor
        self.viewport().setCursor(shape)
        self.session.display.hover(point, None if pixel is None else self.view.to_data(pixel))

    def _show_scene(self, scene: Scene) -> None:
        old = self.shown_scene
        if not self._in_gesture:
            self._end_gesture()  # after an undo in mid-drag, the held point may be gone
        if scene.is_other_data_than(old):
            self.invites_click = not len(scene.points)
        self.show_scene(scene)

    def _draw_overlay(self, painter: QPainter, picture: Picture) -> None:
        lit = self.session.display.hovered_point
        if lit is not None:
            places = shown_places(picture.scene)[lit : lit + 1]
            points.draw_rings_at(painter, picture, places, THEME.ink, 2.5)
        if self.invites_click:
            pointer.draw_hint(painter, picture)
        pointer.draw_pointer(painter, picture, self.pointer, reads_out=self._gesture is None)
