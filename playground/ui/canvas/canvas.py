"""The canvas: keeps its layers in step with the scene and the frames, and routes the mouse."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from playground.model.arrays import Floats
from playground.scene.scene import Scene, View, view_around
from playground.training.frame import Frame, Progress
from playground.ui.canvas import lines, pointer, points, shading, vectors
from playground.ui.canvas.gestures import Gesture, gesture_for, point_near
from playground.ui.canvas.picture import Picture
from playground.ui.display import Options, Tool
from playground.ui.painting import pen
from playground.ui.plot import Layer, Plot
from playground.ui.session import Session
from playground.ui.theme import THEME

REST_MILLISECONDS = 250
PUFF_MILLISECONDS = 33
WIDEST_VIEW, NARROWEST_VIEW = 1e6, 1e-7  # against the view that the scene opens on


class Canvas(Plot):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("canvas")
        self.setAccessibleName("Canvas")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.pointer: Floats | None = None
        self.invites_click = not session.scene.column_names
        self._scene = session.scene
        self._progress: Progress | None = None
        self._gesture: Gesture | None = None
        self._button = Qt.MouseButton.NoButton
        self._in_gesture = False
        self._point_painter = points.PointPainter()
        self._rest_timer = QTimer(self, singleShot=True, interval=REST_MILLISECONDS)
        self._rest_timer.timeout.connect(lambda: self._redraw(at_rest=True))
        self._repeat_timer = QTimer(self, interval=PUFF_MILLISECONDS)
        self._repeat_timer.timeout.connect(lambda: self._act(lambda gesture: gesture.repeat()))

        self._backdrop = self._add(shading.draw_shading)
        self._optimum_layer = self._add(lines.draw_optimum, cached=True)
        self._add(lines.draw_model)
        self._add(self._draw_points)
        self._add(points.draw_mistakes)
        self._add(vectors.draw_vectors)
        self._add(shading.draw_logit_scale)
        self._top_layer = self._add(self._draw_overlay)

        self._redraw()
        self.view_changed.connect(self._redraw)
        session.document.changed.connect(self._show_scene)
        session.display.changed.connect(self._show_options)
        session.clock.frame_ready.connect(self._show_frame)
        self._show_scene(session.scene)
        self.show_view(session.scene.view)

    @property
    def options(self) -> Options:
        return self.session.display.options

    @property
    def keeps_equal_axes(self) -> bool:
        return bool(self.view_box.state["aspectLocked"])

    def set_equal_axes(self, equal: bool) -> None:
        view = self.view
        self.show_view(View((view.left, view.right), (view.bottom, view.top), equal))

    def show_view(self, view: View) -> None:
        self.view_box.setAspectLocked(view.equal_axes)
        self.view_box.setRange(xRange=view.x, yRange=view.y, padding=0)
        self.view_changed.emit()

    def fit_to_data(self) -> None:
        coordinates = self._scene.points.coordinates
        fitted = view_around(coordinates, self.keeps_equal_axes)
        self.show_view(fitted if len(coordinates) else self._scene.view)

    def pan(self, pixels: Floats) -> None:
        self.view_box.translateBy(tuple(-pixels * self.view.units_per_pixel))

    def zoom(self, factors: tuple[float, float], pixel: Floats | None = None) -> None:
        """Magnify each axis about a pixel, or about the middle."""
        view, home = self.view, self._scene.view
        centre = view.to_data((view.width / 2, view.height / 2) if pixel is None else pixel)
        ranges = np.array([[view.left, view.right], [view.bottom, view.top]])
        zoomed = centre[:, None] + (ranges - centre[:, None]) / np.array(factors)[:, None]
        spans = np.ptp(zoomed, axis=1)
        relative = spans / np.ptp([home.x, home.y], axis=1)
        too_close = (relative < NARROWEST_VIEW) | (spans < 1e-11 * np.abs(centre))
        if not (too_close.any() if max(factors) > 1 else relative.max() > WIDEST_VIEW):
            equal = self.keeps_equal_axes and factors[0] == factors[1]
            self.show_view(View(tuple(zoomed[0]), tuple(zoomed[1]), equal))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Over an axis, the wheel stretches that axis alone."""
        pixel, factor = self.pixel_at(event.position()), 1.0015 ** event.angleDelta().y()
        on_left_axis, on_bottom_axis = pixel[0] < 0, pixel[1] > self.view.height
        if factor != 1:
            self.zoom((1 if on_left_axis else factor, 1 if on_bottom_axis else factor), pixel)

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
        self.pointer = pixel if self.view.contains(pixel) else None
        self._act(lambda gesture: gesture.move(pixel))
        self._show_cursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self._act(lambda gesture: gesture.release())
            self._end_gesture()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self._top_layer.update()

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
        self._gesture = None
        self._repeat_timer.stop()
        self._top_layer.update()
        self._show_cursor()

    def _show_cursor(self) -> None:
        shape = Qt.CursorShape.ArrowCursor if self.pointer is None else Qt.CursorShape.CrossCursor
        if self._gesture and self._gesture.held is not None:
            shape = Qt.CursorShape.ClosedHandCursor
        elif self.pointer is not None and self.options.tool is Tool.POINT and not self._gesture:
            shape = (
                shape if point_near(self, self.pointer) is None else Qt.CursorShape.OpenHandCursor
            )
        self.viewport().setCursor(shape)

    def _show_scene(self, scene: Scene) -> None:
        old, self._scene = self._scene, scene
        if not self._in_gesture:
            self._end_gesture()  # after an undo in mid-drag, the held point may be gone
        if scene.is_other_data_than(old) or scene.settings.task is not old.settings.task:
            self._progress = None
        if scene.is_other_data_than(old):
            self.invites_click = not len(scene.points)
            self.reset_margin()
            self.show_view(scene.view)
        default_names = ("x", "y") if scene.is_curve else ("x₁", "x₂")
        self.set_labels(*(scene.column_names or default_names)[:2])
        self._redraw()

    def _show_options(self) -> None:
        self._optimum_layer.update()
        self._redraw()

    def _show_frame(self, frame: Frame) -> None:
        old, new = self._progress, frame.progress
        self._progress = new
        if not (old and new and old.optimum is new.optimum):
            self._optimum_layer.update()
        elif old.model.weights is new.model.weights and old.problem is new.problem:
            return
        self._redraw()

    def _redraw(self, at_rest: bool = False) -> None:
        self.picture = Picture(
            self._scene, self._progress, self.options, self.view, self.devicePixelRatioF(), at_rest
        )
        if self._progress is None:
            self._optimum_layer.update()
        self._backdrop.update()
        if not at_rest:
            self._rest_timer.start()

    def _add(self, draw: Callable[[QPainter, Picture], None], cached: bool = False) -> Layer:
        return self.add_layer(lambda painter: draw(painter, self.picture), cached)

    def _draw_points(self, painter: QPainter, picture: Picture) -> None:
        self._point_painter.draw(painter, picture, self._gesture.held if self._gesture else None)

    def _draw_overlay(self, painter: QPainter, picture: Picture) -> None:
        painter.setPen(pen(THEME.outline))
        painter.drawRect(picture.area.adjusted(0.5, 0.5, -0.5, -0.5))
        if self.invites_click:
            pointer.draw_hint(painter, picture)
        pointer.draw_pointer(painter, picture, self.pointer)
