"""Signs that a hand-in was copied. Each needs evidence: honest students often agree."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import msgspec

from playground.lessons.attempts import Answer, Solution
from playground.lessons.exercises import Exercise
from playground.lessons.marking import Marked, Marking
from playground.lessons.personal import id_key
from playground.lessons.wording import words_of
from playground.names import first_few

MOST_NAMED = 3
SHORTEST_COPIED_SENTENCE = 30  # characters; two students may well both write “It overfits.”
TYPED_DECIMALS = 3  # a weight or a place with more was dragged, which two hands never do alike
Likeness = tuple[str, Hashable]


def flags_of(marking: Marking, rows: Sequence[Marked]) -> list[str]:
    """One for each row. A student's own hand-ins are not compared."""
    shown = [list(_likenesses(marking, row)) for row in rows]
    sources: dict[Likeness, list[Marked]] = defaultdict(list)
    for row, likenesses in zip(rows, shown, strict=True):
        for likeness, _, is_source in likenesses:
            sources[likeness] += [row] * is_source
    flags = []
    for row, likenesses in zip(rows, shown, strict=True):
        told = list(_other_data(marking, row))
        for likeness in (each for each, is_suspect, _ in likenesses if is_suspect):
            if files := [each.file for each in sources[likeness] if _who(each) != _who(row)]:
                told.append(likeness[0].format(first_few(files, MOST_NAMED)))
        flags.append(" ".join(told))
    return flags


def _who(row: Marked) -> tuple[str, frozenset[str]]:
    return id_key(row.student), frozenset(words_of(row.name))


def _other_data(marking: Marking, row: Marked) -> Iterator[str]:
    attempts = (v.attempt for e, v in row.verdicts.items() if v.attempt and marking.counts(e))
    owners = {each.student for each in attempts if id_key(each.student) not in ("", _who(row)[0])}
    for owner in sorted(owners) if row.student else ():
        yield f"It was done on the data of ID {owner}."


def _likenesses(marking: Marking, row: Marked) -> Iterator[tuple[Likeness, bool, bool]]:
    """Each comes with whether this row may have copied it, and whether it may have been copied."""
    if row.student:
        yield ("Same ID as {}.", id_key(row.student)), True, True
    for exercise, (attempt, is_right, excuse, _) in row.verdicts.items():
        if attempt is None or not marking.counts(exercise):
            continue
        task = str(exercise).replace("{", "{{").replace("}", "}}")
        if isinstance(attempt, Solution):
            if made := _handiwork(exercise, attempt):
                yield (f"Same solution to {task} as {{}}.", made), True, True
        elif exercise.kind == "number" and attempt.number is not None:
            text = f"Same answer to {task} as {{}}, for whom it is right."
            yield (text, attempt.number), is_right is False, bool(is_right and not excuse)
        elif _is_long_sentence(exercise, attempt):
            letters = "".join(filter(str.isalnum, attempt.text.casefold()))
            yield (f"Same answer to {task} as {{}}.", letters), bool(letters), True


def _is_long_sentence(exercise: Exercise, answer: Answer) -> bool:
    return exercise.kind == "sentence" and len(answer.text) >= SHORTEST_COPIED_SENTENCE


def _handiwork(exercise: Exercise, solution: Solution) -> bytes | None:
    """Weights and points that were placed by hand. A setting has too few values to tell by."""
    given = exercise.lesson.pages[exercise.number - 1].played.scene.start
    weights = solution.start.weights if solution.start else []
    weights = [] if given and [*map(tuple, weights)] == [*given.weights] else weights
    numbers = [n for each in (*weights, *(p.coordinates for p in solution.added)) for n in each]
    is_dragged = any(round(number, TYPED_DECIMALS) != number for number in numbers)
    return msgspec.json.encode(numbers) if is_dragged else None
