"""The window's side of training: it sends commands to the worker, and polls it for frames."""

from collections.abc import Sequence
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from playground.scene.scene import Scene
from playground.training.frame import Frame
from playground.training.history import Checkpoint
from playground.training.pace import Speed
from playground.training.trainer import Trainer
from playground.training.worker import Command, Worker

TICK_MILLISECONDS = 16
HANDOVER_MILLISECONDS = 3  # a slice ends this long before the next tick, so its frame is ready
LONGEST_TICK_SECONDS = 0.25  # after a stall, carry on rather than leap


class Clock(QObject):
    """Its timer runs only while something may change, so a converged run uses no CPU."""

    frame_ready = Signal(object)
    playing_changed = Signal(bool)
    speed_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.frame: Frame | None = None
        self.playing = False
        self.speed: Speed = "auto"
        self._worker = Worker()
        self._oldest_fresh_revision = 0
        self._slice_owed = False
        self._last_grant = 0.0
        self._timer = QTimer(self, interval=TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._late_timer = QTimer(self, interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._late_timer.timeout.connect(self._collect)

    @property
    def is_idle(self) -> bool:
        return not self._timer.isActive()

    @property
    def is_up_to_date(self) -> bool:
        """Whether the frame reflects every command so far."""
        return self.frame is not None and self.frame.revision == self._worker.revision

    def set_scene(self, scene: Scene, continues_gesture: bool = False) -> None:
        self._send(scene)
        # Within a drag a frame may trail the pointer, or a fast drag would get no frames at all.
        if not continues_gesture:
            self._oldest_fresh_revision = self._worker.revision

    def set_speed(self, speed: Speed) -> None:
        self._send(lambda trainer: trainer.set_speed(speed))
        self.speed = speed
        self.speed_changed.emit()

    def play(self) -> None:
        self._transport(Trainer.play, playing=True)

    def pause(self) -> None:
        self._transport(Trainer.pause)

    def toggle(self) -> None:
        self.pause() if self.playing else self.play()

    def reset(self) -> None:
        self._transport(Trainer.reset)

    def resume(self, checkpoints: Sequence[Checkpoint | None]) -> None:
        self._transport(lambda trainer: trainer.resume(checkpoints))

    def step_forward(self) -> None:
        self._transport(Trainer.step_forward)

    def step_back(self) -> None:
        self._transport(Trainer.step_back)

    def seek(self, step: int) -> None:
        self._transport(lambda trainer: trainer.seek(step))

    def solve(self) -> None:
        self._send(Trainer.solve)

    def painted(self) -> None:
        """The window has finished a paint, so now is when training least disturbs it."""
        if self._slice_owed:
            self._slice_owed = False
            now = monotonic()
            spare = (self._timer.remainingTime() - HANDOVER_MILLISECONDS) / 1000
            self._worker.grant_slice(min(now - self._last_grant, LONGEST_TICK_SECONDS), spare)
            self._last_grant = now

    def close(self) -> None:
        for timer in (self._timer, self._late_timer):
            timer.stop()
            timer.blockSignals(True)
        self._worker.close()

    def _transport(self, command: Command, playing: bool = False) -> None:
        self._send(command)
        if playing != self.playing:
            self.playing = playing
            self.playing_changed.emit(playing)

    def _send(self, command: Command | Scene) -> None:
        self._worker.send(command)
        if self.is_idle:
            self._last_grant = monotonic()
            self._timer.start()

    def _tick(self) -> None:
        self.painted()  # still owed if the last frame changed nothing on screen
        self._collect()

    def _collect(self) -> None:
        latest = self._worker.latest
        if latest and latest is not self.frame and latest.revision >= self._oldest_fresh_revision:
            self._late_timer.stop()
            self.frame = latest
            self.frame_ready.emit(latest)
            self._slice_owed = latest.busy
        else:
            self._late_timer.start()  # a frame that is a little late need not wait a whole tick
        if self.frame and self.is_up_to_date and not self.frame.busy:
            self._timer.stop()
            self._late_timer.stop()
