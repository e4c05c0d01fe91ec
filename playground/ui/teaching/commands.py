"""The commands for lessons and comparisons."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from playground.lessons.exercises import Exercise
from playground.lessons.personal import for_student
from playground.lessons.prose import as_plain
from playground.limits import MAX_MODELS, InputError
from playground.names import counted
from playground.scene.scene import Scene
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.style.icons import set_icon
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.work import Work
from playground.ui.widgets.action_set import ActionSet

if TYPE_CHECKING:
    from playground.ui.teaching.browser import LessonBrowser


class TeachingActions(ActionSet):
    file_wanted = Signal()
    editor_wanted = Signal()

    def __init__(
        self, window: QWidget, session: Session, player: LessonPlayer, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._session, self._player, self._preferences = session, player, preferences
        self.work = Work(session, player, preferences.folder)
        self.browser: LessonBrowser | None = None  # these three are built on first use
        self.earlier_list: QMenu | None = None
        self.page_list: QMenu | None = None
        add = self.add
        add("lessons", "&Lessons…", self._browse, "L", "Guided pages for each idea.")
        add("goToPage", "&Go to page…", self.show_pages, "G")
        add("restorePage", "&Restore page", player.restore, "Home", "Put this page as it began.")
        add("leaveLesson", "Lea&ve lesson", player.leave, "End", "Go back to your own scene.")
        set_icon(self["leaveLesson"], "close", "muted")
        add(
            "pin", "&Pin to compare", session.pin, "C", "Keep this model beside the one you change."
        )
        add("nextModel", "Change the next &model", self._choose_next, "M")
        add("unpinAll", "&End comparison", session.end_comparison, "Shift+C")
        player.changed.connect(self._show_lesson)
        # Queued, since at launch the window is not on the screen yet.
        player.id_wanted.connect(self.ask_for_id, Qt.ConnectionType.QueuedConnection)
        self._show_lesson()
        session.follow_setup(self._show_scene)

    def show_pages(self) -> None:
        player, lesson, workspace = self._player, self._player.lesson, self._player.workspace
        if lesson is None:
            return
        menu = self.page_list = self.page_list or QMenu(self._window)
        menu.clear()
        menu.setFont(workspace.font())
        done = self.work.of([lesson])
        for number, page in enumerate(lesson.pages):
            title = as_plain(page.script.title).replace("&", "&&")
            mark = "  ✓" if Exercise(lesson, number + 1) in done else ""
            menu.addAction(f"&{number + 1}.  {title}{mark}", partial(player.open, lesson, number))
        menu.popup(workspace.mapToGlobal(QPoint(workspace.width() - menu.sizeHint().width(), 0)))
        menu.setActiveAction(menu.actions()[player.number])

    def offer_earlier_work(self) -> None:
        """It names each visit by its time alone, since it may be somebody else's."""
        if self._player.lesson is None:
            return
        menu = self.earlier_list = self.earlier_list or QMenu(self._window)
        menu.clear()
        for sitting, attempts in self.work.earlier(self._player.lesson).items():
            when = f"{datetime.fromisoformat(sitting):%d %b at %H:%M}" if sitting else "before"
            title = f"Mine, from {when} ({counted(len(attempts), 'page')})"
            menu.addAction(title, partial(self.work.bring_back, attempts))
        menu.popup(QCursor.pos())

    def ask_for_id(self) -> None:
        from playground.ui.teaching.id_dialog import IdDialog

        dialog = IdDialog(self._player.lesson.student if self._player.lesson else "", self._window)
        dialog.given.connect(self._take_id)
        dialog.open()

    def _take_id(self, student: str) -> None:
        try:
            if lesson := self._player.lesson:
                self._player.open(for_student(lesson, student), self._player.number)
        except InputError as refusal:
            self._session.document.refuse(str(refusal))

    def _browse(self) -> None:
        from playground.ui.teaching.browser import LessonBrowser

        if self.browser is None:
            parts = (self._session, self._player, self.work, self._preferences)
            self.browser = LessonBrowser(*parts, self._window)
            self.browser.file_wanted.connect(self.file_wanted)
            self.browser.editor_wanted.connect(self.editor_wanted)
        self.browser.present()

    def _choose_next(self) -> None:
        scene = self._session.scene
        self._session.choose_model((scene.current + 1) % len(scene.models))

    def _show_lesson(self) -> None:
        for name in ("goToPage", "restorePage", "leaveLesson"):
            self.allow(name, None if self._player.lesson else "No lesson is open.")

    def _show_scene(self, scene: Scene) -> None:
        full = len(scene.models) == MAX_MODELS
        self.allow("pin", f"The limit is {MAX_MODELS} models at once." if full else None)
        for name in ("nextModel", "unpinAll"):
            self.allow(name, None if scene.pinned else "No model is pinned.")
