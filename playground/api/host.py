"""The program that calls `playground.show`: whether it can have a window, and its prompt."""

import asyncio
import os
import subprocess
import sys
import threading
from typing import TYPE_CHECKING, Any

from playground.limits import InputError
from playground.system import python_command, why_no_window

if TYPE_CHECKING:
    from playground.ui.guest import Guest

WINDOW_SECONDS, KERNEL_SECONDS = 0.03, 0.001
OTHER_BINDINGS = ("PyQt5", "PyQt6", "PySide2")
OPENS_DISPLAY = "from PySide6.QtGui import QGuiApplication; QGuiApplication([])"


def child_environment() -> dict[str, str]:
    """An environment in which Python finds the same packages as here."""
    folders = os.pathsep.join(str(folder or ".") for folder in sys.path)
    return os.environ | {"PYTHONPATH": folders, "PYTHONIOENCODING": "utf-8"}


def require_room_for_window() -> None:
    require_room_for_qt()
    if not _application() and (obstacle := why_no_window() or _why_display_fails()):
        raise InputError(obstacle)


def require_room_for_qt() -> None:
    """Qt would end the caller's process in each of these cases, and its work with it."""
    if threading.current_thread() is not threading.main_thread():
        raise InputError("A window can be opened only from the main thread.")
    for binding in OTHER_BINDINGS:
        if f"{binding}.QtCore" in sys.modules:
            advice = "Restart Python with the environment variable QT_API=pyside6."
            raise InputError(f"{binding} is loaded, and cannot run beside PySide6. {advice}")
    if (app := _application()) and not app.inherits("QApplication"):
        raise InputError("This program’s Qt application is not a QApplication.")


def _application() -> Any:  # noqa: ANN401
    core = sys.modules.get("PySide6.QtCore")
    return core.QCoreApplication.instance() if core else None


def _why_display_fails() -> str | None:
    """DISPLAY may name one that is gone, as it does after an SSH connection has dropped."""
    if sys.platform != "linux" or (python := python_command()) is None:
        return None
    child = subprocess.run(
        [*python, "-c", OPENS_DISPLAY], capture_output=True, env=child_environment()
    )
    return "Cannot open the display. “fit” needs none." if child.returncode else None


def share_prompt(guest: "Guest") -> bool:
    """Have IPython or Jupyter run the window while it waits for input, if it is there and can."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if not shell:
        return False
    running = str(getattr(shell, "active_eventloop", None) or "")
    if running.startswith("qt"):
        return True
    if running:
        return False
    try:
        if hasattr(shell, "kernel"):
            kernel = asyncio.get_running_loop()
            kernel.call_soon(_take_turns, guest, kernel)
        else:
            shell.enable_gui("qt")
    except RuntimeError:  # it has no loop to share
        return False
    return True


def _take_turns(guest: "Guest", kernel: asyncio.AbstractEventLoop) -> None:
    """A kernel's own Qt loop can miss a cell that arrives as it starts, and then never wakes."""
    try:
        guest.run_for(WINDOW_SECONDS)
    finally:
        if guest.is_open:
            kernel.call_later(KERNEL_SECONDS, _take_turns, guest, kernel)
