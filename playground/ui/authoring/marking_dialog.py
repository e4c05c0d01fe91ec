"""Marking hand-ins: a table of students by challenges."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from playground.files.csv_out import csv_bytes
from playground.files.disk import write_bytes
from playground.lessons.handin import SUFFIX
from playground.lessons.lesson import read_lesson
from playground.lessons.marking import Marked, Marking
from playground.limits import InputError
from playground.ui.state.preferences import LESSONS, Preferences
from playground.ui.state.session import Session
from playground.ui.state.study import Study
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.style.text import tooltip
from playground.ui.widgets.basic import STRETCH, button, column, label, row, set_available, timer

REFRESH_SECONDS = 0.1


class MarkingDialog(QDialog):
    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Mark hand-ins")
        self._preferences, self._marking = preferences, Marking((), ())
        self.study: Study[Marked] = Study(session, self)
        self._soon = timer(self, REFRESH_SECONDS, self._refresh)
        self.study.changed.connect(lambda: self._soon.isActive() or self._soon.start())
        self.table = QTableWidget()
        self.table.setAccessibleName("Marks")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setWordWrap(False)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.note = label(wrap=True)
        tip = "Your own copy of a lesson that you handed out. The built-in ones are known."
        self.stop = button("Stop", "stopMarking", run=self.study.stop_or_restart)
        self.save = button("Save as CSV…", "saveMarks", run=self._save)
        top = row(
            button("Choose hand-ins…", "chooseHandIns", role="primary", run=self._choose_handins),
            button("Choose your lessons…", "chooseLessons", tip, run=self._choose_lessons),
            STRETCH, self.stop, self.save, button("Close", "closeMarks", run=self.close),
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
        if paths := self._preferences.ask_for_several(self, f"Hand-ins (*{SUFFIX})"):
            self._mark(replace(self._marking, paths=tuple(paths)))

    def _choose_lessons(self) -> None:
        try:
            if lessons := tuple(map(read_lesson, self._preferences.ask_for_several(self, LESSONS))):
                self._mark(replace(self._marking, given=lessons))
        except InputError as refusal:
            self.note.setText(str(refusal))

    def _mark(self, marking: Marking) -> None:
        self._marking = marking
        self.study.ask(None)  # the files may have changed
        self.study.ask(marking)

    def _refresh(self) -> None:
        marking, study = self._marking, self.study
        heading, *rows = marking.table(study.results)
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(heading) * bool(rows))
        self.table.setHorizontalHeaderLabels([str(title).replace(":", "\n") for title in heading])
        for line, cells in enumerate(rows):
            for place, cell in enumerate(cells):
                item = QTableWidgetItem(str(cell))
                if isinstance(cell, int):
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setToolTip(tooltip(str(cells[-1])) if cells[-1] else "")
                self.table.setItem(line, place, item)
        self.table.resizeColumnsToContents()
        self.stop.setVisible(study.job.is_busy or study.is_stopped)
        self.stop.setText("Start again" if study.is_stopped else "Stop")
        is_whole = rows and len(rows) == len(marking.paths)
        set_available(self.save, "", None if is_whole else "The hand-ins are not all marked yet.")
        lessons = ", ".join(["the built-in lessons", *(lesson.title for lesson in marking.given)])
        done = f"{len(rows):,} of {len(marking.paths):,} marked. 1 is solved, 0 is not. " * bool(
            rows
        )
        self.note.setText(f"{done}Each solution is replayed on your copy of {lessons}.")

    def _save(self) -> None:
        if path := self._preferences.ask_where_to_save(self, "marks", {".csv": "CSV table"}):
            try:
                table = self._marking.table(self.study.results)
                write_bytes(path, csv_bytes(table, self._preferences.csv_decimal))
                self.note.setText(f"Saved {path.name}.")
            except InputError as refusal:
                self.note.setText(str(refusal))
