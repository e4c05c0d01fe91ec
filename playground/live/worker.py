"""The training thread.

A free-running worker would starve the window through the GIL, so it trains only in short slices,
one after each paint. It publishes one immutable frame, which the window polls.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from playground.live.paint_priority import paint_priority
from playground.live.trainer import Trainer
from playground.scene.scene import Scene
from playground.training.frame import Frame

SHORTEST_SLICE, LONGEST_SLICE = 0.0005, 0.005  # seconds

Command = Callable[[Trainer], None]


class Worker:
    def __init__(self) -> None:
        self.latest: Frame | None = None
        self.revision = 0  # commands sent so far
        self._trainer = Trainer(on_optimum=self._ask_for_frame)
        self._queue: list[Command | Scene] = []
        self._skippable: Scene | None = None
        self._pinned = 0
        self._granted: float | None = None
        self._budget = SHORTEST_SLICE
        self._closing = self._frame_is_due = False
        self._wake = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name="trainer", daemon=True)
        self._thread.start()

    def send(self, command: Command | Scene, at_once: bool = True) -> None:
        """Unless `at_once`, it waits for the next slice."""
        with self._wake:
            self.revision += 1
            if isinstance(command, Scene):
                if self._queue and self._queue[-1] is self._skippable:
                    self._queue.pop()  # a drag can outrun the thread
                # Pinning copies the run as it then is, so that scene must arrive.
                self._skippable = command if len(command.pinned) == self._pinned else None
                self._pinned = len(command.pinned)
            self._queue.append(command)
        if at_once:
            self._ask_for_frame()

    def grant_slice(self, seconds: float, time_to_spare: float) -> None:
        """Allow one slice of training, standing for this many seconds of play."""
        with self._wake:
            self._budget = min(max(time_to_spare, SHORTEST_SLICE), LONGEST_SLICE)
            self._granted = (self._granted or 0.0) + seconds
        self._ask_for_frame()

    def wait_for_optimum(self, seconds: float) -> None:
        """Until the latest frame reflects every command and has its optima, or that long."""

        def is_complete() -> bool:
            frame = self.latest
            if frame is None or frame.revision != self.revision:
                return False
            return not any(model.awaits_optimum for model in frame.models)

        with self._wake:
            self._wake.wait_for(is_complete, seconds)

    def close(self) -> None:
        with self._wake:
            self._closing = True
        self._ask_for_frame()
        self._thread.join()
        self._trainer.close()

    def _ask_for_frame(self) -> None:
        with self._wake:
            self._frame_is_due = True
            self._wake.notify_all()

    def _serve(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._frame_is_due)
                if self._closing:
                    return
                queue, self._queue, self._frame_is_due = self._queue, [], False
                seconds, self._granted = self._granted, None
                revision = self.revision
            with paint_priority():
                frame = replace(self._work(queue, seconds), revision=revision)
            with self._wake:
                self.latest = frame
                self._wake.notify_all()

    def _work(self, queue: list[Command | Scene], seconds: float | None) -> Frame:
        trainer = self._trainer
        for command in queue:
            with self._surviving():
                trainer.set_scene(command) if isinstance(command, Scene) else command(trainer)
        with self._surviving():
            if seconds is not None:
                trainer.advance(seconds, self._budget)
            return trainer.frame()
        return trainer.frame()  # which now has only the error to tell

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            with np.errstate(all="ignore"):
                yield
        except Exception as error:  # the class must not lose its window
            logging.getLogger(__name__).exception("Training failed")
            self._trainer.give_up(error)
