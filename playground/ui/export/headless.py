"""`playground render`: the canvas as a file, without a display."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QApplication

from playground.files.scene_file import Saved
from playground.geometry.picture_size import PictureSize
from playground.limits import InputError
from playground.scene.view_options import ViewOptions
from playground.training.frame import Frame
from playground.ui.export.films import FILMS
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.pictures import picture_bytes
from playground.ui.style.theme import apply_theme


def start_without_display() -> None:
    if QApplication.instance() is None:
        # Windows always has a display, and its fonts come with it. On macOS, the platform with a
        # display would put an icon in the Dock.
        platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
        apply_theme(QApplication(["playground", *platform]))


def render(
    saved: Saved, frame: Frame, suffix: str, size: PictureSize, report: Callable[[int, int], None]
) -> bytes:
    start_without_display()
    if suffix in FILMS and not frame.progresses:
        raise InputError("There are no points, so there is no run to animate.")
    options = ViewOptions(**saved.arrangement.view_options)
    canvas = OffscreenCanvas(frame, saved.scene.view, options, QSize(*size.laid_out))
    try:
        if suffix not in FILMS:
            return picture_bytes(canvas, suffix, *size)
        film = FILMS[suffix](canvas, frame, size)
        for done in film.shoot():
            report(done, len(film.steps))
        return film.encoded()
    finally:
        canvas.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # no event loop runs
