"""Marking hand-ins, by replaying them on the lecturer's own lessons."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

from playground.lessons.attempts import Answer, Solution
from playground.lessons.course import NAMES, built_in
from playground.lessons.exercises import Exercise, exercises_for, exercises_of
from playground.lessons.feasibility import Feasibility
from playground.lessons.handin import decode_handin
from playground.lessons.lesson import Lesson
from playground.lessons.lesson_format import WrittenQuestion
from playground.lessons.personal import for_student
from playground.lessons.questions import is_right
from playground.lessons.solution import why_unsolved
from playground.lessons.submissions import Submission
from playground.limits import InputError
from playground.model.optimum import Cancelled

IMPOSSIBLE = "it cannot be done on this student’s data"


class Verdict(NamedTuple):
    attempt: Solution | Answer | None  # none if its points are given without one
    is_right: bool | None  # None if it is left to the lecturer
    reason: str = ""  # which the student may be told
    key: str = ""  # which only the lecturer is


class Marked(NamedTuple):
    file: str
    name: str
    student: str
    verdicts: dict[Exercise, Verdict]  # of those that were tried
    troubles: list[str]
    saved: float = 0.0  # when, in seconds, by the hand-in's own word or else by its file's
    strays: tuple[str, ...] = ()  # the titles of its lessons that are not here


@dataclass(frozen=True)
class Marking:
    submissions: tuple[Submission, ...]
    given: tuple[Lesson, ...]

    def __post_init__(self) -> None:
        for exercise in (each for lesson in self.given for each in exercises_of(lesson)):
            written = exercise.written
            is_marked = exercise.kind != "sentence"
            if isinstance(written, WrittenQuestion) and is_marked and written.key is None:
                advice = "If this is the students’ copy, use your own."
                raise InputError(f"The question {exercise} has no key to mark it by. {advice}")

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[Marked]:
        return map(partial(self._mark, Feasibility(cancelled)), self.submissions)

    @cached_property
    def lessons(self) -> list[Lesson]:
        return list(dict.fromkeys([*self.given, *map(built_in, NAMES)]))

    def counts(self, exercise: Exercise) -> bool:
        """Whether an exercise counts towards the points. Once lessons are given, only theirs do."""
        return exercise.lesson in self.given or not self.given

    def earned(self, row: Marked) -> list[Exercise]:
        return [e for e, verdict in row.verdicts.items() if verdict.is_right and self.counts(e)]

    def points(self, row: Marked) -> int | float:
        return worth(self.earned(row))

    def to_read(self, row: Marked) -> int | float:
        """The points that await the lecturer's reading."""
        unmarked = (e for e, verdict in row.verdicts.items() if verdict.is_right is None)
        return worth(filter(self.counts, unmarked))

    def is_marked(self, row: Marked) -> bool:
        """Whether it has work on a lesson that counts."""
        return any(map(self.counts, row.verdicts))

    def _mark(self, feasibility: Feasibility, submission: Submission) -> Marked:
        file, content, trouble, changed = submission
        try:
            handin = None if trouble else decode_handin(file, content)
        except InputError as refusal:
            handin, trouble = None, str(refusal)
        if handin is None:
            return Marked(file, "", "", {}, [trouble])
        saved = handin.saved.timestamp() if handin.saved else changed
        row, strays = Marked(file, handin.name, handin.id.strip(), {}, [], saved), []
        own = cache(partial(for_student, student=row.student))
        found = exercises_for(handin.attempts, self.lessons)
        for attempt, exercise in zip(handin.attempts, found, strict=True):
            if exercise is None:
                what = "challenge" if isinstance(attempt, Solution) else "question"
                row.troubles.append(
                    f"No lesson here has the {what} {attempt.lesson}:{attempt.page}."
                )
                strays.append(attempt.title)
            elif exercise not in row.verdicts:  # one try each
                try:
                    row.verdicts[exercise] = _verdict(own(exercise.lesson), exercise, attempt)
                except InputError as refusal:
                    row.verdicts[exercise] = Verdict(attempt, None, key=str(refusal))
        # A student whose only task is impossible has nothing to hand in but their ID.
        worked_on = dict.fromkeys(each.lesson for each in row.verdicts) if found else self.given
        for exercise in (each for lesson in worked_on for each in exercises_of(lesson)):
            verdict = row.verdicts.get(exercise, Verdict(None, False))
            with suppress(InputError):
                if not verdict.is_right and feasibility.is_impossible(
                    exercise, own(exercise.lesson)
                ):
                    row.verdicts[exercise] = Verdict(verdict.attempt, True, IMPOSSIBLE)
        return row._replace(strays=tuple(dict.fromkeys(strays)))


def worth(exercises: Iterable[Exercise]) -> int | float:
    points = round(sum(each.written.points for each in exercises), 6)
    return int(points) if points % 1 == 0 else points


def _verdict(own: Lesson, exercise: Exercise, attempt: Solution | Answer) -> Verdict:
    page = own.pages[exercise.number - 1]
    if exercise.kind == "sentence":
        return Verdict(attempt, None)
    if own.lacks_student:
        return Verdict(attempt, False, "the lesson is personal, and the hand-in has no ID")
    if isinstance(attempt, Solution):
        reason = why_unsolved(page, attempt)
        return Verdict(attempt, reason is None, reason or "")
    right, expected = is_right(page, attempt)
    if right:
        return Verdict(attempt, True)
    return Verdict(
        attempt, False, f"the answer was “{attempt.text[:60]}”", f"The key is {expected}."
    )
