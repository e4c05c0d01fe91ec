"""One column of a table, read as numbers, dates or words."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar
from unicodedata import normalize

import numpy as np

from playground.files.tables import cells
from playground.files.tables.body import SAMPLE_CELLS, Body
from playground.files.tables.cells import PERCENT, SECONDS, DateOrder, Decimal
from playground.files.tables.reading import Note, Unsettled
from playground.limits import MAX_CLASSES, MAX_LEVELS
from playground.model.arrays import Floats, Mask
from playground.scene.dataset import Kind, Series

DASHES, WORDLIKE_MARKS = {"-", "–", "—"}, {"na", "nan", "null"}
ROW_NAMES = {"index", "row", "rownames", "row names", "unnamed: 0", "#", "no", "no."}
IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|identifier)([\W_].*)?)|.*[a-z](ID|Id)|I[Dd][A-Z].*"
)
MAY_COUNT_ROWS = re.compile(
    r"(?i).*(id|\b(no|nr|num|number|code)\.?)|obs\w*|case|subject|student|patient|participant"
    r"|respondent|record|serial|sample|person|index|row"
)

Convention = TypeVar("Convention", Decimal, DateOrder)


@dataclass(frozen=True, eq=False)
class Column:
    body: Body
    index: int
    name: str
    named: bool
    wording: str = ""  # another name that it answers to

    @cached_property
    def cells(self) -> list[str]:
        """Empty in a row that is set aside."""
        index = self.index
        own = [row[index] if index < len(row) else "" for row in self.body.rows]
        for row in self.body.set_aside:
            own[row] = ""
        return own

    @cached_property
    def sample(self) -> list[str]:
        """Some of the cells that are not missing, from all through the file."""
        is_missing = self.body.reading.is_missing
        for stride in (len(self.cells) // SAMPLE_CELLS + 1, 1):
            present = [cell for cell in self.cells[::stride] if not is_missing(cell)]
            if len(present) > 10:
                break
        return present[:: len(present) // SAMPLE_CELLS + 1]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it mostly holds numbers or dates: a few damaged cells do not make classes."""
        return 2 * sum(map(cells.is_value, self.sample)) > len(self.sample)

    @cached_property
    def is_dates(self) -> bool:
        return 2 * sum(map(cells.looks_like_date, self.sample)) > len(self.sample)

    @cached_property
    def is_words(self) -> bool:
        """A word that keeps coming among a few numbers ("1", "2", "3+") is a class, not damage."""
        counts = Counter(self.sample)
        recurs = any(count >= 3 and not cells.is_value(cell) for cell, count in counts.items())
        is_declared = self.index in self.body.grid.categories
        return not self.is_numeric or is_declared or (recurs and len(counts) <= MAX_CLASSES)

    @cached_property
    def is_identifier(self) -> bool:
        sample, name = self.sample, self.name
        is_distinct = len(set(sample)) == len(sample)
        if self.index == 0 and is_distinct and (name.casefold() in ROW_NAMES or not self.named):
            return True
        are_codes = not self.is_numeric or all(cell.isdecimal() for cell in sample)
        if are_codes and IDENTIFIER.fullmatch(name) and 2 * len(set(sample)) > min(len(sample), 20):
            return True
        if not self.is_numeric:
            return len(set(sample)) > max(0.9 * len(sample), 4)
        first = [int(cell[:18]) for cell in self.cells[:50] if cell.isdecimal()]
        counts_rows = len(first) > 3 and set(np.diff(first)) == {1}
        return is_distinct and counts_rows and bool(MAY_COUNT_ROWS.fullmatch(name))

    @cached_property
    def unit(self) -> str:
        """Of most of its cells; or a currency that any of them has."""
        units = Counter(cells.split_unit(cell)[1] for cell in self.sample)
        money = (unit for unit, _ in units.most_common() if unit not in ("", PERCENT, SECONDS))
        return next(money, max(units, key=units.__getitem__, default=""))

    @cached_property
    def marks(self) -> set[str]:
        """Its cells that mean missing. Raises Unsettled if one may as well be a class."""
        reading, distinct = self.body.reading, set(self.cells)
        marks = set(filter(reading.is_missing, distinct))
        if reading.missing is not None:
            return marks | {cell for cell in distinct if cell.removesuffix(".0") in reading.missing}
        if self.is_numeric or not (words := distinct - marks):
            return marks
        is_alone = len({word.casefold() for word in words}) == 1
        if is_alone or not any(letter.isalpha() for word in words for letter in word):
            marks -= DASHES
        for mark in sorted(mark for mark in marks if mark.casefold() in WORDLIKE_MARKS):
            is_alike = all(len(word) == len(mark) and word.isupper() for word in (mark, *words))
            is_alike |= mark == "Na" and all(len(word) <= 2 for word in words)
            if (is_alone or is_alike) and len(words) <= MAX_LEVELS:
                question = f"{self._place(mark)} may be a class, or mean that a value is missing."
                advice = f'Say which: {{}} "" keeps it, and {{}} {mark} skips its rows.'
                raise Unsettled(question, "missing", advice)
        return marks

    @cached_property
    def is_missing(self) -> Mask:
        if self._plain_numbers is not None:
            return np.isnan(self._plain_numbers)
        return np.array([*map(self.marks.__contains__, self.cells)])

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell is missing or damaged. A date is days since 1970. Raises Unsettled."""
        if self._plain_numbers is not None:
            return np.where(np.isinf(self._plain_numbers), np.nan, self._plain_numbers)
        if self.is_dates:
            meanings = self._meanings(
                cells.read_date, list(DateOrder), self.body.reading.date_order
            )
        else:
            meanings = self._meanings(self._read, list(Decimal), self.body.stated_decimal)
        numbers = np.array([meanings[cell, type(cell)] for cell in self.cells], dtype=float)
        return np.where(self.is_missing, np.nan, numbers)

    def series(self, as_words: bool) -> Series:
        return self._as_words if as_words else self._as_numbers

    def notes(self, as_words: bool) -> list[Note]:
        """What was guessed in reading it."""
        if not as_words:
            cell = next(filter(self._is_rewritten, self.sample), "")
            number = self.numbers[self.cells.index(cell)] if cell else np.nan
            read = f"{number:.10g}" + " seconds" * (self.unit == SECONDS)
            return [Note(f"In “{self.name}”, {cell} is read as {read}.")] if cell else []
        marks = sorted(self.marks - {"", "?"}) if self.body.reading.missing is None else []
        advice = "If it is a class, name the marks that do with {}."
        return [Note(f"In “{self.name}”, “{m}” means missing.", "missing", advice) for m in marks]

    @cached_property
    def _as_words(self) -> Series:
        """ "Setosa" is "setosa", and is spelt as it most often is."""
        counts = Counter(self.cells).most_common()
        keys = {c: normalize("NFKC", c).casefold() for c, _ in counts if c not in self.marks}
        order = sorted(set(keys.values()))
        if self.is_numeric and self.index in self.body.grid.categories:
            order.sort(key=lambda key: cells.read_number(key, Decimal.POINT) or 0)
        places = {key: float(place) for place, key in enumerate(order)}
        codes = {cell: places[key] for cell, key in keys.items()}
        values = np.array([codes.get(cell, np.nan) for cell in self.cells])
        spellings = {codes[cell]: str(cell) for cell in reversed(keys)}
        return Series(self.name, values, Kind.WORDS, spellings, self.is_identifier)

    @cached_property
    def _as_numbers(self) -> Series:
        numbers, spellings = self.numbers, {}
        if len(set(self.sample)) <= 2 * MAX_LEVELS and len(np.unique(numbers)) <= MAX_LEVELS + 1:
            pairs = zip(numbers.tolist(), self.cells, strict=True)
            counts = Counter(pair for pair in pairs if pair[0] == pair[0]).most_common()
            spellings = {number: str(cell) for (number, cell), _ in counts[::-1]}
        kind = Kind.DATES if self.is_dates else Kind.NUMBERS
        return Series(self.name, numbers, kind, spellings, self.is_identifier)

    @cached_property
    def _plain_numbers(self) -> Floats | None:
        """Twenty times sooner, for a column of nothing but numbers that cannot be misread."""
        whole, stated = "".join(self.cells), self.body.stated_decimal
        if self.body.reading.missing or re.search(r"[^0-9.eE+-]", whole):
            return None
        is_evident = any(cells.read_number(cell, Decimal.COMMA) is None for cell in self.sample)
        if "." in whole and (stated is Decimal.COMMA or not (stated or is_evident)):
            return None
        try:
            return np.array([cell or "nan" for cell in self.cells], dtype=float)
        except ValueError:
            return None

    def _is_rewritten(self, cell: str) -> bool:
        return cells.split_unit(cell)[1] == self.unit != "" or cells.with_leading_sign(cell) != cell

    def _read(self, cell: str, decimal: Decimal) -> float | None:
        """A number in another unit than the column's is damage."""
        cell = cells.with_leading_sign(cell)
        if not self.unit:
            return cells.read_number(cell, decimal)
        bare, unit = cells.split_unit(cell)
        number = cells.read_number(bare, decimal)
        needs_none = self.unit not in (PERCENT, SECONDS) or number == 0
        return number if unit == self.unit or (not unit and needs_none) else None

    def _meanings(
        self,
        read: Callable[[str, Convention], float | None],
        conventions: list[Convention],
        stated: Convention | None,
    ) -> dict[tuple[str, type], float | None]:
        """One convention holds for the whole column, judged from the cells that fit only one."""
        distinct = list(dict.fromkeys((cell, type(cell)) for cell in self.cells))
        readings = []
        for count, (cell, _) in enumerate(distinct):
            if count % 2000 == 0:
                self.body.report(count / len(distinct))
            readings.append([read(cell, each) for each in ([stated] if stated else conventions)])
        if stated:
            return {key: only for key, (only,) in zip(distinct, readings, strict=True)}

        evident = {pair.index(None) ^ 1 for pair in readings if pair.count(None) == 1}
        doubtful = [
            key[0]
            for key, (a, b) in zip(distinct, readings, strict=True)
            if a is not None and b is not None and abs(a - b) > 0
        ]
        side = next(iter(evident), 0)
        if doubtful and len(evident) != 1:
            usual = None if evident or self.is_dates else self._usual_decimal(doubtful)
            if usual is None:
                raise self._ambiguous(doubtful[0])
            side = list(Decimal).index(usual)
        return {
            key: pair[side ^ 1] if pair[side] is None else pair[side]
            for key, pair in zip(distinct, readings, strict=True)
        }

    def _usual_decimal(self, doubtful: list[str]) -> Decimal | None:
        """For cells such as 1.400, when no other in the column tells."""
        if elsewhere := self.body.decimal:
            return elsewhere
        delimiter = self.body.grid.delimiter
        if self.unit in ("$", "£") and "," in "".join(doubtful) and delimiter != ";":
            return Decimal.POINT
        has_hundreds = any(re.fullmatch(r"\d{3}", cell) for cell in self.sample)
        may_be_thousands = delimiter in (";", "\t") or (has_hundreds and delimiter != ",")
        return None if may_be_thousands or "," in "".join(doubtful) else Decimal.POINT

    def _place(self, cell: str) -> str:
        line = self.body.lines[self.cells.index(cell)]
        return f"{self.body.grid.name}, line {line}: “{cell}” in “{self.name}”"

    def _ambiguous(self, cell: str) -> Unsettled:
        if self.is_dates:
            question = f"{self._place(cell)} may have the day or the month first."
            return Unsettled(question, "date_order", "Say which with {} dmy or mdy.")
        either = " or ".join(f"{self._read(cell, each):.10g}" for each in Decimal)
        question = f"{self._place(cell)} may be {either}."
        return Unsettled(question, "decimal", "Say which with {} point or comma.")
