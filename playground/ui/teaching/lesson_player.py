"""Walks through a lesson's pages, as a clicker would."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QDeadlineTimer, QObject, Signal

from playground.files.scene_file import Saved
from playground.lessons.challenge import changed_without_leave, shortfall
from playground.lessons.course import is_built_in, neighbour
from playground.lessons.exercises import exercises_of
from playground.lessons.lesson import Lesson, Page
from playground.live.trainer import Trainer
from playground.scene.scene import Scene
from playground.scene.settings import OPTIMUM
from playground.scene.view_options import Tool, Veil
from playground.ui.state.session import Session
from playground.ui.workspace import Workspace

LOCKED = "This page’s question is for you to work out."
REACTION_MS = 700  # A press this soon after a run gives its answer was meant to ask for it.


class Phase(Enum):
    OPENING = auto()
    PLAYING = auto()
    ANSWERED = auto()


class Click(Enum):
    """What the clicker's next press does."""

    PLAY = auto()
    ANSWER = auto()
    SOLVE = auto()
    TURN = auto()


class LessonPlayer(QObject):
    changed = Signal()
    page_began = Signal()
    id_wanted = Signal()
    end_reached = Signal()  # Next was pressed on the last page of a lesson with tasks
    left = Signal()
    solved = Signal(object)  # with each frame that solves the page's challenge

    def __init__(self, session: Session, workspace: Workspace) -> None:
        super().__init__(session)
        self._session, self.workspace = session, workspace
        self.lesson: Lesson | None = None
        self.number = 0  # of the page, from 0
        self.phase = Phase.OPENING
        self.shortfall: str | None = ""  # of the page's challenge; None once it is solved
        self.breaks_rules = False  # whether something was changed that the page's task holds fixed
        self.is_changed = False  # whether its points or settings are other than the page's own
        self._shows_solution = False
        self._reaction = QDeadlineTimer()
        self._own: Saved | None = None
        self._scene, self._is_setting_up, self._has_wandered = session.scene, False, False
        session.playback.frame_ready.connect(self._watch)
        session.document.changed.connect(self._follow_what_if)

    @property
    def page(self) -> Page | None:
        return self.lesson.pages[self.number] if self.lesson else None

    @property
    def is_homework(self) -> bool:
        lesson = self.lesson
        return lesson is not None and not is_built_in(lesson) and bool(exercises_of(lesson))

    @property
    def is_outdated(self) -> bool:
        """Whether the page's words are about a result that the user has since changed."""
        script = self.page.script if self.page else None
        if script is None or script.challenge or script.question or self.phase is Phase.OPENING:
            return False
        return self.is_changed and bool(script.answer or script.text_after)

    def open(self, lesson: Lesson, number: int = 0, asks_for_id: bool = True) -> None:
        if self.lesson is None:
            self._own = self.workspace.snapshot()
            self._session.playback.steer(Trainer.put_histories_aside)
        elif not self._may_drop_page():
            return
        is_new, self.lesson, self.number = lesson is not self.lesson, lesson, number
        self._begin(lesson.pages[number], self._session.document.show_lesson_scene)
        if is_new and lesson.lacks_student and asks_for_id:
            self.id_wanted.emit()

    def leave(self) -> bool:
        """Back to the user's own scene, as it was. False if they would rather stay."""
        if self._own is None:
            return True
        if not self._may_drop_page():
            return False
        own, self._own, self.lesson = self._own, None, None
        self._session.view_state.set(page_veil=Veil.NOTHING)
        self._session.playback.why_locked = None
        self._session.playback.pause()
        self._session.document.return_to_own()
        self.changed.emit()
        self.workspace.arrange(own)
        self._session.playback.steer(Trainer.bring_histories_back)
        self.left.emit()
        return True

    def restore(self) -> None:
        if page := self.page:
            self._begin(page, partial(self._change_to, "Restore page"))

    def adapt(self, scene: Scene) -> None:
        """Change the page as its own setup would, so that it stays paused."""
        self._is_setting_up = True
        self._change_to("Options", scene)
        self._is_setting_up = False

    @property
    def next_click(self) -> Click:
        """It plays the page, gives its answer or solution, and turns it. It skips what would show
        nothing."""
        page, frame = self.page, self._session.playback.unveiled
        assert page
        if page.script.challenge and self.shortfall is None:
            return Click.TURN
        if self._has_solution(page) and not self._shows_solution:
            return Click.SOLVE
        if self.phase is Phase.OPENING and page.has_action:
            is_current = frame and frame.scene is self._session.scene and frame.progresses
            is_over = is_current and frame and all(each.has_arrived for each in frame.progresses)
            return Click.TURN if is_over and not page.has_more_to_show else Click.PLAY
        return Click.ANSWER if self.phase is Phase.PLAYING and page.script.answer else Click.TURN

    def forward(self) -> None:
        """Outside a lesson, play or pause."""
        if (page := self.page) is None:
            self._session.playback.toggle()
            return
        match self.next_click:
            case Click.PLAY:
                self._play(page)
            case Click.ANSWER:
                if self._session.playback.playing:  # the answer is about where the run ends
                    self._session.playback.skip_ahead()
                self._answer()
            case Click.SOLVE:
                self._show_solution(page)
            case Click.TURN if not self._reaction.hasExpired():
                self._reaction = QDeadlineTimer()
            case Click.TURN:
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
        elif way > 0 and self.is_homework:
            self.end_reached.emit()
        else:
            self._session.document.tell(f"This is the {'last' if way > 0 else 'first'} page.")

    def _may_drop_page(self) -> bool:
        """A page that was saved as a file has become the user's work."""
        return self._session.document.origin.path is None or self._session.may_replace_file()

    def _change_to(self, label: str, scene: Scene) -> None:
        self._session.document.edit(label, lambda _: scene)

    def _begin(self, page: Page, show: Callable[[Scene], None]) -> None:
        session = self._session
        self.phase, self.shortfall, self.breaks_rules = Phase.OPENING, "", False
        self._is_setting_up, self._has_wandered = True, False
        self.is_changed = self._shows_solution = False
        self._reaction = QDeadlineTimer()
        session.playback.why_locked = None
        session.playback.pause()
        session.view_state.set(tool=Tool.POINT, page_veil=page.veil, hides_model=False)
        show(page.opening.scene)
        self._is_setting_up = False
        self.changed.emit()
        self.page_began.emit()
        self.workspace.arrange(page.opening)
        for _ in range(page.script.steps):
            session.playback.step_forward()
        session.playback.why_locked = LOCKED if page.is_locked else None

    def _play(self, page: Page) -> None:
        session, script = self._session, page.script
        if (
            self._has_wandered or self.is_changed
        ) and script.answer:  # which is about the page as it was given
            self.restore()
        self._is_setting_up = True
        if not (script.challenge or page.is_locked):
            session.view_state.set(page_veil=Veil.NOTHING, hides_model=False)
        if page.played is not page.opening:
            self._change_to("Play page", page.played.scene)
            self.workspace.show_arrangement(page.played.arrangement)
        self._is_setting_up, playback = False, session.playback
        starts = {"run": playback.play, "step": playback.step_forward, "solve": playback.solve}
        starts.get(page.play, playback.pause)()
        self.phase = Phase.PLAYING
        self.changed.emit()

    def _has_solution(self, page: Page) -> bool:
        """Where work is handed in, only a lecturer's own copy has solutions. Even so they stay
        hidden beside questions or personal data, which only homework has."""
        assert self.lesson
        written = self.lesson.document
        is_set_work = written.personal or any(script.question for script in written.page)
        return bool(page.script.challenge and page.script.challenge.solution) and not is_set_work

    def _show_solution(self, page: Page) -> None:
        scene = page.solved_scene
        assert page.script.challenge and scene
        self.restore()
        self._is_setting_up = self._shows_solution = True
        self._change_to("Show a solution", scene)
        self._is_setting_up, goal = False, page.script.challenge.goal
        if "steps" not in goal or goal["steps"].max:
            self._session.playback.play()
        self.phase = Phase.PLAYING
        self.changed.emit()

    def _answer(self) -> None:
        self.phase = Phase.ANSWERED
        self.changed.emit()

    def _follow_what_if(self, scene: Scene) -> None:
        """A paused page would answer a new degree with a flat line, so it trains."""
        old, self._scene, page = self._scene, scene, self.page
        playback = self._session.playback
        if page is None or self._is_setting_up:
            return
        is_other = _differs(page, scene)
        if is_other != self.is_changed:
            self.is_changed = is_other
            self.changed.emit()
        if playback.playing:
            return
        challenge, frame = page.script.challenge, playback.unveiled
        if challenge and "steps" in challenge.goal:  # then every step counts
            return
        has_trained = bool(frame and frame.progress and frame.progress.step)
        is_other_cost = scene.signature(OPTIMUM) != old.signature(OPTIMUM)
        is_by_hand = scene.start is not None and page.play == "none" and not has_trained
        if (is_other_cost and not is_by_hand) or (scene.points != old.points and has_trained):
            self._has_wandered = True
            playback.play()

    def _note_changes(self, page: Page, scene: Scene) -> None:
        """One stray click would change the number that is asked for."""
        is_changed = _differs(page, scene)
        if is_changed != self.breaks_rules:
            self.breaks_rules = is_changed
            self.changed.emit()

    def _watch(self) -> None:
        page, frame = self.page, self._session.playback.unveiled
        if page is None or frame is None:
            return
        has_ended = self._session.playback.scheduler.is_up_to_date and not frame.busy
        is_paused = page.play == "run" and not frame.playing
        if self.phase is Phase.PLAYING and has_ended and not is_paused:
            self._answer()
            if page.play == "run" and page.script.answer:
                self._reaction = QDeadlineTimer(REACTION_MS)
        if (question := page.script.question) and question.kind == "number":
            self._note_changes(page, frame.scene)
        if challenge := page.script.challenge:
            given = page.played.scene
            if (lacking := shortfall(challenge, given, frame)) != self.shortfall:
                self.shortfall = lacking
                self.breaks_rules = bool(changed_without_leave(challenge, given, frame.scene))
                self.changed.emit()
            if lacking is None:
                self._session.view_state.set(page_veil=Veil.NOTHING)
            if lacking is None and not self._shows_solution:  # which is no work of a student's
                self.solved.emit(frame)


def _differs(page: Page, scene: Scene) -> bool:
    def made_of(each: Scene) -> object:
        return each.points, [model.settings for model in each.models]

    return all(made_of(scene) != made_of(given.scene) for given in (page.opening, page.played))
