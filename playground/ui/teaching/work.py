"""The solutions and answers on this machine, remembered as a hand-in with no name.

A login may be shared. So work belongs to the ID whose data it was done on, or else to the visit
that did it, and another visit sees it only on request.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from playground.lessons.attempts import Answer, Solution
from playground.lessons.course import NAMES, is_built_in
from playground.lessons.exercises import Exercise, exercise_for
from playground.lessons.handin import MOST_ATTEMPTS, SUFFIX, read_handin, save_handin
from playground.lessons.lesson import Lesson, Page
from playground.lessons.personal import id_key
from playground.lessons.solution import solution_of, why_unsolved
from playground.lessons.wording import choice_now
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
Attempt = Solution | Answer


class Work(QObject):
    """A solution is kept only once it has passed the replay that marking will give it."""

    changed = Signal()
    brought_back = Signal()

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
        self._sitting, self._is_handed_in = _now(), False
        self._unsaved: list[Attempt] = []  # as in a folder that is read-only
        self._soon = timer(self, SAVING_SECONDS, self._save)
        session.closing.connect(self._save)
        self._job.answered.connect(self._keep)
        player.left.connect(self._end_visit)
        player.solved.connect(self._check)
        player.page_began.connect(lambda: setattr(self, "_is_kept", False))

    @property
    def attempts(self) -> list[Attempt]:
        """Everybody's, the latest last. They are read afresh, since another window may add some."""
        stored = []
        with suppress(InputError):
            stored = read_handin(self._path).attempts
        latest: dict[object, Attempt] = {}
        for each in stored + self._unsaved:
            place = each.identity or (each.lesson, each.title, each.page)
            key = (type(each), place, each.task, id_key(each.student), each.sitting)
            latest.pop(key, None)
            latest[key] = each
        return [*latest.values()][-MOST_ATTEMPTS:]

    def own(self, student: str) -> list[Attempt]:
        """What was done on this ID's data, in this visit, or on a built-in lesson."""

        def is_own(attempt: Attempt) -> bool:
            if attempt.student:
                return id_key(attempt.student) == id_key(student)
            is_practice = not attempt.sitting and attempt.lesson in NAMES
            return is_practice or attempt.sitting == self._sitting

        return [*filter(is_own, self.attempts)]

    def of(self, lessons: list[Lesson]) -> dict[Exercise, Attempt]:
        return by_exercise(self.own(next((each.student for each in lessons), "")), lessons)

    def earlier(self, lesson: Lesson) -> dict[str, list[Attempt]]:
        """For each other visit, its work on those tasks of this lesson that are not done now."""
        visits = defaultdict[str, list[Attempt]](list)
        for each in () if lesson.document.personal or is_built_in(lesson) else self.attempts:
            if each.sitting != self._sitting and not each.student:
                visits[each.sitting].append(each)
        done = self.of([lesson]) if visits else {}
        found = {when: by_exercise(attempts, [lesson]) for when, attempts in visits.items()}
        left = {
            when: [a for e, a in tried.items() if e not in done] for when, tried in found.items()
        }
        return {when: attempts for when, attempts in sorted(left.items(), reverse=True) if attempts}

    def bring_back(self, attempts: list[Attempt]) -> None:
        self._unsaved += [replace(each, sitting=self._sitting) for each in attempts]
        self._save()
        self.brought_back.emit()

    def note_handed_in(self) -> None:
        self._is_handed_in = True

    def answer_here(self) -> str:
        lesson = self._player.lesson
        if lesson is None or lesson.lacks_student:
            return ""
        answer = self.of([lesson]).get(Exercise(lesson, self._player.number + 1))
        if not isinstance(answer, Answer):
            return ""
        question = lesson.document.page[self._player.number].question
        choices = question.choices if question and question.kind == "choice" else ()
        return (choice_now(answer.text, answer.choices, choices) or "") if choices else answer.text

    def answer(self, text: str, number: float | None) -> None:
        lesson = self._player.lesson
        assert lesson
        answer = Exercise(lesson, self._player.number + 1).answered(text, number)
        self._unsaved.append(replace(answer, sitting=self._sitting_on(lesson)))
        self._soon.start()

    def _sitting_on(self, lesson: Lesson) -> str:
        return "" if lesson.student or is_built_in(lesson) else self._sitting

    def _end_visit(self) -> None:
        """Once the work is handed in and its lesson is left, the next student may sit down."""
        if self._is_handed_in:
            self._sitting, self._is_handed_in = _now(), False

    def _check(self, frame: Frame) -> None:
        lesson, page = self._player.lesson, self._player.page
        if self._is_kept or not (lesson and page) or (self._job.is_busy and frame.busy):
            return
        if lesson.lacks_student:
            self._is_kept = True
            self._document.tell(NO_ID)
            return
        solution = solution_of(lesson, self._player.number, frame)
        request = (page, replace(solution, sitting=self._sitting_on(lesson)))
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


def by_exercise(attempts: list[Attempt], lessons: list[Lesson]) -> dict[Exercise, Attempt]:
    """The latest for each. An answer that was rubbed out is none."""
    latest = {exercise_for(each, lessons): each for each in attempts}
    return {
        e: each for e, each in latest.items() if e and (isinstance(each, Solution) or each.text)
    }


def _now() -> str:
    return datetime.now().isoformat()
