"""The table in which points are typed, edited, pasted and deleted, and its row of means."""

from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from playground.limits import InputError
from playground.model.arrays import Mask
from playground.scene.scene import Scene
from playground.scene.terms import INTERCEPT
from playground.training.frame import Progress
from playground.ui.panels.column_titles import ColumnTitles
from playground.ui.panels.number_table import Index
from playground.ui.panels.parameters import parameter_name
from playground.ui.panels.point_cells import (
    read_cell,
    titles,
    with_cells,
    without_rows,
)
from playground.ui.panels.point_rows import RIGHT, PointRows
from playground.ui.plotting.painting import guarded
from playground.ui.speech.run import listed
from playground.ui.state.session import Session
from playground.ui.style.text import explanation
from playground.ui.style.theme import THEME

MEASURED_ROWS, SHORTEST_TITLE = 20, 7
TALLEST_ROWS = 500  # more than any screen holds
Hint = QAbstractItemDelegate.EndEditHint
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class NamedEditors(QStyledItemDelegate):
    def setEditorData(self, editor: QWidget, cell: Index) -> None:
        editor.setAccessibleName(cast(PointRows, cell.model()).name_of(cell))
        super().setEditorData(editor, cell)


class PointTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("pointTable")
        self.setAccessibleName("Table of points")
        self._document = session.document
        self.rows = PointRows(self, self._take_typed)
        self.setHorizontalHeader(ColumnTitles())
        self.setModel(self.rows)
        self.setItemDelegate(NamedEditors(self))
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
        self._after_edit: Callable[[], None] | None = None  # in place of going on

    def adopt_appearance(self, scale: float) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.fit_columns()

    def fit_columns(self) -> None:
        """The model's columns go by their titles alone, so that none moves during a run."""
        metrics = self.fontMetrics()
        texts = [
            [*column.title.split("\n"), "−0." + "0" * self.rows.decimals]
            for column in self.rows.columns
        ]
        widths = np.array([max(map(metrics.horizontalAdvance, each)) + 9 for each in texts])
        widths //= [1 + (column.title == INTERCEPT) for column in self.rows.columns] or 1
        if widths.sum() > self.viewport().width():  # what was typed gives way to the last columns
            for column in range(self.rows.typed_columns):
                widths[column] = min(widths[column], self._typed_width(column))
        spare = max(self.viewport().width() - widths.sum(), 0) // max(len(widths), 1)
        for column, width in enumerate(widths.tolist()):
            self.setColumnWidth(column, width + int(min(spare, width / 2)))

    def _typed_width(self, column: int) -> int:
        rows = range(min(len(self.rows.scene.points), MEASURED_ROWS))
        cells = [str(self.rows.index(row, column).data()) for row in rows]
        title = self.rows.columns[column].title[:SHORTEST_TITLE]
        return max(map(self.fontMetrics().horizontalAdvance, [title, "000", *cells])) + 14

    def fit_height(self) -> None:
        """No taller than its rows, so that their means stand right under them."""
        rows = min(self.rows.rowCount(), TALLEST_ROWS) * self.verticalHeader().defaultSectionSize()
        scroll_bar = self.horizontalScrollBar().sizeHint().height() if self.rows.most is None else 4
        self.setMaximumHeight(self.horizontalHeader().sizeHint().height() + rows + scroll_bar)

    def show_rows_within(self, height: int | None) -> None:
        """Only the first points, as many as have room. With None, all and the blank row."""
        room = None if height is None else height - self.horizontalHeader().sizeHint().height() - 4
        each = self.verticalHeader().defaultSectionSize()
        self.rows.show_points(self.rows.scene, None if room is None else max(room // each, 1))
        self.fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def go_to_new_row(self) -> None:
        self.setCurrentIndex(self.rows.index(self.rows.rowCount() - 1, 0))
        self.scrollToBottom()

    def event(self, event: QEvent) -> bool:
        """A letter or a minus sign begins a cell here, and is no shortcut."""
        is_shortcut = event.type() is QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and _is_typing(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_chosen()
        elif event.key() in ENTER_KEYS and self.hasFocus():  # otherwise a cell is open
            self._open_cell()
        elif event.key() == Qt.Key.Key_Space:
            event.ignore()
        else:
            super().keyPressEvent(event)
            if _is_typing(event):  # or the window would take a digit for a class, too
                event.accept()

    def _open_cell(self) -> None:
        if not self.currentIndex().isValid():
            self.go_to_new_row()
        if self.currentIndex().column() < self.rows.typed_columns:
            self.edit(self.currentIndex())

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        """Enter and Tab go on to the next cell that can be typed in."""
        super().closeEditor(editor, Hint.NoHint)
        way = {Hint.SubmitModelCache: 1, Hint.EditNextItem: 1, Hint.EditPreviousItem: -1}.get(hint)
        instead, self._after_edit = self._after_edit, None
        index, width = self.currentIndex(), self.rows.typed_columns
        if instead:
            instead()
        elif way and width:
            row, column = divmod(max(index.row() * width + index.column() + way, 0), width)
            self.setCurrentIndex(self.rows.index(min(row, self.rows.rowCount() - 1), column))

    def paste(self) -> None:
        index, scene = self.currentIndex(), self._document.scene
        is_on_point = index.isValid() and index.row() < len(scene.points)
        is_typed = is_on_point and index.column() < self.rows.typed_columns
        row, column = (index.row(), index.column()) if is_typed else (len(scene.points), 0)
        self._put(QApplication.clipboard().text(), row, column)

    def _put(self, text: str, row: int, column: int) -> None:
        from playground.ui.panels.pasted_cells import read_pasted  # with the whole table reader

        def change(scene: Scene) -> Scene:
            cells, names = read_pasted(scene, text, row, column), titles(scene)
            if row + len(cells) > len(scene.points) and len(cells[0]) < len(names):
                raise InputError(f"A new point needs {len(names)} cells: {', '.join(names[:9])}.")
            return with_cells(scene, row, column, cells)

        if self._document.edit("Paste points", change):
            self.rows.draft = {}

    def _take_typed(self, row: int, column: int, text: str) -> None:
        scene, draft = self._document.scene, self.rows.draft
        if text.lstrip().startswith("(") and "," in text:  # a whole point, as on the board
            self._put(text, row, 0)
            self._after_edit = self.go_to_new_row
            return
        try:
            value = read_cell(scene, column, text)
        except InputError as refusal:
            self._after_edit = lambda: None  # it stays on the cell, for another try
            self._document.refuse(str(refusal))
            return
        if row < len(scene.points):
            self._document.edit("Edit point", lambda s: with_cells(s, row, column, [[value]]))
            return
        draft[column] = text.strip()
        if len(draft) == self.rows.typed_columns:
            cells, self.rows.draft = [read_cell(scene, n, draft[n]) for n in sorted(draft)], {}
            self._document.edit("Add point", lambda s: with_cells(s, row, 0, [cells]))

    @property
    def chosen(self) -> Mask:
        """The points that have a cell selected."""
        chosen = np.zeros(len(self._document.scene.points), dtype=bool)
        for span in self.selectionModel().selection().toList():
            chosen[span.top() : span.bottom() + 1] = True
        return chosen

    def delete_chosen(self) -> None:
        self.rows.draft = {}
        self._document.edit("Delete points", partial(without_rows, doomed=self.chosen))
        self.clearSelection()
        self.viewport().update()


def _is_typing(event: QKeyEvent) -> bool:
    is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return bool(event.text().strip()) and event.text().isprintable() and not is_command


class MeansRow(QWidget):
    """It stays in view under the table, however many points there are."""

    def __init__(self, table: PointTable) -> None:
        super().__init__()
        self.setObjectName("gradientRow")
        self.setToolTip(explanation("gradient"))
        self._table = table
        self.means: dict[int, str] = {}  # by column
        self.weight_names: list[str] = []  # whose gradients they are
        table.horizontalScrollBar().valueChanged.connect(lambda _: self.update())

    def adopt_appearance(self, scale: float) -> None:
        self.setFixedHeight(self.fontMetrics().height() + 10)

    def show_gradient(self, progress: Progress | None, output: int) -> None:
        self.means, self.weight_names = {}, []
        for column, each in enumerate(self._table.rows.columns):
            if progress and each.term is not None:
                parameter = (output, each.term)
                self.means[column] = self._table.rows.rounded(progress.loss_gradient[parameter])
                self.weight_names.append(parameter_name(progress.problem, parameter))
        self.setAccessibleName(f"Gradient: {', '.join(self.means.values())}")
        self.update()

    def title_within(self, metrics: QFontMetrics, width: int) -> str:
        """It names the weights where there is room."""
        means = "the mean" if len(self.means) == 1 else "the means"
        full = f"gradient for {listed(self.weight_names)} = {means}"
        return full if metrics.horizontalAdvance(full) < width else f"gradient = {means}"

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.means:
            return
        table, left = self._table, self._table.viewport().x()
        cells = {
            n: QRect(
                left + table.columnViewportPosition(n), 0, table.columnWidth(n) - 4, self.height()
            )
            for n in self.means
        }
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(THEME.info))
            painter.setPen(QColor(THEME.accent))
            for column, text in self.means.items():
                painter.drawText(cells[column], RIGHT | Qt.TextFlag.TextDontClip, text)
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            first = min(cell.left() for cell in cells.values())
            title = QRect(0, 0, min(first, self.width()) - 4, self.height())
            where = ":" if first < self.width() else ", further right →"
            metrics = painter.fontMetrics()
            room = title.width() - metrics.horizontalAdvance(where)
            painter.drawText(title, RIGHT, self.title_within(metrics, room) + where)
