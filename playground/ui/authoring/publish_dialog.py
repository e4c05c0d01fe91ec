"""Writing the students' copy of a lesson."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from playground.lessons.lesson import Lesson, read_lesson
from playground.lessons.publishing import publish_lesson
from playground.limits import InputError
from playground.ui.state.preferences import LESSONS, Preferences
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import (
    STRETCH,
    button,
    check_box,
    column,
    label,
    row,
    set_available,
)

EXPLAINED = (
    "The students’ copy is one file, without your notes, the answers, the marking key, or columns "
    "of a table that are not in use. Keep your own copy: hand-ins are marked against it."
)


class PublishDialog(QDialog):
    published = Signal(str)  # with what to tell the user

    def __init__(self, lesson: Lesson | None, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Publish for students")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._preferences = preferences
        self.chosen, self.note = label(), label(wrap=True)
        self.answers = check_box("With the answers", "publishAnswers")
        self.save = button("Save the copy…", "savePublished", role="primary", run=self._publish)
        self.save.setDefault(True)
        other = button("Choose a lesson…", "choosePublished", run=self._choose)
        cancel = button("Cancel", "cancelPublish", run=self.reject)
        top, bottom = (
            row(self.chosen, STRETCH, other),
            row(self.answers, STRETCH, cancel, self.save),
        )
        parts = (top, label(EXPLAINED, wrap=True), self.note, bottom)
        self.setLayout(column(*parts, spacing=10, margins=(16, 14)))
        self.setMinimumWidth(70 * self.fontMetrics().averageCharWidth())
        self._show_lesson(lesson)
        apply_appearance(self, Appearance.shared().text_scale)

    def _show_lesson(self, lesson: Lesson | None) -> None:
        self._lesson = lesson
        self.chosen.setText(
            f"Lesson: {shorten(lesson.title, 40)}" if lesson else "No lesson is open."
        )
        set_available(self.save, "", None if lesson else "Choose a lesson first.")
        self._tell("")

    def _choose(self) -> None:
        if path := self._preferences.ask_what_to_open(self, LESSONS):
            try:
                self._show_lesson(read_lesson(path))
            except InputError as refusal:
                self._tell(str(refusal))

    def _publish(self) -> None:
        assert self._lesson
        stem = f"{self._lesson.name} for students"
        if (path := self._preferences.ask_where_to_save(self, stem, {".lesson": "Lesson"})) is None:
            return
        try:
            left_out = publish_lesson(path, self._lesson, self.answers.isChecked())
        except InputError as refusal:
            self._tell(str(refusal))
            return
        self.published.emit(f"Saved {path.name}. {left_out}")
        self.accept()

    def _tell(self, refusal: str) -> None:
        self.note.setText(refusal)
        self.note.setVisible(bool(refusal))
