"""An unexpected error is logged, and shown as one calm line. The app carries on."""

import logging
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from time import perf_counter
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from playground.training.notices import unexpected
from playground.ui.state.document import Document

LOG_NAME = "errors.log"
QUIET_SECONDS = 30  # an error in painting would come again at every frame


class ErrorReporter(QObject):
    """It stands in for `sys.excepthook`, which is where Qt sends an error in a slot or event."""

    _reported = Signal(str)

    def __init__(self, folder: Path, documents: Sequence[Document], parent: QObject) -> None:
        super().__init__(parent)
        for document in documents:  # queued, since the error may come in mid-paint
            self._reported.connect(document.refuse, Qt.ConnectionType.QueuedConnection)
        self._last_seen: dict[tuple[str, int | None], float] = {}
        self._log = logging.getLogger("playground")
        self._handlers: list[logging.Handler] = [logging.StreamHandler()]
        with suppress(OSError):  # then there is still the terminal
            folder.mkdir(parents=True, exist_ok=True)
            file = RotatingFileHandler(folder / LOG_NAME, "a", 1_000_000, 1, "utf-8", delay=True)
            self._handlers.append(file)
        for handler in self._handlers:
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            self._log.addHandler(handler)
        self._earlier_hook, sys.excepthook = sys.excepthook, self._report

    def close(self) -> None:
        sys.excepthook = self._earlier_hook
        for handler in self._handlers:
            self._log.removeHandler(handler)
            handler.close()

    def _report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        frames = traceback.extract_tb(trace)
        place = (frames[-1].filename, frames[-1].lineno) if frames else (kind.__name__, None)
        if perf_counter() - self._last_seen.get(place, -QUIET_SECONDS) >= QUIET_SECONDS:
            self._last_seen[place] = perf_counter()
            self._log.error("Unexpected error", exc_info=error)
            self._reported.emit(unexpected(error))
