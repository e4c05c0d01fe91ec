"""The preview of a table: which columns to use, and which rows will be skipped and why."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

from playground.files.tables.choice import Choice
from playground.files.tables.reading import Note, Reading, Unsettled
from playground.model.tasks import Task
from playground.scene.dataset import Selection
from playground.scene.scene import UNDRAWABLE
from playground.scene.settings import TASK_TITLES
from playground.ui.storage.loading import Preview
from playground.ui.storage.preview_rows import PreviewRows
from playground.ui.storage.reading_form import TITLES, ReadingForm
from playground.ui.style.text import rows_used
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import STRETCH, DropDown, column, label, row
from playground.ui.widgets.column_form import ColumnForm

PLACES = TITLES | {"target": "Predict", "inputs": "From", "categorical": "As categories"}
TICKS = {"skip": "Untick a row to leave it out.", "keep": "Tick a row to use it."}


class TableDialog(QDialog):
    asked = Signal(object)  # for another Preview

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.preview: Preview | None = None
        self.columns = ColumnForm(self._select, lambda names: self._ask(drop=names))
        self.task = DropDown("task", TASK_TITLES, self._set_task)
        self.task.setAccessibleName("Task")
        self.columns.rows.insertRow(1, "Task", self.task)
        self.setTabOrder(self.columns.target, self.task)
        self.reading = ReadingForm(self._reread)
        self.view = PreviewRows(self._use_line)
        self.summary = label(wrap=True)
        self.summary.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.progress = QProgressBar(textVisible=False, maximum=100)
        self.progress.setFixedHeight(8)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Open | standard.Cancel)
        self.open_button = buttons.button(standard.Open)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        right = column(self.view, self.reading, spacing=8)
        middle = row(column(self.columns, STRETCH), right, spacing=14)
        middle.setStretch(1, 1)
        parts = (middle, self.summary, self.progress, buttons)
        self.setLayout(column(*parts, spacing=8, margins=(16, 14)))
        self.resize(1020, 540)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a box asks for another reading, which must be seen before it is opened."""
        is_typing = self.focusWidget() in (self.reading.marks, self.reading.header_row)
        if not (is_typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def show_waiting(self, preview: Preview, share_done: float) -> None:
        self.setWindowTitle(f"Open {preview.name}")
        self.open_button.setEnabled(False)
        self.progress.show()
        self.progress.setValue(round(100 * share_done))
        self._say("Reading…")

    def clear(self) -> None:
        self.preview = None
        self.view.rows.clear()
        self.columns.hide()
        self.reading.hide()

    def show_preview(self, preview: Preview) -> None:
        self.preview, loaded, trouble = preview, preview.loaded, preview.trouble
        self.setWindowTitle(f"Open {preview.name}")
        self.progress.hide()
        self.reading.show()
        self.reading.show_reading(preview.reading, preview.grid)
        self.columns.setVisible(preview.dataset is not None)
        wished = preview.wish.choice and preview.wish.choice.task
        task = loaded.scene.settings.task if loaded else wished or Task.MULTICLASS
        self.task.show_value(task)
        if preview.dataset:
            self.columns.show_columns(preview.dataset, task, loaded.scene if loaded else None)
        self.view.show_preview(preview)
        usable = loaded is not None and loaded.scene.is_drawable
        self.open_button.setEnabled(usable)
        if isinstance(trouble, Unsettled):
            self._say(_pointing(trouble.note, "Choose under"), alarmed=True)
            if trouble.note.setting in TITLES:
                getattr(self.reading, trouble.note.setting).setFocus()
        elif loaded and usable:
            notes = (_pointing(note, "To change that, see") for note in loaded.notes)
            self._say(" ".join([rows_used(loaded, notes=False), *notes]))
        else:
            self._say(str(trouble or UNDRAWABLE), alarmed=True)

    def _say(self, text: str, alarmed: bool = False) -> None:
        self.summary.setText(text)
        self.summary.setStyleSheet(f"color: {THEME.danger}" if alarmed else "")

    def _select(self, selection: Selection) -> None:
        """Another target, or other classes, get the task that suits them."""
        assert self.preview and self.preview.dataset
        old = self.preview.dataset.selection
        is_alike = (selection.targets[0], selection.classes) == (old.targets[0], old.classes)
        self._ask(
            choice=Choice.of(selection, self.preview.dataset, self.task.value if is_alike else None)
        )

    def _set_task(self, task: Task) -> None:
        assert self.preview and self.preview.dataset
        old = self.preview.dataset.selection
        targets = old.targets if task.has_labels else old.targets[:1]
        classes = old.classes if task.has_classes else ()
        selection = replace(old, targets=targets, classes=classes, positive=None)
        self._ask(choice=Choice.of(selection, self.preview.dataset, task))

    def _ask(self, **changes: Any) -> None:  # noqa: ANN401
        if self.preview:
            wish = self.preview.wish._replace(**changes)
            self.asked.emit(self.preview.again(self.preview.reading, wish))

    def _use_line(self, line: int, is_used: bool) -> None:
        if self.preview:
            self._reread(self.preview.reading.with_line(line, is_used))

    def _reread(self, reading: Reading) -> None:
        if self.preview:
            self.asked.emit(self.preview.again(reading, self.preview.wish))


def _pointing(note: Note, lead: str) -> str:
    if note.setting in TICKS:
        return f"{note.text} {TICKS[note.setting]}"
    return f"{note.text} {lead} {PLACES[note.setting]}." if note.setting else note.text
