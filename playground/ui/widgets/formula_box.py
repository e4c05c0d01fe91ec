"""A box for a formula, which offers the names of columns and functions as they are typed."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QLineEdit

from playground.formula.tokens import BARE_NAME, quoted
from playground.limits import MAX_FORMULA_LENGTH
from playground.model.expressions import FUNCTIONS

OPENINGS = [f"{name}(" for name in (*FUNCTIONS, "poly", "I", "C")]
MOST_OFFERED = 30
TAKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FormulaBox(QLineEdit):
    def __init__(self) -> None:
        super().__init__(maxLength=MAX_FORMULA_LENGTH + 1)  # one more, so that it is refused
        self.setObjectName("formulaBox")
        self.setAccessibleName("Formula")
        self.names: Sequence[str] = ()
        self.offers = QStringListModel(self)
        self._completer = QCompleter(self.offers, self)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._complete)
        self.textEdited.connect(self._offer)

    @property
    def popup(self) -> QAbstractItemView:
        popup = self._completer.popup()
        assert popup
        return popup

    def point_at(self, start: int, end: int) -> None:
        """Qt counts a character outside the basic plane as two."""
        start, end = (_qt_length(self.text()[:place]) for place in (start, end))
        self.setSelection(start, end - start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The list has the keys that take a name from it."""
        if event.key() in TAKING_KEYS and self._is_offer_chosen:
            event.ignore()
        elif event.key() in TAKING_KEYS:
            self.popup.hide()
            super().keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab takes a name while some are offered."""
        if not (next and self.popup.isVisible()):
            return super().focusNextPrevChild(next)
        self._complete(self.offers.stringList()[max(self.popup.currentIndex().row(), 0)])
        self.popup.hide()
        return True

    @property
    def _is_offer_chosen(self) -> bool:
        return self.popup.isVisible() and self.popup.currentIndex().isValid()

    @property
    def _word(self) -> str:
        """What has been typed of a name, up to the cursor."""
        before = self.text().encode("utf-16-le")[: 2 * self.cursorPosition()].decode("utf-16-le")
        if before.count("`") % 2:
            return before[before.rindex("`") :]
        found = re.search(rf"(?<![\w.\"']){BARE_NAME}$", before[-200:])
        return found[0] if found else ""

    def _offer(self) -> None:
        word = self._word
        typed = word.removeprefix("`").casefold()
        columns = [quoted(name) for name in self.names if name.casefold().startswith(typed)]
        functions = [each for each in OPENINGS if each.casefold().startswith(word.casefold())]
        offers = [*columns, *functions][:MOST_OFFERED]
        if word and offers and offers != [word]:
            self.offers.setStringList(offers)
            self._completer.complete()
        else:
            self.popup.hide()

    def _complete(self, name: str) -> None:
        length = _qt_length(self._word)
        self.setSelection(self.cursorPosition() - length, length)
        self.insert(name)


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
