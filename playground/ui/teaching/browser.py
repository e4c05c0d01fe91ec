"""The Lessons window: a picture of each built-in lesson, in teaching order."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QGridLayout, QScrollArea, QToolButton, QWidget

from playground.lessons.course import NAMES, PARTS, built_in
from playground.training.frame import Frame
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.style.text import tooltip
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.thumbnail import played_frame, thumbnail
from playground.ui.widgets.basic import STRETCH, button, column, label, row

THUMBNAIL = QSize(150, 84)
COLUMNS = 7


class LessonBrowser(QDialog):
    file_wanted = Signal()

    def __init__(self, session: Session, player: LessonPlayer, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Lessons")
        self._player = player
        self._job: Job[bool, dict[str, Frame]] = Job(session, lambda *_: _covers())
        self._job.answered.connect(self._draw_pictures)
        self.cards = {name: self._card(name) for name in NAMES}
        self._content = QWidget()
        self._grid = QGridLayout(self._content)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self._content)
        self._headings = {
            part: label(f"LECTURE {n}: {part.upper()}", "heading")
            for n, part in enumerate(PARTS, 1)
        }
        own = button("Open your own…", "openLesson", "A .lesson file that lists saved scenes.")
        own.setAutoDefault(False)
        own.clicked.connect(self.reject)
        own.clicked.connect(self.file_wanted)
        note = label("All data is invented or generated. Your own scene waits for you.", "caption")
        self.setLayout(column(scroller, row(8, note, STRETCH, own, 8), margins=(4, 6)))
        self._job.ask(True)

    def present(self) -> None:
        """In the appearance that holds now, and with the lesson in progress in focus."""
        scale, screen = Appearance.shared().text_scale, self.screen().availableSize()
        apply_appearance(self, scale)
        for card in self.cards.values():
            card.setIconSize(THUMBNAIL * scale)
        self._lay_out(max(min(COLUMNS, int(screen.width() / (THUMBNAIL.width() * scale + 30))), 1))
        self._draw_pictures()
        wanted = self._content.sizeHint() + QSize(24, 26 + round(24 * scale))
        self.resize(wanted.boundedTo(screen - QSize(20, 50)))
        self.open()
        current = self._player.lesson.name if self._player.lesson else ""
        self.cards.get(current, self.cards[NAMES[0]]).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = QApplication.focusWidget()
        enters = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enters and isinstance(focused, QToolButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def _card(self, name: str) -> QToolButton:
        lesson, card = built_in(name), QToolButton()
        card.setObjectName(f"lesson-{name}")
        card.setText(f"{NAMES.index(name) + 1}. {lesson.title}")
        card.setToolTip(tooltip(lesson.summary))
        card.setAccessibleDescription(lesson.summary)
        card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        card.clicked.connect(partial(self._pick, name))
        return card

    def _lay_out(self, columns: int) -> None:
        line = 0
        for part, names in PARTS.items():
            self._grid.addWidget(self._headings[part], line, 0, 1, columns)
            for index, name in enumerate(names):
                self._grid.addWidget(self.cards[name], line + 1 + index // columns, index % columns)
            line += 2 + (len(names) - 1) // columns

    def _draw_pictures(self) -> None:
        frames = self._job.answer[1] if self._job.answer else {}
        for name, card in self.cards.items():
            ratio = self.devicePixelRatioF() * Appearance.shared().text_scale
            picture = QPixmap(THUMBNAIL * ratio)
            picture.fill(Qt.GlobalColor.transparent)
            if name in frames:
                picture = thumbnail(built_in(name).cover, frames[name], THUMBNAIL, ratio)
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            card.setIcon(QIcon(picture))

    def _pick(self, name: str, _checked: bool = False) -> None:
        self.accept()
        self._player.open(built_in(name))


def _covers() -> dict[str, Frame]:
    return {name: played_frame(built_in(name).cover) for name in NAMES}
