"""`playground render`: the canvas as a file, without a display."""

import sys

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from playground.files.scene_file import Saved
from playground.limits import InputError
from playground.training.frame import Progress
from playground.ui.display import Options, restored_options
from playground.ui.export import animation
from playground.ui.export.pictures import picture_bytes
from playground.ui.export.stage import Stage
from playground.ui.theme import apply_theme

SIZE = QSize(800, 680)


def render(saved: Saved, progress: Progress | None, suffix: str, width: int | None) -> bytes:
    if QApplication.instance() is None:
        # Windows and macOS always have a display, and their fonts come with it.
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        apply_theme(QApplication(["playground", *platform]))
    stage = Stage(saved.scene, Options(**restored_options(saved.workspace.show)), SIZE, progress)
    try:
        if suffix != ".gif":
            return picture_bytes(stage, suffix, width or 2 * SIZE.width())
        if progress is None:
            raise InputError("There are no points, so there is no run to animate.")
        return animation.gif_bytes(list(animation.frames(stage, progress, width or SIZE.width())))
    finally:
        stage.deleteLater()
