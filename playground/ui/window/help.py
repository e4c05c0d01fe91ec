"""The Help menu's boxes."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QTextBrowser, QWidget

from playground import __version__
from playground.ui.style.glossary import glossary
from playground.ui.style.keys import with_native_keys
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import column

LEFT = {
    "Mouse": {
        "Click": "add a point",
        "Shift+click": "add one to a loaded table",
        "Drag": "move a point or boundary, or pan",
        "Right-click": "remove a point",
        "Middle drag": "pan, as two fingers do",
        "Wheel, pinch": "zoom, or stretch one axis",
    },
    "Points": {
        "1 – 9, 0": "pick a class",
        "P, S, B, E": "point, spray, paint, erase",
        "K": "place points by keyboard:",
        "Arrows, N": "move the cross, find a point",
        "Enter, Delete": "click, remove",
        "Shift+Enter": "hold, or let go",
        "Ctrl+Z, Ctrl+Shift+Z": "undo, redo",
    },
    "Files": {"Ctrl+O, Ctrl+S": "open, save", "Ctrl+C, Ctrl+V": "copy the points, paste a table"},
}
RIGHT = {
    "Training": {
        "Space": "play, pause or replay",
        "← →": "step back, step",
        "R, O": "reset, solve for the optimum",
        "Y, T": "your turn, the table of points",
        "Ctrl+1 … Ctrl+4": "switch task",
    },
    "Teaching": {
        "L": "lessons",
        "PgDown, PgUp": "play or turn the page, go back",
        "Home, End": "restore the page, leave the lesson",
        "C, Shift+C": "pin to compare, end comparison",
        "M, A": "change the next model, all controls",
        "G, H": "go to a page, hide the model",
        "Ctrl+E": "add this scene to your lesson",
    },
    "Presenting": {
        "F5, Shift+F5, Esc": "from page 1, from here, stop",
        "Arrows, B": "turn pages, blank the screen",
        "D, X": "pen, pointer spot",
    },
    "View": {
        "F, +, −": "fit to the points, zoom",
        "V": "next view, flat or 3-D",
        "Ctrl+B": "hide or show the panels",
        "Ctrl++, Ctrl+-": "larger, smaller text",
        "Tab": "go to the next control",
    },
}


def show_keys(parent: QWidget) -> None:
    sides = "".join(f"<td>{_sheet(side)}</td>" for side in (LEFT, RIGHT))
    _show(parent, "Mouse and keys", _whole_page(f"<table cellspacing='8'><tr>{sides}</tr></table>"))


def _sheet(groups: dict[str, dict[str, str]]) -> str:
    rows = []
    for title, effects in groups.items():
        rows.append(f"<tr><td colspan='2' style='color: {THEME.accent}'>{title.upper()}</td></tr>")
        rows += [
            f"<tr><td><nobr><b>{with_native_keys(keys)}</b>&nbsp;&nbsp;</nobr></td>"
            f"<td><nobr>{effect}</nobr></td></tr>"
            for keys, effect in effects.items()
        ]
    return f"<table cellspacing='3'>{''.join(rows)}</table>"


def show_glossary(parent: QWidget) -> None:
    rows = "".join(
        f"<tr><td><b>{term.name}</b>&nbsp;&nbsp;</td><td>{term.sentence}</td></tr>"
        for term in glossary()
    )
    page = _page(f"<table cellspacing='5'>{rows}</table>")
    page.setMinimumSize(parent.size() * 0.6)
    _show(parent, "Glossary", page)


def show_about(parent: QWidget) -> None:
    text = f"<h3>Linear Playground {__version__}</h3>Click points, and watch linear models learn."
    _show(parent, "About", _whole_page(text))


def _page(html: str) -> QTextBrowser:
    """Unlike a label, it can be read line by line with the keys."""
    page = QTextBrowser()
    page.setFrameShape(QFrame.Shape.NoFrame)
    page.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByKeyboard)
    page.ensurePolished()
    page.setHtml(html)
    return page


def _whole_page(html: str) -> QTextBrowser:
    page = _page(html)
    page.setLineWrapMode(QTextBrowser.LineWrapMode.NoWrap)
    size = page.document().size().toSize() + QSize(
        24, 24
    )  # or scroll bars would call for each other
    page.setMinimumSize(size.boundedTo(page.screen().size() * 0.9))
    return page


def _show(parent: QWidget, title: str, text: QWidget) -> None:
    box = QDialog(parent)
    box.setWindowTitle(title)
    text.setAccessibleName(title)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(box.reject)
    box.setLayout(column(text, buttons, margins=(12, 10)))
    box.open()
