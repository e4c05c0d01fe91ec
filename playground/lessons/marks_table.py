"""The table of marks, with a row for each hand-in."""

from collections.abc import Iterator, Sequence

from playground.lessons.attempts import Answer
from playground.lessons.counting import replaced_files
from playground.lessons.exercises import Exercise, exercises_of
from playground.lessons.flags import flags_of
from playground.lessons.marking import Marked, Marking, Verdict
from playground.lessons.wording import is_mended
from playground.names import counted

MOST_NOTES = 20


def marks_table(marking: Marking, rows: Sequence[Marked]) -> list[list[object]]:
    """With lessons given, a built-in challenge has a column only if somebody tried it."""
    tried = {exercise for row in rows for exercise in row.verdicts}
    exercises = (each for lesson in marking.lessons for each in exercises_of(lesson))
    columns = [each for each in exercises if each in tried or marking.counts(each)]
    heading = ["student", "file", "id", "points", "flags", *map(str, columns), "solved", "notes"]
    table: list[list[object]] = [[*heading]]
    replaced = replaced_files(marking, rows)
    for row, flags in zip(rows, flags_of(marking, rows), strict=True):
        points = marking.points(row)
        cells = (_cell(each, row.verdicts.get(each)) for each in columns)
        solved = sum(each.kind == "challenge" for each in marking.earned(row))
        notes = " ".join(
            [*_standing(marking, row, replaced), *row.troubles, *_notes(row)][:MOST_NOTES]
        )
        table.append([row.name, row.file, row.student, points, flags, *cells, solved, notes])
    return table


def _cell(exercise: Exercise, verdict: Verdict | None) -> object:
    if verdict and exercise.kind == "sentence" and isinstance(verdict.attempt, Answer):
        return verdict.attempt.text
    return "" if verdict is None or verdict.is_right is None else int(verdict.is_right)


def _standing(marking: Marking, row: Marked, replaced: dict[str, str]) -> Iterator[str]:
    if row.file in replaced:
        yield f"Not counted: {replaced[row.file]} is later."
        return
    if earlier := [file for file, later in replaced.items() if later == row.file]:
        yield f"Counted in place of {', '.join(earlier)}."
    if to_read := marking.to_read(row):
        yield f"Up to {counted(to_read, 'more point')} to come from your reading."


def _notes(row: Marked) -> Iterator[str]:
    for exercise, verdict in row.verdicts.items():
        if verdict.is_right is False:
            yield f"{exercise} fails: {verdict.reason}. {verdict.key}".rstrip()
        elif verdict.key:
            yield f"{exercise} is not marked. {verdict.key}"
        elif verdict.reason:
            yield f"{exercise} is given: {verdict.reason}."
        asked = verdict.attempt.task if verdict.attempt else exercise.written.task
        if exercise.kind in ("choice", "sentence") and not is_mended(asked, exercise.written.task):
            yield f"{exercise} was asked as “{asked[:80]}”."
