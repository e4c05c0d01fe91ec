"""Columns to choose among, from a file, the caller's arrays or a saved scene. A column is read
only once it is asked for, so one that is not used costs nothing and can stop nothing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from playground.files.tables.reading import Note, Unsettled
from playground.limits import InputError
from playground.scene.column import Column, Kind
from playground.scene.scene import Scene
from playground.scene.table import Table

MOST_DAMAGED_SHARE = 0.2  # with more, the column is more likely misread than damaged


class Fault(NamedTuple):
    """Why a row is skipped."""

    reason: str
    is_notable: bool = False  # damaged or a total, rather than merely missing a value
    is_damage: bool = False


class Traits(NamedTuple):
    """What a glance at a column shows."""

    is_empty: bool
    is_numeric: bool = False  # whether it mostly holds numbers or dates
    is_words: bool = False  # it may be both, as with 1, 2 and 3+
    is_dates: bool = False
    is_identifier: bool = False
    is_no_input: bool = False  # unless it is asked for. A code that repeats may still be a target


class Offered(Protocol):
    @property
    def traits(self) -> Traits: ...

    def read(self, wants_levels: bool) -> Column:
        """`wants_levels` settles a column that could be numbers or words."""

    def notes(self, column: Column) -> list[Note]:
        """What was guessed in reading it so."""

    def faults(self, column: Column) -> dict[int, Fault]: ...


class Ready(NamedTuple):
    """A column that needs no reading."""

    column: Column

    @property
    def traits(self) -> Traits:
        column = self.column
        if column.is_empty:
            return Traits(is_empty=True)
        kinds = (not column.is_words, column.is_words, column.kind is Kind.DATES)
        return Traits(False, *kinds, column.is_identifier, column.is_identifier)

    def read(self, wants_levels: bool) -> Column:
        return self.column

    def notes(self, column: Column) -> list[Note]:
        return []

    def faults(self, column: Column) -> dict[int, Fault]:
        rows = np.flatnonzero(np.isnan(column.values)).tolist()
        return dict.fromkeys(rows, Fault(f"no value in column “{column.name}”"))


class Offer(ABC):
    scene: Scene | None = None  # if the columns are a scene's, its choices are the defaults
    marked_target: int | None = None
    unused: Sequence[int] = ()  # columns that the source says are not for learning from
    wordings: Sequence[str] = ()  # other names that the columns answer to
    notes: Sequence[Note] = ()
    set_aside: Mapping[int, Fault] = {}

    def __init__(self, name: str, names: Sequence[str], rows: int) -> None:
        self.name, self.names, self.rows = name, names, rows

    @abstractmethod
    def __getitem__(self, index: int) -> Offered: ...

    def place_of(self, row: int) -> str:
        return f"row {row}"

    @property
    def proper(self) -> Sequence[int]:
        """The columns that a guess may take."""
        return range(len(self.names))

    def is_worth_naming(self, index: int) -> bool:
        """Whether to say so when a guess leaves this column out."""
        return True

    def refuse_if_sideways(self) -> None:  # noqa: B027
        """Only a file can lie sideways."""

    def read(self, wants_levels: Mapping[int, bool]) -> dict[int, Column]:
        return {index: self[index].read(wants) for index, wants in wants_levels.items()}

    def table(self, used: Mapping[int, Column], keeps_all: bool) -> Table:
        others = (
            self._spare(n) if keeps_all else Column.unread(name, self.rows)
            for n, name in enumerate(self.names)
            if n not in used
        )
        return Table.of(used.get(index) or next(others) for index in range(len(self.names)))

    def _spare(self, index: int) -> Column:
        name = self.names[index]
        try:
            column = self[index].read(wants_levels=True)
        except Unsettled as doubt:
            return Column.unread(
                name, self.rows, f"{doubt.note.text} Open the file again to say which."
            )
        except InputError as refusal:
            return Column.unread(name, self.rows, str(refusal))
        faults = self[index].faults(column).values() if column.has_gaps else ()
        if (damaged := sum(each.is_damage for each in faults)) > max(
            MOST_DAMAGED_SHARE * self.rows, 1
        ):
            return Column.unread(name, self.rows, f"{damaged:,} cells of “{name}” are not numbers.")
        return column

    def index_of(self, wanted: str | int) -> int:
        """Text is a column's name, or else its position counted from 1."""
        if isinstance(wanted, int):
            return wanted
        wanted = " ".join(wanted.split())
        matches = (
            [n for n, name in enumerate(self.names) if name == wanted]
            or [n for n, name in enumerate(self.names) if name.casefold() == wanted.casefold()]
            or [n for n, wording in enumerate(self.wordings) if wording == wanted != ""]
        )
        if len(matches) > 1:
            raise InputError(f"{self.name} has several columns “{wanted}”; give a position.")
        if matches:
            return matches[0]
        if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(self.names):
            return int(wanted) - 1
        self.refuse_if_sideways()
        lacking = (
            f"{self.name} has no column “{wanted}”. Its columns are: {', '.join(self.names[:30])}."
        )
        on_header = (str(note) for note in self.notes if note.setting == "header_row")
        raise InputError(" ".join([lacking, *on_header]))


class SceneOffer(Offer):
    scene: Scene

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.title, scene.data.names, len(scene.table))
        self.scene = scene

    def __getitem__(self, index: int) -> Offered:
        return Ready(self.scene.data.columns[index])

    def place_of(self, row: int) -> str:
        return f"row {self.scene.table.ids[row] + 1}"

    @property
    def proper(self) -> Sequence[int]:
        return [index for index, column in enumerate(self.scene.table.columns) if not column.cuts]

    def table(self, used: Mapping[int, Column], keeps_all: bool) -> Table:
        return self.scene.table
