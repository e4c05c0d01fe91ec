"""A table of numbers, for the panels that have one."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from playground.model.arrays import Floats
from playground.notation import number
from playground.ui.style.theme import THEME, mix

Index = QModelIndex | QPersistentModelIndex
Titles = Sequence[str]
Role = Qt.ItemDataRole
ROOT = QModelIndex()


class NumberModel(QAbstractTableModel):
    def __init__(self, parent: QWidget, typed: Callable[[int, int, str], None] | None) -> None:
        super().__init__(parent)
        self.numbers: Floats = np.empty((0, 0))
        self._titles: tuple[Titles, Titles] = ((), ())
        self._typed = typed
        self.digits = 4
        self.marked_row: int | None = None

    def show_numbers(self, numbers: Floats, columns: Titles, rows: Titles = ()) -> None:
        reshaped = numbers.shape != self.numbers.shape or (columns, rows) != self._titles
        if reshaped:
            self.beginResetModel()
        self.numbers, self._titles = numbers, (columns, rows)
        if reshaped:
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.numbers.shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.numbers.shape[1]

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role in (Role.DisplayRole, Role.EditRole):
            return number(self.numbers[index.row(), index.column()], self.digits)
        if role == Role.BackgroundRole and index.row() == self.marked_row:
            return mix(THEME.card, THEME.accent, 0.22)
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        titles = self._titles[orientation is Qt.Orientation.Vertical]
        if role != Role.DisplayRole:
            return None
        return titles[section] if titles else str(section + 1)

    def flags(self, index: Index) -> Qt.ItemFlag:
        enabled = Qt.ItemFlag.ItemIsEnabled
        return enabled | Qt.ItemFlag.ItemIsEditable if self._typed else enabled

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if self._typed:
            self._typed(index.row(), index.column(), str(value))
        return True


class NumberTable(QTableView):
    def __init__(self, typed: Callable[[int, int, str], None] | None = None) -> None:
        super().__init__()
        self._fills_height = False
        self.numbers = NumberModel(self, typed)
        self.setModel(self.numbers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)

    def show_numbers(self, numbers: Floats, columns: Titles, rows: Titles = ()) -> None:
        metrics = self.fontMetrics()
        widest = metrics.horizontalAdvance("−0.0" + "0" * self.numbers.digits)
        self.horizontalHeader().setMinimumSectionSize(widest + 8)
        self.numbers.show_numbers(numbers, columns, rows)
        self.viewport().update()  # not dataChanged, which would overwrite a number being typed

    def fit_rows(self, fills_height: bool) -> None:
        """Rows that fill the height spread out or close up, within limits."""
        self._fills_height, line = fills_height, self.fontMetrics().height()
        share = self.viewport().height() // max(self.numbers.rowCount(), 1)
        height = int(np.clip(share, line - 1, 2 * line)) if fills_height else line + 6
        self.verticalHeader().setDefaultSectionSize(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows(self._fills_height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            event.ignore()
        else:
            super().keyPressEvent(event)
