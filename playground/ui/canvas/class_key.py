"""The key to the classes, for when their buttons are out of sight."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from playground.ui.painters.picture import Picture
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import draw_plate
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME, text_font


def draw_class_key(painter: QPainter, picture: Picture) -> None:
    scene, font = picture.scene, text_font()
    shown = np.flatnonzero(scene.class_counts()[: scene.usable_classes]).tolist()
    if not shown:
        return
    names, metrics = [shorten(scene.class_names[index]) for index in shown], QFontMetricsF(font)
    width, line = max(map(metrics.horizontalAdvance, names)) + 34, metrics.height() + 2
    plate = QRectF(picture.view.width - width - 8, 8, width, line * len(names) + 8)
    draw_plate(painter, plate, 0.9)
    painter.setFont(font)
    for row, (index, name) in enumerate(zip(shown, names, strict=True)):
        top = plate.top() + 5 + row * line
        centre = QPointF(plate.left() + 13, top + metrics.height() / 2)
        draw_marker(painter, centre, index, THEME.classes[index], 4.6)
        painter.setPen(QColor(THEME.ink))
        painter.drawText(QPointF(plate.left() + 25, top + metrics.ascent()), name)
