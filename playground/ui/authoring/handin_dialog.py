"""Saving a student's solutions and answers as one file."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from playground.lessons.attempts import Answer, Solution
from playground.lessons.handin import MOST_NAME, SUFFIX, save_handin
from playground.lessons.personal import id_key
from playground.lessons.prose import as_plain
from playground.limits import InputError
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.widgets.basic import STRETCH, button, column, label, row, set_available

NONE_YET = "You have solved or answered nothing yet. Under Lessons, those with a ★ have a task."


class HandInDialog(QDialog):
    def __init__(
        self,
        session: Session,
        attempts: list[Solution | Answer],
        student: str,
        preferences: Preferences,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Save a hand-in")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._attempts, self._preferences = session.document, attempts, preferences
        self.name = self._box("student", "Your name", preferences.recall("student", ""))
        self.student = self._box("id", "Student ID", student)
        self.listed = QListWidget()
        self.listed.setWordWrap(True)
        self.listed.setAccessibleName("What is handed in")
        self.listed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.note = label(wrap=True)
        self.save = button("Save…", "saveHandIn", role="primary", run=self._save)
        self.save.setDefault(True)
        top = row(label("Your name"), self.name, 10, label("Student ID"), self.student)
        bottom = row(STRETCH, button("Cancel", "cancelHandIn", run=self.reject), self.save)
        self.setLayout(column(top, self.listed, self.note, bottom, margins=(12, 10)))
        apply_appearance(self, scale := Appearance.shared().text_scale)
        self.resize(round(620 * scale), round(340 * scale))
        self._refresh()

    def _box(self, name: str, title: str, text: str) -> QLineEdit:
        box = QLineEdit(text, maxLength=MOST_NAME)
        box.setObjectName(f"{name}Box")
        box.setAccessibleName(title)
        box.textChanged.connect(self._refresh)
        return box

    @property
    def _own(self) -> list[Solution | Answer]:
        """Work on another ID's data would be wrong, and may be somebody else's."""
        students = ("", id_key(self.student.text()))
        own = (each for each in self._attempts if id_key(each.student) in students)
        return sorted(own, key=lambda each: (each.title, each.page))

    def _refresh(self) -> None:
        own = self._own
        self.listed.clear()
        self.listed.addItems([*map(_described, own)])
        note = "It holds your name, your ID and this work." if self._attempts else NONE_YET
        if others := len(self._attempts) - len(own):
            note = f"Work on {others} page{'s' * (others > 1)} is left out: it is another ID’s."
        self.note.setText(note)
        nameless = None if self.name.text().strip() else "Type your name first."
        set_available(self.save, "", nameless if own else note)

    def _save(self) -> None:
        name, student = self.name.text().strip(), self.student.text().strip()
        if (path := self._preferences.ask_where_to_save(self, name, {SUFFIX: "Hand-in"})) is None:
            return
        try:
            save_handin(path, name, self._own, student)
        except InputError as refusal:
            self.note.setText(str(refusal))
            return
        self._preferences.keep(student=name, student_id=student)
        self._document.tell(f"Saved {path.name}. Send that file to your lecturer.")
        self.accept()


def _described(attempt: Solution | Answer) -> str:
    given = f"Your answer: {attempt.text}" if isinstance(attempt, Answer) else "Solved."
    return f"{attempt.title}, page {attempt.page}: {as_plain(attempt.task)}  {given}"
