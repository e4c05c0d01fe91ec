"""The sentence that says how the run is going."""

from math import floor

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.scene.view_options import Veil
from playground.training.frame import Frame
from playground.training.status import Status
from playground.ui.plotting.painting import guarded
from playground.ui.style.text import score_parts, steady_number
from playground.ui.style.theme import THEME, text_font

LONGEST = "Converged at step 00,000  ·  cost 0.000000  ·  error: RMSE 0.0000, held out 0.000"


def is_separated(frame: Frame) -> bool:
    is_on_course = frame.status in (Status.RUNNING, Status.SEPARABLE)
    progress = frame.progress
    return is_on_course and progress is not None and not progress.veil and progress.separates


def status_parts(frame: Frame) -> list[str]:
    """The status sentence in pieces, of which every second is a number to stand out."""
    progress = frame.progress
    if progress is None:
        return [f"Waiting for {frame.lacking}"]
    word = frame.status.capitalize()
    if frame.is_moving and any(notice.kind == "ill-conditioned" for notice in frame.notices):
        word = "Crawling"
    if is_separated(frame):
        word = "Separable: all correct"
    when = "after" if frame.status is Status.DIVERGED else "at"
    opening = [f"{word} {when} step ", f"{progress.step:,}"]
    if progress.now.solved:
        is_iterated = progress.optimum and progress.optimum.steps
        opening = ["Solved ", "by iteration" if is_iterated else "directly"]
    if progress.veil >= Veil.PANELS:
        return opening
    measure, *scores = score_parts(progress)
    return [*opening, "  ·  cost ", steady_number(progress.cost), f"  ·  {measure}", *scores]


class StatusSentence(QWidget):
    """Painted by hand: a QLabel would lay the whole window out again at every frame."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("status")
        self._parts: list[str] = []
        self._status = Status.WAITING
        self._scale = 1.0

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self.updateGeometry()

    def text(self) -> str:
        return "".join(self._parts)

    def show_frame(self, frame: Frame) -> None:
        parts = status_parts(frame)
        if parts != self._parts:
            self._parts = parts
            self._status = Status.SEPARABLE if is_separated(frame) else frame.status
            self.setAccessibleName(self.text())
            self.update()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(LONGEST) + 10
        return QSize(width, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(300, self.sizeHint().height())

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        area, scale = self.rect(), self._scale
        needed = QFontMetrics(text_font(scale)).horizontalAdvance(self.text()) * 1.05
        scale *= min(floor(10 * self.width() / max(needed, 1)) / 10, 1)  # smaller, not cut off
        verdict = THEME.good if self._status.is_success else THEME.ink
        verdict = THEME.danger if self._status.is_alarming else verdict
        with QPainter(self) as painter:
            for index, part in enumerate(self._parts):
                font = text_font(max(scale, 0.5), bold=index % 2 == 1)
                painter.setFont(font)
                painter.setPen(QColor(verdict if index < 2 else THEME.ink))
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, part)
                area.adjust(QFontMetrics(font).horizontalAdvance(part), 0, 0, 0)
