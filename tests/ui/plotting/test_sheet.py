"""The shortcuts in painting must give the picture that the plain way gives."""

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from playground.ui.plotting.painting import draw_grid_image, pen
from playground.ui.plotting.sheet import Sheet, SparseSheet


def painted(ratio, paint):
    image = QImage(round(400 * ratio), round(300 * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        paint(painter)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return pixels.astype(int)


def line_through(*ends):
    def draw(painter):
        painter.setPen(pen("black", 0.6))
        painter.drawLine(QLineF(*ends))

    return draw


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_a_sparse_sheet_loses_no_ink(prepared_app, ratio):
    def with_two_lines(sheet):
        painted(ratio, lambda painter: sheet.draw(painter, line_through(0, 7, 400, 290), key=1))
        sheet.add(line_through(399, 0, 31.5, 300))
        return painted(ratio, lambda painter: sheet.draw(painter, None, key=1))

    plain = with_two_lines(Sheet())
    assert plain.min() < 200 and np.array_equal(with_two_lines(SparseSheet()), plain)


def test_a_moving_shading_on_a_fine_screen_is_within_two_pixels_of_the_smooth_one(prepared_app):
    ramp = np.full((31, 41, 4), 255, dtype=np.uint8)
    ramp[..., :3] = 5 * np.arange(41)[:, None]  # it rises by 1 in two pixels
    shown = painted(2, lambda painter: draw_grid_image(painter, ramp, QRectF(0, 0, 400, 300)))
    assert np.abs(shown[..., 0] - np.arange(800) / 4).max() <= 2
