"""A small picture of a lesson's page, as it is once it has been played."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from playground.evaluation.refits import refits_of
from playground.geometry.tiles import tiles
from playground.geometry.viewport import Viewport
from playground.lessons.lesson import Page
from playground.scene.scene import Scene
from playground.scene.view_options import ViewOptions
from playground.training.fit import fit_all
from playground.training.frame import Frame
from playground.ui.artists import layers
from playground.ui.artists.kinds import artist_for
from playground.ui.artists.marks import draw_marks
from playground.ui.artists.picture import Picture
from playground.ui.artists.points import PointSheet
from playground.ui.plotting.painting import pen
from playground.ui.style.theme import THEME

SHRINK = 0.5
STEPS_SHOWN = {"step": 1, "none": 0}  # otherwise the optimum
RACE_STEPS = 4  # where the models differ only in how they get there


def cover_frame(page: Page) -> Frame:
    scene = page.played.scene
    is_race = scene.pinned and all(model.settings.alpha for model in scene.models)
    return fit_all(scene, RACE_STEPS if is_race else STEPS_SHOWN.get(page.script.play), ())


@np.errstate(all="ignore")  # a power may overflow, and a transform may have no value
def thumbnail(page: Page, frame: Frame, size: QSize, pixel_ratio: float) -> QPixmap:
    pixmap = QPixmap(size * pixel_ratio)
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(QColor(THEME.card))
    options = ViewOptions(**page.played.arrangement.view_options)
    shrink = SHRINK * (0.7 if len(frame.models) > 2 else 1)
    places = tiles(len(frame.models), int(size.width() / shrink), int(size.height() / shrink), 0)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(shrink, shrink)
        for own, (left, top, width, height) in zip(frame.models, places, strict=True):
            view = _viewport(own.scene, width, height)
            picture = Picture(own.scene, own.progress, options, view, pixel_ratio * shrink, True)
            picture = replace(picture, refits=refits_of(own.scene, options))
            painter.save()
            painter.translate(left, top)
            painter.setClipRect(picture.area)
            artist = artist_for(own.scene)(picture)
            layers.draw_backdrop(painter, artist)
            layers.draw_references(painter, artist)
            if own.progress:
                artist.draw_errors(painter)
                artist.draw_model(painter)
            PointSheet().draw(painter, picture, None)
            draw_marks(painter, artist.marks if own.progress and options.vectors else [])
            painter.setPen(pen(THEME.outline, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(picture.area)
            painter.restore()
    return pixmap


def _viewport(scene: Scene, width: int, height: int) -> Viewport:
    (left, right), (bottom, top) = scene.view.x, scene.view.y
    if heights := artist_for(scene).fixed_heights(scene):
        bottom, top = heights
    elif scene.view.equal_axes:
        per_pixel = max((right - left) / width, (top - bottom) / height) / 2
        x, y = (left + right) / 2, (bottom + top) / 2
        left, right = x - per_pixel * width, x + per_pixel * width
        bottom, top = y - per_pixel * height, y + per_pixel * height
    return Viewport(left, right, bottom, top, width, height)
