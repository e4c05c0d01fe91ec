"""The window's end of training: its commands to the worker, and the frames that come back."""

from time import perf_counter

from PySide6.QtCore import QObject, Qt, Signal

from playground.live import timing
from playground.live.mailbox import Command, Mailbox
from playground.live.pace import Speed
from playground.live.scheduler import FrameScheduler
from playground.live.trainer import Trainer
from playground.live.worker import Worker
from playground.scene.view_options import Veil
from playground.training.frame import Frame
from playground.ui.widgets.basic import timer


class Playback(QObject):
    frame_ready = Signal(object)
    readout_due = Signal(object)  # the same, less often in play: for numbers that are read
    paint_due = Signal()
    playing_changed = Signal(bool)
    speed_changed = Signal()
    _frame_published = Signal()
    _paint_queued = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.playing = self.is_finished = False
        self.speed: Speed = "auto"
        self.why_locked: str | None = None  # while a question keeps the model from training
        self.mailbox, self._veil = Mailbox(), Veil.NOTHING
        self.frame: Frame | None = None  # as the views may have it
        self.unveiled: Frame | None = None  # for saving it, judging it and steering it
        self.scheduler = scheduler = FrameScheduler(self.mailbox, self, perf_counter)
        self._timer = timer(self, timing.TICK, scheduler.tick, repeats=True)
        self._starter = timer(self, 0, self._timer.start)
        self._frame_published.connect(self._note_frame, Qt.ConnectionType.QueuedConnection)
        self._paint_queued.connect(self.paint_due, Qt.ConnectionType.QueuedConnection)
        self._worker = Worker(self.mailbox, self._frame_published.emit)

    def set_veil(self, veil: Veil) -> None:
        if veil != self._veil:
            self._veil = veil
            self.scheduler.send(lambda _: None)  # for a frame to show it in

    def close(self) -> None:
        self._worker.close()
        self.set_ticking(False)
        self.blockSignals(True)
        self._timer.blockSignals(True)

    def set_ticking(self, ticking: bool) -> None:
        """The tick begins once the event has been handled, which can itself take as long."""
        self._timer.stop()
        self._starter.start() if ticking else self._starter.stop()

    def show_frame(self, frame: Frame, with_readouts: bool) -> None:
        self.unveiled = frame
        self.frame = frame = frame.veiled(self._veil)
        self.is_finished = frame.is_finished and self.scheduler.is_up_to_date
        self.frame_ready.emit(frame)
        if with_readouts:
            self.readout_due.emit(frame)

    def queue_paint(self) -> None:
        self._paint_queued.emit()

    def set_speed(self, speed: Speed) -> None:
        self.scheduler.send(lambda trainer: trainer.set_speed(speed))
        self.speed = speed
        self.speed_changed.emit()

    def play(self) -> None:
        self._train(Trainer.play, playing=True)

    def pause(self) -> None:
        self.steer(Trainer.pause)

    def toggle(self) -> None:
        if self.is_finished:
            self.replay()
        else:
            self.pause() if self.playing else self.play()

    def replay(self) -> None:
        self._train(Trainer.replay, playing=True)

    def rewind(self) -> None:
        """Go back to the start, playing on if it was under way."""
        self.replay() if self.playing and not self.is_finished else self.reset()

    def reset(self) -> None:
        self.steer(Trainer.reset)

    def step_forward(self) -> None:
        self._train(Trainer.step_forward)

    def step_back(self) -> None:
        self.steer(Trainer.step_back)

    def seek(self, step: int) -> None:
        self.steer(lambda trainer: trainer.seek(step))

    def skip_ahead(self) -> None:
        self._train(Trainer.skip_ahead, playing=True)

    def solve(self) -> None:
        if not self.why_locked:
            self.scheduler.send(Trainer.solve)

    def _train(self, command: Command, playing: bool = False) -> None:
        if not self.why_locked:
            self.steer(command, playing)

    def _note_frame(self) -> None:
        self.scheduler.frame_arrived()

    def steer(self, command: Command, playing: bool = False) -> None:
        """Any command that leaves the trainer paused, or playing."""
        self.scheduler.send(command)
        self.is_finished = False
        if playing != self.playing:
            self.playing = playing
            self.playing_changed.emit(playing)
