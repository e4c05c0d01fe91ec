"""A second process that draws a program's pictures, and is kept for the next one. A Qt that was
started in the program itself without a display could never open a window later, for `show` or for
matplotlib."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from queue import SimpleQueue
from tempfile import TemporaryFile
from typing import BinaryIO

from playground.api.drawing import PictureOrder, Report, draw
from playground.api.host import child_environment, require_room_for_qt
from playground.limits import InputError
from playground.system import python_command, why_no_window

NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class DrawingProcess:
    def __init__(self, python: list[str]) -> None:
        self.owner, self._errors = os.getpid(), TemporaryFile()  # noqa: SIM115
        self.child = subprocess.Popen(
            [*python, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=child_environment(),
            creationflags=NO_CONSOLE,
        )

    @property
    def is_usable(self) -> bool:
        """A forked copy of the program would mix its orders with ours."""
        return self.owner == os.getpid() and self.child.poll() is None

    def draw(self, order: PictureOrder, report: Report) -> bytes:
        try:
            answer = self._ask(order, report)
        except (EOFError, BrokenPipeError):
            self.child.wait()
            self._errors.seek(0)
            complaint = self._errors.read().decode(errors="replace").strip()
            raise RuntimeError(f"The picture could not be drawn.\n{complaint}") from None
        except BaseException:  # after an interrupt, its answer would be taken for the next one's
            self.end()
            raise
        if isinstance(answer, str):
            raise InputError(answer)
        return answer

    def end(self) -> None:
        if self.owner == os.getpid():
            with self.child, self._errors:
                self.child.kill()

    def _ask(self, order: PictureOrder, report: Report) -> bytes | str:
        assert self.child.stdin and self.child.stdout
        self.child.stdin.write(pickle.dumps(order))
        self.child.stdin.flush()
        while isinstance(answer := pickle.load(self.child.stdout), tuple):
            report(*answer)
        assert isinstance(answer, bytes | str)
        return answer


_kept: DrawingProcess | None = None
_in_use = threading.Lock()


def draw_apart(order: PictureOrder, report: Report) -> bytes:
    global _kept
    if (python := python_command()) is None:
        return _draw_here(order, report)
    with _in_use:
        if not (_kept and _kept.is_usable):
            _kept = DrawingProcess(python)
            atexit.register(_kept.end)
        return _kept.draw(order, report)


def _draw_here(order: PictureOrder, report: Report) -> bytes:
    """Qt starts on the display if there is one, so that a window can still be opened."""
    require_room_for_qt()
    if why_no_window() is None:
        from playground.ui.guest import join_application

        join_application()
    return draw(order, report)


def _serve() -> None:
    """Answers each order with reports of progress, and then the picture or why there is none."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a notebook interrupts all that it has started
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that no stray print gets among them

    def send(answer: object) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    # On Windows, loading a library waits for any read of the standard input, so that is moved.
    source = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    orders: SimpleQueue[PictureOrder] = SimpleQueue()
    threading.Thread(target=_take_orders, args=(source, orders), daemon=True).start()
    while True:
        try:
            send(draw(orders.get(), lambda *progress: send(progress)))
        except InputError as refusal:
            send(str(refusal))


def _take_orders(source: BinaryIO, orders: SimpleQueue[PictureOrder]) -> None:
    """The input ends when the parent does, however it dies, and this ends even in mid-picture."""
    try:
        while True:
            orders.put(pickle.load(source))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
