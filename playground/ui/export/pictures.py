"""A widget as a PNG, SVG or PDF."""

import re
from html import escape

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPicture,
    QRegion,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.plotting.plot import Plot
from playground.ui.style.theme import MATH_FAMILIES, THEME

PNG_SPEED = 70  # of 100; nothing is lost, and harder packing takes longer than the drawing
VECTOR_PIXEL_RATIO = 2  # for the little in a vector file that has to be pixels


def image_of(figure: QWidget, width: int, height: int | None = None) -> QImage:
    """The height only settles the rounding, since the figure keeps its shape."""
    scale = width / figure.width()
    image = QImage(width, height or round(figure.height() * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(THEME.card))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint_figure(painter, figure, scale)
    return image


def picture_bytes(figure: QWidget, suffix: str, width: int, height: int | None = None) -> bytes:
    """The size is in pixels, and matters only for PNG."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        image_of(figure, width, height).save(buffer, "PNG", PNG_SPEED)  # type: ignore[call-overload]
    else:
        page = _svg_page(figure, buffer) if suffix == ".svg" else _pdf_page(figure, buffer)
        with QPainter(page) as painter:
            painter.fillRect(figure.rect(), QColor(THEME.card))
            paint_figure(painter, figure, VECTOR_PIXEL_RATIO)
    content = bytes(buffer.data().data())
    pattern = rb'font-family="([^"]*)"'
    return re.sub(pattern, _with_fallback, content) if suffix == ".svg" else content


def _with_fallback(family: re.Match[bytes]) -> bytes:
    """A browser does not know Qt's names for fonts, such as "Sans Serif"."""
    actual = QFontInfo(QFont(family[1].decode())).family()
    generic = "serif" if family[1].decode() in MATH_FAMILIES else "sans-serif"
    return f'font-family="{escape(actual)}, {generic}"'.encode()


def _svg_page(figure: QWidget, buffer: QBuffer) -> QSvgGenerator:
    page = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, Tiny, cannot clip
    page.setOutputDevice(buffer)
    page.setSize(figure.size())
    page.setViewBox(QRect(QPoint(), figure.size()))
    page.setResolution(figure.logicalDpiX())
    page.setTitle("Linear Playground")
    return page


def _pdf_page(figure: QWidget, buffer: QBuffer) -> QPdfWriter:
    page = QPdfWriter(buffer)
    page.setResolution(figure.logicalDpiX())
    inches = QSizeF(figure.size()) / figure.logicalDpiX()
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    page.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
    page.setPageMargins(QMarginsF())
    page.setCreator("Linear Playground")
    return page


def paint_figure(painter: QPainter, figure: QWidget, pixel_ratio: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if isinstance(figure, Plot | OffscreenCanvas):
        figure.paint_for_export(painter, pixel_ratio)
        return
    # By way of a recording: onto a PDF, Qt would paint a widget as one coarse bitmap.
    recording = QPicture()
    with QPainter(recording) as recorder:
        figure.render(recorder, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
    painter.drawPicture(0, 0, recording)
