"""Marking hand-ins: a table of students by challenges."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from playground.files.csv_out import csv_bytes
from playground.files.disk import write_bytes
from playground.lessons.feedback import write_feedback
from playground.lessons.gradebook import marks_table
from playground.lessons.handin import SUFFIX
from playground.lessons.lesson import read_lesson
from playground.lessons.marking import Marked, Marking
from playground.lessons.submissions import Collection
from playground.limits import InputError
from playground.ui.state.preferences import LESSONS, Preferences
from playground.ui.state.session import Session
from playground.ui.state.study import Study
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.style.text import tooltip
from playground.ui.widgets.basic import STRETCH, button, column, label, row, set_available, timer

REFRESH_SECONDS = 0.1
WIDEST_CHARACTERS = 30


class MarkingDialog(QDialog):
    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Mark hand-ins")
        self._preferences, self._marking = preferences, Marking((), ())
        self._remark = ""
        self.study: Study[Marked] = Study(session, self)
        self._soon = timer(self, REFRESH_SECONDS, self._refresh)
        self.study.changed.connect(lambda: self._soon.isActive() or self._soon.start())
        self.table = QTableWidget()
        self.table.setAccessibleName("Marks")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setWordWrap(False)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.note = label(wrap=True)
        tip = "Your own copy of a lesson that you handed out. Then only those count."
        self.stop = button("Stop", "stopMarking", run=self.study.stop_or_restart)
        self.save = button("Save as CSV…", "saveMarks", run=self._save)
        each_one = "A short text file for each student, in a folder that you choose."
        self.feedback = button("Save feedback…", "saveFeedback", each_one, run=self._save_feedback)
        top = row(
            button("Hand-ins or a zip…", "chooseHandIns", role="primary", run=self._choose_handins),
            button("A folder…", "chooseFolder", run=self._choose_folder),
            button("Choose your lessons…", "chooseLessons", tip, run=self._choose_lessons),
            STRETCH, self.stop, self.save, self.feedback,
            button("Close", "closeMarks", run=self.close),
        )  # fmt: skip
        self.setLayout(column(top, self.table, self.note, margins=(12, 10)))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        apply_appearance(self, scale := Appearance.shared().text_scale)
        self.resize(
            (QSize(1000, 480) * scale).boundedTo(self.screen().availableSize() - QSize(20, 50))
        )
        self._refresh()

    def _choose_handins(self) -> None:
        if paths := self._preferences.ask_for_several(self, f"Hand-ins (*{SUFFIX} *.zip)"):
            self._collect(paths)

    def _choose_folder(self) -> None:
        if folder := self._preferences.ask_for_folder(self):
            self._collect([folder])

    def _collect(self, paths: list[Path]) -> None:
        try:
            collection = Collection(paths)
        except InputError as refusal:
            self.note.setText(str(refusal))
            return
        self._remark = collection.remark
        self._mark(replace(self._marking, submissions=tuple(collection.found)))

    def _choose_lessons(self) -> None:
        try:
            if lessons := tuple(map(read_lesson, self._preferences.ask_for_several(self, LESSONS))):
                self._mark(replace(self._marking, given=lessons))
        except InputError as refusal:
            self.note.setText(str(refusal))

    def _mark(self, marking: Marking) -> None:
        self._marking = marking
        self.study.ask(marking)

    def _refresh(self) -> None:
        marking, study = self._marking, self.study
        heading, *rows = marks_table(marking, study.results)
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(heading) if rows else 0)
        self.table.setHorizontalHeaderLabels([str(title).replace(":", "\n") for title in heading])
        for line, cells in enumerate(rows):
            for place, cell in enumerate(cells):
                item = QTableWidgetItem(str(cell))
                if isinstance(cell, int):
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                tip = str(cell if len(str(cell)) > WIDEST_CHARACTERS else cells[-1])
                item.setToolTip(tip and tooltip(tip))
                self.table.setItem(line, place, item)
        widest = WIDEST_CHARACTERS * self.table.fontMetrics().averageCharWidth()
        for place in range(self.table.columnCount()):
            self.table.resizeColumnToContents(place)
            if place < len(heading) - 1:
                self.table.setColumnWidth(place, min(self.table.columnWidth(place), widest))
        self.stop.setVisible(study.job.is_busy or study.is_stopped)
        self.stop.setText("Start again" if study.is_stopped else "Stop")
        total = len(marking.submissions)
        unfinished = None if 0 < len(rows) == total else "The hand-ins are not all marked yet."
        for each in (self.save, self.feedback):
            set_available(each, "", unfinished)
        lessons = ", ".join(lesson.title for lesson in marking.given) or "the built-in lessons"
        done = f"{len(rows):,} of {total:,} marked. 1 is right, 0 is not. "
        done = done if total else "Choose your own copy of the lesson, and then the hand-ins. "
        self.note.setText(f"{done}The points are for {lessons}. {self._remark}")

    def _save_feedback(self) -> None:
        if folder := self._preferences.ask_for_folder(self):
            try:
                write_feedback(folder, self._marking, self.study.results)
                self.note.setText(f"Saved a text for each student in {folder.name}.")
            except InputError as refusal:
                self.note.setText(str(refusal))

    def _save(self) -> None:
        if path := self._preferences.ask_where_to_save(self, "marks", {".csv": "CSV table"}):
            try:
                table = marks_table(self._marking, self.study.results)
                write_bytes(path, csv_bytes(table, self._preferences.csv_decimal))
                self.note.setText(f"Saved {path.name}.")
            except InputError as refusal:
                self.note.setText(str(refusal))
