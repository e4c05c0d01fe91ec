"""The rows in a table's preview, each with a tick that says whether it is used."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QTableView

from playground.files.tables.file_table import FileTable
from playground.files.tables.grid import Grid
from playground.scene.dataset import Selection
from playground.ui.storage.loading import Preview
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME, mix

FIRST_ROWS, LAST_ROWS, MOST_SKIPPED, MOST_COLUMNS = 200, 10, 200, 60
MOST_CELLS = 3000  # so that a wide table shows fewer rows, and still shows at once
LINE = Qt.ItemDataRole.UserRole


class PreviewRows(QTableView):
    def __init__(self, ticked: Callable[[int, bool], None]) -> None:
        """`ticked` gets a line of the file, and whether it is to be used."""
        super().__init__()
        self.setObjectName("previewRows")
        self.setAccessibleName("Rows of the table")
        self.rows = QStandardItemModel(self)
        self.setModel(self.rows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.rows.itemChanged.connect(
            lambda tick: ticked(tick.data(LINE), tick.checkState() is Qt.CheckState.Checked)
        )

    def show_preview(self, preview: Preview) -> None:
        """It stays scrolled to where it was, so that one tick can follow another."""
        scrolled, current = self.verticalScrollBar().value(), self.currentIndex().row()
        self.rows.clear()
        if preview.table:
            self._show_rows(preview, preview.table)
        elif preview.grid:
            self._show_lines(preview.grid)
        self.resizeColumnsToContents()
        self.setCurrentIndex(self.rows.index(current, 0))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def _show_lines(self, grid: Grid) -> None:
        count = MOST_CELLS // MOST_COLUMNS
        for cells in grid.rows[:count]:
            self.rows.appendRow([QStandardItem(shorten(c, 40)) for c in cells[:MOST_COLUMNS]])
        self.rows.setVerticalHeaderLabels([*map(str, grid.lines[:count])])

    def _show_rows(self, preview: Preview, table: FileTable) -> None:
        """The first rows, the last, and those that are skipped, by their lines in the file."""
        body = table.body
        chosen = preview.dataset.selection if preview.dataset else Selection((), ())
        used = list(dict.fromkeys([*chosen.inputs[: MOST_COLUMNS // 2], *chosen.targets]))
        shown = list(dict.fromkeys([*used, *range(len(table.columns))]))[:MOST_COLUMNS]
        listed = preview.loaded.skipped[:MOST_SKIPPED] if preview.loaded else []
        by_choice = body.guessed | body.doubtful | body.skipped
        reasons = {each.row: each.reason for each in listed}
        reasons |= dict([*by_choice.items()][-MOST_SKIPPED:])
        everything, first = range(len(body.rows)), min(FIRST_ROWS, MOST_CELLS // len(shown))
        numbers = sorted({*everything[:first], *everything[-LAST_ROWS:], *reasons})
        for number in numbers:
            cells, reason = body.rows[number], reasons.get(number, "")
            items = [QStandardItem(shorten(cells[n] if n < len(cells) else "", 40)) for n in shown]
            items.insert(len(used), QStandardItem(reason))
            items.insert(0, _tick(body.lines[number], not reason, number in by_choice))
            for index, item in enumerate(items):
                is_lit = index <= len(used) + 1 or not used
                item.setForeground(QColor(THEME.ink if is_lit else THEME.disabled))
                if reason:
                    item.setBackground(QColor(THEME.warning))
                elif 0 < index <= len(used):
                    item.setBackground(mix(THEME.card, THEME.accent, 0.06))
            self.rows.appendRow(items)
        titles = [shorten(table.columns[n].name) for n in shown]
        titles.insert(len(used), "Skipped because")
        self.rows.setHorizontalHeaderLabels(["Use", *titles])
        self.rows.setVerticalHeaderLabels([str(body.lines[number]) for number in numbers])
        self.setColumnHidden(len(used) + 1, not reasons)


def _tick(line: int, is_used: bool, is_set_aside: bool) -> QStandardItem:
    """A row that lacks a value cannot be used, so it has no box."""
    tick = QStandardItem()
    if is_used or is_set_aside:
        tick.setCheckable(True)
        tick.setCheckState(Qt.CheckState.Checked if is_used else Qt.CheckState.Unchecked)
        tick.setData(line, LINE)
    return tick
