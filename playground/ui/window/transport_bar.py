"""The bar along the bottom: play and step, the timeline, the speed, and the status sentence."""

from math import expm1, inf, log1p

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFrame, QWidget

from playground.live.pace import Speed
from playground.training.frame import Frame
from playground.ui.state.session import Session
from playground.ui.style.theme import text_font
from playground.ui.widgets.basic import Choice, action_button, row, set_available
from playground.ui.widgets.slider import Slider
from playground.ui.window.actions import Actions
from playground.ui.window.status_sentence import StatusSentence

SPEEDS: tuple[Speed, ...] = ("auto", 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0, inf)
TIMELINE_POSITIONS = 1000
EVENLY_SPACED_STEPS = 20  # later steps are packed ever closer, since less happens in them


class Timeline(Slider):
    def __init__(self, session: Session) -> None:
        super().__init__("timeline", TIMELINE_POSITIONS)
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # ← and → already step
        self._playback = session.playback
        self._last_step = -1
        self.valueChanged.connect(self._scrub)
        self.sliderPressed.connect(session.playback.pause)

    def show_frame(self, frame: Frame) -> None:
        progresses = frame.progresses
        step = max((each.step for each in progresses), default=0)
        last_step = max((each.history[-1].step for each in progresses), default=0)
        if bool(last_step) != (self._last_step > 0) or self._last_step < 0:
            tip = "Drag to see earlier weights on the current points."
            set_available(self, tip, None if last_step else "No steps have been taken yet.")
        self._last_step = last_step
        share = _stretched(step) / _stretched(last_step) if last_step else 0
        self.show_position(share * TIMELINE_POSITIONS)

    def _scrub(self, position: int) -> None:
        stretched = position / TIMELINE_POSITIONS * _stretched(self._last_step)
        self._playback.seek(round(EVENLY_SPACED_STEPS * expm1(stretched)))


def _stretched(step: int) -> float:
    return log1p(step / EVENLY_SPACED_STEPS)


def _speed_title(speed: Speed) -> str:
    if isinstance(speed, str):
        return "Speed: auto"
    return "Speed: max" if speed == inf else f"{speed:,g} step{'' if speed == 1 else 's'}/s"


class TransportBar(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("bottomBar")
        playback = session.playback
        self._play = play = action_button(actions["play"], "primary")
        self.timeline, self.status = Timeline(session), StatusSentence()
        self._playback = playback
        self.speed: Choice[Speed] = Choice("speed", {}, playback.set_speed)
        self.speed.setToolTip("Auto starts slowly enough to follow, and then accelerates.")
        self.speed.setAccessibleName("Speed")
        self.adopt_appearance(1)
        self._show_speed()
        playback.speed_changed.connect(self._show_speed)
        reset, back, step = (action_button(actions[n], "icon") for n in ("reset", "back", "step"))
        buttons = (reset, back, play, step, action_button(actions["solve"]))
        layout = row(*buttons, 8, self.timeline, 8, self.speed, 10, self.status, margins=(14, 8))
        layout.setStretchFactor(self.timeline, 1)
        self._row = layout
        self.setLayout(layout)
        playback.readout_due.connect(self.timeline.show_frame)
        playback.readout_due.connect(self.status.show_frame)

    def add_tools(self, tools: QWidget) -> None:
        self._row.insertWidget(self._row.indexOf(self.speed), tools)

    def adopt_appearance(self, scale: float) -> None:
        word = QFontMetrics(text_font(scale, bold=True)).horizontalAdvance("Replay")
        self._play.setFixedWidth(word + 36 + round(16 * scale))
        self.timeline.setMinimumWidth(round(110 * scale))
        self.speed.setMinimumHeight(self._play.sizeHint().height())

    def _show_speed(self) -> None:
        speed = self._playback.speed
        speeds = sorted({*SPEEDS, speed}, key=lambda each: 0 if isinstance(each, str) else each)
        self.speed.set_choices({each: _speed_title(each) for each in speeds})
        self.speed.show_value(speed)
