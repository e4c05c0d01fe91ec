"""Marking hand-ins: a table of students by challenges."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from playground.files.csv_out import Rows, csv_bytes
from playground.files.disk import write_bytes
from playground.files.tables.cells import Decimal
from playground.lessons.feedback import write_feedback
from playground.lessons.gradebook import Gradebook, marking_remarks
from playground.lessons.handin import SUFFIX
from playground.lessons.lesson import read_lesson
from playground.lessons.marking import Marked, Marking
from playground.lessons.marks_table import marks_table
from playground.lessons.submissions import Collection
from playground.limits import InputError
from playground.ui.authoring.roster_row import RosterRow
from playground.ui.state.file_dialogs import LESSONS, FileDialogs
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.state.study import Study
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.style.text import tooltip
from playground.ui.widgets.basic import STRETCH, button, column, label, row, set_available, timer

REFRESH_SECONDS = 0.1
WIDEST_CHARACTERS = 30
NO_GRADEBOOK = "Choose your lesson and the class list first."


class MarkingDialog(QDialog):
    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Mark hand-ins")
        self._preferences, self._marking = preferences, Marking((), ())
        self._collection = Collection([])
        self.roster = RosterRow(preferences, "IDs in the column that fits")
        self.roster.changed.connect(self._refresh)
        self.study: Study[Marked] = Study(session, self)
        self._soon = timer(self, REFRESH_SECONDS, self._refresh)
        self.study.changed.connect(lambda: self._soon.isActive() or self._soon.start())
        self.table = QTableWidget()
        self.table.setAccessibleName("Marks")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setWordWrap(False)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.note = label(wrap=True)
        self.note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.roster.refused.connect(self.note.setText)
        tip = "The class list with a column of points, for your course site to import."
        self.gradebook = button("Save gradebook…", "saveGradebook", tip, run=self._save_gradebook)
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
        self.setLayout(
            column(top, row(self.roster, self.gradebook), self.table, self.note, margins=(12, 10))
        )
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        apply_appearance(self, scale := Appearance.shared().text_scale)
        self.resize(
            (QSize(1000, 560) * scale).boundedTo(self.screen().availableSize() - QSize(20, 50))
        )
        self._refresh()

    def _choose_handins(self) -> None:
        self._dialogs.ask_for_files(f"Hand-ins (*{SUFFIX} *.zip)", self._collect)

    def _choose_folder(self) -> None:
        self._dialogs.ask_for_folder(lambda folder: self._collect([folder]))

    @property
    def _dialogs(self) -> FileDialogs:
        return FileDialogs(self, self._preferences)

    def _collect(self, paths: list[Path]) -> None:
        try:
            collection = Collection(paths)
        except InputError as refusal:
            self.note.setText(str(refusal))
            return
        self._collection = collection
        self._mark(replace(self._marking, submissions=tuple(collection.found)))

    def _choose_lessons(self) -> None:
        self._dialogs.ask_for_files(LESSONS, self._read_lessons)

    def _read_lessons(self, paths: list[Path]) -> None:
        try:
            self._mark(replace(self._marking, given=tuple(map(read_lesson, paths))))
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
            cells[heading.index("points")] = _points_shown(marking, study.results[line])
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
        marked = sum(map(marking.is_marked, study.results))
        done = f"{marked:,} of {total:,} marked. 1 is right, 0 is not. "
        done = done if total else "Choose your own copy of the lesson, and then the hand-ins. "
        remarks = [] if unfinished else self._remarks()
        self.note.setText("\n".join([f"{done}The points are for {lessons}.", *remarks]))
        lacking = None if marking.given and self.roster.roster else NO_GRADEBOOK
        set_available(self.gradebook, "", unfinished or lacking)

    @property
    def _book(self) -> Gradebook | None:
        roster, rows = self.roster.roster, self.study.results
        return Gradebook(self._marking, rows, roster, self.roster.id_column) if roster else None

    def _remarks(self) -> list[str]:
        remarks = [self._collection.remark, *marking_remarks(self._marking, self.study.results)]
        try:
            remarks += self._book.remarks(self._collection.others) if self._book else ()
        except InputError as refusal:
            remarks.append(str(refusal))
        return [*filter(None, remarks)]

    def _save_feedback(self) -> None:
        def save(folder: Path) -> None:
            try:
                write_feedback(folder, self._marking, self.study.results)
                self.note.setText(f"Saved a text for each student in {folder.name}.")
            except InputError as refusal:
                self.note.setText(str(refusal))

        self._dialogs.ask_for_folder(save)

    def _save(self) -> None:
        rows = self.study.results
        self._save_table(
            "marks", lambda: marks_table(self._marking, rows), self._preferences.csv_decimal
        )

    def _save_gradebook(self) -> None:
        """With decimal points, since it is for the course site and not for a spreadsheet."""
        if book := self._book:
            self._save_table("gradebook", book.table, Decimal.POINT)

    def _save_table(self, stem: str, table: Callable[[], Rows], decimal: Decimal) -> None:
        def save(path: Path) -> None:
            try:
                write_bytes(path, csv_bytes(table(), decimal))
                self.note.setText("\n".join([f"Saved {path.name}.", *self._remarks()]))
            except InputError as refusal:
                self.note.setText(str(refusal))

        self._dialogs.ask_where_to_save(stem, {".csv": "CSV table"}, save)


def _points_shown(marking: Marking, row: Marked) -> object:
    if not marking.is_marked(row):
        return "not marked"
    points, to_read = marking.points(row), marking.to_read(row)
    return f"{points} + {to_read} to read" if to_read else points
