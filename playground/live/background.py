"""Slow calculations, off the training thread. Only the newest request matters."""

import threading
from collections.abc import Callable
from time import perf_counter, thread_time
from typing import Generic, TypeVar

import numpy as np

from playground.live import timing
from playground.live.paint_priority import give_way
from playground.model.optimum import Cancelled

Request = TypeVar("Request")
Result = TypeVar("Result")
Calculation = Callable[[Request, Cancelled], Result]


class Background(Generic[Request, Result]):
    """Calculates on its own thread, or at once if there is no `on_answer`.

    An outdated calculation is cancelled only after `patience` seconds. Otherwise a drag, which
    asks anew at every move, would never get an answer. If it was too slow even so, the next one
    waits for the requests to stop.
    """

    def __init__(
        self,
        calculate: Calculation[Request, Result],
        on_answer: Callable[[], None] | None,
        patience: float = 0.0,
    ) -> None:
        self.latest: tuple[Request, Result | Exception] | None = None
        self._calculate, self._patience, self._on_answer = calculate, patience, on_answer
        self._waiting: Request | None = None
        self.wanted: Request | None = None
        self._closing = self._is_too_slow = self._is_awaited = self._was_quick = False
        self._wake = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name="background", daemon=True)

    def request(self, request: Request | None) -> None:
        """Ask for this in place of whatever was asked before; None asks for nothing."""
        with self._wake:
            self._waiting = self.wanted = request
            self._wake.notify()
        if request is None or self._closing:
            return
        if self._on_answer is None:
            self._answer(request)
        elif not self._thread.is_alive():
            self._thread.start()

    def wait_if_quick(self) -> None:
        """For the answer, if the last one came at once. Then `on_answer` is not called for it."""
        with self._wake:
            if self._was_quick:
                self._is_awaited = True
                self._wake.wait_for(self._is_answered, timing.QUICK)
                self._is_awaited = False

    def _is_answered(self) -> bool:
        return self.latest is not None and self.latest[0] is self.wanted

    def close(self) -> None:
        with self._wake:
            self._closing = True
            self._wake.notify()
        if self._thread.is_alive():
            self._thread.join()

    def _serve(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._closing or self._waiting is not None)
                while self._is_too_slow and not self._closing and self._wake.wait(timing.CALM):
                    pass
                request, self._waiting = self._waiting, None
            if self._closing:
                return
            if request is not None:
                self._answer(request)

    def _answer(self, request: Request) -> None:
        began, deadline = thread_time(), perf_counter() + self._patience

        def is_outdated() -> bool:
            return self._closing or (self.wanted is not request and perf_counter() >= deadline)

        def cancelled() -> bool:
            if thread_time() > began + timing.HEAD_START:
                give_way()
            return is_outdated()

        result: Result | Exception
        try:
            with np.errstate(all="ignore"):
                result = self._calculate(request, cancelled)
        except Exception as error:  # handed to whoever asked, who can tell the user
            result = error
        except KeyboardInterrupt:
            raise
        except BaseException as panic:  # of a library; it would end this thread for good
            result = RuntimeError(repr(panic))
        outdated = is_outdated()
        self._is_too_slow = self._patience > 0 and outdated
        self._was_quick = thread_time() < began + timing.QUICK
        if outdated:
            return
        with self._wake:
            self.latest, is_awaited = (request, result), self._is_awaited
            self._wake.notify()
        if self._on_answer and not is_awaited:
            self._on_answer()
