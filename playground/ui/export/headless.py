"""`playground render`: the canvas as a file, without a display."""

import sys

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from playground.files.scene_file import Saved
from playground.geometry.picture_size import PictureSize
from playground.limits import InputError
from playground.scene.view_options import ViewOptions
from playground.training.frame import Frame
from playground.ui.export import animation
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.pictures import picture_bytes
from playground.ui.style.theme import apply_theme


def start_without_display() -> None:
    if QApplication.instance() is None:
        # Windows and macOS always have a display, and their fonts come with it.
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        apply_theme(QApplication(["playground", *platform]))


def render(saved: Saved, frame: Frame, suffix: str, size: PictureSize) -> bytes:
    start_without_display()
    options = ViewOptions(**saved.arrangement.view_options)
    canvas = OffscreenCanvas(frame, saved.scene.view, options, QSize(*size.laid_out))
    try:
        if suffix not in animation.KINDS:
            return picture_bytes(canvas, suffix, *size)
        if not frame.progresses:
            raise InputError("There are no points, so there is no run to animate.")
        images = list(animation.frames(canvas, frame, size))
        return animation.encoded(animation.Film(frame, images, suffix))
    finally:
        canvas.deleteLater()
