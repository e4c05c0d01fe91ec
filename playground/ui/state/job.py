"""A slow calculation for a panel, off the UI thread."""

from typing import Generic

from PySide6.QtCore import QObject, Qt, Signal

from playground.limits import InputError
from playground.live.background import Background, Calculation, Request, Result
from playground.ui.state.session import Session


class Job(QObject, Generic[Request, Result]):
    """Only the newest request is answered. Its signals arrive on the UI thread."""

    answered = Signal()
    refused = Signal(object)  # with the InputError that the calculation raised
    failed = Signal()  # with any other error, which is then raised to be logged
    progressed = Signal(object)  # with what the calculation gave to `report`
    _finished = Signal()
    _reported = Signal(object, object)

    def __init__(
        self, session: Session, calculate: Calculation[Request, Result], patience: float = 0.0
    ) -> None:
        super().__init__(session)
        self.asked: Request | None = None
        self.answer: tuple[Request, Result] | None = None
        self.is_busy = False
        self._background = Background(calculate, self._finished.emit, patience)
        self._seen: object = None
        self._finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._reported.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)
        session.closing.connect(self._close)

    def ask(self, request: Request) -> None:
        self.asked, self.is_busy = request, True
        self._background.request(request)

    def report(self, request: Request, so_far: object) -> None:
        """For the calculation to call. It must never change what it has handed over."""
        self._reported.emit(request, so_far)

    def cancel(self) -> None:
        """A request that has been answered still counts as asked."""
        if self.is_busy:
            self.forget()

    def forget(self) -> None:
        self.asked, self.is_busy = None, False
        self._background.request(None)

    def _pass_on(self, request: Request, so_far: object) -> None:
        if self.is_busy and request is self.asked:
            self.progressed.emit(so_far)

    def _collect(self) -> None:
        latest = self._background.latest
        if latest is None or latest is self._seen or not self.is_busy:
            return
        self._seen = request, result = latest
        self.is_busy = request is not self.asked
        if not isinstance(result, Exception):
            self.answer = (request, result)
            self.answered.emit()
        elif not isinstance(result, InputError):
            self.failed.emit()
            raise result
        elif not self.is_busy:
            self.refused.emit(result)

    def _close(self) -> None:
        self.is_busy = False
        self._background.close()
