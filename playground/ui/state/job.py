"""A slow calculation for a panel, off the UI thread."""

from collections.abc import Callable
from typing import Generic

from PySide6.QtCore import QObject, QTimer, Signal

from playground.limits import InputError
from playground.live.background import Background, Request, Result
from playground.ui.state.session import Session

POLL_MILLISECONDS = 20


class Job(QObject, Generic[Request, Result]):
    """Only the newest request is answered. Nothing runs, or polls, while none is open."""

    answered = Signal()
    refused = Signal(object)  # with the InputError that the calculation raised
    waiting = Signal()  # now and then until the answer comes

    def __init__(
        self,
        session: Session,
        calculate: Callable[[Request, Callable[[], bool]], Result],
        patience: float = 0.0,
    ) -> None:
        super().__init__(session)
        self.asked: Request | None = None
        self.answer: tuple[Request, Result] | None = None
        self._solver = Background(calculate, threaded=True, patience=patience)
        self._seen: object = None
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        session.closing.connect(self._close)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def ask(self, request: Request) -> None:
        self.asked = request
        self._solver.request(request)
        if not self.is_busy:
            self._timer.start()

    def cancel(self) -> None:
        """A request that has been answered still counts as asked."""
        if self.is_busy:
            self.forget()

    def forget(self) -> None:
        self.asked = None
        self._solver.request(None)
        self._timer.stop()

    def _poll(self) -> None:
        latest = self._solver.latest
        if latest is None or latest is self._seen:
            self.waiting.emit()
            return
        self._seen = request, result = latest
        if request is self.asked:
            self._timer.stop()
        if isinstance(result, InputError):
            if request is self.asked:
                self.refused.emit(result)
            return
        if isinstance(result, Exception):
            raise result
        self.answer = (request, result)
        self.answered.emit()

    def _close(self) -> None:
        self._timer.stop()
        self._solver.close()
