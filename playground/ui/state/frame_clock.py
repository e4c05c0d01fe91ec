"""When the window takes a frame from the worker, when it paints, and when the worker may train."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from playground.live.paint_priority import paint_priority
from playground.live.worker import Command, Worker
from playground.scene.scene import Scene
from playground.training.frame import Frame

TICK_MILLISECONDS = 16
HANDOVER_MILLISECONDS = 3  # a slice ends this long before the next tick, so its frame is ready
LEAST_SLICE_SHARE = 1 / 8  # of the time a frame took: a slow machine never has any to spare
LONGEST_TICK_SECONDS = 0.25  # after a stall, carry on rather than leap
READOUT_SECONDS = 0.07
EDIT_WAIT_SECONDS = 0.012  # for an edit's optimum, so that both appear in one paint


class FrameClock(QObject):
    """Its timer runs only while something may change, so a converged run uses no CPU."""

    frame_ready = Signal(object)
    readout_due = Signal(object)  # the same, less often in play: for numbers that are read
    paint_due = Signal()
    _edited = Signal()
    _paint_wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.frame: Frame | None = None
        self._worker = Worker()
        self._oldest_fresh_revision = 0
        self._slice_owed = self._may_paint = self._has_spare_time = False
        self._edit_is_new = self._is_dragging = False
        self._last_grant = self._ticked_at = self._shown_at = self._read_at = 0.0
        self._timer = QTimer(self, interval=TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._late_timer = QTimer(self, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._late_timer.timeout.connect(self._collect)
        self._edited.connect(self._show_edit, Qt.ConnectionType.QueuedConnection)
        # Queued behind the plots: each asks for a paint of its own, and the first would get it.
        self._paint_wanted.connect(self._allow_paint, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return not self._timer.isActive()

    @property
    def is_up_to_date(self) -> bool:
        """Whether the frame reflects every command so far."""
        return self.frame is not None and self.frame.revision == self._worker.revision

    def set_scene(self, scene: Scene, continues_gesture: bool = False) -> None:
        if continues_gesture:
            # Within a drag a frame may trail the pointer, or a fast drag would get no frames.
            self._send(scene, at_once=not (self.frame and self.frame.busy))
            self._is_dragging = True
        else:
            self._send(scene)
            self._oldest_fresh_revision, self._edit_is_new = self._worker.revision, True
            self._edited.emit()

    def paint(self, paint: Callable[[], object]) -> None:
        """Paint the window, unless that can wait for the next tick, which signals `paint_due`.
        A fast mouse would otherwise have it painted many times a frame."""
        if self._may_paint or self.is_idle:
            self._may_paint = False
            with paint_priority():
                paint()
            self._grant_slice()  # now is when training least disturbs the window

    def take_spare_time(self) -> bool:
        """True once for each frame that came on time: for work that can wait for another."""
        has_time, self._has_spare_time = self._has_spare_time, False
        return has_time

    def close(self) -> None:
        for timer in (self._timer, self._late_timer):
            timer.stop()
            timer.blockSignals(True)
        self._worker.close()

    def _send(self, command: Command | Scene, at_once: bool = True) -> None:
        self._worker.send(command, at_once)
        if self.is_idle:
            self._last_grant = monotonic()
            self._timer.start()

    def _grant_slice(self) -> None:
        if self._slice_owed:
            self._slice_owed, now = False, monotonic()
            seconds = min(now - self._last_grant, LONGEST_TICK_SECONDS)
            spare = self._ticked_at + (TICK_MILLISECONDS - HANDOVER_MILLISECONDS) / 1000 - now
            least = LEAST_SLICE_SHARE * (now - self._shown_at)
            self._worker.grant_slice(seconds, max(spare, least))
            self._last_grant = now

    def _show_edit(self) -> None:
        if self._edit_is_new and not self.is_idle:
            self._edit_is_new = False
            self._worker.wait_for_optimum(EDIT_WAIT_SECONDS)
            self._collect()
            self._paint_wanted.emit()

    def _tick(self) -> None:
        is_overdue = self._late_timer.isActive()
        self._ticked_at = monotonic()
        self._has_spare_time = True
        self._collect()
        self._has_spare_time = False
        if self._is_dragging:
            self._late_timer.stop()  # there will be a paint at the next tick anyway
        if is_overdue or self._is_dragging:  # the pointer does not wait for a slow step
            self._paint_wanted.emit()
        self._is_dragging = False

    def _collect(self) -> None:
        latest = self._worker.latest
        if latest and latest is not self.frame and latest.revision >= self._oldest_fresh_revision:
            self._late_timer.stop()
            self._show(latest)
        else:
            self._late_timer.start()  # a frame that is a little late need not wait a whole tick
        if self.frame and self.is_up_to_date and not self.frame.busy:
            self._timer.stop()
            self._late_timer.stop()
            self._paint_wanted.emit()

    def _show(self, frame: Frame) -> None:
        earlier, self.frame, self._shown_at = self.frame, frame, monotonic()
        self._slice_owed = frame.busy or frame.revision != self._worker.revision
        with paint_priority():
            self.frame_ready.emit(frame)
            is_news = earlier is None or earlier.revision != frame.revision or not frame.is_moving
            if is_news or monotonic() - self._read_at > READOUT_SECONDS:
                self._read_at = monotonic()
                self.readout_due.emit(frame)
        self._paint_wanted.emit()

    def _allow_paint(self) -> None:
        self._may_paint = True
        self.paint_due.emit()
