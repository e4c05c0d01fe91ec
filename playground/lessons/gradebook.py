"""The class list with a column of points, for a course site to import, and who is not in it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from playground.lessons.attempts import Answer
from playground.lessons.counting import counted_rows, replaced_files
from playground.lessons.exercises import Exercise, exercises_of
from playground.lessons.marking import Marked, Marking, Verdict, worth
from playground.lessons.personal import id_key
from playground.lessons.roster import POINTS_POSSIBLE, Roster
from playground.lessons.wording import reworded
from playground.limits import InputError
from playground.names import counted, first_few

MOST_NAMED = 40
Row = Sequence[str]


@dataclass(frozen=True)
class Gradebook:
    marking: Marking
    marked: Sequence[Marked]
    roster: Roster
    id_column: str | None = None  # if it is not the one that matches most hand-ins

    @cached_property
    def _column(self) -> int:
        if self.id_column:
            return self.roster.column_called(self.id_column)
        return self.roster.column_matching([row.student for row in self.marked if row.student])

    @property
    def _students(self) -> list[Row]:
        return [*filter(self.roster.is_student, self.roster.rows)]

    def _is_left_out(self, row: Row) -> bool:
        """Moodle may take a row with no ID for the student before it. Canvas has its own IDs."""
        return not (row[self._column] or self.roster.is_from_canvas or row[0] == POINTS_POSSIBLE)

    def table(self) -> list[list[object]]:
        lessons, roster = self.marking.given, self.roster
        if not lessons:
            raise InputError(
                "A gradebook’s column is named after its lesson, so choose that first."
            )
        width, latest = roster.identity_width(self._column), counted_rows(self.marking, self.marked)
        titles = Counter(lesson.title for lesson in lessons)
        names = (each.title if titles[each.title] == 1 else each.name for each in lessons)
        table: list[list[object]] = [[*roster.header[:width], *names]]
        for row in (each for each in roster.rows if not self._is_left_out(each)):
            cells: list[object] = []
            for lesson in lessons:
                own = latest.get((id_key(row[self._column]), lesson))
                earned = [e for e in self.marking.earned(own) if e.lesson is lesson] if own else []
                most = worth(exercises_of(lesson)) if row[0] == POINTS_POSSIBLE else ""
                cells.append(worth(earned) if own else most)
            table.append([*row[:width], *cells])
        return table

    def remarks(self, other_files: Sequence[str]) -> Iterator[str]:
        column, roster = self._column, self.roster
        yield f"Students are matched by the column “{roster.header[column]}” of {roster.name}."
        listed = {id_key(row[column]): row for row in self._students if row[column]}
        done = {student for student, _ in counted_rows(self.marking, self.marked)}
        unmarked = [row for row in self.marked if not self.marking.is_marked(row)]
        absent, mistaken = [], []
        for row in (row for key, row in listed.items() if key not in done):
            files = [each.file for each in unmarked if id_key(each.student) == id_key(row[column])]
            nameless = (each.file for each in unmarked if not each.student)
            files += [file for file in (*other_files, *nameless) if self._is_in_name(row, file)]
            mistaken += [f"{row[column]} ({files[0]})"] if files else []
            absent += [] if files else [row[column]]
        strangers = [
            f"{row.file} ({f'ID {row.student}' if row.student else 'no ID'})"
            for row in self.marked
            if self.marking.is_marked(row) and id_key(row.student) not in listed
        ]
        no_id = [row[0] for row in self._students if self._is_left_out(row)]
        yield from _listing("Not handed in", absent)
        yield from _listing("Sent a wrong file", mistaken)
        yield from _listing("Matched nobody on the list, and so has no row there", strangers)
        yield from _listing("On the list without an ID, and so has no row there", no_id)

    def _is_in_name(self, row: Row, file: str) -> bool:
        """A site names each file after its student, by an ID or a name."""
        cells, words = row[: self.roster.identity_width(self._column)], _words(file)
        is_named = (
            len(cells) > 1 and bool(cells[0] and cells[1]) and _words(" ".join(cells[:2])) <= words
        )
        own = (_words(cell) for cell in cells if self._cell_counts[cell] == cells.count(cell))
        return is_named or any(each and each <= words for each in own)

    @cached_property
    def _cell_counts(self) -> Counter[str]:
        return Counter(cell for row in self._students for cell in row)


def marking_remarks(marking: Marking, rows: Sequence[Marked]) -> Iterator[str]:
    """What the lecturer must know before using the points."""
    unmarked = [row for row in rows if not marking.is_marked(row)]
    if titles := [f"“{title}”" for title in dict.fromkeys(t for r in unmarked for t in r.strays)]:
        cure = "" if marking.given else " Choose your own copy of it to mark them."
        count = counted(sum(bool(row.strays) for row in unmarked), "hand-in")
        yield f"Not marked: {count} for another lesson, {first_few(titles, 3)}.{cure}"
    if marking.given:
        yield from _listing("Not for this lesson, or unreadable", [row.file for row in unmarked])
    partly = [row.file for row in rows if row.strays and marking.is_marked(row)]
    yield from _listing("With work that fits no task here, as its notes say", partly)
    for exercise in {
        e: None for row in rows for e, v in row.verdicts.items() if _is_in_doubt(e, v)
    }:
        yield f"The choices of {exercise} were reworded, and are taken to keep their order."
    replaced = replaced_files(marking, rows)
    yield from _listing(
        "Handed in again", [f"{new} counts, not {old}" for old, new in replaced.items()]
    )
    if most := max((marking.to_read(row) for row in rows), default=0):
        yield f"The points leave out up to {counted(most, 'point')} each, for you to read and add."


def _is_in_doubt(exercise: Exercise, verdict: Verdict) -> bool:
    answer = verdict.attempt
    return isinstance(answer, Answer) and len(reworded(answer.choices, exercise.choices)) > 1


def _listing(what: str, names: Sequence[str]) -> Iterator[str]:
    if names:
        named, more = "; ".join(names[:MOST_NAMED]), len(names) - MOST_NAMED
        yield f"{what} ({len(names):,}): {named}{f'; and {more:,} more' if more > 0 else ''}."


def _words(text: str) -> set[str]:
    return {*re.findall(r"[^\W_]+", text.casefold())}
