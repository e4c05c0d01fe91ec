"""The window inside somebody else's program, which it leaves as it found it."""

import atexit
import locale
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QEventLoop, Qt
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication, QStyleFactory

from playground.files.scene_file import Saved
from playground.ui.app import LAYER_CACHE_KILOBYTES, Launch, first_scene, set_up, show_on_screen
from playground.ui.state.preferences import Preferences, app_folder
from playground.ui.style.appearance import Appearance
from playground.ui.style.theme import style_sheet
from playground.ui.widgets.basic import timer
from playground.ui.window.appearance_menu import recall_appearance
from playground.ui.window.main_window import MainWindow

WAKING_SECONDS = 0.2  # Python notices Ctrl+C only while it runs


class GuestWindow(MainWindow):
    """It wears the theme itself, since the application's other windows are not ours."""

    def __init__(self, launch: Launch) -> None:
        super().__init__(first_scene(launch))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fusion = QStyleFactory.create("Fusion")
        fusion.setParent(QApplication.instance())
        self.destroyed.connect(fusion.deleteLater)
        self.setStyle(fusion)
        self._wear_theme()
        Appearance.shared().changed.connect(self._wear_theme)
        self.in_lesson: Saved | None = None

    def may_close(self) -> bool:
        """The points go back to the caller, so only a file that was opened is asked about."""
        self.in_lesson = self.workspace.snapshot() if self.lesson_player.lesson else None
        if not (self.authoring.may_discard() and self.lesson_player.leave()):
            return False
        return self.session.document.origin.path is None or self.files.may_discard()

    def _wear_theme(self) -> None:
        self.setStyleSheet(style_sheet(Appearance.shared().text_scale, "guest.qss", "style.qss"))


class Guest:
    """It outlives its window, and then remembers what that last held."""

    def __init__(self, launch: Launch) -> None:
        join_application()
        self._last = launch.saved
        self._window: GuestWindow | None = GuestWindow(launch)
        self._window.recall_layout()
        set_up(self._window, launch)
        self._window.session.closing.connect(self._remember)
        atexit.register(self._close_unasked)  # which also keeps it alive if the caller does not
        show_on_screen(self._window)
        self._window.raise_()
        self._window.activateWindow()

    @property
    def is_open(self) -> bool:
        return self._window is not None

    def snapshot(self) -> Saved:
        return self._window.workspace.snapshot() if self._window else self._last

    def close(self) -> None:
        if self._window and self._window.close():
            _finish_closing()

    def wait(self) -> None:
        """Until it is closed. Ctrl+C closes it too, and is then raised as usual."""
        assert self._window
        loop = QEventLoop()
        self._window.session.closing.connect(loop.quit)
        timer(loop, WAKING_SECONDS, lambda: None, repeats=True).start()
        with _ending_at_interrupt(loop):
            loop.exec()
            self._close_unasked()
            _finish_closing()

    def run_for(self, seconds: float) -> None:
        loop = QEventLoop()
        timer(loop, seconds, loop.quit).start()
        loop.exec()
        if not self.is_open:
            _finish_closing()

    def _remember(self) -> None:
        if window := self._window:
            own = window.workspace.snapshot()
            self._last = own if len(own.scene.points) else window.in_lesson or own
            self._window = None
            atexit.unregister(self._close_unasked)

    def _close_unasked(self) -> None:
        if self._window:
            self._window.hide()
            self._window.close()


def _finish_closing() -> None:
    """The caller may not run Qt's events again, and the window must not stay on the screen."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def join_application() -> None:
    if QApplication.instance() is None:
        hosts = locale.setlocale(locale.LC_ALL)
        QApplication(["playground"])
        locale.setlocale(locale.LC_ALL, hosts)  # Qt changes it as it starts
    QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), LAYER_CACHE_KILOBYTES))
    Appearance.shared(is_guest=True)
    recall_appearance(Preferences(app_folder()))


@contextmanager
def _ending_at_interrupt(loop: QEventLoop) -> Iterator[None]:
    """Raised inside one of Qt's events, a KeyboardInterrupt would only be printed."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    interrupts: list[int] = []

    def end(number: int, _: object) -> None:
        interrupts.append(number)
        loop.quit()

    signal.signal(signal.SIGINT, end)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if interrupts:
        raise KeyboardInterrupt
