"""The canvas as it is exported: off screen, without the pointer, and with its key below."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from playground.evaluation.refits import refits_of
from playground.scene.comparison import model_names
from playground.scene.scene import View
from playground.scene.view_options import Perspective, ViewOptions
from playground.training.frame import Frame, Progress
from playground.training.status import Status
from playground.ui.canvas.heading import Heading, describe
from playground.ui.canvas.key_strip import INDENT, class_entries, key_entries
from playground.ui.canvas.tiling import place_tiles
from playground.ui.export.tile import Depth, Tile
from playground.ui.plotting.key import draw_key, key_height
from playground.ui.style.text import steady_number


class OffscreenCanvas(QWidget):
    """A tile for each model."""

    def __init__(self, frame: Frame, view: View, options: ViewOptions, size: QSize) -> None:
        super().__init__()
        self.resize(size)
        self._frame, self._names = frame, model_names(frame.scene)
        self.has_counter, self.count = True, ""  # the step and the cost, in an animation
        self.tiles = []
        for index, own in enumerate(frame.models):
            heading = Heading.of(self._names[index], index, own) if frame.compared else None
            tile = Tile(replace(own.scene, view=view), options, heading)
            tile.show_progress(own.progress or own.pictured)
            tile.caption, tile.is_alarming = _alarm(own), True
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

    def show_moment(
        self, progresses: Sequence[Progress | None], pixel_ratio: float, is_last: bool
    ) -> None:
        """One frame of an animation. A model that has taken its last step has its verdict."""
        furthest = max(filter(None, progresses), key=lambda each: each.step)
        self.count = f"step {furthest.step:,}" if self._frame.compared else _count(furthest)
        models = zip(self.tiles, progresses, self._frame.models, strict=True)
        for index, (tile, progress, own) in enumerate(models):
            if progress and own.progress:
                has_ended, name = progress.step == own.progress.step, self._names[index]
                tile.is_alarming = has_ended and own.status.is_alarming
                tile.caption = (
                    _alarm(own) if tile.is_alarming else _count(progress) * self.has_counter
                )
                tile.show_progress(progress)
                if tile.heading and has_ended:
                    tile.show_heading(Heading.of(name, index, own))
                elif tile.heading:
                    tile.show_heading(Heading(name, index, *describe(progress)))
            tile.film(pixel_ratio, is_last)

    def paint_for_export(self, painter: QPainter, pixel_ratio: float) -> None:
        draw_key(painter, self._key_area, self.key)
        for tile in self._each_in_place(painter):
            tile.paint_whole(painter, pixel_ratio)

    def paint_depth(self, painter: QPainter, pixel_ratio: float, depth: Depth) -> None:
        if depth is Depth.STILL:
            draw_key(painter, self._key_area, self.key)
        for tile in self._each_in_place(painter):
            tile.paint_depth(painter, pixel_ratio, depth)

    def _each_in_place(self, painter: QPainter) -> Iterator[Tile]:
        for tile, place in zip(self.tiles, self._places, strict=True):
            painter.save()
            painter.translate(*place[:2])
            yield tile
            painter.restore()


def _count(progress: Progress) -> str:
    return f"step {progress.step:,}  ·  cost {steady_number(progress.shown_cost)}"


def _alarm(frame: Frame) -> str:
    if not (frame.progress and frame.status.is_alarming):
        return ""
    when = "after" if frame.status is Status.DIVERGED else "at"
    return f"{frame.status.capitalize()} {when} step {frame.progress.step:,}"
