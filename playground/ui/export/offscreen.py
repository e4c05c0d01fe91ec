"""The canvas as it is exported: off screen, without the pointer, and with its key below."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from playground.evaluation.refits import refits_of
from playground.geometry.tiles import tiles
from playground.scene.comparison import model_names
from playground.scene.scene import Scene, View
from playground.scene.view_options import Perspective, ViewOptions
from playground.training.frame import Frame, Progress
from playground.ui.artists.artist import Artist
from playground.ui.canvas.heading import Heading, describe
from playground.ui.canvas.key_strip import INDENT, class_entries, key_entries
from playground.ui.canvas.scene_view import SceneView
from playground.ui.plotting.key import draw_key, key_height
from playground.ui.plotting.painting import Labels
from playground.ui.style.text import steady_number
from playground.ui.style.theme import THEME, text_font


class OffscreenCanvas(QWidget):
    """A tile for each model."""

    def __init__(self, frame: Frame, view: View, options: ViewOptions, size: QSize) -> None:
        super().__init__()
        self.resize(size)
        self._names = model_names(frame.scene)
        self.tiles = []
        for index, own in enumerate(frame.models):
            heading = Heading.of(self._names[index], index, own) if frame.compared else None
            tile = Tile(replace(own.scene, view=view), options, heading)
            tile.show_progress(own.progress)
            tile.show_refits(refits_of(own.scene, options))
            self.destroyed.connect(tile.deleteLater)
            self.tiles.append(tile)
        has_points = options.view_of(frame.scene) is not Perspective.BOWL
        self.key = class_entries(frame.scene) * has_points + key_entries(self.tiles)
        width = size.width() - 2 * INDENT
        height = size.height() - key_height(self.key, width)
        self._key_area = QRectF(INDENT, height, width, size.height() - height)
        self._places = tiles(len(frame.models), size.width(), height)
        for tile, place in zip(self.tiles, self._places, strict=True):
            tile.settle(QSize(*place[2:]))

    def show_moment(self, progresses: Sequence[Progress | None]) -> None:
        """One frame of an animation."""
        for index, (tile, progress) in enumerate(zip(self.tiles, progresses, strict=True)):
            tile.counts_steps = tile.heading is None
            tile.show_progress(progress)
            if tile.heading and progress:
                tile.show_heading(Heading(self._names[index], index, *describe(progress)))

    def paint_for_export(self, painter: QPainter, pixel_ratio: float) -> None:
        draw_key(painter, self._key_area, self.key)
        for tile, place in zip(self.tiles, self._places, strict=True):
            painter.save()
            painter.translate(*place[:2])
            tile.paint_for_export(painter, pixel_ratio)
            painter.restore()


class Tile(SceneView):
    def __init__(self, scene: Scene, options: ViewOptions, heading: Heading | None) -> None:
        super().__init__(scene, options)
        self.counts_steps = False
        self.show_heading(heading)
        self.add_picture_layer(self._draw_step)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def settle(self, size: QSize) -> None:
        self.resize(size)
        self.show()
        for _ in range(2):  # the axes' margins settle after the first layout
            self.board.grid.activate()
            QApplication.sendPostedEvents(self.scene())

    def _draw_step(self, painter: QPainter, artist: Artist) -> None:
        if self.counts_steps and (progress := artist.picture.progress):
            text = f"step {progress.step:,}  ·  cost {steady_number(progress.shown_cost)}"
            labels = Labels(artist.picture.area.adjusted(5, 5, -5, -5))
            labels.add(text, text_font(1.1, bold=True), QColor(THEME.ink), np.zeros(2))
            labels.draw(painter)
