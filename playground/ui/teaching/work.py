"""This user's solutions and answers, remembered as a hand-in with no name."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from playground.lessons.attempts import Answer, Solution
from playground.lessons.exercises import Exercise, exercise_for
from playground.lessons.handin import MOST_ATTEMPTS, SUFFIX, read_handin, save_handin
from playground.lessons.lesson import Lesson, Page
from playground.lessons.personal import id_key
from playground.lessons.solution import solution_of, why_unsolved
from playground.limits import InputError
from playground.training.frame import Frame
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.widgets.basic import timer

SAVING_SECONDS = 0.5  # after the last key
NO_ID = "Enter your ID above, and solve it on your own data. Only that is kept for your hand-in."
NOT_FROM_THE_START = (
    "That works now, but not from the start, so it is not kept for your hand-in. "
    "Press R and play it again."
)


class Work(QObject):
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
        self._unsaved: list[Solution | Answer] = []  # as in a folder that is read-only
        self._soon = timer(self, SAVING_SECONDS, self._save)
        session.closing.connect(self._save)
        self._job.answered.connect(self._keep)
        player.solved.connect(self._check)
        player.page_began.connect(lambda: setattr(self, "_is_kept", False))

    @property
    def attempts(self) -> list[Solution | Answer]:
        """Read afresh, since another window may have added some."""
        stored = []
        with suppress(InputError):
            stored = read_handin(self._path).attempts
        latest = {
            (type(each), each.lesson, each.title, each.page, id_key(each.student)): each
            for each in stored + self._unsaved
        }
        given = [each for each in latest.values() if isinstance(each, Solution) or each.text]
        return given[-MOST_ATTEMPTS:]

    def of(self, lessons: list[Lesson]) -> dict[Exercise | None, Solution | Answer]:
        """The attempts at these lessons. On one student's data, only theirs count."""
        students = {id_key(lesson.student) for lesson in lessons} - {""}
        own = (each for each in self.attempts if not students or id_key(each.student) in students)
        return {exercise_for(attempt, lessons): attempt for attempt in own}

    def answer_here(self) -> str:
        lesson = self._player.lesson
        if lesson is None or lesson.lacks_student:
            return ""
        answer = self.of([lesson]).get(Exercise(lesson, self._player.number + 1))
        return answer.text if isinstance(answer, Answer) else ""

    def answer(self, text: str, number: float | None) -> None:
        lesson, page = self._player.lesson, self._player.page
        assert lesson and page and page.script.question
        where = (lesson.name, lesson.title, self._player.number + 1, page.script.question.task)
        self._unsaved.append(Answer(*where, text.strip(), number, lesson.student))
        self._soon.start()

    def _check(self, frame: Frame) -> None:
        lesson, page = self._player.lesson, self._player.page
        if self._is_kept or not (lesson and page) or (self._job.is_busy and frame.busy):
            return
        if lesson.lacks_student:
            self._is_kept = True
            self._document.tell(NO_ID)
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
        self._save()

    def _save(self) -> None:
        if not self._unsaved:
            return
        try:
            with suppress(OSError):  # then saving fails too, and says why
                self._path.parent.mkdir(parents=True, exist_ok=True)
            save_handin(self._path, "", self.attempts)
            self._unsaved = []
        except InputError as refusal:
            self._document.refuse(f"Save a hand-in before you quit. {refusal}")
        self.changed.emit()
