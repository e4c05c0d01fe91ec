"""Repeated points, as a disc that grows with their number and is divided by their mix."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from playground.geometry.stacks import Stack
from playground.ui.artists.kinds import artist_for, shown_places
from playground.ui.artists.picture import Picture
from playground.ui.plotting.painting import Labels, pen
from playground.ui.style.theme import THEME, text_font

FULL_TURN = 360 * 16  # in Qt's units
MOST_COUNTED = 40
LARGEST = 1.9  # in markers, so that a mistake's ring still goes round it


def draw_stacks(painter: QPainter, picture: Picture, stacks: list[Stack], radius: float) -> None:
    if not stacks:
        return
    scene, view = picture.scene, picture.view
    pixels = view.to_pixels(np.reshape([stack.place for stack in stacks], (-1, 2)))
    seen = [stacks[index] for index in np.flatnonzero(view.contains(pixels))]
    others = view.to_pixels(shown_places(scene) if 0 < len(seen) <= MOST_COUNTED else pixels)
    labels = Labels(picture.area, points=others[~np.isin(others, pixels).all(axis=1)])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for stack, (x, y) in zip(seen, pixels[view.contains(pixels)].tolist(), strict=True):
        size = radius * min(1.1 + 0.25 * np.log2(stack.size), LARGEST)
        disc, angle = QRectF(x - size, y - size, 2 * size, 2 * size), FULL_TURN // 4
        painter.setPen(pen(THEME.card, 1.0))
        for kind, count in stack.mix:
            painter.setBrush(QColor(artist_for(scene).marker_colour(scene, kind)))
            span = round(FULL_TURN * count / stack.size)
            painter.drawPie(disc, angle, span) if len(stack.mix) > 1 else painter.drawEllipse(disc)
            angle += span
        if len(seen) <= MOST_COUNTED:  # otherwise, zooming in brings the numbers
            beside, way = np.array([x + size, y]), np.array([1.0, 0.0])
            labels.add(f"×{stack.size:,}", text_font(0.87), QColor(THEME.ink), beside, way)
    labels.draw(painter)
