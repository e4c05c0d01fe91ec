"""Walks through a lesson's pages, as a clicker would."""

from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from playground.files.scene_file import Saved
from playground.lessons.challenge import changed_without_leave, shortfall
from playground.lessons.course import neighbour
from playground.lessons.lesson import Lesson, Page
from playground.live.trainer import Trainer
from playground.scene.view_options import Tool
from playground.training.frame import Frame
from playground.ui.state.session import Session
from playground.ui.widgets.basic import timer
from playground.ui.workspace import Workspace

SUSPENSE_SECONDS = 6  # the longest that an answer waits for its run to end


class Phase(Enum):
    OPENING = auto()
    PLAYING = auto()
    ANSWERED = auto()


class LessonPlayer(QObject):
    changed = Signal()

    def __init__(self, session: Session, workspace: Workspace) -> None:
        super().__init__(session)
        self._session, self.workspace = session, workspace
        self.lesson: Lesson | None = None
        self.number = 0  # of the page, from 0
        self.phase = Phase.OPENING
        self.shortfall: str | None = ""  # of the page's challenge; None once it is solved
        self.breaks_rules = False  # whether something was changed that the challenge holds fixed
        self._own: Saved | None = None
        self._suspense = timer(self, SUSPENSE_SECONDS, self._answer)
        session.playback.frame_ready.connect(self._watch)

    @property
    def page(self) -> Page | None:
        return self.lesson.pages[self.number] if self.lesson else None

    def open(self, lesson: Lesson, number: int = 0) -> None:
        if self.lesson is None:
            self._own = self.workspace.snapshot()
            self._session.playback.steer(Trainer.put_histories_aside)
        elif not self._may_drop_page():
            return
        self.lesson, self.number = lesson, number
        self._session.playback.pause()
        self._session.document.host(lesson.pages[number].opening.scene)
        self._begin(lesson.pages[number])

    def leave(self) -> bool:
        """Back to the user's own scene, as it was. False if they would rather stay."""
        if self._own is None:
            return True
        if not self._may_drop_page():
            return False
        own, self._own, self.lesson = self._own, None, None
        self._suspense.stop()
        self._session.playback.pause()
        self._session.document.return_to_own()
        self.changed.emit()
        self.workspace.arrange(own)
        self._session.playback.steer(Trainer.bring_histories_back)
        return True

    def restore(self) -> None:
        if page := self.page:
            self._session.playback.pause()
            self._session.document.edit("Restore page", lambda _: page.opening.scene)
            self._begin(page)

    def forward(self) -> None:
        """Play the page, then give its answer, then turn it. Outside a lesson, play or pause."""
        page = self.page
        if page is None:
            self._session.playback.toggle()
        elif self.phase is Phase.OPENING and page.has_action:
            self._play(page)
        elif self.phase is Phase.PLAYING and page.script.answer:
            self._answer()
        else:
            self._turn(1)

    def back(self) -> None:
        if self.page is None:
            self._session.playback.reset()
        elif self.phase is Phase.OPENING:
            self._turn(-1)
        else:
            self.restore()

    def _turn(self, way: int) -> None:
        assert self.lesson
        if 0 <= self.number + way < len(self.lesson.pages):
            self.open(self.lesson, self.number + way)
        elif lesson := neighbour(self.lesson, way):
            self.open(lesson, 0 if way > 0 else len(lesson.pages) - 1)
        else:
            self._session.document.tell(f"This is the {'last' if way > 0 else 'first'} page.")

    def _may_drop_page(self) -> bool:
        """A page that was saved as a file has become the user's work."""
        return self._session.document.origin.path is None or self._session.may_replace_file()

    def _begin(self, page: Page) -> None:
        self.phase, self.shortfall, self.breaks_rules = Phase.OPENING, "", False
        self._suspense.stop()
        self._session.view_state.set(tool=Tool.POINT)
        self.changed.emit()
        self.workspace.arrange(page.opening)
        for _ in range(page.script.steps):
            self._session.playback.step_forward()

    def _play(self, page: Page) -> None:
        playback = self._session.playback
        if page.played is not page.opening:
            self._session.document.edit("Play page", lambda _: page.played.scene)
            self.workspace.show_arrangement(page.played.arrangement)
        starts = {"run": playback.play, "step": playback.step_forward, "solve": playback.solve}
        starts.get(page.script.play, playback.pause)()
        self._await_answer()

    def _await_answer(self) -> None:
        self.phase = Phase.PLAYING
        self._suspense.start()
        self.changed.emit()

    def _answer(self) -> None:
        self.phase = Phase.ANSWERED
        self._suspense.stop()
        self.changed.emit()

    def _watch(self, frame: Frame) -> None:
        page = self.page
        if page is None:
            return
        settled = self._session.playback.scheduler.is_up_to_date
        plays_by_hand = settled and frame.playing and page.script.play == "run"
        if self.phase is Phase.OPENING and plays_by_hand and not page.script.then:
            self._await_answer()
        if self.phase is Phase.PLAYING and settled and not frame.busy:
            self._answer()
        if challenge := page.script.challenge:
            given = page.played.scene
            if (lacking := shortfall(challenge, given, frame)) != self.shortfall:
                self.shortfall = lacking
                self.breaks_rules = bool(changed_without_leave(challenge, given, frame.scene))
                self.changed.emit()
