"""Saving a student's solutions as one file."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from playground.lessons.handin import MOST_NAME, SUFFIX, save_handin
from playground.lessons.prose import as_plain
from playground.lessons.solution import Solution
from playground.limits import InputError
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.widgets.basic import STRETCH, button, column, label, row, set_available

NONE_YET = "You have solved no challenge yet. Under Lessons, those with a ★ have one."


class HandInDialog(QDialog):
    def __init__(
        self, session: Session, solutions: list[Solution], preferences: Preferences, window: QWidget
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Save a hand-in")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._solutions, self._preferences = (
            session.document,
            solutions,
            preferences,
        )
        self.name = QLineEdit(preferences.recall("student", ""), maxLength=MOST_NAME)
        self.name.setObjectName("studentBox")
        self.name.setAccessibleName("Your name")
        self.name.textChanged.connect(self._check)
        solved = QListWidget()
        solved.setWordWrap(True)
        solved.setAccessibleName("Solved challenges")
        solved.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        solved.addItems([f"✓ {s.title}, page {s.page}: {as_plain(s.task)}" for s in solutions])
        self.note = label(
            "It holds your name and these solutions." if solutions else NONE_YET, wrap=True
        )
        self.save = button("Save…", "saveHandIn", role="primary", run=self._save)
        self.save.setDefault(True)
        bottom = row(STRETCH, button("Cancel", "cancelHandIn", run=self.reject), self.save)
        self.setLayout(
            column(row(label("Your name"), self.name), solved, self.note, bottom, margins=(12, 10))
        )
        apply_appearance(self, scale := Appearance.shared().text_scale)
        self.resize(round(560 * scale), round(300 * scale))
        self._check()

    def _check(self) -> None:
        nameless = None if self.name.text().strip() else "Type your name first."
        set_available(self.save, "", nameless if self._solutions else NONE_YET)

    def _save(self) -> None:
        name = self.name.text().strip()
        if (path := self._preferences.ask_where_to_save(self, name, {SUFFIX: "Hand-in"})) is None:
            return
        try:
            save_handin(path, name, self._solutions)
        except InputError as refusal:
            self.note.setText(str(refusal))
            return
        self._preferences.keep(student=name)
        self._document.tell(f"Saved {path.name}. Send that file to your lecturer.")
        self.accept()
