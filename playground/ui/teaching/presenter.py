"""Presenter mode: full screen, everything large, and only the controls that the page needs."""

from collections.abc import Sequence
from math import ceil
from typing import cast

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QLayout, QWidget

from playground.scene.settings import DECLARED, FILE_KEYS
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.widgets.basic import timer

UNMAGNIFIED = QSize(640, 480)  # the room that a page has, in which the small type is 12 pixels
WIDTH_OF_ALL_CONTROLS = 1066
ZOOMS = (0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3)
CONTROLS_OUTSIDE_LESSONS = ("task", "degree", "lambda", "alpha", "points", "axes")
SETTLING_SECONDS = 0.25  # a window manager may leave full screen for a moment, to change screens


def scale_for(screen: QSize) -> float:
    fitting = min(screen.width() / UNMAGNIFIED.width(), screen.height() / UNMAGNIFIED.height())
    return ceil(100 * fitting) / 100


class Presenter(QObject):
    changed = Signal()  # the window then rearranges itself

    def __init__(self, window: QWidget, player: LessonPlayer) -> None:
        super().__init__(window)
        self._window, self._player = window, player
        self.is_on = self.shows_all_controls = False
        self.scale = self._zoom = 1.0
        self.audience: QScreen | None = None
        self._before = (QByteArray(), Qt.WindowState.WindowNoState)
        self._settling = timer(self, SETTLING_SECONDS, self._follow_screens)
        app = cast(QGuiApplication, QGuiApplication.instance())
        app.screenRemoved.connect(self._lose_screen)
        app.screenAdded.connect(self._settle)

    @property
    def controls(self) -> Sequence[str]:
        """The controls that stay on the screen."""
        page = self._player.page
        if page is None:
            return CONTROLS_OUTSIDE_LESSONS
        free = page.script.challenge.may_change if page.script.challenge else ()
        return [
            *page.script.controls,
            *(DECLARED[FILE_KEYS[n]].name if n in FILE_KEYS else n for n in free),
        ]

    @property
    def is_bare(self) -> bool:
        """Whether the usual bars and controls are hidden."""
        return self.may_be_bare and not self.shows_all_controls

    @property
    def stages_page(self) -> bool:
        """Whether the panels show only what a lesson's page is about."""
        return self.is_on and self.is_bare and self._player.lesson is not None

    @property
    def may_be_bare(self) -> bool:
        return self.is_on or self._player.lesson is not None

    @property
    def lecturers_screen(self) -> QScreen | None:
        others = (each for each in QGuiApplication.screens() if each is not self.audience)
        return next(others, None) if self.is_on else None

    def start(self) -> None:
        """With several screens, it fills one that is not the primary."""
        if self.is_on:
            return
        window, screens = self._window, QGuiApplication.screens()
        self._before, self.is_on = (window.saveGeometry(), window.windowState()), True
        self.shows_all_controls = False
        window.installEventFilter(self)
        self._constrain(QLayout.SizeConstraint.SetNoConstraint)
        self._fill(window.screen() if window.screen() is not screens[0] else screens[-1])

    def start_from_first_page(self) -> None:
        if not self.is_on and self._player.lesson and self._player.number:
            self._player.open(self._player.lesson)
        self.start()

    def stop(self) -> None:
        if not self.is_on:
            return
        self.is_on = self.shows_all_controls = False
        self._watch(None)
        self._window.removeEventFilter(self)
        self.changed.emit()
        self._constrain(QLayout.SizeConstraint.SetDefaultConstraint)
        geometry, state = self._before
        self._window.setWindowState(state & ~Qt.WindowState.WindowFullScreen)
        self._window.restoreGeometry(geometry)

    def swap_screens(self) -> None:
        if other := self.lecturers_screen:
            self._fill(other)

    def toggle_all_controls(self) -> None:
        self.shows_all_controls = self.is_bare
        self._refit()

    def resize_text(self, way: int) -> None:
        self._zoom = ZOOMS[min(max(ZOOMS.index(self._zoom) + way, 0), len(ZOOMS) - 1)]
        self._refit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.WindowStateChange, QEvent.Type.Move):
            self._settling.start()
        return False

    def _constrain(self, constraint: QLayout.SizeConstraint) -> None:
        """A window that had to outgrow its screen would drop out of full screen."""
        self._window.setMinimumSize(0, 0)
        if layout := self._window.layout():
            layout.setSizeConstraint(constraint)

    def _fill(self, screen: QScreen) -> None:
        window = self._window
        self._watch(screen)
        self._refit()
        if window.screen() is not screen:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(screen)
            window.setGeometry(screen.geometry())
        window.setWindowState(Qt.WindowState.WindowFullScreen)
        window.activateWindow()

    def _watch(self, screen: QScreen | None) -> None:
        if self.audience:
            self.audience.geometryChanged.disconnect(self._settle)
        self.audience = screen
        if screen:
            screen.geometryChanged.connect(self._settle)

    def _settle(self) -> None:
        self._settling.start()

    def _lose_screen(self, screen: QScreen) -> None:
        if screen is self.audience:
            self._watch(None)
        self._settling.start()

    def _follow_screens(self) -> None:
        if not self.is_on or self._window.isMinimized():
            return
        if self.audience is None:  # the projector has gone, so it carries on where it can
            self._fill(QGuiApplication.primaryScreen())
        elif self._window.isFullScreen():
            self._watch(self._window.screen())
            self._refit()
        else:
            self.stop()

    def _refit(self) -> None:
        """So that every screen shows about the same picture. All the controls need more room."""
        size = (self.audience or self._window.screen()).size()
        fitting = scale_for(size)
        if self.shows_all_controls:
            fitting = min(fitting, size.width() / WIDTH_OF_ALL_CONTROLS / self._zoom)
        self.scale = round(max(fitting, 1) * self._zoom, 2)
        self.changed.emit()
