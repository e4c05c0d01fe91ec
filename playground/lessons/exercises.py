"""A lesson's challenges and questions, and which of them an attempt is for."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from playground.lessons.attempts import Answer, Identity, Solution
from playground.lessons.course import is_built_in
from playground.lessons.identity import identities_of
from playground.lessons.lesson import Lesson
from playground.lessons.lesson_format import WrittenChallenge, WrittenQuestion
from playground.lessons.wording import is_mended, reworded, words_of


class Exercise(NamedTuple):
    lesson: Lesson
    number: int  # of its page, from 1

    def __str__(self) -> str:
        return f"{self.lesson.name}:{self.number}"

    @property
    def written(self) -> WrittenChallenge | WrittenQuestion:
        script = self.lesson.document.page[self.number - 1]
        written = script.challenge or script.question
        assert written
        return written

    @property
    def kind(self) -> str:
        return self.written.kind if isinstance(self.written, WrittenQuestion) else "challenge"

    @property
    def choices(self) -> tuple[str, ...]:
        written = self.written
        if not (isinstance(written, WrittenQuestion) and written.kind == "choice"):
            return ()
        return tuple(each.strip() for each in written.choices)

    @property
    def identity(self) -> Identity:
        return identities_of(self.lesson)[self.number - 1]

    def answered(self, text: str, number: float | None) -> Answer:
        lesson, question = self.lesson, self.written
        where = (lesson.name, lesson.title, self.number, question.task)
        return Answer(
            *where, text.strip(), number, lesson.student, self.identity, choices=self.choices
        )


def exercises_of(lesson: Lesson) -> list[Exercise]:
    scripts = enumerate(lesson.document.page, 1)
    return [Exercise(lesson, n) for n, script in scripts if script.challenge or script.question]


def exercise_for(attempt: Solution | Answer, lessons: Sequence[Lesson]) -> Exercise | None:
    """The one that it was surely made for, though that may have been renamed, moved or mended."""
    alike = (each for each in _of_its_lesson(attempt, lessons) if _is_for(attempt, each))
    return max(alike, key=lambda each: _likeness(attempt, each), default=None)


def exercises_for(
    attempts: Sequence[Solution | Answer], lessons: Sequence[Lesson]
) -> list[Exercise | None]:
    """The same for a hand-in. There a task that has been reworded wholly is still found, among
    those of its lesson and its data that no other attempt is for."""
    found = [exercise_for(attempt, lessons) for attempt in attempts]
    is_vouched_for = any(found)
    for place, attempt in enumerate(attempts):
        if found[place] or not attempt.identity or _kind_of(attempt) == "number":
            continue
        free = [
            each
            for each in _of_its_lesson(attempt, lessons)
            if each not in found
            and each.kind == _kind_of(attempt)
            and each.identity.scene == attempt.identity.scene
            and (attempt.identity.lesson or _is_named_so(attempt, each.lesson))
            and _has_its_choices(attempt, each, is_vouched_for)
        ]
        found[place] = max(free, key=lambda each: _likeness(attempt, each), default=None)
    return found


def _has_its_choices(attempt: Solution | Answer, exercise: Exercise, is_vouched_for: bool) -> bool:
    """Many questions share a Yes and a No, so those count only if the lesson's other tasks fit."""
    if not (isinstance(attempt, Answer) and attempt.choices):
        return True
    kept = {*attempt.choices} - {*reworded(attempt.choices, exercise.choices)}
    return any(is_vouched_for or len(words_of(each)) > 1 for each in kept)


def _kind_of(attempt: Solution | Answer) -> str:
    if isinstance(attempt, Solution):
        return "challenge"
    is_number = attempt.identity and attempt.identity.asks
    return "choice" if attempt.choices else "number" if is_number else "sentence"


def _is_named_so(attempt: Solution | Answer, lesson: Lesson) -> bool:
    return attempt.lesson == lesson.name or attempt.title == lesson.title


def _of_its_lesson(attempt: Solution | Answer, lessons: Sequence[Lesson]) -> Iterator[Exercise]:
    for lesson in lessons:
        if is_from(attempt, lesson):
            yield from exercises_of(lesson)


def is_from(attempt: Solution | Answer, lesson: Lesson) -> bool:
    """A copy of a file has its ID, so the two must share some data too. A built-in lesson's data
    may change with a release, and an older attempt has nothing but names."""
    if attempt.identity is None or is_built_in(lesson):
        return _is_named_so(attempt, lesson)
    then, now = attempt.identity, identities_of(lesson)[0]
    if then.lesson and now.lesson and then.lesson != now.lesson:
        return False
    if then.scenes or now.scenes:
        return not {*then.scenes}.isdisjoint(now.scenes)
    return bool(then.lesson and now.lesson) or _is_named_so(attempt, lesson)


def _is_for(attempt: Solution | Answer, exercise: Exercise) -> bool:
    has_its_words, then = is_mended(attempt.task, exercise.written.task), attempt.identity
    if then is None or is_built_in(exercise.lesson):
        return has_its_words and (exercise.kind == "challenge") == isinstance(attempt, Solution)
    now = exercise.identity
    is_alike = _kind_of(attempt) == exercise.kind or (has_its_words and not now.asks)
    is_alike &= (exercise.kind == "challenge") == isinstance(attempt, Solution)
    return is_alike and then.scene == now.scene and (has_its_words or then.asks == now.asks != "")


def _likeness(attempt: Solution | Answer, exercise: Exercise) -> tuple[float, ...]:
    then, now = attempt.identity, exercise.identity
    words = SequenceMatcher(None, words_of(attempt.task), words_of(exercise.written.task))
    return (
        then is not None and then.asks == now.asks,
        words.ratio(),
        exercise.lesson.name == attempt.lesson,
        exercise.number == attempt.page,
    )
