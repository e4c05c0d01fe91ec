"""The canvas as it is exported: off screen, without the pointer, and with a key to the classes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from playground.geometry.tiles import tiles
from playground.scene.comparison import model_names
from playground.scene.scene import Scene, View
from playground.scene.view_options import ViewOptions
from playground.training.frame import Frame, Progress
from playground.ui.canvas.heading import Heading, describe
from playground.ui.canvas.scene_view import SceneView
from playground.ui.painters.painter import Painter
from playground.ui.plotting.painting import Labels
from playground.ui.style.text import steady_number
from playground.ui.style.theme import THEME, text_font


class OffscreenCanvas(QWidget):
    """A tile for each model."""

    def __init__(self, frame: Frame, view: View, options: ViewOptions, size: QSize) -> None:
        super().__init__()
        self.resize(size)
        self._names = model_names(frame.scene)
        self._places = tiles(len(frame.models), size.width(), size.height())
        self.tiles = []
        for index, (own, place) in enumerate(zip(frame.models, self._places, strict=True)):
            heading = Heading.of(self._names[index], index, own) if frame.compared else None
            tile = Tile(replace(own.scene, view=view), options, QSize(*place[2:]), heading)
            tile.show_progress(own.progress)
            tile.has_key = index == 0
            self.destroyed.connect(tile.deleteLater)
            self.tiles.append(tile)

    def show_moment(self, progresses: Sequence[Progress | None]) -> None:
        """One frame of an animation."""
        for index, (tile, progress) in enumerate(zip(self.tiles, progresses, strict=True)):
            tile.counts_steps = tile.heading is None
            tile.show_progress(progress)
            if tile.heading and progress:
                tile.show_heading(Heading(self._names[index], index, *describe(progress)))

    def paint_for_export(self, painter: QPainter, pixel_ratio: float) -> None:
        for tile, place in zip(self.tiles, self._places, strict=True):
            painter.save()
            painter.translate(*place[:2])
            tile.paint_for_export(painter, pixel_ratio)
            painter.restore()


class Tile(SceneView):
    def __init__(
        self, scene: Scene, options: ViewOptions, size: QSize, heading: Heading | None
    ) -> None:
        super().__init__(scene, options)
        self.counts_steps = False
        self.show_heading(heading)
        self.add_picture_layer(self._draw_step)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(size)
        self.show()
        for _ in range(2):  # the axes' margins settle after the first layout
            self.plotItem.layout.activate()
            QApplication.sendPostedEvents(self.scene())

    def _draw_step(self, painter: QPainter, kind: Painter) -> None:
        if self.counts_steps and (progress := kind.picture.progress):
            text = f"step {progress.step:,}  ·  cost {steady_number(progress.cost)}"
            labels = Labels(kind.picture.area.adjusted(5, 5, -5, -5))
            labels.add(text, text_font(1.1, bold=True), QColor(THEME.ink), np.zeros(2))
            labels.draw(painter)
