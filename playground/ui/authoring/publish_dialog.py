"""Writing the students' copy of a lesson."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from playground.lessons.feasibility import try_class
from playground.lessons.lesson import Lesson, read_lesson
from playground.lessons.publishing import publish_lesson
from playground.lessons.roster import ids_to_try
from playground.limits import InputError
from playground.ui.authoring.roster_row import RosterRow
from playground.ui.state.file_dialogs import LESSONS, FileDialogs
from playground.ui.state.job import Job
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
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

    def __init__(
        self, session: Session, lesson: Lesson | None, preferences: Preferences, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Publish for students")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._preferences = preferences
        self.chosen, self.note = label(), label(wrap=True)
        self.roster, self.tried = (
            RosterRow(preferences, "Which column has the IDs?"),
            label(wrap=True),
        )
        self.tried.setObjectName("tried")
        self.roster.changed.connect(self._try)
        self.roster.refused.connect(self._tell)
        self._job: Job[tuple[Lesson, list[str] | None], list[str]] = Job(
            session, lambda request, cancelled: try_class(*request, cancelled)
        )
        self._job.answered.connect(self._show_trial)
        self._job.refused.connect(self._show_trial)
        self.finished.connect(self._job.forget)
        self.answers = check_box("With the answers", "publishAnswers")
        self.save = button("Save the copy…", "savePublished", role="primary", run=self._publish)
        self.save.setDefault(True)
        other = button("Choose a lesson…", "choosePublished", run=self._choose)
        cancel = button("Cancel", "cancelPublish", run=self.reject)
        top, bottom = (
            row(self.chosen, STRETCH, other),
            row(self.answers, STRETCH, cancel, self.save),
        )
        parts = (top, label(EXPLAINED, wrap=True), self.roster, self.tried, self.note, bottom)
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
        self.roster.setVisible(bool(lesson and lesson.document.personal))
        self._try()

    def _try(self) -> None:
        lesson, roster = self._lesson, self.roster.roster
        self.tried.setVisible(bool(lesson and lesson.document.personal))
        self._job.forget()
        if not (lesson and lesson.document.personal):
            return
        if roster and len(roster.likely_columns) > 1 and not self.roster.id_column:
            self.tried.setText("Choose the column with the IDs that students will type.")
            return
        try:
            self._job.ask((lesson, ids_to_try(roster, self.roster.id_column) if roster else None))
            self.tried.setText("Trying the tasks on each student’s data…")
        except InputError as refusal:
            self.tried.setText(str(refusal))

    def _show_trial(self, refusal: InputError | None = None) -> None:
        if refusal or (self._job.answer and not self._job.is_busy):
            self.tried.setText(
                " ".join(self._job.answer[1]) if self._job.answer and not refusal else str(refusal)
            )
            self.adjustSize()

    def _choose(self) -> None:
        FileDialogs(self, self._preferences).ask_for_file(LESSONS, self._read)

    def _read(self, path: Path) -> None:
        try:
            self._show_lesson(read_lesson(path))
        except InputError as refusal:
            self._tell(str(refusal))

    def _publish(self) -> None:
        assert self._lesson
        stem, dialogs = f"{self._lesson.name} for students", FileDialogs(self, self._preferences)
        dialogs.ask_where_to_save(stem, {".lesson": "Lesson"}, self._publish_to)

    def _publish_to(self, path: Path) -> None:
        assert self._lesson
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
