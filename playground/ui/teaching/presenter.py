"""Presenter mode: full screen, everything large, and only the controls that the page needs."""

from string import ascii_uppercase
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from playground.ui.teaching.page_controls import PageControls

if TYPE_CHECKING:
    from playground.ui.window.main_window import MainWindow

SCALE_AT_720P = 1.5
CONTROLS_OUTSIDE_LESSONS = ("task", "degree", "lambda", "alpha", "points")


class Presenter(QObject):
    changed = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.is_on, self.scale = False, 1.0
        self.controls: PageControls | None = None  # built on first use
        self._state_before = Qt.WindowState.WindowNoState
        window.lesson_player.changed.connect(self._show_controls)

    def toggle(self) -> None:
        window, self.is_on = self._window, not self.is_on
        size = window.screen().size()  # so that every screen shows about the same picture
        self.scale = max(round(SCALE_AT_720P * min(size.width() / 1280, size.height() / 720), 2), 1)
        if self.controls is None:
            self.controls = PageControls(window.session)
            window.rows.insertWidget(window.rows.indexOf(window.transport), self.controls)
        for part in (window.menuBar(), window.top_bar, window.sidebar, window.transport.speed):
            part.setVisible(not self.is_on)
        window.canvas_card.set_presenting(self.is_on)
        window.panels.set_presenting(self.is_on)
        self._show_controls()
        self.changed.emit()
        window.rows.activate()
        if self.is_on:
            self._state_before = window.windowState()
        window.setWindowState(Qt.WindowState.WindowFullScreen if self.is_on else self._state_before)
        window.canvas.setFocus()

    def _show_controls(self) -> None:
        page = self._window.lesson_player.page
        names = page.script.controls if page else CONTROLS_OUTSIDE_LESSONS
        has_toolbar = "points" in names or not self.is_on
        self._window.canvas_card.toolbar.setVisible(has_toolbar)
        class_names = page.opening.scene.class_names if page else ()
        lettered = ascii_uppercase.startswith("".join(class_names))
        self._window.canvas.has_key = not (has_toolbar or lettered)
        if self.controls:
            self.controls.show_only(names if self.is_on else ())
