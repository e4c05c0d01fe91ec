"""The lesson that is being written: its undo history, its file, and its autosave."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from playground.files.disk import fingerprint_of
from playground.lessons.drafting import blank_lesson, new_id, retitle
from playground.lessons.lesson import Lesson, read_lesson
from playground.lessons.writing import save_lesson, save_whole_lesson
from playground.limits import InputError
from playground.ui.state.file_dialogs import LESSONS, FileDialogs
from playground.ui.state.job import Job
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.storage.autosave import DELAY_SECONDS, Slot
from playground.ui.storage.questions import ask_to_save, save_unless_changed
from playground.ui.widgets.basic import timer

SUFFIX = ".lesson"
QUESTION = "Save the changes to the lesson that you are writing?"
ITS_OWN = "It is a lesson of its own now: mark earlier hand-ins with {}. "
FOR_YOU = "This copy has your notes and answers: use Publish for one to give to students."


class DraftState(NamedTuple):
    lesson: Lesson
    page: int  # the one that is chosen


class Draft(QObject):
    changed = Signal()
    message = Signal(str, bool)  # and whether it is a refusal

    def __init__(self, session: Session, preferences: Preferences, editor: QWidget) -> None:
        super().__init__(editor)
        self._preferences, self._editor = preferences, editor
        self.state = DraftState(blank_lesson(), 0)
        self.path: Path | None = None
        self._fingerprint: str | None = None  # of that file, when it was opened or last saved
        self._on_disk: Lesson | None = self.lesson
        self.undoable: list[DraftState] = []
        self.redoable: list[DraftState] = []
        self._typing_in: object = None
        self.slot = Slot(preferences.folder / "autosave" / f"{secrets.token_hex(8)}{SUFFIX}")
        self._job: Job[tuple[Path, Lesson], None] = Job(
            session, lambda file, _: save_whole_lesson(*file)
        )
        self._job.refused.connect(self._complain)
        self._soon = timer(self, DELAY_SECONDS, self._autosave)
        session.closing.connect(self._close)  # after the job's own, which waits for any write

    @property
    def lesson(self) -> Lesson:
        return self.state.lesson

    @property
    def to_publish(self) -> Lesson | None:
        """It knows its own file, which publishing must not replace."""
        return replace(self.lesson, path=self.path) if self.lesson.pages else None

    @property
    def is_modified(self) -> bool:
        return self.lesson is not self._on_disk and bool(self.lesson.pages)

    def choose(self, page: int) -> None:
        self._typing_in = None
        self._show(DraftState(self.lesson, page))

    def edit(
        self, change: Callable[[Lesson], Lesson], page: int | None = None, field: object = None
    ) -> None:
        """A run of typing in one field is undone as one."""
        try:
            lesson = change(self.lesson)
        except InputError as refusal:
            self.changed.emit()  # the form goes back
            self.message.emit(str(refusal), True)
            return
        if field is None or field is not self._typing_in:
            self.undoable.append(self.state)
        self._typing_in, self.redoable = field, []
        page = self.state.page if page is None else page
        self._show(DraftState(lesson, max(min(page, len(lesson.pages) - 1), 0)))

    def undo(self) -> None:
        self._move(self.undoable, self.redoable)

    def redo(self) -> None:
        self._move(self.redoable, self.undoable)

    def start_from(self, lesson: Lesson) -> None:
        if self.may_discard():
            self._begin(lesson, None, lesson)

    def open(self) -> None:
        FileDialogs(self._editor, self._preferences).ask_for_file(LESSONS, self._read)

    def _read(self, path: Path) -> None:
        fingerprint = fingerprint_of(path)
        try:
            lesson = read_lesson(path)
        except InputError as refusal:
            self.message.emit(str(refusal), True)
            return
        if self.may_discard():
            self._begin(lesson, path, lesson)
            self._fingerprint = fingerprint
            self._preferences.remember(path)

    def recover(self, slot: Slot) -> None:
        try:
            lesson = read_lesson(slot.path)
        except InputError as refusal:
            slot.let_go()
            self.message.emit(f"An unsaved lesson could not be recovered. {refusal}", True)
            return
        self.slot.erase()
        self.slot = slot
        self._begin(replace(lesson, name=blank_lesson().name), None, None)
        self.message.emit(
            "Recovered the lesson that was being written when the app stopped.", False
        )

    def save(self, *, waits: bool = False) -> bool:
        """Whether it is saved by now. Unless it `waits`, a dialog may still be open."""
        save_as = partial(self.save_as, waits=waits)
        if self.path is None:
            return save_as()
        save = partial(self._save_to, self.path)
        return save_unless_changed(self._editor, self.path, self._fingerprint, save, save_as)

    def save_as(self, *, waits: bool = False) -> bool:
        stem = self.path.name if self.path else self.lesson.title
        saved: list[bool] = []
        FileDialogs(self._editor, self._preferences).ask_where_to_save(
            stem, {SUFFIX: "Lesson"}, lambda chosen: saved.append(self._save_to(chosen)), waits
        )
        return any(saved)

    def may_discard(self) -> bool:
        save = partial(self.save, waits=True)
        return not self.is_modified or ask_to_save(self._editor, QUESTION, save)

    def _save_to(self, path: Path) -> bool:
        lesson = (
            self.lesson if path.stem == self.lesson.name else replace(self.lesson, name=path.stem)
        )
        parted = ""
        if self.path and path.resolve() != self.path.resolve():  # as for another week
            lesson, parted = retitle(lesson, id=new_id()), ITS_OWN.format(self.path.name)
        try:
            left_out = save_lesson(path, lesson)
        except InputError as refusal:
            self.message.emit(str(refusal), True)
            return False
        self.path, self._on_disk, self._typing_in = path, lesson, None
        self._fingerprint = fingerprint_of(path)
        self._preferences.remember(path)
        self._show(DraftState(lesson, self.state.page))
        self.message.emit(f"Saved {path.name}. {parted}{FOR_YOU} {left_out}".rstrip(), False)
        return True

    def _begin(self, lesson: Lesson, path: Path | None, on_disk: Lesson | None) -> None:
        self.path, self._on_disk, self.undoable, self.redoable = path, on_disk, [], []
        self._typing_in = None
        self._show(DraftState(lesson, 0))

    def _move(self, source: list[DraftState], target: list[DraftState]) -> None:
        if source:
            target.append(self.state)
            self._typing_in = None
            self._show(source.pop())

    def _show(self, state: DraftState) -> None:
        self.state = state
        if not self._soon.isActive():
            self._soon.start()
        self.changed.emit()

    def _autosave(self) -> None:
        if self._job.is_busy:
            self._soon.start()
        elif not self.is_modified:
            self._job.forget()
            self.slot.erase()
        elif self._job.asked != (self.slot.path, self.lesson):
            self.slot.claim()
            self._job.ask((self.slot.path, self.lesson))

    def _complain(self, refusal: InputError) -> None:
        self.message.emit(f"Autosave is not working. {refusal}", True)

    def _close(self) -> None:
        self._soon.stop()
        self.slot.erase()
