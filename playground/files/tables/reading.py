"""What the user can settle about a file, and how the reader says that it guessed or cannot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple

from playground.files.tables.cells import Decimal, is_error, is_missing
from playground.files.tables.dates import DateOrder
from playground.limits import InputError
from playground.names import first_few

ALL: Final = "all"  # in place of a list of columns or lines
MOST_LINES_NAMED = 8


@dataclass(frozen=True)
class Reading:
    """Each field is an option of the same name."""

    sheet: str | None = None
    decimal: Decimal | None = None
    date_order: DateOrder | None = None
    encoding: str | None = None
    header_row: int | None = None  # from 1; 0 if there is none
    transpose: bool = False
    missing: tuple[str, ...] | None = None  # the marks, in place of the usual ones
    match_case: bool = False
    skip: tuple[int, ...] = ()  # lines, from 1
    keep: tuple[int, ...] | Literal["all"] = ()

    @property
    def of_grid(self) -> object:
        """What the rows of cells depend on."""
        return self.sheet, self.encoding, self.header_row, self.transpose

    def with_line(self, line: int, is_used: bool) -> "Reading":
        """The reading after a tick on a line's row, which settles it whatever the reader would
        guess."""
        skip, keep = set(self.skip) - {line}, set(() if self.keep == ALL else self.keep) - {line}
        (keep if is_used else skip).add(line)
        return replace(self, skip=tuple(sorted(skip)), keep=tuple(sorted(keep)))

    def is_missing(self, cell: str) -> bool:
        """A spreadsheet's error, such as #REF!, is never a value."""
        is_mark = is_missing(cell) if self.missing is None else not cell or cell in self.missing
        return is_mark or is_error(cell)


class Note(NamedTuple):
    text: str
    setting: str = ""  # the option that changes it, spelt as a field
    advice: str = ""  # for the command line, with {} for the option

    def __str__(self) -> str:
        option = "--" + self.setting.replace("_", "-")
        return f"{self.text} {self.advice.replace('{}', option)}".rstrip()


class Unsettled(InputError):
    """The file cannot be read until the user has said something about it."""

    def __init__(self, question: str, setting: str, advice: str) -> None:
        self.note = Note(question, setting, advice)
        super().__init__(str(self.note))


def spoken_lines(lines: Sequence[int]) -> str:
    return first_few(lines, MOST_LINES_NAMED)
