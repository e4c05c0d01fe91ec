"""The lecturer's own screen: this page's notes and answer, and the next page."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPixmap, QScreen
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from playground.lessons.course import neighbour
from playground.lessons.lesson import Page
from playground.lessons.prose import without_markdown
from playground.training.frame import Frame
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.teaching.lesson_player import LessonPlayer, Phase
from playground.ui.teaching.thumbnail import cover_frame, thumbnail
from playground.ui.widgets.basic import STRETCH, action_button, column, label, row
from playground.ui.widgets.prose import Prose

PICTURE = QSize(360, 220)
TEXT_SCALE = 1.4


class SpeakerView(QWidget):
    def __init__(
        self, session: Session, player: LessonPlayer, window: QWidget, buttons: list[QAction]
    ) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.setWindowTitle("Speaker’s notes")
        self.setObjectName("speaker")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._player = player
        self.notes, self.coming, self.click = Prose(), Prose(), label(wrap=True)
        self.coming.setFixedWidth(PICTURE.width())
        self.picture = QLabel()
        self.picture.setFixedSize(PICTURE)
        self._job: Job[Page, Frame] = Job(session, lambda page, _: cover_frame(page))
        self._job.answered.connect(self._show_picture)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self.notes)
        coming = column(label("NEXT PAGE", "heading"), self.picture, self.coming, STRETCH)
        bar = row(*map(action_button, buttons), STRETCH)
        self.setLayout(column(row(scroller, coming, spacing=20), self.click, bar, margins=(20, 16)))
        apply_appearance(self, TEXT_SCALE)
        player.changed.connect(self._refresh)

    def show_on(self, screen: QScreen) -> None:
        room = screen.availableGeometry()
        self.setScreen(screen)
        self.setGeometry(room.adjusted(30, 60, -30, -40))
        self.show()
        self._refresh()

    def _refresh(self) -> None:
        player, lesson, page = self._player, self._player.lesson, self._player.page
        if lesson is None or page is None or not self.isVisible():
            return
        script = page.script
        place = f"{player.number + 1}/{len(lesson.pages)}"
        parts = [f"### {place}  {without_markdown(script.title)}", script.notes or script.text]
        if script.answer:
            parts.append(f"**Answer:** {script.answer}")
        self.notes.setText("\n\n".join(parts))
        effect = "turns the page"
        if player.phase is Phase.OPENING and page.has_action:
            effect = "plays this page"
        elif player.phase is Phase.PLAYING and script.answer:
            effect = "shows the answer"
        self.click.setText(f"The next click {effect}.")
        after = neighbour(lesson, 1)
        later = (*lesson.pages[player.number + 1 :], *(after.pages if after else ()))
        self._show_next(later[0] if later else None)

    def _show_next(self, page: Page | None) -> None:
        if page is not self._job.asked:
            self.picture.setPixmap(QPixmap())
            self._job.ask(page) if page else self._job.forget()
        words = page and f"#### {without_markdown(page.script.title)}\n\n{page.script.text}"
        self.coming.setText(words or "This is the last page.")

    def _show_picture(self) -> None:
        if self._job.answer and self._job.answer[0] is self._job.asked:
            self.picture.setPixmap(thumbnail(*self._job.answer, PICTURE, self.devicePixelRatioF()))
