"""A lesson's challenges and questions, and which of them an attempt is for."""

from collections.abc import Sequence
from typing import NamedTuple

from playground.lessons.attempts import Answer, Solution
from playground.lessons.lesson import Lesson
from playground.lessons.lesson_format import WrittenChallenge, WrittenQuestion
from playground.lessons.prose import as_plain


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


def exercises_of(lesson: Lesson) -> list[Exercise]:
    scripts = enumerate(lesson.document.page, 1)
    return [Exercise(lesson, n) for n, script in scripts if script.challenge or script.question]


def exercise_for(attempt: Solution | Answer, lessons: Sequence[Lesson]) -> Exercise | None:
    """A file may have been renamed, and a page moved or reworded, since it was handed out."""

    def likeness(exercise: Exercise) -> tuple[bool, ...]:
        return (
            exercise.lesson.name == attempt.lesson,
            as_plain(exercise.written.task) == as_plain(attempt.task),
            exercise.number == attempt.page,
        )

    named = (each for each in lessons if attempt.lesson == each.name or attempt.title == each.title)
    alike = (
        exercise
        for lesson in named
        for exercise in exercises_of(lesson)
        if (exercise.kind == "challenge") == isinstance(attempt, Solution)
        and any(likeness(exercise)[1:])
    )
    return max(alike, key=likeness, default=None)
