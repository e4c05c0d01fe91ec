"""Opening a table from the window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QWidget

from playground.files.table import Column, Table, read_table
from playground.files.table_scene import Choice as ColumnChoice
from playground.files.table_scene import Loaded, choose, likely_task, table_scene
from playground.limits import InputError
from playground.ui.session import Session
from playground.ui.text import TASK_TITLES, rows_used, shorten
from playground.ui.widgets.basic import Choice, column, label


def ask_for_table(parent: QWidget, session: Session) -> None:
    filters = "Tables (*.csv *.txt);;All files (*)"
    name, _ = QFileDialog.getOpenFileName(parent, "Open a table", str(session.folder), filters)
    if name:
        open_table(parent, session, Path(name))


def open_table(parent: QWidget, session: Session, path: Path) -> None:
    session.folder = path.parent
    try:
        ColumnDialog(read_table(path), session, parent).open()
    except InputError as refusal:
        session.document.refuse(str(refusal))


class ColumnDialog(QDialog):
    """Asks which columns to use, starting from the same guess as the command line."""

    def __init__(self, table: Table, session: Session, parent: QWidget) -> None:
        guess = choose(table)
        super().__init__(parent)
        self.setWindowTitle(f"Open {table.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._table, self._session = table, session
        self._loaded: Loaded | None = None
        names = {each: shorten(each.name, 40) for each in table.columns}
        numeric = {each: name for each, name in names.items() if each.is_numeric}
        self.target = Choice("target", names, self._guess_task)
        self.task = Choice("task", TASK_TITLES, lambda _: self._preview())
        self.first = Choice("first", numeric, lambda _: self._preview())
        optional: dict[Column | None, str] = {None: "nothing else", **dict(numeric.items())}
        self.second = Choice("second", optional, lambda _: self._preview())
        self.summary = label(wrap=True)
        self.summary.setMinimumSize(360, 3 * self.fontMetrics().lineSpacing())
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Open | standard.Cancel)
        self._open = buttons.button(standard.Open)
        buttons.accepted.connect(self._load)
        buttons.rejected.connect(self.reject)
        form = QFormLayout()
        form.addRow("Predict", self.target)
        form.addRow("Task", self.task)
        form.addRow("From", self.first)
        form.addRow("and", self.second)
        self.setLayout(column(form, self.summary, buttons, spacing=10, margins=(16, 14)))
        self.first.show_value(guess.inputs[0])
        self.second.show_value(guess.inputs[1] if len(guess.inputs) > 1 else None)
        self.target.show_value(guess.targets[0])
        self._guess_task(guess.targets[0])

    def _guess_task(self, target: Column) -> None:
        self.task.show_value(likely_task([target]))
        self._preview()

    def _preview(self) -> None:
        task = self.task.value
        inputs = tuple(filter(None, (self.first.value, self.second.value)))
        try:
            self._loaded = table_scene(
                self._table, ColumnChoice(task, inputs, (self.target.value,))
            )
            self.summary.setText(rows_used(len(self._loaded.scene.points), self._loaded.skipped))
        except InputError as refusal:
            self._loaded = None
            self.summary.setText(str(refusal))
        self._open.setEnabled(self._loaded is not None)

    def _load(self) -> None:
        if self._loaded:
            self._session.load("Open table", self._loaded.scene)
            self._session.document.tell(self.summary.text())
            self.accept()
