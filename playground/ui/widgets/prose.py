"""A lesson's words, with their maths typeset in the line. It stays shapes in a PDF."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple
from urllib.parse import unquote

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QAccessible,
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPalette,
    QPyTextObject,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QFrame, QSizePolicy

from playground.lessons.prose import DISPLAY_SCHEME, as_plain, for_markdown_reader
from playground.ui.plotting.painting import guarded
from playground.ui.style.typesetting import FONT_PIXELS, typeset
from playground.ui.widgets.described import Described

MAGNIFIED = 1.15  # the maths font's letters are smaller than those of a sans-serif
TALLEST_LINES = 4
DEEP = 1.5  # of the font's descent; a formula that reaches lower needs room below its line
IMAGE_CHARACTER = "\N{OBJECT REPLACEMENT CHARACTER}"
Align, Feature = QTextCharFormat.VerticalAlignment, QTextDocument.MarkdownFeature


class Maths(NamedTuple):
    latex: str
    is_inline: bool


class ProseDocument(QTextDocument):
    """It draws every image as a formula, and so loads none."""

    def __init__(self, words: str, font: QFont, width: float) -> None:
        super().__init__(documentMargin=0, defaultFont=font, textWidth=width)
        self.colour = QColor()
        self.documentLayout().registerHandler(
            QTextFormat.ObjectTypes.ImageObject, InlineMaths(self)
        )
        self.setIndentWidth(1.6 * QFontInfo(font).pixelSize())
        dialect = Feature.MarkdownDialectCommonMark | Feature.MarkdownNoHTML
        self.setMarkdown(for_markdown_reader(words), dialect)
        self._close_up(QFontInfo(font).pixelSize() / 4)
        self._size_code(font)

    def _close_up(self, gap: float) -> None:
        """Qt leaves wide gaps round every line, and stands an image on the baseline."""
        block = self.begin()
        while block.isValid():
            cursor, look = QTextCursor(block), block.blockFormat()
            look.setTopMargin(gap if block.blockNumber() else 0)
            look.setBottomMargin(0)
            cursor.setBlockFormat(look)
            block = block.next()
        image = self.find(IMAGE_CHARACTER)
        while not image.isNull():
            placed = QTextCharFormat()
            formula, font = _formula(image.charFormat()), self.defaultFont()
            depth = _box(formula, font, self.textWidth()).bottom() / QFontMetricsF(font).descent()
            is_deep = depth > DEEP or not formula.is_inline
            placed.setVerticalAlignment(Align.AlignMiddle if is_deep else Align.AlignBaseline)
            image.mergeCharFormat(placed)
            if not formula.is_inline:
                centred = image.blockFormat()
                centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
                image.setBlockFormat(centred)
            image = self.find(IMAGE_CHARACTER, image)

    def _size_code(self, font: QFont) -> None:
        """Qt gives code the system's own size, whatever that of the words round it."""
        block, sized = self.begin(), QTextCharFormat()
        sized.setProperty(QTextFormat.Property.FontPixelSize, QFontInfo(font).pixelSize())
        while block.isValid():
            is_code = block.blockFormat().nonBreakableLines()
            for run in block.textFormats():
                if is_code or run.format.fontFixedPitch():
                    cursor = QTextCursor(self)
                    cursor.setPosition(block.position() + run.start)
                    cursor.setPosition(cursor.position() + run.length, cursor.MoveMode.KeepAnchor)
                    cursor.mergeCharFormat(sized)
            block = block.next()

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
    """Qt gives an object the font's own descent, or centres it. A deep one is padded to suit."""

    def intrinsicSize(self, document: QTextDocument, position: int, look: QTextFormat) -> QSizeF:
        font = look.toCharFormat().font()
        box, middle = _box(_formula(look), font, document.textWidth()), _middle(font)
        if look.toCharFormat().verticalAlignment() is Align.AlignBaseline:
            return QSizeF(box.width(), QFontMetricsF(font).descent() - box.top())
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
        font, formula = look.toCharFormat().font(), _formula(look)
        origin = QPointF(place.left(), _baseline(document, position))
        renderer = typeset(*formula, document.colour.name())
        if renderer.isValid():
            renderer.render(painter, _box(formula, font, document.textWidth()).translated(origin))
        else:
            painter.setFont(font)
            painter.setPen(document.colour)
            painter.drawText(origin, f"${formula.latex}$")


def _formula(look: QTextFormat) -> Maths:
    address = look.toImageFormat().name()
    return Maths(unquote(address.partition(":")[2]), not address.startswith(DISPLAY_SCHEME))


def _baseline(document: QTextDocument, position: int) -> float:
    block = document.findBlock(position)
    line = block.layout().lineForTextPosition(position - block.position())
    return block.layout().position().y() + line.y() + line.ascent()


def _middle(font: QFont) -> float:
    """How far above the baseline Qt centres the room for an object."""
    return QFontMetricsF(font).xHeight() / 4


def _box(formula: Maths, font: QFont, widest: float) -> QRectF:
    """From the start of its baseline. One that cannot be typeset is shown as it is written."""
    box, metrics = typeset(*formula).viewBoxF(), QFontMetricsF(font)
    if box.isEmpty():
        return QRectF(
            0, -metrics.ascent(), metrics.horizontalAdvance(f"${formula.latex}$"), metrics.height()
        )
    scale = MAGNIFIED * QFontInfo(font).pixelSize() / FONT_PIXELS
    scale = min(scale, widest / box.width(), TALLEST_LINES * metrics.height() / box.height())
    return QRectF(0, scale * box.top(), scale * box.width(), scale * box.height())


@lru_cache(maxsize=256)
def _height(words: str, font: QFont, width: int) -> int:
    """Layouts ask for it again and again."""
    return ceil(ProseDocument(words, font, width).size().height())


class Prose(Described, QFrame):
    """Like a label that wraps, for a page's words."""

    accessible_role = QAccessible.Role.StaticText

    def __init__(self, alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignTop) -> None:
        super().__init__()
        self._words, self._alignment = "", alignment
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def text(self) -> str:
        return self._words

    def setText(self, words: str) -> None:
        if words != self._words:
            self._words = words
            self.setAccessibleName(as_plain(words))
            self.updateGeometry()
            self.update()

    def height_of(self, words: str, width: int) -> int:
        """The height includes the frame's own padding."""
        margins = self.contentsMargins()
        room = max(width - margins.left() - margins.right(), 50)
        return _height(words, QFont(self.font()), room) + margins.top() + margins.bottom()

    def heightForWidth(self, width: int) -> int:
        return self.height_of(self._words, width)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        room = self.contentsRect()
        document = ProseDocument(self._words, self.font(), room.width())
        spare = max(room.height() - document.size().height(), 0)
        top = room.top() + (0 if self._alignment is Qt.AlignmentFlag.AlignTop else spare // 2)
        with QPainter(self) as painter:
            document.draw(painter, QPointF(room.left(), top), self.palette().windowText().color())
