"""Starting the application."""

import os
import signal
import sys

from PySide6.QtCore import QMessageLogContext, QSize, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from playground.limits import InputError
from playground.scene.scene import Scene
from playground.training.pace import Speed
from playground.ui.text import rows_used
from playground.ui.theme import apply_theme
from playground.ui.window import MainWindow

TITLE_BAR_PIXELS = 32


def run_window(scene: Scene, play: bool, speed: Speed, skipped: int) -> int:
    if scene.settings.inputs > 2 or scene.points.values.shape[1] > 1:
        raise InputError(
            "The window shows one or two inputs, and one regression target. "
            "Choose them with --inputs and --target, or use “playground fit”."
        )
    app = create_application()
    window = MainWindow(scene, speed)
    room = window.screen().availableSize() - QSize(0, TITLE_BAR_PIXELS)
    window.resize(window.size().boundedTo(room))
    if play:
        window.session.clock.play()
    if skipped:
        window.session.document.tell(rows_used(len(scene.points), skipped))
    window.show()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler never runs in an idle app
    return app.exec()


def create_application() -> QApplication:
    qInstallMessageHandler(_explain_failed_start)
    app = QApplication(["playground"])
    qInstallMessageHandler(None)
    prepare(app)
    return app


def prepare(app: QApplication) -> None:
    app.setApplicationName("Linear Playground")
    apply_theme(app)
    threadpool_limits(1)  # BLAS threads would compete with painting, and spin when idle


def _explain_failed_start(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    """Qt aborts when it cannot reach the display, and blames a library that may well be there."""
    if kind is QtMsgType.QtFatalMsg:
        names = ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY")
        tried = ", ".join(f"{name}={os.environ[name]}" for name in names if name in os.environ)
        print(
            f"playground: Cannot open the display ({tried or text}).", file=sys.stderr, flush=True
        )
        os._exit(2)
