"""What all panels share."""

from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from playground.scene.scene import Scene
from playground.training.frame import Frame, Progress
from playground.ui.plot import Plot
from playground.ui.session import Session
from playground.ui.theme import text_font

READING_SECONDS = 0.12  # digits that change faster than this are a blur
RACING_SECONDS = 0.06


class Panel(QWidget):
    """A panel is built when first shown, and gets frames only while it is in view."""

    key: str
    title: str
    tip: str
    is_for_reading = False  # whether it is mostly numbers, and so skips frames during play

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName(self.key)
        self.setAccessibleName(self.title)
        self.session = session
        self.frame: Frame | None = None
        self.magnification = 1.0
        self._shown_at, self._last_step = 0.0, 0
        self._catch_up = QTimer(self, singleShot=True, interval=round(1000 * READING_SECONDS))
        self._catch_up.timeout.connect(self._show_latest)
        session.clock.frame_ready.connect(self._offer)

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        """Why the panel does not apply, if it does not."""
        return None

    @property
    def progress(self) -> Progress | None:
        return self.frame.progress if self.frame else None

    def refresh(self) -> None:
        """Show `self.frame`."""
        raise NotImplementedError

    def suspend(self) -> None:
        """Stop any work: the panel has left the screen."""

    def magnify(self, magnification: float) -> None:
        self.magnification = magnification
        for plot in self.findChildren(Plot):
            plot.magnify(magnification)
        for widget in (self, *self.findChildren(QWidget)):
            scale = 0.87 if widget.property("role") == "caption" else 1
            widget.setFont(text_font(scale * min(magnification, 1.4)))
        if self.frame:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_latest()

    def hideEvent(self, event: QHideEvent) -> None:
        self.suspend()

    def _offer(self, frame: Frame) -> None:
        """In a race of many steps a frame, the panels leave most of the time to the canvas."""
        step = frame.progress.step if frame.progress else 0
        racing, self._last_step = frame.is_moving and step > self._last_step + 2, step
        interval = READING_SECONDS if self.is_for_reading else RACING_SECONDS * racing
        if not frame.busy or monotonic() - self._shown_at >= interval:
            self._show_latest()
        elif self.isVisible() and not self._catch_up.isActive():
            self._catch_up.start()

    def _show_latest(self) -> None:
        frame = self.session.clock.frame
        self._catch_up.stop()
        if frame and self.isVisible() and not self.why_not(frame.scene):
            self.frame, self._shown_at = frame, monotonic()
            self.refresh()
