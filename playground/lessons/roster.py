"""The class list, as a course site exports its gradebook or as a plain column of IDs."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from playground.files.disk import read_bytes
from playground.files.tables.grids import read_grid
from playground.files.tables.reading import Reading
from playground.lessons.personal import id_key
from playground.limits import MAX_ID, InputError
from playground.names import position_of

MOST_STUDENTS = 5000
POINTS_POSSIBLE = "Points Possible"
ID_TITLE = re.compile(r"(?i)(\b|_)(ids?|user ?name|login|number)\b|(?-i:[a-z]ID)\b")
LIST_TITLE = re.compile(r"(?i)(\D*\b)?(students?|users?|e-?mail( address)?)")
PERSON_TITLE = re.compile(r"(?i)name|section|group|mail|department|institution|access|availab")
MARK_TITLE = re.compile(
    r"(?i)\((\d+|real|percentage|letter)\)$|\[total pts|\b(total|score|grade|points|marks?)\b"
)
MARK = re.compile(r"-|[-+]?\d{1,4}([.,]\d+)? ?%?")


@dataclass(frozen=True)
class Roster:
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]  # each as wide as the header

    @property
    def is_from_canvas(self) -> bool:
        return list(self.header[:2]) == ["Student", "ID"] and "Section" in self.header

    def is_student(self, row: Sequence[str]) -> bool:
        """Canvas has rows about its columns above the students, and they have no ID of its own."""
        return bool(row[1]) if self.is_from_canvas else row[0] != POINTS_POSSIBLE

    def ids(self, column: int) -> list[str]:
        cells = (row[column] for row in self.rows if self.is_student(row))
        return [cell for cell in cells if 0 < len(id_key(cell)) <= MAX_ID]

    def column_called(self, name: str) -> int:
        if name not in self.header and name.isdecimal() and 0 < int(name) <= len(self.header):
            return int(name) - 1
        return position_of(name, self.header, "column", f" in {self.name}")

    def column_matching(self, students: Collection[str]) -> int:
        """The one that has most of these IDs."""
        keys = {*map(id_key, students)}
        counts = [len(keys & {*map(id_key, self.ids(n))}) for n in range(len(self.header))]
        if not max(counts):
            raise InputError(f"No column of {self.name} has the ID of any hand-in.")
        return counts.index(max(counts))

    @property
    def likely_columns(self) -> list[int]:
        """Those that may be the IDs, when there is no hand-in to tell by."""
        who = range(self.identity_width(0))
        return [n for n in who if ID_TITLE.search(self.header[n]) and self.ids(n)] or [*who]

    def identity_width(self, id_column: int) -> int:
        """How many columns come before the first mark."""
        if self.is_from_canvas:
            return self.header.index("Section") + 1
        later = range(id_column + 1, len(self.header))
        return next(filter(self._holds_marks, later), len(self.header))

    def _holds_marks(self, column: int) -> bool:
        title, cells = self.header[column], self.ids(column)
        if MARK_TITLE.search(title):
            return True
        is_personal = ID_TITLE.search(title) or PERSON_TITLE.search(title)
        return not is_personal and all(map(MARK.fullmatch, cells))


def read_roster(path: Path) -> Roster:
    grid = read_grid(path.name, read_bytes(path), Reading(), lambda _: None)
    if not 0 < len(grid.rows) <= MOST_STUDENTS + 3:
        raise InputError(f"{path.name} must list from 1 to {MOST_STUDENTS:,} students.")
    rows = [list(row) for row in grid.rows]
    if not grid.delimiter.strip(" "):  # an ID may have a space in it
        rows = [[" ".join(row)] for row in rows]
    width, first = max(map(len, rows)), rows[0][0]
    is_title = not re.search(r"[\d@]", first) and (
        ID_TITLE.search(first) or LIST_TITLE.fullmatch(first)
    )
    header, *body = rows if width > 1 or is_title else [["ID"], *rows]
    header, *body = ([*row, *[""] * (width - len(row))] for row in (header, *body))
    return Roster(path.name, header, body)


def ids_to_try(roster: Roster, column: str | None) -> list[str]:
    """Raises InputError if it is in doubt which column has them."""
    likely = [roster.column_called(column)] if column else roster.likely_columns
    if len(likely) > 1:
        names = ", ".join(roster.header[n] for n in likely)
        question = f"Which column of {roster.name} has the IDs that students will type?"
        raise InputError(f"{question} Name it with --id-column: {names}.")
    if not (ids := roster.ids(likely[0])):
        raise InputError(f"Column “{roster.header[likely[0]]}” of {roster.name} has no IDs.")
    return ids
