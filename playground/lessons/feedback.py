"""A short text for each student. It has no key in it, and nothing about anybody else."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path, PurePosixPath

from playground.files.disk import as_file_name, write_bytes
from playground.lessons.counting import replaced_files
from playground.lessons.exercises import Exercise, exercises_of
from playground.lessons.marking import Marked, Marking, Verdict
from playground.lessons.personal import id_key
from playground.lessons.prose import as_plain
from playground.limits import InputError
from playground.names import counted

SUFFIX = ".feedback.txt"
MOST_STEM = 50  # characters, of which a file's name holds fewer than 255 bytes


def write_feedback(folder: Path, marking: Marking, rows: Sequence[Marked]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    taken, replaced = set[str](), replaced_files(marking, rows)
    # The hand-in that counts gets the plain name.
    for row in sorted(rows, key=lambda row: row.file in replaced):
        wanted = row.student or row.name or PurePosixPath(row.file).stem
        stem = as_file_name("".join(filter(str.isprintable, wanted)).lstrip(". -")[:MOST_STEM])
        names = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
        name = next(each for each in names if id_key(each) not in taken)
        taken.add(id_key(name))  # some systems take two spellings for one file
        text = "\n".join(_lines(marking, row)) + "\n"
        write_bytes(folder / f"{name}{SUFFIX}", text.encode(errors="replace"))


def _lines(marking: Marking, row: Marked) -> Iterator[str]:
    student = f" ({row.student})" if row.student else ""
    yield f"Feedback for {row.name or row.file}{student}"
    yield from row.troubles
    lessons = marking.given or dict.fromkeys(each.lesson for each in row.verdicts)
    exercises = [each for lesson in lessons for each in exercises_of(lesson)]
    for exercise in exercises:
        task = as_plain(exercise.written.task)
        yield f"\n{exercise.lesson.title}, page {exercise.number}: {task}"
        yield _outcome(exercise, row.verdicts.get(exercise))
    most = sum(each.written.points for each in exercises if each.kind != "sentence")
    has_more = any(each.kind == "sentence" for each in exercises)
    so_far = ", before the written answers" if has_more else ""
    yield f"\nTotal: {marking.points(row)} of {counted(most, 'point')}{so_far}."
    if to_read := marking.to_read(row):
        yield f"Up to {counted(to_read, 'more point')} will come from your lecturer’s reading."


def _outcome(exercise: Exercise, verdict: Verdict | None) -> str:
    worth = counted(exercise.written.points, "point")
    if verdict is None:
        return f"Not handed in: 0 of {worth}."
    if verdict.is_right is None:
        return f"Received. Your lecturer will mark it, out of {worth}."
    if verdict.is_right and verdict.reason:
        return f"This cannot be done on your data, so you get its {worth}."
    if verdict.is_right:
        return f"Right: {worth}."
    return f"Not right ({verdict.reason}): 0 of {worth}."
