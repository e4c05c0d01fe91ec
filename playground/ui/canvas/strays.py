"""Marks at the canvas's edge for the points that are out of view."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from playground.model.arrays import Floats
from playground.names import counted
from playground.ui.artists.kinds import shown_places
from playground.ui.artists.picture import Picture
from playground.ui.plotting.painting import Labels, as_complex, draw_arrow, pen, point
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font

RADIUS, INSET = 9, 11
CELL = 120  # pixels along the edge that share one mark


class Strays:
    def __init__(self) -> None:
        self._found_for: object = None
        self._label_boxes: list[QRectF] = []
        self._marks, self._ways, self._count = np.empty((0, 2)), np.empty((0, 2)), 0

    def has_mark_at(self, pixel: Floats) -> bool:
        """Its label counts too."""
        if not self._count:
            return False
        is_on_label = any(box.contains(point(pixel)) for box in self._label_boxes)
        return is_on_label or bool((np.hypot(*(self._marks - pixel).T) <= RADIUS + 3).any())

    def draw(self, painter: QPainter, picture: Picture) -> None:
        self._find(picture)
        if not self._count:
            return
        for pixel, way in zip(self._marks, self._ways, strict=True):
            painter.setPen(pen(THEME.card, 1.5))
            painter.setBrush(QColor(THEME.ink))
            painter.drawEllipse(point(pixel), RADIUS, RADIUS)
            middle, reach = as_complex(pixel), 6 * as_complex(way)
            draw_arrow(painter, middle - reach, middle + reach, QColor(THEME.card), 1)
        labels, inward = Labels(picture.area), -self._ways[0]
        text = f"{counted(self._count, 'point')} out of view: click to show"
        beside = self._marks[0] + (RADIUS + 3) * inward
        labels.add(text, text_font(SMALL_TEXT), QColor(THEME.ink), beside, inward)
        labels.draw(painter)
        self._label_boxes = labels.boxes

    def _find(self, picture: Picture) -> None:
        scene, view = picture.scene, picture.view
        wanted = (id(scene.points), scene.axes, view)
        if wanted == self._found_for:
            return
        self._found_for, self._points = wanted, scene.points  # kept, so that its id stays its own
        pixels = view.to_pixels(shown_places(scene))
        outside = pixels[~view.contains(pixels, margin=2)]
        self._count = len(outside)
        if not self._count:
            return
        at_edge = np.clip(outside, INSET, (view.width - INSET, view.height - INSET))
        firsts = np.unique(at_edge // CELL @ (1, 1e4), return_index=True)[1]
        ways = np.sign(outside - at_edge)[firsts]
        self._marks = at_edge[firsts]
        self._ways = ways / np.maximum(np.linalg.norm(ways, axis=1, keepdims=True), 1)
