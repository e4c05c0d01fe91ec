"""A table of students by challenges, from replaying their hand-ins on the lecturer's lessons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from playground.lessons.course import NAMES, built_in
from playground.lessons.handin import read_handin
from playground.lessons.lesson import Lesson
from playground.lessons.solution import Solution, why_unsolved
from playground.limits import InputError
from playground.model.optimum import Cancelled

MOST_NOTES = 20


class Challenge(NamedTuple):
    lesson: Lesson
    number: int  # of its page, from 1

    def __str__(self) -> str:
        return f"{self.lesson.name}:{self.number}"


class Marked(NamedTuple):
    file: str
    name: str
    solved: dict[Challenge, bool]  # of those that were tried
    notes: list[str]


@dataclass(frozen=True)
class Marking:
    paths: tuple[Path, ...]
    given: tuple[Lesson, ...]

    def run(self, cancelled: Cancelled = lambda: False) -> Iterator[Marked]:
        return map(self._mark, self.paths)

    def table(self, rows: Sequence[Marked]) -> list[list[object]]:
        """With lessons given, a built-in challenge has a column only if somebody tried it."""
        tried = {challenge for row in rows for challenge in row.solved}
        columns = [
            challenge
            for lesson in self._lessons
            for challenge in challenges_of(lesson)
            if challenge in tried or lesson in self.given or not self.given
        ]
        table: list[list[object]] = [["student", "file", *map(str, columns), "solved", "notes"]]
        for file, name, solved, notes in rows:
            marks = (int(solved[each]) if each in solved else "" for each in columns)
            table.append([name, file, *marks, sum(solved.values()), " ".join(notes[:MOST_NOTES])])
        return table

    @property
    def _lessons(self) -> list[Lesson]:
        return list(dict.fromkeys([*self.given, *map(built_in, NAMES)]))

    def _mark(self, path: Path) -> Marked:
        try:
            handin = read_handin(path)
        except InputError as refusal:
            return Marked(path.name, "", {}, [str(refusal)])
        solved, notes = dict[Challenge, bool](), []
        for solution in handin.solutions:
            challenge = challenge_for(solution, self._lessons)
            if challenge is None:
                notes.append(f"No lesson here has the challenge {solution.lesson}:{solution.page}.")
            elif challenge not in solved:  # one try each
                reason = why_unsolved(challenge.lesson.pages[challenge.number - 1], solution)
                solved[challenge] = reason is None
                notes += [f"{challenge} fails: {reason}."] * bool(reason)
        return Marked(path.name, handin.name, solved, notes)


def challenges_of(lesson: Lesson) -> dict[Challenge, str]:
    """Each with its task."""
    scripts = enumerate(lesson.document.page, 1)
    return {
        Challenge(lesson, n): script.challenge.task for n, script in scripts if script.challenge
    }


def challenge_for(solution: Solution, lessons: Sequence[Lesson]) -> Challenge | None:
    """A file may have been renamed, and a page moved or reworded, since it was handed out."""

    def likeness(challenge: Challenge, task: str) -> tuple[bool, ...]:
        lesson = challenge.lesson
        return (
            lesson.name == solution.lesson,
            task == solution.task,
            challenge.number == solution.page,
        )

    named = (
        each for each in lessons if solution.lesson == each.name or solution.title == each.title
    )
    scores = {c: likeness(c, task) for each in named for c, task in challenges_of(each).items()}
    alike = (challenge for challenge, score in scores.items() if any(score[1:]))
    return max(alike, key=scores.__getitem__, default=None)
