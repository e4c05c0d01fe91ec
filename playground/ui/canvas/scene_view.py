"""A scene and its model, drawn in layers. The canvas adds the mouse; exports use it as it is."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter

from playground.live import timing
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.canvas import contours, lines, pointer, points, shading, vectors
from playground.ui.canvas.axes import ScenePlot
from playground.ui.canvas.class_key import draw_class_key
from playground.ui.canvas.heading import Heading, draw_heading, heading_height
from playground.ui.canvas.picture import Picture
from playground.ui.plotting.painting import pen
from playground.ui.plotting.plot import BEFORE_CLIPPING, Layer
from playground.ui.state.view_state import ViewOptions
from playground.ui.style.theme import THEME


class SceneView(ScenePlot):
    picture: Picture

    def __init__(self, scene: Scene, options: ViewOptions) -> None:
        super().__init__(scene)
        self.options = options
        self._progress: Progress | None = None
        self._point_painter = points.PointPainter()
        self._rest_timer = QTimer(self, singleShot=True, interval=round(1000 * timing.REST))
        self._rest_timer.timeout.connect(lambda: self._redraw(at_rest=True))
        add = self.add_picture_layer
        self.has_key = False
        backdrop = add(shading.draw_shading)
        self._references = add(lines.draw_references, cached=True)
        under_points = add(_draw_under_points)
        self._points = add(
            lambda painter, picture: self._point_painter.draw(painter, picture, self.held_point)
        )
        self._model_layers = (backdrop, under_points, add(self._draw_over_points))
        self.heading: Heading | None = None
        self._heading_layer = Layer(self.plotItem, self._draw_heading)
        self._heading_layer.setZValue(BEFORE_CLIPPING - 1)  # before the axes too
        self.plotItem.geometryChanged.connect(self._make_room_for_heading)
        self._redraw()
        self.view_changed.connect(self._redraw)

    @property
    def held_point(self) -> int | None:
        return None

    @property
    def held_mark(self) -> vectors.Mark | None:
        return None

    def add_picture_layer(
        self, draw: Callable[[QPainter, Picture], None], cached: bool = False
    ) -> Layer:
        return self.add_layer(lambda painter: draw(painter, self.picture), cached)

    def show_scene(self, scene: Scene) -> None:
        old = self.shown_scene
        if scene.is_other_data_than(old) or _kind(scene) != _kind(old):
            self._progress = None
        if (scene.settings.cut, scene.sample) != (old.settings.cut, old.sample):
            self._references.update()
        self.follow(scene)
        if (
            self._progress
            and not self.picture.at_rest
            and scene.without_points == old.without_points
        ):
            self.picture = replace(self.picture, scene=scene)
            self._points.update()
            self._rest_timer.start()
        else:
            self._redraw()

    def keep_model_as_pixels(self, keeps: bool) -> None:
        """While points are edited, a frame in which only they have moved is then cheap."""
        for layer in self._model_layers:
            layer.set_cached(keeps)

    def show_options(self, options: ViewOptions) -> None:
        self.options = options
        self._references.update()
        self._redraw()

    def show_progress(self, new: Progress | None) -> None:
        old, self._progress = self._progress, new
        if not (old and new and old.optimum is new.optimum):
            self._references.update()
        elif old.now is new.now and old.scene is new.scene:
            return
        self._redraw()

    def show_heading(self, heading: Heading | None) -> None:
        """With one, it is a tile of a comparison, and its axes go without titles."""
        if heading != self.heading:
            had_one, self.heading = self.heading is not None, heading
            self._heading_layer.update()
            if had_one != (heading is not None):
                self.titles_axes = heading is None
                self.name_axes()
                self._make_room_for_heading()

    def adopt_appearance(self, scale: float) -> None:
        super().adopt_appearance(scale)
        self._point_painter = points.PointPainter()
        self._redraw()

    def _make_room_for_heading(self) -> None:
        width = self.plotItem.rect().width()
        height = heading_height(width) if self.heading else 0
        self._heading_layer.cover(QRectF(0, 0, width, height))
        self.plotItem.layout.setContentsMargins(
            0, height + 4 if height else 8, 10 if height else 20, 0
        )

    def _draw_over_points(self, painter: QPainter, picture: Picture) -> None:
        points.draw_rings(painter, picture)
        vectors.draw_vectors(painter, picture, self.held_mark)
        shading.draw_colour_key(painter, picture)
        if self.has_key:
            draw_class_key(painter, picture)
        pointer.draw_probe(painter, picture)
        painter.setPen(pen(THEME.outline))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(picture.area.adjusted(0.5, 0.5, -0.5, -0.5))

    def _draw_heading(self, painter: QPainter) -> None:
        if self.heading:
            draw_heading(painter, self.heading, self._heading_layer.boundingRect())

    def prepare_export(self) -> None:
        self._redraw(at_rest=True)

    def _redraw(self, at_rest: bool = False) -> None:
        self.picture = Picture(
            self.shown_scene, self._progress, self.options, self.view, self.pixel_ratio, at_rest
        )
        if self._progress is None:
            self._references.update()
        for layer in self._model_layers:
            layer.update()
        if not at_rest:
            self._rest_timer.start()


def _draw_under_points(painter: QPainter, picture: Picture) -> None:
    contours.draw_contours(painter, picture)
    lines.draw_model(painter, picture)


def _kind(scene: Scene) -> object:
    """A frame cannot be drawn on a scene of another kind, even for a moment."""
    return scene.settings.task, scene.settings.inputs, scene.settings.loss_name
