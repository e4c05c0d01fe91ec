"""What stands above each model of a comparison: its name, and how it is doing."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from playground.training.frame import Frame, Progress
from playground.training.status import Status
from playground.ui.plotting.painting import pen
from playground.ui.style.text import score_parts
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font

LINE_PIXELS = 16
NARROW_PIXELS = (420, 250)  # below these the scores get a line of their own, and then one each
NAME_INDENT, BUTTON_ROOM = 25, 22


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
        if frame.steps is None:
            return cls(name, index, f"waiting for {frame.lacking}", current=current)
        state, scores = (
            describe(frame.progress) if frame.progress else (f"step {frame.steps[0]:,}", "")
        )
        is_news = frame.status not in (Status.RUNNING, Status.PAUSED, Status.STOPPED)
        if is_news and (frame.steps[0] or not frame.veil):
            state = f"{frame.status}, {state}"
        return cls(name, index, state, scores, frame.status.is_alarming, current)


def describe(progress: Progress) -> tuple[str, str]:
    state = "solved" if progress.now.solved else f"step {progress.step:,}"
    return state, "".join(score_parts(progress))


def heading_height(width: float) -> int:
    return LINE_PIXELS * (2 + _narrowness(width)) + 8


def _narrowness(width: float) -> int:
    return sum(width < limit for limit in NARROW_PIXELS)


def draw_heading(painter: QPainter, heading: Heading, area: QRectF) -> None:
    if heading.current:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(THEME.info))
        painter.drawRoundedRect(area.adjusted(2, 0, -2, -3), 5, 5)
    middle = 3 + LINE_PIXELS / 2
    painter.setPen(pen(THEME.models[heading.index], 3.5))
    painter.drawLine(QPointF(area.left() + 9, middle), QPointF(area.left() + 19, middle))

    names = _wrapped(heading.name, area.width() - NAME_INDENT - BUTTON_ROOM)
    details = [
        ["  ·  ".join(filter(None, (heading.state, heading.scores)))],
        [heading.state, heading.scores],
        [heading.state, *heading.scores.split(", ")],
    ][_narrowness(area.width())]
    count = round(area.height() - 8) // LINE_PIXELS
    if len(names) + len(details) > count:
        names = [heading.name]
    for line, text in enumerate([*names, *details]):
        is_name, is_alarm = line < len(names), heading.alarmed and line == len(names)
        indent = NAME_INDENT if is_name else 8
        room = area.width() - indent - (BUTTON_ROOM if is_name and not line else 2)
        font = text_font(bold=True)
        if not is_name or QFontMetricsF(font).horizontalAdvance(text) > room:
            font = text_font(SMALL_TEXT)
        painter.setFont(font)
        painter.setPen(QColor(THEME.danger if is_alarm else THEME.ink))
        metrics = QFontMetricsF(font)
        baseline = middle + line * LINE_PIXELS + (metrics.ascent() - metrics.descent()) / 2
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter.drawText(QPointF(area.left() + indent, baseline), text)


def _wrapped(name: str, room: float) -> list[str]:
    """On two lines if it is too long for one. It breaks after a comma if it can."""
    if QFontMetricsF(text_font(bold=True)).horizontalAdvance(name) <= room:
        return [name]
    head, comma, tail = name.partition(", ")
    return [head + ",", tail] if comma else name.rsplit(" ", 1)
