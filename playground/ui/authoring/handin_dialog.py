"""Saving a student's solutions and answers as one file."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from playground.lessons.attempts import Answer
from playground.lessons.exercises import Exercise, exercises_of, is_from
from playground.lessons.handin import MOST_NAME, SUFFIX, save_handin
from playground.lessons.lesson import Lesson
from playground.lessons.prose import as_plain
from playground.limits import InputError
from playground.names import counted
from playground.ui.state.file_dialogs import FileDialogs
from playground.ui.state.preferences import Preferences
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.teaching.work import Attempt, Work, by_exercise
from playground.ui.widgets.basic import STRETCH, button, column, label, restyle, row, set_available
from playground.ui.widgets.check_list import CheckList
from playground.ui.widgets.described import announce

NONE_YET = "You have solved or answered nothing yet. Under Lessons, those with a ★ have a task."
NO_ID = "Without your ID, your lecturer may not be able to tell whose it is."


class HandInDialog(QDialog):
    """It holds the lesson in hand, and any other that the student ticks."""

    def __init__(
        self, work: Work, lesson: Lesson | None, preferences: Preferences, window: QWidget
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Save a hand-in")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._work, self._preferences = work, preferences
        self._lesson = lesson if lesson and exercises_of(lesson) else None
        self._ticked: set[object] = set()
        self.name = self._box("student", "Your name", "")
        self.student = self._box("id", "Student ID", lesson.student if lesson else "")
        self.listed = QListWidget()
        self.listed.setWordWrap(True)
        self.listed.setAccessibleName("What is handed in")
        self.listed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.others: CheckList[object] = CheckList("otherLessons", "Other lessons", self._tick, 4)
        self._others_title = label("Also hand in:" if self._lesson else "Tick what to hand in:")
        self.note = label(wrap=True)
        self.note.setObjectName("prompt")
        self.save = button("Save…", "saveHandIn", role="primary", run=self._save)
        self.save.setDefault(True)
        self._close = button("Cancel", "cancelHandIn", run=self.reject)
        top = row(label("Your name"), self.name, 10, label("Student ID"), self.student)
        parts = (top, self.listed, self._others_title, self.others, self.note)
        self.setLayout(column(*parts, row(STRETCH, self._close, self.save), margins=(12, 10)))
        apply_appearance(self, scale := Appearance.shared().text_scale)
        self.resize(round(660 * scale), round(400 * scale))
        self._refresh()

    def _box(self, name: str, title: str, text: str) -> QLineEdit:
        box = QLineEdit(text, maxLength=MOST_NAME)
        box.setObjectName(f"{name}Box")
        box.setAccessibleName(title)
        box.textChanged.connect(self._refresh)
        return box

    def _tick(self, lesson: object, is_wanted: bool) -> None:
        self._ticked = self._ticked | {lesson} if is_wanted else self._ticked - {lesson}
        self._refresh()

    def _gather(self) -> tuple[dict[Exercise, Attempt], dict[object, list[Attempt]]]:
        """The work on the lesson in hand, and that on each other one."""
        own, lesson = self._work.own(self.student.text()), self._lesson
        others = defaultdict[object, list[Attempt]](list)
        for each in own:
            is_given = not isinstance(each, Answer) or each.text
            if is_given and not (lesson and is_from(each, lesson)):
                which = (each.identity.lesson, each.identity.scenes) if each.identity else ()
                others[each.title, *which].append(each)
        return by_exercise(own, [lesson] if lesson else []), others

    def _refresh(self) -> None:
        (done, others), lesson = self._gather(), self._lesson
        ticked = [each for key in others if key in self._ticked for each in others[key]]
        self._attempts = [replace(each, sitting="") for each in (*done.values(), *ticked)]
        tasks = exercises_of(lesson) if lesson else []
        self.listed.clear()
        self.listed.addItems([_line(e.number, e.written.task, done.get(e)) for e in tasks])
        self.listed.addItems([f"{a.title}: {_line(a.page, a.task, a)}" for a in ticked])
        titles = {key: f"{a[0].title} ({counted(len(a), 'page')})" for key, a in others.items()}
        self.others.show_entries(titles, self._ticked)
        for part in (self.others, self._others_title):
            part.setVisible(bool(others))
        warnings = self._warnings([each.number for each in tasks if each not in done])
        usual = "It holds your name, your ID and this work." if tasks or others else NONE_YET
        self._tell(" ".join(warnings) or usual, "warning" if warnings else "plain")
        is_something = self._attempts or (lesson and lesson.student)
        nameless = None if self.name.text().strip() else "Type your name first."
        set_available(self.save, "", nameless if is_something else "There is nothing to hand in.")

    def _warnings(self, unfinished: list[int]) -> list[str]:
        lesson, warnings = self._lesson, []
        if unfinished:
            pages = ", ".join(map(str, unfinished))
            warnings.append(f"Not finished: page{'s' * (len(unfinished) > 1)} {pages}.")
        if lesson and unfinished and self._work.earlier(lesson):
            warnings.append("If you worked on it earlier, cancel and press Bring back my work.")
        if self._attempts and self.name.text() and not self.student.text().strip():
            warnings.append(NO_ID)
        return warnings

    def _tell(self, text: str, tone: str) -> None:
        if text != self.note.text():
            announce(self, text)
        self.note.setText(text)
        restyle(self.note, "tone", tone)

    def _save(self) -> None:
        name, student = self.name.text().strip(), self.student.text().strip()
        stem = f"{name} {self._lesson.title}" if self._lesson else name
        dialogs = FileDialogs(self, self._preferences)
        dialogs.ask_where_to_save(stem, {SUFFIX: "Hand-in"}, partial(self._save_to, name, student))

    def _save_to(self, name: str, student: str, path: Path) -> None:
        try:
            save_handin(path, name, self._attempts, student)
        except InputError as refusal:
            self._tell(str(refusal), "warning")
            return
        self._work.note_handed_in()
        saved = (
            f"✓ Saved {path.name} in {path.parent}, with {counted(len(self._attempts), 'page')}."
        )
        self._close.setText("Close")
        self.save.setDefault(False)
        self._close.setDefault(True)
        self._close.setFocus()
        self._tell(f"{saved} Now upload that file, or send it to your lecturer.", "solved")


def _line(page: int, task: str, attempt: Attempt | None) -> str:
    if attempt is None:
        return f"✗ Page {page} is not done: {as_plain(task)}"
    given = f"Your answer: {attempt.text}" if isinstance(attempt, Answer) else "Solved."
    return f"✓ Page {page}: {as_plain(task)}  {given}"
