"""Slow calculations, off the training thread. Only the newest request matters."""

import threading
from collections.abc import Callable
from time import monotonic
from typing import Generic, TypeVar

import numpy as np

Request = TypeVar("Request")
Result = TypeVar("Result")


class Solver(Generic[Request, Result]):
    """Runs `calculate(request, cancelled)` on its own thread, or at once if not `threaded`.

    An outdated calculation is cancelled only after `patience` seconds. Otherwise a drag, which
    asks anew at every move, would never get an answer.
    """

    def __init__(
        self,
        calculate: Callable[[Request, Callable[[], bool]], Result],
        threaded: bool,
        patience: float = 0.0,
    ) -> None:
        self.latest: tuple[Request, Result | Exception] | None = None
        self._calculate, self._patience = calculate, patience
        self._waiting: Request | None = None
        self._wanted: Request | None = None
        self._closing = False
        self._wake = threading.Condition()
        self._threaded = threaded
        self._thread = threading.Thread(target=self._serve, name="solver", daemon=True)

    def request(self, request: Request | None) -> None:
        """Ask for this in place of whatever was asked before; None asks for nothing."""
        with self._wake:
            self._waiting = self._wanted = request
            self._wake.notify()
        if request is None or self._closing:
            return
        if not self._threaded:
            self._answer(request)
        elif not self._thread.is_alive():
            self._thread.start()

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
                request, self._waiting = self._waiting, None
            if self._closing or request is None:
                return
            self._answer(request)

    def _answer(self, request: Request) -> None:
        deadline = monotonic() + self._patience

        def cancelled() -> bool:
            return self._closing or (self._wanted is not request and monotonic() >= deadline)

        result: Result | Exception
        try:
            with np.errstate(all="ignore"):
                result = self._calculate(request, cancelled)
        except Exception as error:  # handed to whoever asked, who can tell the user
            result = error
        if not cancelled():
            self.latest = (request, result)
