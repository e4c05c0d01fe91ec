"""The bar along the bottom: play and step, the timeline, and the status sentence."""

from math import expm1, log1p

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from playground.training.frame import Frame
from playground.ui.state.session import Session
from playground.ui.style.theme import text_font
from playground.ui.widgets.basic import action_button, row, set_available
from playground.ui.widgets.slider import Slider
from playground.ui.window.actions import Actions
from playground.ui.window.status_sentence import StatusSentence

TIMELINE_POSITIONS = 1000
NARROW_PIXELS = 800  # before they are magnified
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
        step, last_step = frame.furthest_steps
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


class TransportBar(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("bottomBar")
        self._play = play = action_button(actions["play"], "primary")
        self.timeline, self.status = Timeline(session), StatusSentence(session)
        self._is_bare = self._is_presented = False
        reset, back = (action_button(actions[name], "icon") for name in ("reset", "back"))
        step, solve, turn = (action_button(actions[name]) for name in ("step", "solve", "yourTurn"))
        self._back, self._step, self._solve, self._turn = back, step, solve, turn
        self._guess, self._session = action_button(actions["guessStep"]), session
        parts = (
            reset,
            back,
            play,
            step,
            solve,
            8,
            self.timeline,
            10,
            self.status,
            self._guess,
            turn,
        )
        self._row = row(*parts, margins=(10, 5))
        self._row.setStretchFactor(self.timeline, 1)
        self.setLayout(self._row)
        self.adopt_appearance(1)
        self.show_for(is_bare=False, is_lesson=False, is_presented=False)
        session.playback.playing_changed.connect(self._offer_guess)
        session.playback.readout_due.connect(self.timeline.show_frame)
        session.playback.readout_due.connect(self.status.show_frame)

    def show_for(self, is_bare: bool, is_lesson: bool, is_presented: bool) -> None:
        self._is_bare, self._is_presented = is_bare, is_presented
        self._fit()
        self._turn.setHidden(is_lesson)
        self._offer_guess()

    def _offer_guess(self) -> None:
        """Only to someone who has stopped the run, so that the first screen stays as plain."""
        self._guess.setHidden(self._turn.isHidden() or self._session.playback.playing)

    def add_tools(self, tools: QWidget) -> None:
        self._row.insertWidget(self._row.indexOf(self.timeline) + 1, tools)

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_presented:
            self._fit()

    def _fit(self) -> None:
        """Without the sidebar, it takes in what would be there. On a narrow screen the status
        comes first, since the clicker does the buttons' work."""
        scale = self._scale
        is_narrow = self._is_presented and self.width() < NARROW_PIXELS * scale
        self._back.setVisible(self._is_bare and not self._is_presented)
        self._solve.setVisible(self._is_bare and not is_narrow)
        self._step.setHidden(is_narrow)
        self.timeline.setHidden(is_narrow)
        word = QFontMetrics(text_font(scale, bold=True)).horizontalAdvance("Replay")
        self._play.setFixedWidth(word + 36 + round(16 * scale))
        self.timeline.setMinimumWidth(round((60 if self._is_presented else 80) * scale))
