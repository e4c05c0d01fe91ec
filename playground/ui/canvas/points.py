"""The layers of points, and of the rings that mark mistakes."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from playground.model.arrays import Ints
from playground.scene.points import Points
from playground.scene.settings import Task
from playground.ui.canvas.picture import Picture
from playground.ui.markers import marker_sprite, ring_sprite, stamp
from playground.ui.theme import THEME


def marker_radius(points: int) -> float:
    return 5.0 if points <= 400 else 4.0 if points <= 2000 else 2.8 if points <= 20_000 else 1.8


class PointPainter:
    """Keeps the points as one picture. New points are added to it, and a dragged one is drawn
    apart, so neither costs more among a hundred thousand than among ten."""

    def __init__(self) -> None:
        self._sheet = QPixmap()
        self._look: object = None
        self._drawn = Points.none()

    def draw(self, painter: QPainter, picture: Picture, held: int | None) -> None:
        points, view = picture.scene.points, picture.view
        look = (
            view,
            picture.pixel_ratio,
            picture.scene.settings.task,
            marker_radius(len(points)),
            held,
        )
        if look != self._look or not self._only_gained(points, held):
            self._look, self._drawn = look, Points.none()
            self._sheet = QPixmap(picture.area.size().toSize() * picture.pixel_ratio)
            self._sheet.setDevicePixelRatio(picture.pixel_ratio)
            self._sheet.fill(Qt.GlobalColor.transparent)
        if len(points) > len(self._drawn):
            new_rows = np.arange(len(self._drawn), len(points))
            with QPainter(self._sheet) as sheet_painter:
                _stamp_points(sheet_painter, picture, new_rows[new_rows != held])
        self._drawn = points
        painter.drawPixmap(QPointF(), self._sheet)
        if held is not None and held < len(points):
            _stamp_points(painter, picture, np.array([held]), magnify=1.3)

    def _only_gained(self, points: Points, held: int | None) -> bool:
        drawn = self._drawn
        if points is drawn or (held is not None and points.classes is drawn.classes):
            return True
        return len(points) >= len(drawn) and points.select(np.arange(len(drawn))) == drawn


def draw_mistakes(painter: QPainter, picture: Picture) -> None:
    progress, points = picture.classifier, picture.scene.points
    if progress is None or not picture.options.mistakes:
        return
    pixels = picture.view.to_pixels(progress.mistakes)
    ring = ring_sprite(THEME.danger, 2.1 * marker_radius(len(points)), picture.pixel_ratio)
    stamp(painter, ring, pixels[picture.view.contains(pixels, 12)], picture.pixel_ratio)


def _stamp_points(painter: QPainter, picture: Picture, rows: Ints, magnify: float = 1.0) -> None:
    scene = picture.scene
    radius = magnify * marker_radius(len(scene.points))
    pixels = picture.view.to_pixels(scene.points.coordinates[rows, :2])
    visible = picture.view.contains(pixels, margin=2 * radius)
    classes = scene.points.classes[rows]
    if scene.settings.task is Task.REGRESSION:
        classes = np.zeros_like(classes)
    for shape in np.unique(classes).tolist():
        in_use = shape < max(scene.usable_classes, 1)
        colour = THEME.classes[shape] if in_use else THEME.disabled
        marker = marker_sprite(shape, colour, radius, picture.pixel_ratio)
        stamp(painter, marker, pixels[visible & (classes == shape)], picture.pixel_ratio)
