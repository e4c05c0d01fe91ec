"""What all panels share."""

from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from playground.scene.scene import Scene
from playground.training.frame import Frame, Progress
from playground.ui.plotting.plot import Plot
from playground.ui.state.session import Session

READING_SECONDS = 0.12  # digits that change faster than this are a blur
HURRY_SECONDS = 0.06  # between frames that differ
TURN_SECONDS, RACING_SECONDS, LONGEST_LAG_SECONDS = 0.025, 0.06, 0.25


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
        self._to_restore: dict[str, bool | str] = {}
        self._shown_at, self._offered_at, self._last_step = 0.0, 0.0, 0
        self._catch_up = QTimer(self, singleShot=True, interval=round(1000 * READING_SECONDS))
        self._catch_up.timeout.connect(self._show_latest)
        session.playback.frame_ready.connect(self._offer)

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        """Why the panel does not apply, if it does not."""
        return None

    @property
    def progress(self) -> Progress | None:
        return self.frame.progress if self.frame else None

    @property
    def figure(self) -> QWidget:
        """The part that is exported as a picture."""
        return next((plot for plot in self.findChildren(Plot) if plot.isVisible()), self)

    def controls(self) -> dict[str, bool | str]:
        """The state of the panel's own switches and lists, to save."""
        state: dict[str, bool | str] = {
            box.objectName(): box.isChecked() for box in self.findChildren(QCheckBox)
        }
        return state | {box.objectName(): box.currentText() for box in self.findChildren(QComboBox)}

    def restore(self, controls: dict[str, bool | str]) -> None:
        """They are set after the next refresh, when the lists have been filled."""
        self._to_restore = controls
        self._show_latest()

    def refresh(self) -> None:
        """Show `self.frame`."""
        raise NotImplementedError

    def suspend(self) -> None:
        """Stop any work: the panel has left the screen."""

    def adopt_appearance(self, scale: float) -> None:
        self.magnification = scale
        if self.frame:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_latest()

    def hideEvent(self, event: QHideEvent) -> None:
        self.suspend()

    def _offer(self, frame: Frame) -> None:
        """Every step is shown, until they come too fast to read or to draw beside the canvas.
        Then the panels take turns, in the frames that have time to spare."""
        shown, now = self.frame, monotonic()
        if not self.isVisible() or (frame.busy and shown and _is_same_moment(frame, shown)):
            return
        step = max((each.step for each in frame.progresses), default=0)
        is_racing, is_hurried = step - self._last_step > 2, now - self._offered_at < HURRY_SECONDS
        self._last_step, self._offered_at = step, now
        interval = (
            READING_SECONDS if self.is_for_reading else (TURN_SECONDS, RACING_SECONDS)[is_racing]
        )
        age = now - self._shown_at
        if (
            not (frame.busy and (is_hurried or is_racing))
            or age > LONGEST_LAG_SECONDS
            or (age >= interval and self.session.playback.take_spare_time())
        ):
            self._show_latest()
        else:
            self._catch_up.start()

    def _show_latest(self) -> None:
        frame = self.session.playback.frame
        self._catch_up.stop()
        if frame and self.isVisible() and not self.why_not(frame.scene):
            self.frame, self._shown_at = frame, monotonic()
            self.refresh()
            if self._to_restore and frame.scene is self.session.scene:
                controls, self._to_restore = self._to_restore, {}
                self.apply_controls(controls)

    def apply_controls(self, controls: dict[str, bool | str]) -> None:
        for switch in self.findChildren(QCheckBox):
            switch.setChecked(bool(controls.get(switch.objectName(), switch.isChecked())))
        for box in self.findChildren(QComboBox):
            index = box.findText(str(controls.get(box.objectName())))
            if index not in (-1, box.currentIndex()):
                box.setCurrentIndex(index)
                box.activated.emit(index)


def _is_same_moment(first: Frame, second: Frame) -> bool:
    alike = (first.playing, first.busy, len(first.progresses)) == (
        second.playing,
        second.busy,
        len(second.progresses),
    )
    return alike and all(
        a.now is b.now and a.scene is b.scene and a.optimum is b.optimum
        for a, b in zip(first.progresses, second.progresses, strict=True)
    )
