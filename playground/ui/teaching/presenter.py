"""Presenter mode: full screen, everything large, and only the controls that the page needs."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from playground.ui.teaching.lesson_player import LessonPlayer

SCALE_AT_720P = 1.5
CONTROLS_OUTSIDE_LESSONS = ("task", "degree", "lambda", "alpha", "points")


class Presenter(QObject):
    changed = Signal()  # the window then rearranges itself

    def __init__(self, window: QWidget, player: LessonPlayer) -> None:
        super().__init__(window)
        self._window, self._player = window, player
        self.is_on, self.scale = False, 1.0
        self._state_before = Qt.WindowState.WindowNoState

    @property
    def controls(self) -> Sequence[str]:
        """Those that it keeps."""
        page = self._player.page
        return page.script.controls if page else CONTROLS_OUTSIDE_LESSONS

    def toggle(self) -> None:
        window, self.is_on = self._window, not self.is_on
        size = window.screen().size()  # so that every screen shows about the same picture
        self.scale = max(round(SCALE_AT_720P * min(size.width() / 1280, size.height() / 720), 2), 1)
        self.changed.emit()
        if self.is_on:
            self._state_before = window.windowState()
        window.setWindowState(Qt.WindowState.WindowFullScreen if self.is_on else self._state_before)
