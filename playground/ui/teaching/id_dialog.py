"""Asking for the ID that a personal lesson's data come from."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from playground.lessons.personal import id_key
from playground.limits import MAX_ID
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.widgets.basic import STRETCH, button, column, label, row, set_available

EXPLAINED = (
    "In this lesson each student has data of their own, which come from their ID. Type yours as "
    "your course has it: your hand-in is marked on the data of that ID."
)


class IdDialog(QDialog):
    given = Signal(str)

    def __init__(self, last: str, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Your student ID")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.box = QLineEdit(last, maxLength=MAX_ID)
        self.box.setObjectName("idBox")
        self.box.setAccessibleName("Your student ID")
        self.box.selectAll()
        self.box.textChanged.connect(self._check)
        self.start = button("Use my data", "useId", role="primary", run=self.accept)
        self.start.setDefault(True)
        bottom = row(STRETCH, button("Not now", "skipId", run=self.reject), self.start)
        parts = (label(EXPLAINED, wrap=True), row(label("Student ID"), self.box), bottom)
        self.setLayout(column(*parts, spacing=10, margins=(16, 14)))
        apply_appearance(self, scale := Appearance.shared().text_scale)
        self.setMinimumWidth(round(440 * scale))
        self.accepted.connect(lambda: self.given.emit(self.box.text().strip()))
        self._check()

    def _check(self) -> None:
        set_available(self.start, "", None if id_key(self.box.text()) else "Type your ID first.")
