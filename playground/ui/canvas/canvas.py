"""The canvas: one model's picture, with the mouse and keys routed to gestures."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from playground.geometry.layout import shown_places
from playground.live import timing
from playground.model.arrays import Floats
from playground.scene.scene import Scene
from playground.ui.canvas import pointer, points
from playground.ui.canvas.gestures import Gesture, gesture_for, point_near
from playground.ui.canvas.handles import Handle, handle_near
from playground.ui.canvas.heading import Heading
from playground.ui.canvas.keys import KeyPointer
from playground.ui.canvas.picture import Picture
from playground.ui.canvas.scene_view import SceneView
from playground.ui.canvas.vectors import Mark
from playground.ui.state.session import Session
from playground.ui.state.view_state import Tool
from playground.ui.style.icons import set_icon
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import button


class Canvas(SceneView):
    def __init__(self, session: Session, index: int) -> None:
        """It shows the scene's model of this index."""
        self._unpin = button("", f"unpin{index + 1}", "Take this model away.", "bare")
        super().__init__(session.scene.models[index], session.view_state.options)
        self.session, self._index = session, index
        self.setObjectName(f"canvas{index + 1}" if index else "canvas")
        self.setAccessibleName(f"Canvas of model {index + 1}" if index else "Canvas")
        self.setAccessibleDescription("Press Enter to place points with the keyboard.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pointer: Floats | None = None
        self.keys = KeyPointer(self)
        self.invites_click = not (session.scene.column_names or index)
        self._gesture: Gesture | None = None
        self._button = Qt.MouseButton.NoButton
        self._in_gesture = self._shows_focus = False
        self._repeat_timer = QTimer(
            self, interval=round(1000 * timing.TICK), timerType=Qt.TimerType.PreciseTimer
        )
        self._repeat_timer.timeout.connect(lambda: self._act(lambda gesture: gesture.repeat()))
        self._top_layer = self.add_picture_layer(self._draw_overlay)
        self._unpin.setParent(self)
        self._unpin.setAccessibleName(f"Remove model {index + 1}")
        self._unpin.hide()
        set_icon(self._unpin, "close", "muted")
        self._unpin.clicked.connect(lambda: session.unpin(index))
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._check_focus)
        session.view_state.hover_changed.connect(lambda: self._top_layer.update())

    @property
    def held_point(self) -> int | None:
        return self.session.view_state.held_point

    @property
    def held_mark(self) -> Mark | None:
        return self._gesture.held_mark if self._gesture else None

    @property
    def is_pressed(self) -> bool:
        return self._gesture is not None

    def handle_near(self, pixel: Floats) -> Handle | None:
        """A pinned model has no handles."""
        is_current = self._index == self.session.scene.place
        return handle_near(self.picture, pixel) if is_current else None

    def show_scene(self, scene: Scene) -> None:
        if not self._in_gesture:
            self.end_gesture()  # after an undo in mid-drag, the held point may be gone
        if scene.is_other_data_than(self.shown_scene):
            self.invites_click = not len(scene.points)
        super().show_scene(scene)

    def show_heading(self, heading: Heading | None) -> None:
        super().show_heading(heading)
        self._unpin.setVisible(heading is not None)
        self.invites_click &= heading is None

    def press(self, pixel: Floats, mouse_button: Qt.MouseButton) -> None:
        kind = gesture_for(mouse_button, self.options.tool)
        if self._gesture is None and kind and self.view.contains(pixel):
            self._gesture, self._button = kind(self, pixel), mouse_button
            self.invites_click = False
            self.keep_model_as_pixels(True)
            if kind.repeats:
                self._repeat_timer.start()
            self._act(lambda gesture: gesture.press())

    def move_to(self, pixel: Floats) -> None:
        self._act(lambda gesture: gesture.move(pixel))
        self.point_at(pixel if self.view.contains(pixel) else None)

    def release(self) -> None:
        self._act(lambda gesture: gesture.release())
        self.end_gesture()
        self.point_at(self.pointer)

    def end_gesture(self) -> None:
        if self._gesture:
            self._gesture = self.session.view_state.held_point = None
            self._repeat_timer.stop()
            self.keep_model_as_pixels(False)
            self.session.view_state.hover_changed.emit()
            self.session.let_go()

    def point_at(self, pixel: Floats | None) -> None:
        self.pointer, shapes = pixel, Qt.CursorShape
        shape, point = shapes.ArrowCursor if pixel is None else shapes.CrossCursor, None
        if self._gesture:
            point = self._gesture.held
            if point is not None or self._gesture.held_mark:
                shape = shapes.ClosedHandCursor
        elif pixel is not None and self.options.tool is Tool.POINT:
            point = point_near(self, pixel)
            if point is not None or self.handle_near(pixel):
                shape = shapes.OpenHandCursor
        self.viewport().setCursor(shape)
        self.session.view_state.hover(point, None if pixel is None else self.view.to_data(pixel))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.keys.end()
        pixel = self.pixel_at(event.position())
        if self.heading and pixel[1] < 0:
            self.session.choose_model(self._index)
        else:
            self.press(pixel, event.button())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # two quick clicks are two points

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.keys.pixel is None:
            self.move_to(self.pixel_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self.release()

    def leaveEvent(self, event: QEvent) -> None:
        if self.keys.pixel is None:
            self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.keys.handle(event))

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        self._shows_focus = event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason)
        self._top_layer.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = False
        self._top_layer.update()
        self.keys.end()
        self.end_gesture()  # the release may go to another window

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        side = round(18 * self.magnification)
        self._unpin.setFixedSize(side, side)
        self._unpin.move(self.width() - side - 4, 2)

    def _check_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Qt gives Tab as the reason also when the focused control has just gone."""
        self._shows_focus &= old is not None and old.isVisible() and old.isEnabled()

    def _act(self, action: Callable[[Gesture], None]) -> None:
        if self._gesture:
            self._in_gesture = True
            try:
                action(self._gesture)
            finally:
                self._in_gesture = False
            self._top_layer.update()

    def _draw_overlay(self, painter: QPainter, picture: Picture) -> None:
        view_state, pixel = self.session.view_state, self.pointer
        if (lit := view_state.hovered_point) is not None:
            places = shown_places(picture.scene)[lit : lit + 1]
            points.draw_rings_at(painter, picture, places, THEME.ink, 2.5)
        if self._shows_focus and self.keys.pixel is None:
            pointer.draw_hint(painter, picture, "Press Enter to place points")
        elif self.invites_click and self.keys.pixel is None:
            pointer.draw_hint(painter, picture, "Click anywhere to add a point")
        if pixel is None and self.heading and view_state.hovered_place is not None:
            pixel = picture.view.to_pixels(view_state.hovered_place)  # over another model
        pointer.draw_pointer(
            painter, picture, pixel, reads_out=view_state.held_point is None and not self._gesture
        )
        if pixel is not None and (self.keys.pixel is not None or self.pointer is None):
            pointer.draw_crosshair(painter, pixel)
