"""The bar along the bottom: play and step, the timeline, the speed, and the status sentence."""

from math import expm1, inf, log1p

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from playground.scene.settings import Task
from playground.training.frame import Frame
from playground.training.pace import Speed
from playground.training.status import Status
from playground.ui.actions import Actions
from playground.ui.guard import guarded
from playground.ui.session import Session
from playground.ui.text import percent, steady_number
from playground.ui.theme import THEME, text_font
from playground.ui.widgets.basic import Choice, action_button, row, set_available
from playground.ui.widgets.slider import Slider

SPEEDS: tuple[Speed, ...] = ("auto", 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0, inf)
TIMELINE_POSITIONS = 1000
EVENLY_SPACED_STEPS = 20  # later steps are packed ever closer, since less happens in them


def status_parts(frame: Frame) -> list[str]:
    """The status sentence in pieces, of which every second is a number to stand out."""
    progress = frame.progress
    if progress is None:
        return [f"Waiting for {frame.lacking}"]
    regression = progress.problem.task is Task.REGRESSION
    word = frame.status.capitalize()
    if frame.is_moving and any(notice.kind == "ill-conditioned" for notice in frame.notices):
        word = "Ill-conditioned"
    opening = [
        f"{word} {'after' if frame.status is Status.DIVERGED else 'at'} step ",
        f"{progress.step:,}",
    ]
    if progress.now.solved:
        opening = [
            "Solved ",
            "by iteration" if progress.optimum and progress.optimum.steps else "directly",
        ]
    measure, written = ("RMSE", steady_number) if regression else ("accuracy", percent)
    parts = [*opening, "  ·  cost ", steady_number(progress.cost)]
    parts += [f"  ·  {measure} ", written(progress.training.value)]
    return [*parts, ", held out ", written(progress.held_out.value)] if progress.held_out else parts


class StatusSentence(QWidget):
    """Painted by hand: a QLabel would lay the whole window out again at every frame."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("status")
        self._parts: list[str] = []
        self._alarmed = False

    def text(self) -> str:
        return "".join(self._parts)

    def show_frame(self, frame: Frame) -> None:
        parts = status_parts(frame)
        if parts != self._parts:
            self._parts = parts
            self._alarmed = frame.status in (Status.DIVERGED, Status.OSCILLATING)
            self.setAccessibleName(self.text())
            self.update()

    def sizeHint(self) -> QSize:
        longest = (
            "Ill-conditioned at step 000,000  ·  cost 0.000000  ·  accuracy 100 %, held out 100 %"
        )
        return QSize(
            self.fontMetrics().horizontalAdvance(longest) + 10, self.fontMetrics().height()
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() * 0.8

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.rect()
        with QPainter(self) as painter:
            for index, part in enumerate(self._parts):
                font = text_font(bold=index % 2 == 1)
                painter.setFont(font)
                painter.setPen(QColor(THEME.danger if self._alarmed and index < 2 else THEME.ink))
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, part)
                area.adjust(QFontMetrics(font).horizontalAdvance(part), 0, 0, 0)


class Timeline(Slider):
    def __init__(self, session: Session) -> None:
        super().__init__("timeline", TIMELINE_POSITIONS)
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # ← and → already step
        self._clock = session.clock
        self._last_step = -1
        self.valueChanged.connect(self._scrub)
        self.sliderPressed.connect(session.clock.pause)

    def show_frame(self, frame: Frame) -> None:
        progress = frame.progress
        last_step = progress.history[-1].step if progress else 0
        if bool(last_step) != (self._last_step > 0) or self._last_step < 0:
            tip = "Drag to see earlier weights on the current points."
            set_available(self, tip, None if last_step else "No steps have been taken yet.")
        self._last_step = last_step
        share = _stretched(progress.step) / _stretched(last_step) if progress and last_step else 0
        self.show_position(share * TIMELINE_POSITIONS)

    def _scrub(self, position: int) -> None:
        stretched = position / TIMELINE_POSITIONS * _stretched(self._last_step)
        self._clock.seek(round(EVENLY_SPACED_STEPS * expm1(stretched)))


def _stretched(step: int) -> float:
    return log1p(step / EVENLY_SPACED_STEPS)


def _speed_title(speed: Speed) -> str:
    if isinstance(speed, str):
        return "Speed: auto"
    return "Speed: max" if speed == inf else f"{speed:,g} step{'' if speed == 1 else 's'}/s"


class TransportBar(QFrame):
    def __init__(self, session: Session, actions: Actions, speed: Speed) -> None:
        super().__init__()
        self.setObjectName("bottomBar")
        clock = session.clock
        play = action_button(actions.play, "primary")
        play.setFixedWidth(QFontMetrics(text_font(bold=True)).horizontalAdvance("Pause") + 52)
        self.timeline, self.status = Timeline(session), StatusSentence()
        self._clock = clock
        self.speed: Choice[Speed] = Choice("speed", {}, clock.set_speed)
        self.speed.setToolTip("Auto starts slowly enough to follow, and then accelerates.")
        self.speed.setAccessibleName("Speed")
        self.speed.setMinimumHeight(play.sizeHint().height())
        self.set_speed(speed)
        layout = row(
            action_button(actions.reset, "icon"),
            action_button(actions.back, "icon"),
            play,
            action_button(actions.step, "icon"),
            action_button(actions.solve),
            8,
            self.timeline,
            8,
            self.speed,
            10,
            self.status,
            margins=(14, 8),
        )
        layout.setStretchFactor(self.timeline, 1)
        self.setLayout(layout)
        clock.frame_ready.connect(self.timeline.show_frame)
        clock.frame_ready.connect(self.status.show_frame)

    def set_speed(self, speed: Speed) -> None:
        speeds = sorted({*SPEEDS, speed}, key=lambda each: 0 if isinstance(each, str) else each)
        self.speed.set_choices({each: _speed_title(each) for each in speeds})
        self.speed.show_value(speed)
        self._clock.set_speed(speed)
