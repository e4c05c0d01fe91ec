"""Boxes for a lesson's words and numbers."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from playground.lessons.lesson_format import MOST_CHOICE, MOST_CHOICES
from playground.limits import Bounds
from playground.ui.style.text import parse_number
from playground.ui.widgets.number_box import NumberBox

UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class WordsBox(QPlainTextEdit):
    """Undo is the editor's. Text past the limit stays in the box, to be shortened."""

    def __init__(
        self, name: str, title: str, lines: int, most: int, typed: Callable[["WordsBox", str], None]
    ) -> None:
        super().__init__(undoRedoEnabled=False, tabChangesFocus=True)
        self.setObjectName(f"{name}Box")
        self.setAccessibleName(title)
        self.most, self._lines, self._typed = most, lines, typed
        self._is_showing = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        if lines == 1:
            self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.textChanged.connect(self._pass_on)

    def adopt_appearance(self, scale: float) -> None:
        self.setFixedHeight(self._lines * self.fontMetrics().lineSpacing() + 12)

    def show_text(self, text: str, replaces_excess: bool) -> None:
        typed = self.toPlainText()
        if text != typed and (replaces_excess or len(typed) <= self.most):
            self._is_showing = True
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
            self._is_showing = False

    def event(self, event: QEvent) -> bool:
        is_shortcut = event.type() is QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and any(map(event.matches, UNDO_KEYS)):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._lines == 1 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def _pass_on(self) -> None:
        if not self._is_showing:
            self._typed(self, self.toPlainText())


class AmountBox(NumberBox):
    """What is being typed stays as it is, and counts once it is a number within the bounds."""

    def __init__(
        self, name: str, title: str, bounds: Bounds, typed: Callable[[float], None]
    ) -> None:
        super().__init__()
        self.setObjectName(f"{name}Box")
        self.setAccessibleName(title)
        self._bounds, self._typed, self._amount = bounds, typed, 0.0
        self.textEdited.connect(self._pass_on)
        self.editingFinished.connect(lambda: self.setText(f"{self._amount:.12g}"))

    def adopt_appearance(self, scale: float) -> None:
        self.setFixedWidth(round(90 * scale))

    def show_amount(self, amount: float) -> None:
        if amount != self._amount or not self.hasFocus():
            self.setText(f"{amount:.12g}")
        self._amount = amount

    def _pass_on(self, text: str) -> None:
        with suppress(ValueError):
            if (amount := parse_number(text)) in self._bounds:
                self._amount = amount
                self._typed(amount)


def choices_in(text: str) -> list[str]:
    return [line.strip()[:MOST_CHOICE] for line in text.splitlines() if line.strip()][:MOST_CHOICES]
