"""Many fits in the background, whose results come in one by one and are never left stale."""

from collections import deque
from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal

from playground.limits import InputError
from playground.live import timing
from playground.model.optimum import Cancelled
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.widgets.basic import timer

Result = TypeVar("Result")
Yielded = TypeVar("Yielded", covariant=True)


class StudyRequest(Protocol[Yielded]):
    """Two are equal when they would give the same results."""

    def run(self, cancelled: Cancelled) -> Iterator[Yielded]: ...


class Study(QObject, Generic[Result]):
    """During a drag its results may trail the scene for a moment, as the optimum does."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._document = session.document
        self.request: StudyRequest[Result] | None = None
        self.results: list[Result] = []
        self.refusal = ""  # why there are no more
        self.is_stopped = False  # by the user
        self.job = Job(session, self._run, timing.OPTIMUM_LAG)
        self._of_this_drag: deque[StudyRequest[Result]] = deque(maxlen=64)
        self._trailing = timer(self, timing.OPTIMUM_LAG, lambda: self._show([]))
        self.job.progressed.connect(self._show_so_far)
        self.job.answered.connect(self._show_answer)
        self.job.refused.connect(self._show_refusal)

    def ask(self, request: StudyRequest[Result] | None) -> None:
        if request == self.request and (request is None or self.job.asked or self.is_stopped):
            return
        trails = self._document.continues_gesture and type(request) is type(self.request)
        self.request, self.refusal, self.is_stopped = request, "", False
        if not trails:
            self._of_this_drag.clear()
            self._trailing.stop()
        elif not self._trailing.isActive():
            self._trailing.start()
        if request is None:
            self.job.forget()
        else:
            self._of_this_drag.append(request)
            self.job.ask(request)
        self._show(self.results if trails else [])

    def stop_or_restart(self) -> None:
        if self.is_stopped:
            self.is_stopped = False
            self.ask(self.request)
        else:
            self.is_stopped = True
            self.job.forget()
            self.changed.emit()

    def _run(self, request: StudyRequest[Result], cancelled: Cancelled) -> list[Result]:
        results = []
        for result in request.run(cancelled):
            if cancelled():
                break
            results.append(result)
            self.job.report(request, results.copy())
        return results

    def _show_so_far(self, results: list[Result]) -> None:
        if not self._trailing.isActive():
            self._show(results)

    def _show_answer(self) -> None:
        assert self.job.answer
        request, results = self.job.answer
        if any(request is each for each in self._of_this_drag):
            self._trailing.start() if self.job.is_busy else self._trailing.stop()
            self._show(results)

    def _show_refusal(self, refusal: InputError) -> None:
        self.refusal = str(refusal)
        self._trailing.stop()
        self._show([])

    def _show(self, results: list[Result]) -> None:
        self.results = results
        self.changed.emit()
