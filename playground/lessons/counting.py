"""Which of a student's hand-ins counts."""

from collections.abc import Sequence

from playground.lessons.lesson import Lesson
from playground.lessons.marking import Marked, Marking
from playground.lessons.personal import id_key


def counted_rows(marking: Marking, rows: Sequence[Marked]) -> dict[tuple[str, Lesson], Marked]:
    """For each ID and lesson, the latest hand-in that has work on it."""
    return {
        (id_key(row.student), exercise.lesson): row
        for row in sorted(rows, key=lambda row: row.saved)
        for exercise in row.verdicts
        if row.student and marking.counts(exercise)
    }


def replaced_files(marking: Marking, rows: Sequence[Marked]) -> dict[str, str]:
    """For each hand-in that counts for nothing, the later one that does."""
    counted, replaced = counted_rows(marking, rows), {}
    for row in rows:
        keys = [(id_key(row.student), exercise.lesson) for exercise in row.verdicts]
        winners = [counted[key] for key in keys if key in counted]
        if winners and not any(each is row for each in winners):
            replaced[row.file] = winners[0].file
    return replaced
