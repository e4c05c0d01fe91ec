"""Whether a task can be done at all on one student's own data."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from playground.lessons.exercises import Exercise, exercises_of
from playground.lessons.fairness import SAMPLE_IDS, UNSEARCHED, Changes, find_way
from playground.lessons.lesson import Lesson, Page
from playground.lessons.lesson_format import WrittenChallenge
from playground.lessons.personal import for_student
from playground.lessons.questions import right_number
from playground.limits import InputError
from playground.model.optimum import Cancelled
from playground.names import counted, first_few

MOST_NAMED = 12


class Feasibility:
    """It remembers what has worked for other students, and tries that first."""

    def __init__(self, cancelled: Cancelled = lambda: False) -> None:
        self._cancelled = cancelled
        self._ways = defaultdict[Exercise, list[Changes]](list)
        self._works_for_some: dict[Exercise, bool] = {}

    def is_impossible(self, exercise: Exercise, own: Lesson) -> bool:
        """A task that fails for everybody is the lecturer's mistake, or is beyond the search."""
        if not own.student or not is_searchable(exercise):
            return False
        is_possible = self._is_possible(exercise, own.pages[exercise.number - 1])
        return not is_possible and self.works_for_some(exercise)

    def works_for_some(self, exercise: Exercise) -> bool:
        if exercise not in self._works_for_some:
            owns = (for_student(exercise.lesson, each) for each in SAMPLE_IDS)
            self._works_for_some[exercise] = bool(self._ways[exercise]) or any(
                self._is_possible(exercise, own.pages[exercise.number - 1]) for own in owns
            )
        return self._works_for_some[exercise]

    def _is_possible(self, exercise: Exercise, page: Page) -> bool:
        with suppress(InputError):
            if exercise.kind == "challenge":
                return find_way(page, self._ways[exercise], self._cancelled)
            right_number(page)
            return True
        return False


def is_searchable(exercise: Exercise) -> bool:
    if isinstance(written := exercise.written, WrittenChallenge):
        return UNSEARCHED.isdisjoint(written.may_change)
    return written.kind == "number" and written.key is not None


def try_class(
    lesson: Lesson, roster: Sequence[str] | None, cancelled: Cancelled = lambda: False
) -> list[str]:
    """Sentences on what was tried before a personal lesson is handed out, and what was not."""
    lesson = lesson.common or lesson
    exercises = [e for e in exercises_of(lesson) if e.kind in ("challenge", "number")]
    if not (lesson.document.personal and exercises):
        return ["Every student has the same data, so no ID was tried."] if roster else []
    students, feasibility = roster or SAMPLE_IDS, Feasibility(cancelled)
    tried = [e for e in exercises if is_searchable(e) and feasibility.works_for_some(e)]
    lacking: dict[Exercise, list[str]] = defaultdict(list)
    for student in students:
        own = for_student(lesson, student)
        for exercise in () if cancelled() else tried:
            if feasibility.is_impossible(exercise, own):
                lacking[exercise].append(student)
    whom = (
        f"the {counted(len(students), 'ID')} on the list"
        if roster
        else f"{len(students)} sample IDs"
    )
    pages = ", ".join(str(each.number) for each in tried)
    told = [f"Page{'s' * (len(tried) > 1)} {pages}: tried for {whom}."] if tried else []
    for exercise, ids in lacking.items():
        named = f": {first_few(ids, MOST_NAMED)}" if roster else ""
        whose = f"the data of {counted(len(ids), 'ID')}{named}"
        told.append(
            f"Page {exercise.number} cannot be done on {whose}. Marking gives them its points."
        )
    for exercise in (each for each in exercises if each not in tried):
        why = (
            "failed for every sample ID" if is_searchable(exercise) else "cannot be tried by search"
        )
        told.append(f"Page {exercise.number} {why}, so check it yourself.")
    return told if roster else [*told, "No real ID was tried: give the class list for that."]
