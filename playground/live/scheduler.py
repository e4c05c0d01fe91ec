"""When a frame is shown, when the window paints, and when the worker may train.

A free-running worker would starve the window through the GIL. So they take turns: in each tick
the latest frame is shown, the window paints once, and the worker gets what is left of the tick.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Protocol

from playground.live import timing
from playground.live.mailbox import Command, Mailbox
from playground.live.paint_priority import paint_priority
from playground.scene.scene import Scene
from playground.training.frame import Frame


class Screen(Protocol):
    def set_ticking(self, ticking: bool) -> None:
        """Call `tick` a whole tick from now and after every further one, or stop."""

    def show_frame(self, frame: Frame, with_readouts: bool) -> None: ...

    def queue_paint(self) -> None:
        """Call `paint` once the plots have noted what they need to redraw."""


@dataclass(eq=False)
class PanelTurn:
    """One panel's place among those that take turns."""

    show: Callable[[], None]
    is_for_reading: bool
    shown_at: float = 0.0
    offered_at: float = 0.0
    step: int = 0


class FrameScheduler:
    """It ticks only while something may change, so a converged run uses no CPU."""

    def __init__(self, mailbox: Mailbox, screen: Screen, now: timing.Clock) -> None:
        self.frame: Frame | None = None
        self.is_idle = True
        self._mailbox, self._screen, self._now = mailbox, screen, now
        self._oldest_fresh_revision, self._read_revision = 0, -1
        self._is_edited = self._is_dragged = False  # since the last tick
        self._missed_frame = self._takes_late_frame = self._has_spare_time = False
        self._paint_is_queued = self._paint_was_held = self._owes_slice = False
        self._ticked_at = self._shown_at = self._read_at = self._granted_at = 0.0
        self._dragged_at = self._overran_at = self._painted_at = -inf
        self._passed_over: list[PanelTurn] = []

    @property
    def is_up_to_date(self) -> bool:
        """Whether the frame reflects every command so far."""
        return self.frame is not None and self.frame.revision == self._mailbox.revision

    def send(self, command: Command, at_once: bool = True) -> None:
        self._mailbox.send(command, at_once)
        if self.is_idle:
            self.is_idle, self._granted_at = False, self._now()
            self._screen.set_ticking(True)

    def set_scene(self, scene: Scene, continues_gesture: bool = False) -> None:
        if continues_gesture:
            # Within a drag a frame may trail the pointer, or a fast drag would get no frames.
            self.send(scene, at_once=not (self.frame and self.frame.busy))
            self._is_dragged, self._dragged_at = True, self._now()
            return
        self.send(scene)
        self._oldest_fresh_revision = self._mailbox.revision
        if not self._is_edited:
            # An edit begins a tick, in which its optimum may come: both then appear in one paint.
            self._is_edited, self._ticked_at = True, self._now()
            self._screen.set_ticking(True)

    def tick(self) -> None:
        now, latest = self._now(), self._fresh_frame()
        if timing.LATE_TICK < now - self._ticked_at < timing.LONGEST_TICK:
            self._overran_at = now
        self._ticked_at = now
        pointer_waits = self._is_edited or self._is_dragged
        is_overdue = self._missed_frame and self._paint_was_held
        self._is_edited = self._is_dragged = self._takes_late_frame = False
        self._missed_frame = latest is None
        if latest:
            self._show(latest, on_time=True)
        elif pointer_waits or is_overdue:  # neither waits for a slow step
            self._queue_paint()
        else:
            self._takes_late_frame = True  # one that is a little late need not wait a whole tick
        for turn in self._passed_over.copy():
            if self._ticked_at - turn.offered_at >= timing.READING_TURN:
                self._give_turn(turn)
                self._queue_paint()
                self._rest_if_done()

    def frame_arrived(self) -> None:
        latest = self._fresh_frame()
        if latest is None:
            return
        is_current = latest.revision == self._mailbox.revision
        is_complete = is_current and not any(own.awaits_optimum for own in latest.models)
        if is_complete if self._is_edited else self._takes_late_frame:
            self._show(latest, on_time=False)

    def paint(self, paint: Callable[[], object]) -> None:
        """The paint that was queued. After it is when training least disturbs the window."""
        self._paint_is_queued = False
        if self._is_edited and self._now() - self._painted_at < 2 * timing.TICK:
            return  # an edit has overtaken it, and has its own paint coming
        self._paint_was_held = False
        with paint_priority():
            paint()
        self._painted_at = self._now()
        if self._owes_slice:
            self._grant_slice()

    def paint_or_hold(self, paint: Callable[[], object]) -> None:
        """One that the window wants by itself, as a fast mouse would many times a tick."""
        if self.is_idle and not self._paint_is_queued:
            self.paint(paint)
        else:
            self._paint_was_held = True

    def offer(self, turn: PanelTurn, frame: Frame) -> None:
        """A panel is shown every step, until they come too fast to read or to draw beside the
        canvas. Then one panel is shown in each frame that came on time, and seldom while
        the canvas falls behind."""
        now, step = self._now(), max((each.step for each in frame.progresses), default=0)
        is_racing, is_hurried = step - turn.step > 2, now - turn.offered_at < timing.HURRY
        turn.step, turn.offered_at, age = step, now, now - turn.shown_at
        interval = timing.RACING_TURN if is_racing else timing.TURN
        interval = timing.READING_TURN if turn.is_for_reading else interval
        interval = timing.LAGGING_TURN if now - self._overran_at < timing.HURRY else interval
        goes_on = frame.busy or now - self._dragged_at < timing.HURRY
        if not (goes_on and (is_hurried or is_racing)) or age > timing.PANEL_LAG:
            self._give_turn(turn)
        elif self._has_spare_time and age >= interval:
            self._has_spare_time = False
            self._give_turn(turn)
        elif turn not in self._passed_over:
            self._passed_over.append(turn)

    def _give_turn(self, turn: PanelTurn) -> None:
        self._passed_over = [other for other in self._passed_over if other is not turn]
        turn.shown_at = self._now()
        turn.show()

    def _fresh_frame(self) -> Frame | None:
        latest = self._mailbox.latest
        is_fresh = latest and latest.revision >= self._oldest_fresh_revision
        return latest if is_fresh and latest is not self.frame else None

    def _show(self, frame: Frame, on_time: bool) -> None:
        self.frame, self._shown_at = frame, self._now()
        answers_click = self._is_edited and frame.is_moving  # then the numbers can wait a tick
        self._is_edited = self._missed_frame = self._takes_late_frame = False
        self._owes_slice, self._has_spare_time = frame.busy or not self.is_up_to_date, on_time
        is_news = frame.revision != self._read_revision or not frame.is_moving
        is_due = is_news or self._shown_at - self._read_at > timing.READOUT
        if with_readouts := is_due and not answers_click:
            self._read_at, self._read_revision = self._shown_at, frame.revision
        with paint_priority():
            self._screen.show_frame(frame, with_readouts)
        self._rest_if_done()
        self._queue_paint()

    def _rest_if_done(self) -> None:
        if self.is_up_to_date and not (self._passed_over or (self.frame and self.frame.busy)):
            self.is_idle = True
            self._screen.set_ticking(False)

    def _queue_paint(self) -> None:
        if not self._paint_is_queued:
            self._paint_is_queued = True
            self._screen.queue_paint()

    def _grant_slice(self) -> None:
        now = self._now()
        spare = self._ticked_at + timing.TICK - timing.HANDOVER - now
        least = max(timing.LEAST_SLICE_SHARE * (now - self._shown_at), timing.SHORTEST_SLICE)
        played = min(now - self._granted_at, timing.LONGEST_TICK)
        self._mailbox.grant_slice(played, min(max(spare, least), timing.LONGEST_SLICE))
        self._owes_slice, self._granted_at = False, now
