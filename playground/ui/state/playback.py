"""Play, pause, step and the rest, as commands to the worker."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from playground.live.pace import Speed
from playground.live.trainer import Trainer
from playground.live.worker import Command
from playground.training.history import Checkpoint
from playground.ui.state.frame_clock import FrameClock


class Playback(FrameClock):
    playing_changed = Signal(bool)
    speed_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.playing = False
        self.speed: Speed = "auto"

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

    def put_histories_aside(self) -> None:
        self.pause()
        self._send(Trainer.put_histories_aside)

    def bring_histories_back(self) -> None:
        self._send(Trainer.bring_histories_back)

    def step_forward(self) -> None:
        self._transport(Trainer.step_forward)

    def step_back(self) -> None:
        self._transport(Trainer.step_back)

    def seek(self, step: int) -> None:
        self._transport(lambda trainer: trainer.seek(step))

    def solve(self) -> None:
        self._send(Trainer.solve)

    def _transport(self, command: Command, playing: bool = False) -> None:
        self._send(command)
        if playing != self.playing:
            self.playing = playing
            self.playing_changed.emit(playing)
