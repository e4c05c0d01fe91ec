"""Making a hand-out. Another process draws it, so the window keeps its theme and stays live."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QProcess, QProcessEnvironment, Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

import playground
from playground.lessons.course import NAMES, built_in
from playground.lessons.lesson import Lesson
from playground.system import own_command
from playground.ui.state.file_dialogs import FileDialogs
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.widgets.basic import (
    STRETCH,
    button,
    check_box,
    column,
    label,
    row,
    set_available,
)
from playground.ui.widgets.check_list import CheckList


class HandoutDialog(QDialog):
    def __init__(
        self, session: Session, current: Lesson | None, preferences: Preferences, window: QWidget
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Make a hand-out")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._preferences = session.document, preferences
        own = {str(path): path.stem for path in preferences.lessons if path.is_file()}
        self._titles = own | {name: built_in(name).title for name in NAMES}
        names = (key for key in self._titles if current and Path(key).stem == current.name)
        self._chosen = set(list(names)[:1])
        self.lessons = CheckList("handoutLessons", "Lessons", self._toggle, most_rows=12)
        self.answers = check_box("With the answers", "handoutAnswers")
        self.bar, self.note = QProgressBar(), label(wrap=True)
        self.bar.setFormat("page %v of %m")
        self.save = button("Save as PDF…", "saveHandout", role="primary", run=self._start)
        self.save.setDefault(True)
        self._process, self._said = QProcess(self), ""
        self._process.readyReadStandardError.connect(self._show_progress)
        self._process.finished.connect(self._end)
        self._process.errorOccurred.connect(self._fail_to_start)
        bottom = row(
            self.answers, STRETCH, button("Cancel", "cancelHandout", run=self.reject), self.save
        )
        self.setLayout(column(self.lessons, self.bar, self.note, bottom, margins=(12, 10)))
        self._refresh()
        apply_appearance(self, Appearance.shared().text_scale)
        session.closing.connect(self.reject)

    def done(self, result: int) -> None:
        """The file appears whole or not at all, so stopping loses nothing."""
        self._process.blockSignals(True)
        self._process.kill()
        self._process.waitForFinished()
        super().done(result)

    def _toggle(self, key: str, is_wanted: bool) -> None:
        self._chosen ^= {key}
        self._refresh()

    def _refresh(self) -> None:
        self.lessons.show_entries(self._titles, self._chosen)
        is_busy = self._process.state() is not QProcess.ProcessState.NotRunning
        why_not = None if self._chosen else "Tick at least one lesson."
        set_available(self.save, "", "It is being drawn." if is_busy else why_not)
        self.bar.setVisible(is_busy)

    def _start(self) -> None:
        chosen = [key for key in self._titles if key in self._chosen]
        stem = self._titles[chosen[0]] if len(chosen) == 1 else "hand-out"
        dialogs = FileDialogs(self, self._preferences)
        dialogs.ask_where_to_save(stem, {".pdf": "PDF"}, partial(self._draw, chosen))

    def _draw(self, chosen: list[str], path: Path) -> None:
        if (command := own_command()) is None:
            self.note.setText("This program has no Python to draw it with. Use the app itself.")
            return
        self._path, self._said = path, ""
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONPATH", str(Path(playground.__file__).parents[1]))
        self._process.setProcessEnvironment(environment)
        answers = ["--answers"] if self.answers.isChecked() else []
        program, *first = command
        self._process.start(program, [*first, "handout", *chosen, "-o", str(path), *answers])
        self.bar.setRange(0, 0)
        self.note.clear()
        self._refresh()

    def _show_progress(self) -> None:
        self._said += bytes(self._process.readAllStandardError().data()).decode(errors="replace")
        for done, total in re.findall(r"page (\d+) of (\d+)\s", self._said)[-1:]:
            self.bar.setRange(0, int(total))
            self.bar.setValue(int(done))

    def _fail_to_start(self, error: QProcess.ProcessError) -> None:
        self.note.setText(f"The hand-out could not be made: {self._process.errorString()}")
        self._refresh()

    def _end(self, code: int, status: QProcess.ExitStatus) -> None:
        self._show_progress()
        if code == 0 and status is QProcess.ExitStatus.NormalExit:
            self._document.tell(f"Saved {self._path.name}.")
            self.accept()
        elif code:
            self.note.setText(self._said.strip().rpartition("\n")[2].removeprefix("playground: "))
            self._refresh()
