"""What we need from the system. Standard library only: run.py uses it before any install."""

import ctypes
import os
import re
import sys
from pathlib import Path

# Each shared library, and the Debian or Ubuntu package that has it.
ALWAYS_NEEDED = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
}
NEEDED_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


is_own_bundle = False  # set when this program is the app itself, frozen


def python_command() -> list[str] | None:
    """How to start this Python again. There is no way in a frozen program or in one that embeds
    Python, where `sys.executable` would start that whole program once more."""
    name = Path(sys.executable or "").name
    is_python = re.fullmatch(r"(python|pypy)[\d.]*[dtw]?(\.exe)?", name, re.IGNORECASE)
    is_frozen = hasattr(sys, "frozen") or hasattr(sys.modules["__main__"], "__compiled__")
    return [sys.executable, "-P"] if is_python and not is_frozen else None


def own_command() -> list[str] | None:
    """How to run one of our commands in another process."""
    if is_own_bundle:
        return [sys.executable]
    python = python_command()
    return python and [*python, "-m", "playground"]


def uses_x11() -> bool:
    chosen = os.environ.get("QT_QPA_PLATFORM")
    return chosen.startswith("xcb") if chosen else not os.environ.get("WAYLAND_DISPLAY")


def missing_libraries(x11: bool) -> dict[str, str]:
    """Qt itself blames xcb-cursor whichever is missing, so each one is tried here."""
    if sys.platform != "linux":
        return {}
    needed = ALWAYS_NEEDED | NEEDED_FOR_X11 if x11 else ALWAYS_NEEDED
    return {library: package for library, package in needed.items() if not _loads(library)}


def describe_missing(missing: dict[str, str]) -> str:
    command = f"sudo apt-get install {' '.join(missing.values())}"
    return f"Qt needs these system libraries: {', '.join(missing)}. On Debian and Ubuntu: {command}"


def why_no_window() -> str | None:
    """The reason that a window cannot open here, if one is known in advance."""
    if missing := missing_libraries(uses_x11()):
        return describe_missing(missing)
    if sys.platform == "linux" and uses_x11() and not os.environ.get("DISPLAY"):
        return "There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. “fit” needs none."
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
