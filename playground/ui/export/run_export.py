"""Exporting the run from the window, a frame at a time so that it stays responsive."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from playground.files.disk import write_bytes
from playground.geometry.picture_size import PictureSize
from playground.limits import InputError
from playground.training.frame import Frame
from playground.ui.export.film import Film
from playground.ui.export.films import FILMS
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.widgets.basic import timer

WIDTH = 1280
PAUSE_SECONDS = 0.005  # between frames, for clicks and paints


class RunExport(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.dialog: QProgressDialog | None = None
        self._timer = timer(self, PAUSE_SECONDS, self._draw_next, repeats=True)
        self._encoding: Job[Film, bytes] = Job(session, lambda film, _: film.encoded())
        self._encoding.answered.connect(self._save)
        session.closing.connect(self.stop)

    def start(self, canvas: OffscreenCanvas, frame: Frame, path: Path) -> None:
        self.stop()
        self._canvas, self._path = canvas, path
        self._film: Film | None = FILMS[path.suffix.lower()](canvas, frame, PictureSize.of(WIDTH))
        self._frames, count = self._film.shoot(), len(self._film.steps)
        self.dialog = QProgressDialog("Drawing the frames…", "Cancel", 0, count + 1, self._window)
        self.dialog.setWindowTitle("Export the run")
        self.dialog.setWindowModality(Qt.WindowModality.NonModal)
        self.dialog.canceled.connect(self.stop)
        self.dialog.show()
        self._timer.start()

    def stop(self) -> None:
        dialog, self.dialog = self.dialog, None
        if dialog:
            self._timer.stop()
            self._encoding.cancel()
            self._frames.close()
            self._film = None  # with all its frames
            dialog.close()
            dialog.deleteLater()
            self._canvas.deleteLater()

    def _draw_next(self) -> None:
        assert self.dialog and self._film
        if done := next(self._frames, 0):
            self.dialog.setValue(done)
        else:
            self._timer.stop()
            self.dialog.setLabelText("Writing the file…")
            self._encoding.ask(self._film)

    def _save(self) -> None:
        answer, self._encoding.answer = self._encoding.answer, None
        if self.dialog and answer:
            self._encoding.forget()
            self.stop()
            try:
                write_bytes(self._path, answer[1])
                self._session.document.tell(f"Exported {self._path.name}.")
            except InputError as refusal:
                self._session.document.refuse(str(refusal))
