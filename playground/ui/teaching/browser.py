"""The Lessons window: a picture of each of one's own lessons, and of the built-in ones."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QGridLayout, QScrollArea, QToolButton, QWidget

from playground.lessons.course import NAMES, PARTS, built_in
from playground.lessons.exercises import exercises_of
from playground.lessons.lesson import Lesson, read_lesson
from playground.limits import InputError
from playground.model.optimum import Cancelled
from playground.training.frame import Frame
from playground.ui.state.job import Job
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.style.text import shorten
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.thumbnail import cover_frame, thumbnail
from playground.ui.teaching.work import Work
from playground.ui.widgets.basic import STRETCH, button, column, label, row, set_tip

THUMBNAIL = QSize(150, 84)
COLUMNS = 6
Covers = dict[str, tuple[Lesson, Frame]]  # by built-in name, or by path


class LessonBrowser(QDialog):
    file_wanted = Signal()
    editor_wanted = Signal()

    def __init__(
        self,
        session: Session,
        player: LessonPlayer,
        work: Work,
        preferences: Preferences,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Lessons")
        self._player, self._work, self._preferences = player, work, preferences
        self._job = Job(session, _covers)
        self._job.answered.connect(self._lay_out)
        self.cards: dict[str, QToolButton] = {}
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        write = button("Write your own…", "writeLesson", "Make a lesson of your own scenes.")
        own = button("Open a file…", "openLesson", "A .lesson file.")
        for each, wanted in ((write, self.editor_wanted), (own, self.file_wanted)):
            each.setAutoDefault(False)
            each.clicked.connect(self.reject)
            each.clicked.connect(wanted)
        note = "★ has a task, ✓ is done. The built-in lessons’ data is invented or generated."
        bottom = row(8, label(note, "caption"), STRETCH, write, own, 8)
        self.setLayout(column(self._scroller, bottom, margins=(4, 6)))

    def present(self) -> None:
        """Open it, in the theme and the text size that hold now."""
        self._job.ask(self._preferences.lessons)
        self._lay_out()
        wanted = self._content.sizeHint() + QSize(
            24, 26 + round(24 * Appearance.shared().text_scale)
        )
        self.resize(wanted.boundedTo(self.screen().availableSize() - QSize(20, 50)))
        self.open()
        self._focus(self._player.lesson.name if self._player.lesson else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = QApplication.focusWidget()
        enters = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enters and isinstance(focused, QToolButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def _focus(self, key: str) -> None:
        card = self.cards.get(key) or next(iter(self.cards.values()))
        card.setFocus()
        self._scroller.ensureWidgetVisible(card)

    def _lay_out(self) -> None:
        covers = self._job.answer[1] if self._job.answer else {}
        scale, room = Appearance.shared().text_scale, self.screen().availableSize().width()
        columns = max(min(COLUMNS, int(room / (THUMBNAIL.width() * scale + 30))), 1)
        own = {key: lesson for key, (lesson, _) in covers.items() if key not in NAMES}
        groups = {"YOUR LESSONS": own} if own else {}
        for number, (part, names) in enumerate(PARTS.items(), 1):
            groups[f"LECTURE {number}: {part.upper()}"] = {name: built_in(name) for name in names}
        focused = next((key for key, card in self.cards.items() if card.hasFocus()), "")
        done = self._work.of([lesson for group in groups.values() for lesson in group.values()])
        self._content, self.cards, line = QWidget(), {}, 0
        grid = QGridLayout(self._content)
        for heading, group in groups.items():
            grid.addWidget(label(heading, "heading"), line, 0, 1, columns)
            for index, (key, lesson) in enumerate(group.items()):
                marks = "".join("✓" if each in done else "★" for each in exercises_of(lesson))
                self.cards[key] = self._card(
                    lesson, marks, covers[key][1] if key in covers else None
                )
                grid.addWidget(self.cards[key], line + 1 + index // columns, index % columns)
            line += 2 + (len(group) - 1) // columns
        self._scroller.setWidget(self._content)
        apply_appearance(self, scale)
        for card in self.cards.values():
            card.setIconSize(THUMBNAIL * scale)
        self._focus(focused)

    def _card(self, lesson: Lesson, marks: str, frame: Frame | None) -> QToolButton:
        card, ratio = QToolButton(), self.devicePixelRatioF() * Appearance.shared().text_scale
        card.setObjectName(f"lesson-{lesson.name}")
        card.setText(f"{shorten(lesson.title, 20).replace('&', '&&')} {marks[:5]}".rstrip())
        set_tip(card, lesson.summary or lesson.title)
        card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        card.clicked.connect(partial(self._pick, lesson))
        picture = QPixmap(THUMBNAIL * ratio)
        picture.fill(Qt.GlobalColor.transparent)
        if frame:
            picture = thumbnail(lesson.cover, frame, THUMBNAIL, ratio)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        card.setIcon(QIcon(picture))
        return card

    def _pick(self, lesson: Lesson, _checked: bool = False) -> None:
        self.accept()
        self._player.open(lesson)


def _covers(paths: list[Path], cancelled: Cancelled) -> Covers:
    own = {key: (lesson, cover_frame(lesson.cover)) for key, lesson in _readable(paths)}
    return own | _built_in_covers()


def _readable(paths: list[Path]) -> Iterator[tuple[str, Lesson]]:
    for path in paths:
        with suppress(InputError):  # such as one on a stick that is not plugged in
            yield str(path), read_lesson(path)


@cache
def _built_in_covers() -> Covers:
    return {name: (built_in(name), cover_frame(built_in(name).cover)) for name in NAMES}
