"""The table of marks, with flags on what may have been copied."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import msgspec

from playground.lessons.attempts import Answer, Solution
from playground.lessons.exercises import Exercise, exercises_of
from playground.lessons.marking import Marked, Marking, Verdict
from playground.lessons.personal import id_key
from playground.names import first_few

MOST_NOTES, MOST_NAMED = 20, 3
SHORTEST_COPIED_SENTENCE = 30  # characters; two students may well both write “It overfits.”


def marks_table(marking: Marking, rows: Sequence[Marked]) -> list[list[object]]:
    """With lessons given, a built-in challenge has a column only if somebody tried it."""
    tried = {exercise for row in rows for exercise in row.verdicts}
    exercises = (each for lesson in marking.lessons for each in exercises_of(lesson))
    columns = [each for each in exercises if each in tried or marking.counts(each)]
    heading = ["student", "file", "id", "points", "flags", *map(str, columns), "solved", "notes"]
    table: list[list[object]] = [[*heading]]
    for row, flags in zip(rows, _flags(marking, rows), strict=True):
        points = marking.points(row)
        cells = (_cell(each, row.verdicts.get(each)) for each in columns)
        solved = sum(each.kind == "challenge" for each in marking.earned(row))
        notes = " ".join([*row.troubles, *_notes(row)][:MOST_NOTES])
        table.append([row.name, row.file, row.student, points, flags, *cells, solved, notes])
    return table


def _cell(exercise: Exercise, verdict: Verdict | None) -> object:
    if verdict and exercise.kind == "sentence" and isinstance(verdict.attempt, Answer):
        return verdict.attempt.text
    return "" if verdict is None or verdict.is_right is None else int(verdict.is_right)


def _notes(row: Marked) -> Iterator[str]:
    for exercise, verdict in row.verdicts.items():
        if verdict.is_right is False:
            yield f"{exercise} fails: {verdict.reason}. {verdict.key}".rstrip()
        elif verdict.key:
            yield f"{exercise} is not marked. {verdict.key}"


def _flags(marking: Marking, rows: Sequence[Marked]) -> list[str]:
    groups: dict[tuple[str, Hashable], list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        for likeness in _likenesses(marking, row):
            groups[likeness].append(index)
    flags: list[list[str]] = [[] for _ in rows]
    for (what, _), members in groups.items():
        files = [rows[index].file for index in members]
        for place, index in enumerate(members if len(members) > 1 else ()):
            others = first_few(files[:place] + files[place + 1 :], MOST_NAMED)
            flags[index].append(f"{what} as {others}.")
    return [" ".join(each) for each in flags]


def _likenesses(marking: Marking, row: Marked) -> Iterator[tuple[str, Hashable]]:
    """What it would be odd for two students to share. A choice is not, nor is a number that is
    worked out from the same data."""
    if row.student:
        yield "Same ID", id_key(row.student)
    for exercise, (attempt, *_) in row.verdicts.items():
        if not marking.counts(exercise):
            continue
        if isinstance(attempt, Solution):
            how = (attempt.settings, attempt.start, attempt.added, attempt.step)
            yield f"Same solution to {exercise}", msgspec.json.encode(how, order="sorted")
        elif exercise.kind == "number" and exercise.lesson.document.personal:
            yield f"Same answer to {exercise}", attempt.number
        elif exercise.kind == "sentence" and len(attempt.text) >= SHORTEST_COPIED_SENTENCE:
            yield f"Same answer to {exercise}", " ".join(attempt.text.casefold().split())
