"""A scene and its model, drawn in layers. The canvas adds the mouse; exports use it as it is."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter

from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.canvas import contours, lines, points, shading, vectors
from playground.ui.canvas.axes import ScenePlot
from playground.ui.canvas.picture import Picture
from playground.ui.display import Options
from playground.ui.painting import pen
from playground.ui.plot import Layer
from playground.ui.theme import THEME

REST_MILLISECONDS = 250


class SceneView(ScenePlot):
    def __init__(self, scene: Scene, options: Options) -> None:
        super().__init__(scene)
        self.options = options
        self._progress: Progress | None = None
        self._point_painter = points.PointPainter()
        self._rest_timer = QTimer(self, singleShot=True, interval=REST_MILLISECONDS)
        self._rest_timer.timeout.connect(lambda: self._redraw(at_rest=True))
        add = self.add_picture_layer
        self._backdrop = add(shading.draw_shading)
        self._references = add(lines.draw_references, cached=True)
        add(contours.draw_contours)
        add(lines.draw_model)
        add(lambda painter, picture: self._point_painter.draw(painter, picture, self.held_point))
        add(points.draw_rings)
        add(lambda painter, picture: vectors.draw_vectors(painter, picture, self.held_mark))
        add(shading.draw_colour_key)
        add(_draw_border)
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
        self._redraw()

    def show_options(self, options: Options) -> None:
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

    def prepare_export(self) -> None:
        self._redraw(at_rest=True)

    def _redraw(self, at_rest: bool = False) -> None:
        self.picture = Picture(
            self.shown_scene, self._progress, self.options, self.view, self.pixel_ratio, at_rest
        )
        if self._progress is None:
            self._references.update()
        self._backdrop.update()
        if not at_rest:
            self._rest_timer.start()


def _draw_border(painter: QPainter, picture: Picture) -> None:
    painter.setPen(pen(THEME.outline))
    painter.drawRect(picture.area.adjusted(0.5, 0.5, -0.5, -0.5))


def _kind(scene: Scene) -> object:
    """A frame cannot be drawn on a scene of another kind, even for a moment."""
    return scene.settings.task, scene.settings.inputs, scene.settings.loss_name
