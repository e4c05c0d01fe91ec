"""What stands above each model of a comparison: its name, and how it is doing."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from playground.scene.view_options import Veil
from playground.training.frame import Frame, Progress
from playground.training.status import Status
from playground.ui.plotting.painting import pen
from playground.ui.style.text import score_parts
from playground.ui.style.theme import THEME, text_font

LINE_PIXELS = 16
NARROW_PIXELS = 400  # below this the scores get a line of their own
BUTTON_ROOM = 22


@dataclass(frozen=True)
class Heading:
    name: str
    index: int
    state: str = ""
    scores: str = ""
    alarmed: bool = False
    current: bool = False

    @classmethod
    def of(cls, name: str, index: int, frame: Frame, current: bool = False) -> "Heading":
        if frame.progress is None:
            return cls(name, index, f"waiting for {frame.lacking}", current=current)
        state, scores = describe(frame.progress)
        is_news = frame.status not in (Status.RUNNING, Status.PAUSED, Status.STOPPED)
        if is_news and (frame.progress.step or not frame.progress.veil):
            state = f"{frame.status}, {state}"
        return cls(name, index, state, scores, frame.status.is_alarming, current)


def describe(progress: Progress) -> tuple[str, str]:
    state = "solved" if progress.now.solved else f"step {progress.step:,}"
    return state, "".join(score_parts(progress)) if progress.veil < Veil.PANELS else ""


def heading_height(width: float) -> int:
    return LINE_PIXELS * (3 if width < NARROW_PIXELS else 2) + 8


def draw_heading(painter: QPainter, heading: Heading, area: QRectF) -> None:
    if heading.current:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(THEME.info))
        painter.drawRoundedRect(area.adjusted(2, 0, -2, -3), 5, 5)
    middle = 3 + LINE_PIXELS / 2
    painter.setPen(pen(THEME.models[heading.index], 3.5))
    painter.drawLine(QPointF(9, middle), QPointF(21, middle))

    def write(text: str, line: int, colour: str, indent: float = 8, bold: bool = False) -> None:
        room = area.width() - indent - (BUTTON_ROOM if bold else 4)
        font = text_font(1 if bold else 0.92, bold)
        if QFontMetricsF(font).horizontalAdvance(text) > room:
            font = text_font(0.85, bold)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        metrics = QFontMetricsF(font)
        baseline = middle + line * LINE_PIXELS + (metrics.ascent() - metrics.descent()) / 2
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter.drawText(QPointF(indent, baseline), text)

    write(heading.name, 0, THEME.ink, indent=28, bold=True)
    colour = THEME.danger if heading.alarmed else THEME.ink
    if area.width() < NARROW_PIXELS:
        write(heading.state, 1, colour)
        write(heading.scores, 2, THEME.ink)
    else:
        write("  ·  ".join(filter(None, (heading.state, heading.scores))), 1, colour)
