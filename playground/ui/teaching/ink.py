"""What lies over a presentation: the pen's ink, the pointer's spot, and the blank screen."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QCursor, QMouseEvent, QPainter, QPaintEvent, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from playground.ui.plotting.painting import guarded, pen
from playground.ui.style.theme import THEME, translucent

INK_PIXELS, SPOT_PIXELS = 3, 11


class Cover(QWidget):
    """It keeps to another widget's place, as a child of the window."""

    def __init__(self, covered: QWidget, name: str) -> None:
        super().__init__(covered.window())
        self.setObjectName(name)
        self._covered = covered
        self.hide()
        covered.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self.cover(self.isVisible())
        return False

    def cover(self, is_shown: bool) -> None:
        corner = self._covered.mapTo(self.window(), self._covered.rect().topLeft())
        self.setGeometry(QRect(corner, self._covered.size()))
        self.setVisible(is_shown)


class Blank(Cover):
    def __init__(self, window: QWidget, lift: Callable[[], object]) -> None:
        super().__init__(window, "blank")
        self._lift = lift
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lift()


class Hand(Enum):
    """What the mouse holds."""

    NOTHING = auto()
    PEN = auto()
    SPOT = auto()


class Ink(Cover):
    changed = Signal()

    def __init__(self, covered: QWidget) -> None:
        super().__init__(covered, "ink")
        self.hand, self.scale = Hand.NOTHING, 1.0
        self.strokes: list[QPolygonF] = []  # in shares of the width and height
        self._spot = QPointF()
        self.setMouseTracking(True)

    def take(self, hand: Hand) -> None:
        """Take this tool, or put it down if it is held."""
        self.hand = Hand.NOTHING if hand is self.hand else hand
        shapes = Qt.CursorShape
        self.setCursor(shapes.BlankCursor if self.hand is Hand.SPOT else shapes.CrossCursor)
        self._refresh()
        self._spot = QPointF(self.mapFromGlobal(QCursor.pos()))

    def erase(self) -> None:
        self.strokes = []
        self._refresh()

    def _refresh(self) -> None:
        is_idle = self.hand is Hand.NOTHING
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_idle)
        self.cover(bool(self.strokes) or not is_idle)
        self.update()
        self.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.hand is Hand.PEN and event.button() is Qt.MouseButton.RightButton:
            del self.strokes[-1:]
            self.update()
        elif self.hand is Hand.PEN:
            self.strokes.append(QPolygonF())
            self._extend(event.position())
            self._extend(event.position() + QPointF(0.1, 0))  # so that a tap leaves a dot

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.hand is Hand.PEN and self.strokes and event.buttons() & Qt.MouseButton.LeftButton:
            self._extend(event.position())
        self._spot = event.position()
        if self.hand is Hand.SPOT:
            self.update()

    def _extend(self, to: QPointF) -> None:
        width, height = max(self.width(), 1), max(self.height(), 1)
        self.strokes[-1].append(QPointF(to.x() / width, to.y() / height))
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        to_pixels, ink = QTransform.fromScale(self.width(), self.height()), pen(THEME.good)
        ink.setWidthF(INK_PIXELS * self.scale)
        ink.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(ink)
            for stroke in self.strokes:
                painter.drawPolyline(to_pixels.map(stroke))
            painter.setPen(Qt.PenStyle.NoPen)
            for share, opacity in ((2.2, 0.2), (1, 0.85)) if self.hand is Hand.SPOT else ():
                radius = share * SPOT_PIXELS * self.scale
                painter.setBrush(translucent(THEME.danger, opacity))
                painter.drawEllipse(self._spot, radius, radius)
