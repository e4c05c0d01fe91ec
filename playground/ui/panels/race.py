"""How the race of loops against one matrix product came out."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from playground.notation import number
from playground.training.loop_timing import LoopTiming
from playground.ui.style.theme import THEME, text_font
from playground.ui.widgets.drawing import PaintedWidget

LINE_PIXELS, LINES = 19, 5
HEADLINE = 1.4  # the size of it all, when it has the panel to itself


class Race(PaintedWidget):
    def __init__(self) -> None:
        super().__init__(self._paint)
        self.setObjectName("raceResult")
        self._timing: LoopTiming | None = None
        self._zoom = 1.0
        self.hide()

    @property
    def verdict(self) -> str:
        timing = self._timing
        return f"Loops: {number(timing.loops / timing.product, 2)} times slower" if timing else ""

    def show_timing(self, timing: LoopTiming | None, is_alone: bool) -> None:
        self._timing, self._zoom = timing, HEADLINE if is_alone else 1
        self.setVisible(timing is not None)
        self.setFixedHeight(round((LINES + 1) * LINE_PIXELS * self._zoom * self._scale))
        self.setAccessibleName(self.verdict)
        self.update()

    def _paint(self, painter: QPainter, area: QRectF) -> None:
        if (timing := self._timing) is None:
            return
        painter.scale(self._zoom, self._zoom)
        line = QRectF(0, 0, area.width() / self._zoom, LINE_PIXELS)
        painter.setPen(QColor(THEME.ink))
        painter.setFont(text_font(1.3, bold=True))
        painter.drawText(line.adjusted(0, 0, 0, 10), Qt.AlignmentFlag.AlignVCenter, self.verdict)
        painter.setFont(text_font())
        runners = (
            ("Loops", timing.loops, THEME.danger),
            ("One product", timing.product, THEME.good),
        )
        for index, (name, seconds, colour) in enumerate(runners):
            words = line.translated(0, (1.8 + 2 * index) * LINE_PIXELS)
            time = f"{name}: {number(1e6 * seconds, 2)} µs"
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, time)
            length = max(line.width() * seconds / max(timing.loops, timing.product), 1.5)
            painter.fillRect(QRectF(0, words.bottom(), length, LINE_PIXELS - 5), QColor(colour))
