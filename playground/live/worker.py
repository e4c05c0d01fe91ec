"""The training thread. It answers each piece of work in the mailbox with one immutable frame."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from playground.live.mailbox import Delivery, Mailbox
from playground.live.paint_priority import paint_priority
from playground.live.trainer import Trainer
from playground.scene.scene import Scene
from playground.training.frame import Frame


class Worker:
    def __init__(self, mailbox: Mailbox, on_frame: Callable[[], None]) -> None:
        self._mailbox, self._on_frame = mailbox, on_frame
        self._trainer = Trainer(on_optimum=mailbox.ask_for_frame)
        self._thread = threading.Thread(target=self._serve, name="trainer", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._mailbox.close()
        self._thread.join()
        self._trainer.close()

    def _serve(self) -> None:
        while work := self._mailbox.take():
            with paint_priority():
                self._mailbox.latest = replace(self._do(work), revision=work.revision)
            self._on_frame()

    def _do(self, work: Delivery) -> Frame:
        trainer = self._trainer
        for command in work.commands:
            with self._surviving():
                trainer.set_scene(command) if isinstance(command, Scene) else command(trainer)
        with self._surviving():
            if work.seconds is not None:
                trainer.advance(work.seconds, work.budget)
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
