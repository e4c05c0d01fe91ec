"""All that passes between the window and the training thread. Each method is one atomic step."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from playground.live.trainer import Trainer
from playground.scene.scene import Scene
from playground.training.frame import Frame

Command = Callable[[Trainer], None] | Scene


class Delivery(NamedTuple):
    commands: list[Command]
    revision: int
    seconds: float | None  # of play to train for, if a slice was granted
    budget: float  # seconds of computing for that


class Mailbox:
    def __init__(self) -> None:
        self.latest: Frame | None = None  # only this one is kept, so frames never queue up
        self.revision = 0  # commands sent so far
        self.is_due = False
        self._commands: list[Command] = []
        self._skippable: Scene | None = None
        self._pinned = 0
        self._seconds: float | None = None
        self._budget = 0.0
        self._is_closed = False
        self._changed = threading.Condition()

    def send(self, command: Command, at_once: bool = True) -> None:
        """Unless `at_once`, it waits for the next slice."""
        with self._changed:
            self.revision += 1
            if isinstance(command, Scene):
                if self._commands and self._commands[-1] is self._skippable:
                    self._commands.pop()  # a drag can outrun the thread
                # Pinning copies the run as it then is, so that scene must arrive.
                self._skippable = command if len(command.pinned) == self._pinned else None
                self._pinned = len(command.pinned)
            self._commands.append(command)
            if at_once:
                self.ask_for_frame()

    def grant_slice(self, seconds: float, budget: float) -> None:
        with self._changed:
            self._seconds, self._budget = (self._seconds or 0.0) + seconds, budget
            self.ask_for_frame()

    def ask_for_frame(self) -> None:
        with self._changed:
            self.is_due = True
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self.ask_for_frame()

    def take(self) -> Delivery | None:
        """Waits until a frame is due. None once closed."""
        with self._changed:
            self._changed.wait_for(lambda: self.is_due)
            work = Delivery(self._commands, self.revision, self._seconds, self._budget)
            self._commands, self._seconds, self.is_due = [], None, False
            return None if self._is_closed else work
