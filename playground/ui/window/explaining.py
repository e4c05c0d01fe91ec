"""Whatever is pointed at, or reached with Tab, says what it is and what its terms mean."""

from typing import cast

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from playground.ui.style.text import explanation

WORDED_PROPERTIES = ("text", "currentText", "plainText", "accessibleName")
BY_TAB = Qt.WidgetAttribute.WA_KeyboardFocusChange  # Qt sets it, and never clears it


def explanation_of(widget: QWidget) -> str:
    """From the nearest widget that has something to say. One that paints its words has a method
    `words()`. One whose words change has its tip in `whatsThis`, so that Qt leaves it to this."""
    words = " ".join(str(widget.property(name) or "") for name in WORDED_PROPERTIES)
    words += " " + getattr(widget, "words", str)()
    tip = widget.toolTip() or widget.whatsThis()
    if "<p" in tip:  # it has its terms already
        return widget.toolTip()
    found = explanation(words, tip)
    parent = widget.parentWidget()
    return found or (explanation_of(parent) if parent and not widget.isWindow() else "")


class Explainer(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_focus)

    def explain_at(self, position: QPoint) -> None:
        if widget := self._window.childAt(position):
            QToolTip.showText(self._window.mapToGlobal(position), explanation_of(widget), widget)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self._window and self._window.testAttribute(BY_TAB):
            self._window.setAttribute(BY_TAB, False)
            below = new.mapToGlobal(QPoint(0, min(new.height(), 30) - 10))
            QToolTip.showText(below, explanation_of(new), new)
