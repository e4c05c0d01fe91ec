"""The canvas as it is exported: off screen, without the pointer, and with its key below."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from playground.evaluation.refits import refits_of
from playground.scene.comparison import model_names
from playground.scene.scene import Scene, View
from playground.scene.view_options import Perspective, ViewOptions
from playground.training.frame import Frame, Progress
from playground.training.status import Status
from playground.ui.canvas.heading import Heading, describe
from playground.ui.canvas.key_strip import INDENT, class_entries, key_entries
from playground.ui.canvas.scene_view import SceneView
from playground.ui.canvas.tiling import place_tiles
from playground.ui.plotting.key import draw_key, key_height
from playground.ui.plotting.painting import Labels
from playground.ui.plotting.plot import Layer
from playground.ui.style.text import steady_number
from playground.ui.style.theme import THEME, text_font


class OffscreenCanvas(QWidget):
    """A tile for each model."""

    def __init__(self, frame: Frame, view: View, options: ViewOptions, size: QSize) -> None:
        super().__init__()
        self.resize(size)
        self._frame, self._names = frame, model_names(frame.scene)
        self.tiles = []
        for index, own in enumerate(frame.models):
            heading = Heading.of(self._names[index], index, own) if frame.compared else None
            tile = Tile(replace(own.scene, view=view), options, heading)
            tile.show_progress(own.progress)
            tile.alarm = _alarm(own)
            tile.show_refits(refits_of(own.scene, options))
            self.destroyed.connect(tile.deleteLater)
            self.tiles.append(tile)
        has_points = options.view_of(frame.scene) is not Perspective.BOWL
        self.key = class_entries(frame.scene) * has_points + key_entries(self.tiles)
        width = size.width() - 2 * INDENT
        height = size.height() - key_height(self.key, width)
        self._key_area = QRectF(INDENT, height, width, size.height() - height)
        self._places = place_tiles(self.tiles, size.width(), height, 1)
        for tile, place in zip(self.tiles, self._places, strict=True):
            tile.settle(QSize(*place[2:]))

    def show_moment(self, progresses: Sequence[Progress | None]) -> None:
        """One frame of an animation. A model that has taken its last step has its verdict."""
        models = zip(self.tiles, progresses, self._frame.models, strict=True)
        for index, (tile, progress, own) in enumerate(models):
            has_ended = bool(progress and own.progress and progress.step == own.progress.step)
            tile.counts_steps, tile.alarm = tile.heading is None, _alarm(own) * has_ended
            tile.show_progress(progress)
            if tile.heading and progress:
                under_way = Heading(self._names[index], index, *describe(progress))
                tile.show_heading(
                    Heading.of(self._names[index], index, own) if has_ended else under_way
                )

    def paint_for_export(self, painter: QPainter, pixel_ratio: float) -> None:
        draw_key(painter, self._key_area, self.key)
        for tile, place in zip(self.tiles, self._places, strict=True):
            painter.save()
            painter.translate(*place[:2])
            tile.paint_for_export(painter, pixel_ratio)
            painter.restore()


def _alarm(frame: Frame) -> str:
    if not (frame.progress and frame.status.is_alarming):
        return ""
    when = "after" if frame.status is Status.DIVERGED else "at"
    return f"{frame.status.capitalize()} {when} step {frame.progress.step:,}"


class Tile(SceneView):
    def __init__(self, scene: Scene, options: ViewOptions, heading: Heading | None) -> None:
        super().__init__(scene, options)
        self.counts_steps, self.alarm = False, ""
        self.show_heading(heading)
        # It is no part of the flat picture, which a 3-D view hides.
        self._caption = Layer(self.board, self._draw_caption)
        self._caption.setZValue(1)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def settle(self, size: QSize) -> None:
        self.resize(size)
        self.show()
        for _ in range(2):  # the axes' margins settle after the first layout
            self.board.grid.activate()
            QApplication.sendPostedEvents(self.scene())
        self._caption.cover(self.board.rect())

    def _draw_caption(self, painter: QPainter) -> None:
        """In a comparison, the heading says all this."""
        progress = self.picture.progress
        if progress is None or self.heading or not (self.counts_steps or self.alarm):
            return
        text = f"step {progress.step:,}  ·  cost {steady_number(progress.shown_cost)}"
        colour = QColor(THEME.danger if self.alarm else THEME.ink)
        labels = Labels(self.view_box.geometry().adjusted(5, 5, -5, -5))
        labels.add(self.alarm or text, text_font(1.2, bold=True), colour, np.zeros(2))
        labels.draw(painter)
