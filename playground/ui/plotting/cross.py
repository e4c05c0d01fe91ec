"""The cross that stands for the mouse, and the keys that move it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from playground.model.arrays import Floats
from playground.ui.plotting.painting import draw_lines, pen
from playground.ui.style.theme import THEME

ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def draw_crosshair(painter: QPainter, pixel: Floats) -> None:
    arms = [pixel + np.outer([4, 14], way) for way in ARROWS.values()]
    draw_lines(painter, arms, pen(THEME.card, 4.5))
    draw_lines(painter, arms, pen(THEME.ink, 2))
