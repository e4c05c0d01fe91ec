"""One model's picture in an export, whole or as the layers of an animation."""

from enum import Enum, auto

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication

from playground.scene.scene import Scene
from playground.scene.view_options import ViewOptions
from playground.ui.artists import layers
from playground.ui.artists.artist import Artist
from playground.ui.artists.points import draw_rings
from playground.ui.canvas.heading import Heading
from playground.ui.canvas.scene_view import SceneView
from playground.ui.plotting.painting import Labels
from playground.ui.style.theme import THEME, text_font


class Depth(Enum):
    GROUND = auto()  # the shading, and among few points the lines that stay from frame to frame
    UNDER = auto()
    STILL = auto()  # the points and the axes
    OVER = auto()


class Tile(SceneView):
    def __init__(self, scene: Scene, options: ViewOptions, heading: Heading | None) -> None:
        self._draws_only_still, self._filmed_ratio = False, 1.0
        super().__init__(scene, options)
        self.caption, self.is_alarming = "", False
        self.show_heading(heading)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setBackground(None)
        self.setUpdatesEnabled(False)  # it is painted only on request

    def settle(self, size: QSize) -> None:
        self.resize(size)
        self.show()
        for _ in range(2):  # the axes' margins settle after the first layout
            self.board.grid.activate()
            QApplication.sendPostedEvents(self.scene())

    def paint_whole(self, painter: QPainter, pixel_ratio: float) -> None:
        self.paint_for_export(painter, pixel_ratio)
        self._draw_caption(painter)

    @property
    def pixel_ratio(self) -> float:
        return self._export_ratio or self._filmed_ratio

    def film(self, pixel_ratio: float, is_last: bool) -> None:
        """Get ready to paint a frame. A 3-D view that moves in the window is too coarse for one."""
        self.is_filmed, self._filmed_ratio = True, pixel_ratio
        self._redraw(at_rest=is_last or self.solid is not None)

    def paint_depth(self, painter: QPainter, pixel_ratio: float, depth: Depth) -> None:
        if depth is Depth.STILL:
            self._draws_only_still = True
            self.paint_for_export(painter, pixel_ratio)
            self._draws_only_still = False
            return
        if depth is Depth.OVER:
            self._draw_heading(painter)
        if self.solid and depth is Depth.GROUND:
            self._draw_solid(painter)
        elif not self.solid:
            lower = {Depth.GROUND: self._draw_lowest, Depth.UNDER: self._draw_under}
            draw = lower.get(depth, self._draw_over)
            painter.save()
            painter.translate(self.view_box.pos())
            painter.setClipRect(self.area, Qt.ClipOperation.IntersectClip)
            with np.errstate(all="ignore"):
                draw(painter, self.artist)
            painter.restore()
        if depth is Depth.OVER:
            self._draw_caption(painter)

    def _draw_lowest(self, painter: QPainter, artist: Artist) -> None:
        self._draw_base(painter, artist)
        if not artist.picture.is_dense:
            self._draw_references(painter, artist)

    def _draw_under(self, painter: QPainter, artist: Artist) -> None:
        layers.draw_errors(painter, artist)
        if not artist.picture.is_dense:
            layers.draw_lines(painter, artist)

    def _draw_over(self, painter: QPainter, artist: Artist) -> None:
        draw_rings(painter, artist)
        if artist.picture.is_dense:
            self._draw_references(painter, artist)
            layers.draw_lines(painter, artist)
        self._draw_annotations(painter, artist)

    def _draw(self, painter: QPainter, artist: Artist) -> None:
        if self._draws_only_still:
            self._points.draw(painter, artist.picture, None)
            self._draw_border(painter)
        else:
            super()._draw(painter, artist)

    def _draw_solid(self, painter: QPainter) -> None:
        if not self._draws_only_still:
            super()._draw_solid(painter)

    def _draw_heading(self, painter: QPainter) -> None:
        if not self._draws_only_still:
            super()._draw_heading(painter)

    def _draw_caption(self, painter: QPainter) -> None:
        """In a comparison, the heading says it."""
        if self.caption and not self.heading:
            labels = Labels(self.view_box.geometry().adjusted(5, 5, -5, -5))
            colour = QColor(THEME.danger if self.is_alarming else THEME.ink)
            labels.add(self.caption, text_font(1.2, bold=True), colour, np.zeros(2))
            labels.draw(painter)
