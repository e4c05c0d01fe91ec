"""Starting the application."""

import gc
import os
import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QSize,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QPixmapCache
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from playground import alert
from playground.files.disk import fingerprint_of
from playground.files.scene_file import Saved
from playground.lessons.lesson import Lesson
from playground.live.pace import Speed
from playground.scene.edits import for_watching, reopened, with_given_lambda
from playground.scene.scene import Scene
from playground.ui.state.errors import ErrorReporter
from playground.ui.state.preferences import Preferences, app_folder
from playground.ui.storage.autosave import abandoned
from playground.ui.style.appearance import Appearance
from playground.ui.style.text import rows_used
from playground.ui.style.theme import unstyled
from playground.ui.window.appearance_menu import recall_appearance
from playground.ui.window.main_window import MainWindow

if TYPE_CHECKING:
    from playground.files.tables.loading import Loaded

TITLE_BAR_PIXELS = 32
LAYER_CACHE_KILOBYTES = 512 * 1024  # Qt’s 10 MB holds one layer of a large canvas, not all


@dataclass(frozen=True)
class Launch:
    saved: Saved
    path: Path | None
    play: bool
    speed: Speed | None
    table: "Loaded | None"
    recovers: bool  # whether work left by a crash opens in its place
    page: tuple[Lesson, int] | None = None  # then `saved` is that page, with any options applied
    dropped: Path | None = None


class Application(QApplication):
    """macOS hands over a double-clicked file in an event, not as an argument."""

    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        self.file_opened.emit(Path(event.file()))
        return True


def run_window(launch: Launch) -> int:
    app = create_application()
    windows = open_windows(launch)
    app.file_opened.connect(windows[0].files.open)
    errors = ErrorReporter(app_folder(), [window.session.document for window in windows], app)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler never runs in an idle app
    gc.freeze()  # what exists by now stays, and looking through it again would cost frames
    gc.enable()
    code = app.exec()
    for window in windows:
        window.session.close()
    errors.close()
    return code


def open_windows(launch: Launch, folder: Path | None = None) -> list[MainWindow]:
    """One window, or one for each scene that is recovered."""
    recall_appearance(Preferences(folder or app_folder()))
    scene = first_scene(launch)
    with unstyled():
        windows = [MainWindow(scene, folder=folder)]
    first, slots = windows[0], abandoned(windows[0].files.autosave.folder)
    first.recall_layout()
    if launch.recovers and slots:
        windows += [MainWindow(scene, folder=folder) for _ in slots[1:]]
        for window, slot in zip(windows, slots, strict=True):
            window.files.recover(slot)
    else:
        set_up(first, launch)
        for slot in slots:
            slot.let_go()
        if slots and not launch.table:
            message = "There is unsaved work from before: File → Recover unsaved work."
            first.session.document.tell(message)
    if launch.recovers:
        first.authoring.recover()
    if launch.dropped:
        first.files.open(launch.dropped)
    for window in windows[::-1]:
        show_on_screen(window)
    return windows


def first_scene(launch: Launch) -> Scene:
    """A lesson opens over a blank canvas."""
    scene = for_watching(with_given_lambda(Scene())) if launch.page else launch.saved.scene
    return reopened(scene) if launch.path else scene


def show_on_screen(window: MainWindow) -> None:
    room = window.screen().availableSize() - QSize(0, TITLE_BAR_PIXELS)
    window.resize(window.size().boundedTo(room))
    window.show()


def set_up(window: MainWindow, launch: Launch) -> None:
    session = window.session
    if launch.path:
        session.document.origin.path = launch.path
        session.document.origin.fingerprint = fingerprint_of(launch.path)
        window.workspace.arrange(launch.saved)
        window.show_title()
    if launch.page:
        window.lesson_player.open(*launch.page)
        window.remember_lesson()
        window.lesson_player.adapt(launch.saved.scene)
    session.view_state.set(view=launch.saved.arrangement.view_options["view"])
    if launch.speed:
        session.playback.set_speed(launch.speed)
    if launch.play:
        session.playback.play()
    if launch.table and (launch.table.skipped or launch.table.notes):
        session.document.tell(rows_used(launch.table))


def create_application() -> Application:
    qInstallMessageHandler(_explain_failed_start)
    app = Application(["playground"])
    qInstallMessageHandler(None)
    prepare(app)
    return app


def prepare(app: QApplication) -> None:
    app.setApplicationName("Linear Playground")
    Appearance.shared()
    QPixmapCache.setCacheLimit(LAYER_CACHE_KILOBYTES)
    sys.setswitchinterval(0.001)  # the longest that a thread reading a file may hold up a paint
    threadpool_limits(1)  # BLAS threads would compete with painting, and spin when idle


def _explain_failed_start(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    """Qt aborts when it cannot reach the display, and blames a library that may well be there."""
    if kind is QtMsgType.QtFatalMsg:
        names = ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY")
        tried = ", ".join(f"{name}={os.environ[name]}" for name in names if name in os.environ)
        alert.complain(f"Cannot open the display ({tried or text}).")
        os._exit(2)
