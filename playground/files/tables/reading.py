"""What the user can settle about a file, and how the reader says that it guessed or cannot."""

from dataclasses import dataclass
from typing import NamedTuple

from playground.files.tables.cells import DateOrder, Decimal, is_missing
from playground.limits import InputError

ALL = "all"  # in place of the inputs' names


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

    @property
    def of_grid(self) -> object:
        """What the rows of cells depend on."""
        return self.sheet, self.encoding, self.header_row, self.transpose

    def is_missing(self, cell: str) -> bool:
        return is_missing(cell) if self.missing is None else not cell or cell in self.missing


class Note(NamedTuple):
    text: str
    setting: str = ""  # the field of Reading that changes it
    advice: str = ""  # for the command line, with {} for the option

    def __str__(self) -> str:
        option = "--" + self.setting.replace("_", "-")
        return f"{self.text} {self.advice.replace('{}', option)}".rstrip()


class Unsettled(InputError):
    """The file cannot be read until the user has said something about it."""

    def __init__(self, question: str, setting: str, advice: str) -> None:
        self.note = Note(question, setting, advice)
        super().__init__(str(self.note))
