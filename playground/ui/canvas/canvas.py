"""The canvas: keeps its layers in step with the scene and the frames, and routes the mouse."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter

from playground.geometry.layout import shown_places
from playground.model.arrays import Floats
from playground.scene.scene import Scene
from playground.training.frame import Frame, Progress
from playground.ui.canvas import contours, lines, pointer, points, shading, vectors
from playground.ui.canvas.axes import ScenePlot
from playground.ui.canvas.gestures import Gesture, gesture_for, point_near
from playground.ui.canvas.handles import handle_near
from playground.ui.canvas.picture import Picture
from playground.ui.display import Options, Tool
from playground.ui.painting import pen
from playground.ui.plot import Layer
from playground.ui.session import Session
from playground.ui.theme import THEME

REST_MILLISECONDS = 250
PUFF_MILLISECONDS = 33


class Canvas(ScenePlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session.scene)
        self.session = session
        self.setObjectName("canvas")
        self.setAccessibleName("Canvas")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pointer: Floats | None = None
        self.invites_click = not session.scene.column_names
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
        self._references = self._add(lines.draw_references, cached=True)
        self._add(contours.draw_contours)
        self._add(lines.draw_model)
        self._add(self._draw_points)
        self._add(points.draw_rings)
        self._add(self._draw_vectors)
        self._add(shading.draw_colour_key)
        self._top_layer = self._add(self._draw_overlay)

        self._redraw()
        self.view_changed.connect(self._redraw)
        session.document.changed.connect(self._show_scene)
        session.display.changed.connect(self._show_options)
        session.display.hover_changed.connect(lambda: self._top_layer.update())
        session.clock.frame_ready.connect(self._show_frame)

    @property
    def options(self) -> Options:
        return self.session.display.options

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
        if scene.is_other_data_than(old) or _kind(scene) != _kind(old):
            self._progress = None
        if (scene.settings.cut, scene.sample) != (old.settings.cut, old.sample):
            self._references.update()
        self.follow(scene)
        self._redraw()

    def _show_options(self) -> None:
        self._references.update()
        self._redraw()

    def _show_frame(self, frame: Frame) -> None:
        old, new = self._progress, frame.progress
        self._progress = new
        if not (old and new and old.optimum is new.optimum):
            self._references.update()
        elif old.now is new.now and old.scene is new.scene:
            return
        self._redraw()

    def _redraw(self, at_rest: bool = False) -> None:
        self.picture = Picture(
            self.shown_scene, self._progress, self.options, self.view, self.pixel_ratio, at_rest
        )
        if self._progress is None:
            self._references.update()
        self._backdrop.update()
        if not at_rest:
            self._rest_timer.start()

    def _add(self, draw: Callable[[QPainter, Picture], None], cached: bool = False) -> Layer:
        return self.add_layer(lambda painter: draw(painter, self.picture), cached)

    def _draw_points(self, painter: QPainter, picture: Picture) -> None:
        self._point_painter.draw(painter, picture, self._gesture.held if self._gesture else None)

    def _draw_vectors(self, painter: QPainter, picture: Picture) -> None:
        vectors.draw_vectors(painter, picture, self._gesture.held_mark if self._gesture else None)

    def _draw_overlay(self, painter: QPainter, picture: Picture) -> None:
        painter.setPen(pen(THEME.outline))
        painter.drawRect(picture.area.adjusted(0.5, 0.5, -0.5, -0.5))
        lit = self.session.display.hovered_point
        if lit is not None:
            places = shown_places(picture.scene)[lit : lit + 1]
            points.draw_rings_at(painter, picture, places, THEME.ink, 2.5)
        if self.invites_click:
            pointer.draw_hint(painter, picture)
        pointer.draw_pointer(painter, picture, self.pointer, reads_out=self._gesture is None)


def _kind(scene: Scene) -> object:
    """A frame cannot be drawn on a scene of another kind, even for a moment."""
    return scene.settings.task, scene.settings.inputs, scene.settings.loss_name
