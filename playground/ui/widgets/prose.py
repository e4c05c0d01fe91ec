"""A lesson's words, with their maths typeset in the line. It stays shapes in a PDF."""

import re
from html import escape
from math import ceil
from urllib.parse import unquote

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPalette,
    QPyTextObject,
    QTextDocument,
    QTextDocumentFragment,
    QTextFormat,
)
from PySide6.QtWidgets import QFrame, QSizePolicy

from playground.lessons.prose import MATHS_SCHEME
from playground.ui.plotting.painting import guarded
from playground.ui.style.typesetting import FONT_PIXELS, typeset

MAGNIFIED = 1.15  # the maths font's letters are smaller than those of a sans-serif
TALLEST_LINES = 4


class ProseDocument(QTextDocument):
    """It draws every image as a formula, and so loads none."""

    def __init__(self, html: str, font: QFont, width: float) -> None:
        super().__init__(documentMargin=0, defaultFont=font, textWidth=width)
        self.colour = QColor()
        self.documentLayout().registerHandler(
            QTextFormat.ObjectTypes.ImageObject, InlineMaths(self)
        )
        self.setDefaultStyleSheet("p { margin: 4px 0 }")
        self.setHtml(html)

    def draw(self, painter: QPainter, corner: QPointF, colour: QColor) -> None:
        self.colour, context = colour, QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, colour)
        context.palette = palette
        painter.save()
        painter.translate(corner)
        self.documentLayout().draw(painter, context)
        painter.restore()


class InlineMaths(QPyTextObject):
    """Qt can only centre an object on the line, so each is padded to put its baseline right."""

    def intrinsicSize(self, document: QTextDocument, position: int, look: QTextFormat) -> QSizeF:
        font = look.toCharFormat().font()
        box, middle = _box(_latex(look), font, document.textWidth()), _middle(font)
        return QSizeF(box.width(), 2 * max(-box.top() - middle, box.bottom() + middle))

    @guarded
    def drawObject(
        self,
        painter: QPainter,
        place: QRectF | QRect,
        document: QTextDocument,
        position: int,
        look: QTextFormat,
    ) -> None:
        assert isinstance(document, ProseDocument)
        font, latex = look.toCharFormat().font(), _latex(look)
        origin = QPointF(place.left(), place.center().y() + _middle(font))
        renderer = typeset(latex, True, document.colour.name())
        if renderer.isValid():
            renderer.render(painter, _box(latex, font, document.textWidth()).translated(origin))
        else:
            painter.setFont(font)
            painter.setPen(document.colour)
            painter.drawText(origin, f"${latex}$")


def _latex(look: QTextFormat) -> str:
    return unquote(look.toImageFormat().name().removeprefix(MATHS_SCHEME))


def _as_typed(image: re.Match[str]) -> str:
    return escape(unquote(image[1]))


def _middle(font: QFont) -> float:
    """How far above the baseline Qt centres an object."""
    return QFontMetricsF(font).xHeight() / 4


def _box(latex: str, font: QFont, widest: float) -> QRectF:
    """From the start of its baseline. One that cannot be typeset is shown as it is written."""
    box, metrics = typeset(latex, True).viewBoxF(), QFontMetricsF(font)
    if box.isEmpty():
        return QRectF(
            0, -metrics.ascent(), metrics.horizontalAdvance(f"${latex}$"), metrics.height()
        )
    scale = MAGNIFIED * QFontInfo(font).pixelSize() / FONT_PIXELS
    scale = min(scale, widest / box.width(), TALLEST_LINES * metrics.height() / box.height())
    return QRectF(0, scale * box.top(), scale * box.width(), scale * box.height())


class Prose(QFrame):
    """Like a label that wraps, for what `as_html` gives."""

    def __init__(self, alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignTop) -> None:
        super().__init__()
        self._html, self._alignment = "", alignment
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def text(self) -> str:
        return self._html

    def setText(self, html: str) -> None:
        if html != self._html:
            self._html = html
            spoken = re.sub(rf'<img src="{MATHS_SCHEME}([^"]*)"[^>]*>', _as_typed, html)
            self.setAccessibleName(QTextDocumentFragment.fromHtml(spoken).toPlainText())
            self.updateGeometry()
            self.update()

    def height_of(self, html: str, width: int) -> int:
        """With the frame's own padding."""
        margins = self.contentsMargins()
        document = ProseDocument(
            html, self.font(), max(width - margins.left() - margins.right(), 50)
        )
        return ceil(document.size().height()) + margins.top() + margins.bottom()

    def heightForWidth(self, width: int) -> int:
        return self.height_of(self._html, width)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        room = self.contentsRect()
        document = ProseDocument(self._html, self.font(), room.width())
        spare = max(room.height() - document.size().height(), 0)
        top = room.top() + (0 if self._alignment is Qt.AlignmentFlag.AlignTop else spare // 2)
        with QPainter(self) as painter:
            document.draw(painter, QPointF(room.left(), top), self.palette().windowText().color())
