"""The preview of a table: which columns to use, and which rows will be skipped and why."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QTableView,
    QWidget,
)

from playground.files.tables.cells import DateOrder, Decimal
from playground.files.tables.table import Ambiguous, Reading, Table
from playground.model.tasks import Task
from playground.scene.scene import UNDRAWABLE
from playground.scene.settings import TASK_TITLES
from playground.ui.storage.loading import Preview, Wish
from playground.ui.style.text import rows_used, shorten
from playground.ui.style.theme import THEME, mix
from playground.ui.widgets.basic import Choice, column, label, row

FIRST_ROWS, MOST_SKIPPED, MOST_COLUMNS = 30, 200, 60
DECIMALS = {None: "As detected", Decimal.POINT: "Point: 1,234.5", Decimal.COMMA: "Comma: 1.234,5"}
DATE_ORDERS = {None: "As detected", DateOrder.DMY: "Day first", DateOrder.MDY: "Month first"}


class TableDialog(QDialog):
    asked = Signal(object)  # for another Preview

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.preview: Preview | None = None
        self.sheet: Choice[str] = Choice("sheet", {}, lambda _: self._ask(Wish()))
        self.target: Choice[int] = Choice("target", {}, self._retarget)
        self.task = Choice("task", TASK_TITLES, self._changed)
        self.first: Choice[int] = Choice("first", {}, self._changed)
        self.second: Choice[int | None] = Choice("second", {}, self._changed)
        self.decimal = Choice("decimal", DECIMALS, self._changed)
        self.date_order = Choice("dateOrder", DATE_ORDERS, self._changed)
        self.labels = QListWidget()
        self.labels.setMaximumHeight(84)
        self.labels.itemChanged.connect(self._changed)
        self._form = QFormLayout()
        for title, control in (
            ("Sheet", self.sheet),
            ("Predict", self.target),
            ("Task", self.task),
            ("Other labels", self.labels),
            ("From", self.first),
            ("and", self.second),
            ("Decimals", self.decimal),
            ("Dates", self.date_order),
        ):
            control.setFixedWidth(190)
            self._form.addRow(title, control)

        self.rows = QStandardItemModel(self)
        self._view = QTableView(editTriggers=QTableView.EditTrigger.NoEditTriggers)  # type: ignore[call-arg]
        self._view.setModel(self.rows)
        self._view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self._view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.summary = label(wrap=True)
        self.summary.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.progress = QProgressBar(textVisible=False, maximum=100)
        self.progress.setFixedHeight(8)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Open | standard.Cancel)
        self.open_button = buttons.button(standard.Open)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        middle = row(self._form, self._view, spacing=14)
        middle.setStretch(1, 1)
        parts = (middle, self.summary, self.progress, buttons)
        self.setLayout(column(*parts, spacing=8, margins=(16, 14)))
        self.resize(900, 460)

    def show_waiting(self, preview: Preview, share_done: float) -> None:
        self.setWindowTitle(f"Open {preview.name}")
        self.open_button.setEnabled(False)
        self.progress.show()
        self.progress.setValue(round(100 * share_done))
        self._say("Reading…")

    def clear(self) -> None:
        self.preview = None
        self.rows.clear()
        for index in range(self._form.rowCount()):
            self._form.setRowVisible(index, False)

    def show_preview(self, preview: Preview) -> None:
        before, self.preview = self.preview, preview
        self.setWindowTitle(f"Open {preview.name}")
        self.progress.hide()
        grid, table, loaded, trouble = preview.grid, preview.table, preview.loaded, preview.trouble
        for index in range(self._form.rowCount()):
            self._form.setRowVisible(index, table is not None)
        sheets = grid.sheets if grid else ()
        self._form.setRowVisible(self.sheet, len(sheets) > 1)
        if grid and sheets:
            self.sheet.set_choices({sheet: shorten(sheet, 40) for sheet in sheets})
            self.sheet.show_value(grid.sheet)
        self.decimal.show_value(preview.reading.decimal)
        self.date_order.show_value(preview.reading.date_order)
        if table and not (before and before.table is table):
            self._offer_columns(table)
        self._show_choice(preview)
        self._show_rows(preview)

        usable = loaded is not None and loaded.scene.is_drawable
        self.open_button.setEnabled(usable)
        if isinstance(trouble, Ambiguous):
            asking = self.decimal if trouble.setting == "decimal" else self.date_order
            title = "Decimals" if asking is self.decimal else "Dates"
            self._say(f"{trouble.question} Choose under {title}.", alarmed=True)
            asking.setFocus()
        elif loaded and usable:
            self._say(rows_used(len(loaded.scene.points), loaded.skipped))
        else:
            self._say(str(trouble or UNDRAWABLE), alarmed=True)

    def _say(self, text: str, alarmed: bool = False) -> None:
        self.summary.setText(text)
        self.summary.setStyleSheet(f"color: {THEME.danger}" if alarmed else "")

    def _offer_columns(self, table: Table) -> None:
        names = {each.index: shorten(each.name, 40) for each in table.columns}
        self.target.set_choices(names)
        self.first.set_choices(names)
        self.second.set_choices({None: "nothing else", **dict(names.items())})
        self.labels.blockSignals(True)
        self.labels.clear()
        for name in names.values():
            QListWidgetItem(name, self.labels).setCheckState(Qt.CheckState.Unchecked)
        self.labels.blockSignals(False)

    def _show_choice(self, preview: Preview) -> None:
        choice = preview.choice
        self._form.setRowVisible(self.labels, choice is not None and choice.task is Task.MULTILABEL)
        if choice:
            self.target.show_value(choice.targets[0].index)
            self.task.show_value(choice.task)
            reasons = {each.index: "It is the target." for each in choice.targets}
            self.first.rule_out(reasons.get)
            self.second.rule_out(lambda index: None if index is None else reasons.get(index))
            self.first.show_value(choice.inputs[0].index)
            self.second.show_value(choice.inputs[1].index if len(choice.inputs) > 1 else None)

    def _show_rows(self, preview: Preview) -> None:
        """The first rows, and then only those that are skipped, by their lines in the file."""
        self.rows.clear()
        table, choice = preview.table, preview.choice
        if table is None:
            return
        used = [*choice.inputs, *choice.targets] if choice else []
        shown = list(dict.fromkeys([*used, *table.columns]))[:MOST_COLUMNS]
        listed = preview.loaded.skipped[:MOST_SKIPPED] if preview.loaded else []
        skipped = {each.row: each for each in listed}
        numbers = sorted({*range(min(FIRST_ROWS, len(table.rows))), *skipped})
        for number in numbers:
            cells, skip = table.rows[number], skipped.get(number)
            texts = [cells[each.index] if each.index < len(cells) else "" for each in shown]
            items = [QStandardItem(shorten(text, 40)) for text in texts]
            items.insert(len(used), QStandardItem(skip.reason if skip else ""))
            for index, item in enumerate(items):
                item.setForeground(QColor(THEME.ink if index <= len(used) else THEME.disabled))
                if skip:
                    item.setBackground(QColor(THEME.warning))
                elif index < len(used):
                    item.setBackground(mix(THEME.card, THEME.accent, 0.06))
            self.rows.appendRow(items)
        titles = [shorten(each.name) for each in shown]
        first = titles[: len(used)]
        self.rows.setHorizontalHeaderLabels([*first, "Skipped because", *titles[len(used) :]])
        self.rows.setVerticalHeaderLabels([str(table.lines[number]) for number in numbers])
        self._view.setColumnHidden(len(used), not skipped)
        self._view.resizeColumnsToContents()

    def _wish(self) -> Wish:
        inputs = (self.first.value, *([] if self.second.value is None else [self.second.value]))
        targets = [self.target.value]
        if self.task.value is Task.MULTILABEL:
            states = (self.labels.item(n).checkState() for n in range(self.labels.count()))
            ticked = (n for n, state in enumerate(states) if state is Qt.CheckState.Checked)
            targets += [index for index in ticked if index != targets[0]]
        return Wish(inputs, tuple(targets), self.task.value)

    def _retarget(self, target: int) -> None:
        """An input that becomes the target gives its place to the old target, or else goes."""
        wish, choice = self._wish(), self.preview.choice if self.preview else None
        others = [index for index in wish.inputs if index != target]
        if choice and len(others) < len(wish.inputs):
            old = choice.targets[0]
            others += [old.index] * (old.index not in others and (old.is_numeric or not others))
        self._ask(Wish(tuple(others), wish.targets))

    def _changed(self, _: object) -> None:
        self._ask(self._wish())

    def _ask(self, wish: Wish) -> None:
        if self.preview and self.preview.grid:
            sheet = self.sheet.value if self.preview.grid.sheets else None
            reading = Reading(sheet, self.decimal.value, self.date_order.value)
            self.asked.emit(self.preview.again(reading, wish))
