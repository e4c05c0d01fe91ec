"""The challenges that this user has solved, remembered as a hand-in with no name."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from playground.lessons.handin import MOST_SOLUTIONS, SUFFIX, read_handin, save_handin
from playground.lessons.lesson import Lesson, Page
from playground.lessons.marking import Challenge, challenge_for
from playground.lessons.solution import Solution, solution_of, why_unsolved
from playground.limits import InputError
from playground.training.frame import Frame
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.teaching.lesson_player import LessonPlayer

NOT_FROM_THE_START = (
    "That works now, but not from the start, so it is not kept for your hand-in. "
    "Press R and play it again."
)


class SolvedChallenges(QObject):
    """A solution is kept only once it has passed the replay that marking will give it."""

    changed = Signal()

    def __init__(self, session: Session, player: LessonPlayer, folder: Path) -> None:
        super().__init__(session)
        self._document, self._player, self._path = (
            session.document,
            player,
            folder / f"solved{SUFFIX}",
        )
        self._job: Job[tuple[Page, Solution], str | None] = Job(
            session, lambda request, _: why_unsolved(*request)
        )
        self._is_kept = False  # since the page began
        self._unsaved: list[Solution] = []  # as in a folder that is read-only
        self._job.answered.connect(self._keep)
        player.solved.connect(self._check)
        player.page_began.connect(lambda: setattr(self, "_is_kept", False))

    @property
    def solutions(self) -> list[Solution]:
        """Read afresh, since another window may have added some."""
        stored = []
        with suppress(InputError):
            stored = read_handin(self._path).solutions
        latest = {(each.lesson, each.title, each.page): each for each in stored + self._unsaved}
        return list(latest.values())[-MOST_SOLUTIONS:]

    def of(self, lessons: list[Lesson]) -> set[Challenge | None]:
        return {challenge_for(solution, lessons) for solution in self.solutions}

    def _check(self, frame: Frame) -> None:
        lesson, page = self._player.lesson, self._player.page
        if self._is_kept or not (lesson and page) or (self._job.is_busy and frame.busy):
            return
        request = (page, solution_of(lesson, self._player.number, frame))
        if request != self._job.asked:
            self._job.ask(request)

    def _keep(self) -> None:
        assert self._job.answer
        (page, solution), reason = self._job.answer
        is_current = page is self._player.page
        if reason:
            if is_current and not self._job.is_busy:
                self._document.refuse(NOT_FROM_THE_START)
            return
        self._is_kept = is_current
        self._unsaved.append(solution)
        try:
            with suppress(OSError):  # then saving fails too, and says why
                self._path.parent.mkdir(parents=True, exist_ok=True)
            save_handin(self._path, "", self.solutions)
            self._unsaved = []
        except InputError as refusal:
            self._document.refuse(f"Save a hand-in before you quit. {refusal}")
        self.changed.emit()
