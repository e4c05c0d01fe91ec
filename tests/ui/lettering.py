"""Finds every piece of text that a window paints: where it lands, and how large it is."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QFontInfo, QPaintDevice, QPaintEngine, QPainter, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QLabel, QWidget

from playground.ui.canvas.key_strip import INDENT
from playground.ui.plotting.key import ROW_PIXELS, key_height
from playground.ui.plotting.plot import Plot
from playground.ui.style.typesetting import FONT_PIXELS, typeset


@dataclass
class Lettering:
    widget: QWidget
    text: str
    pixels: float  # the size of its type on the screen
    box: QRectF  # in the widget
    room: QRectF  # the part of the widget where it can be seen

    @property
    def is_cut(self):
        return not self.room.adjusted(-1, -1, 1, 1).contains(self.box)


class Reader(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.found = []

    def begin(self, device):
        return True

    def end(self):
        return True

    def type(self):
        return QPaintEngine.Type.User

    def drawTextItem(self, at, item):
        painter, text = self.painter(), item.text()
        transform, size = painter.deviceTransform(), QFontInfo(item.font()).pixelSize()
        box = QRectF(at.x(), at.y() - 0.75 * size, item.width(), 0.9 * size)
        if text.strip() and painter.opacity():
            clip = transform.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else None
            zoom = abs(transform.determinant()) ** 0.5
            self.found.append((text, size * zoom, transform.mapRect(box), clip))

    def ignore(self, *_):
        pass

    updateState = drawPath = drawPixmap = drawImage = drawPolygon = drawTiledPixmap = ignore
    drawLines = drawRects = drawEllipse = drawPoints = ignore


class Page(QPaintDevice):
    def __init__(self, widget):
        super().__init__()
        self.reader, self._widget = Reader(), widget

    def paintEngine(self):
        return self.reader

    def metric(self, metric):
        return self._widget.metric(metric)


def lettering_in(window):
    plots = window.findChildren(Plot)
    viewports = {plot.viewport() for plot in plots}
    for widget in window.findChildren(QWidget):
        if not widget.isVisible() or widget.window() is not window or widget in viewports:
            continue
        page, seen = Page(widget), QRectF(_seen_part(widget))
        with QPainter(page) as painter:
            if isinstance(widget, Plot):
                widget.paint_for_export(painter, 1)
            else:
                widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))
        for text, pixels, box, clip in page.reader.found:
            yield Lettering(widget, text, pixels, box, seen & clip if clip else seen)


def _seen_part(widget):
    seen, parent = widget.rect(), widget.parentWidget()
    while parent:
        seen &= parent.rect().translated(-widget.mapTo(parent, QPoint()))
        parent = parent.parentWidget()
    return seen


def scrolled_in(window):
    areas = (each for each in window.findChildren(QAbstractScrollArea) if each.isVisible())
    return [
        area
        for area in areas
        if not isinstance(area, Plot)
        and (area.verticalScrollBar().maximum() or area.horizontalScrollBar().maximum())
    ]


def faults_on(window):
    """What the back row could not read."""
    least = window.height() / 40 - 0.01
    for each in lettering_in(window):
        if each.pixels < least or each.is_cut or "…" in each.text:
            yield f"“{each.text}” in a {type(each.widget).__name__}, at {each.pixels:.1f} pixels"
    for area in scrolled_in(window):
        yield f"a {type(area).__name__} scrolls"
    yield from _left_out(window)


def _left_out(window):
    """Words that are laid out, but have no room to be painted."""
    bar, key = window.lesson_bar, window.workspace.canvases.key
    for label in (each for each in window.findChildren(QLabel) if each.isVisible()):
        if (
            label.wordWrap()
            and label.text()
            and label.heightForWidth(label.width()) > label.height()
        ):
            yield f"“{label.text()}” needs more lines"
    for prose in (each for each in (bar.title, bar.text, bar.prompt) if each.isVisible()):
        if prose.heightForWidth(prose.width()) > prose.height():
            yield f"“{prose.text()}” needs more lines"
    if (
        key.isVisible()
        and key_height(key.entries, key.width() / key.scale - INDENT) > ROW_PIXELS * key.rows
    ):
        yield "the key is cut short"
    if latex := bar.formula.isVisible() and bar.formula.accessibleName():
        pixels = FONT_PIXELS * (bar.formula.width() - 1) / typeset(latex).viewBoxF().width()
        if pixels < window.height() / 40:
            yield f"the formula is set at {pixels:.1f} pixels"
