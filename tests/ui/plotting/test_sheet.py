"""The shortcuts in painting must give the picture that the plain way gives."""

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from playground.ui.plotting.painting import draw_grid_image, pen
from playground.ui.plotting.sheet import GroundSheet, Sheet, SparseSheet


def blank(ratio):
    image = QImage(round(400 * ratio), round(300 * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor("white"))
    return image


def pixels_of(image):
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(int)


def painted(ratio, paint):
    image = blank(ratio)
    with QPainter(image) as painter:
        paint(painter)
    return pixels_of(image)


def line_through(*ends):
    def draw(painter):
        painter.setPen(pen("black", 0.6))
        painter.drawLine(QLineF(*ends))

    return draw


def wash(painter):
    painter.fillRect(QRectF(40, 20, 360, 280), "black")


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_a_sparse_sheet_loses_no_ink(prepared_app, ratio):
    def with_two_lines(sheet):
        painted(ratio, lambda painter: sheet.draw(painter, line_through(0, 7, 400, 290), key=1))
        sheet.add(line_through(399, 0, 31.5, 300))
        return painted(ratio, lambda painter: sheet.draw(painter, None, key=1))

    plain = with_two_lines(Sheet())
    assert plain.min() < 200 and np.array_equal(with_two_lines(SparseSheet()), plain)


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_a_sparse_sheet_fades_all_its_ink_alike(prepared_app, ratio):
    sheet = SparseSheet()
    painted(ratio, lambda painter: sheet.draw(painter, wash, key=1))
    sheet.fade(0.2)
    faded = painted(ratio, lambda painter: sheet.draw(painter, None, key=1))
    assert set(np.unique(faded[..., 0])) == {204, 255}


class SheetInAWidget(QWidget):
    def __init__(self, parent, sheet, ratio):
        super().__init__(parent)
        self.sheet, self.ratio = sheet, ratio

    def devicePixelRatioF(self):
        return self.ratio

    def paintEvent(self, _):
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.sheet.draw(painter, wash, key=1)


@pytest.mark.parametrize("ratio", [1.25, 1.5])
@pytest.mark.parametrize("margin", [1, 2])
def test_a_sparse_sheet_has_no_seams_in_a_widget_that_lies_between_pixels(
    prepared_app, ratio, margin
):
    def shown(sheet):
        window, image = QWidget(), blank(ratio)
        window.resize(400, 300)
        SheetInAWidget(window, sheet, ratio).setGeometry(margin, margin, 380, 280)
        window.render(image)
        return pixels_of(image)

    plain = shown(Sheet())
    assert plain.min() < 200 and np.array_equal(shown(SparseSheet()), plain)


def test_a_ground_on_a_fine_screen_is_the_same_whether_it_is_kept_or_not(prepared_app):
    sheet, drawn = GroundSheet(), []

    def shown(top):
        def draw(painter):
            drawn.append(top)
            painter.fillRect(QRectF(0, top, 400, 50), "black")

        def paint(painter):
            painter.fillRect(QRectF(0, 0, 400, 300), "red")
            painter.setClipRect(QRectF(0, 0, 400, 300))
            sheet.draw(painter, draw, key=top)

        return painted(2, paint)

    shown(10)
    first, second, third = shown(20), shown(20), shown(20)
    shown(30)
    shown(30)
    assert drawn == [10, 20, 20, 30]
    assert np.array_equal(first, second) and np.array_equal(first, third)


def test_a_moving_shading_on_a_fine_screen_is_within_two_pixels_of_the_smooth_one(prepared_app):
    ramp = np.full((31, 41, 4), 255, dtype=np.uint8)
    ramp[..., :3] = 5 * np.arange(41)[:, None]  # it rises by 1 in two pixels
    shown = painted(2, lambda painter: draw_grid_image(painter, ramp, QRectF(0, 0, 400, 300)))
    assert np.abs(shown[..., 0] - np.arange(800) / 4).max() <= 2
