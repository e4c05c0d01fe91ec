"""The Help menu's boxes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox, QWidget

from playground import __version__

MOUSE = {
    "Click": "add a point",
    "Drag": "move a point, a boundary or an arrow’s tip, or else pan",
    "Right-click": "remove a point",
    "Middle drag": "pan, with any tool",
    "Wheel": "zoom; over an axis, stretch that axis alone",
}
KEYS = {
    "1 – 9, 0": "pick a class",
    "P, S, B, E": "the point, spray, paint and erase tools",
    "Space": "play or pause",
    "← →": "step back, step",
    "R, O": "reset, solve for the optimum",
    "F, +, −": "fit the view to the points, zoom",
    "Ctrl+Z": "undo",
    "Ctrl+Shift+Z": "redo",
}


def show_keys(parent: QWidget) -> None:
    def native(keys: str) -> str:
        if not keys.startswith("Ctrl"):
            return keys
        return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)

    rows = "".join(
        f"<tr><td><b>{native(keys)}</b>&nbsp;&nbsp;</td><td><nobr>{effect}</nobr></td></tr>"
        for keys, effect in (MOUSE | KEYS).items()
    )
    _show(parent, "Mouse and keys", f"<table cellspacing='5'>{rows}</table>")


def show_about(parent: QWidget) -> None:
    text = f"<h3>Linear Playground {__version__}</h3>Click points, and watch linear models learn."
    _show(parent, "About", text)


def _show(parent: QWidget, title: str, html: str) -> None:
    box = QMessageBox(parent, text=html, textFormat=Qt.TextFormat.RichText)
    box.setWindowTitle(title)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
