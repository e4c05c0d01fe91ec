"""A column of text, read as numbers, dates or words."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from unicodedata import normalize

import numpy as np

from playground.files.tables import cells
from playground.files.tables.cells import PERCENT, SECONDS, Decimal
from playground.files.tables.conventions import SAMPLE_CELLS, Context, Conventions
from playground.files.tables.dates import looks_like_date
from playground.files.tables.identifiers import (
    ROW_NAMES,
    counts_rows,
    holds_codes,
    tells_rows_apart,
)
from playground.files.tables.offer import MOST_DAMAGED_SHARE, Fault, Traits
from playground.files.tables.reading import Note, Unsettled
from playground.limits import MAX_CLASSES, MAX_LEVELS, MAX_MAGNITUDE, InputError
from playground.model.arrays import Floats, Mask
from playground.scene.column import Column, Kind

DASHES, WORDLIKE_MARKS = {"-", "–", "—"}, {"na", "nan", "null"}


class TextColumn:
    cells: list[str]
    is_declared = False  # as a category, by the file itself
    is_unused = False  # likewise

    def __init__(self, context: Context, name: str) -> None:
        self.context, self.name = context, name
        self.has_row_names = name.casefold() in ROW_NAMES

    @cached_property
    def sample(self) -> list[str]:
        """Some of the cells that are not missing, from all through the column."""
        is_missing = self.context.reading.is_missing
        present = [cell for cell in self._spread if not is_missing(cell)]
        if len(present) <= 10:
            present = [cell for cell in self.cells if not is_missing(cell)]
        return present[:: len(present) // SAMPLE_CELLS + 1]

    @property
    def _spread(self) -> list[str]:
        return self.cells[:: len(self.cells) // SAMPLE_CELLS + 1]

    @property
    def _first_cells(self) -> list[str]:
        return self.cells[:50]

    @property
    def _known_numbers(self) -> Floats | None:
        return None

    @cached_property
    def traits(self) -> Traits:
        is_no_input = self.is_identifier or holds_codes(self.name, self.sample)
        kinds = (self.is_numeric, self.is_words, self.is_dates)
        return Traits(not self.sample, *kinds, self.is_identifier, is_no_input)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it mostly holds numbers or dates: a few damaged cells do not make classes."""
        return 2 * sum(map(cells.is_value, self.sample)) > len(self.sample)

    @cached_property
    def is_dates(self) -> bool:
        return 2 * sum(map(looks_like_date, self.sample)) > len(self.sample)

    @cached_property
    def is_words(self) -> bool:
        """A word that keeps coming among a few numbers ("1", "2", "3+") is a class, not damage."""
        counts = Counter(self.sample)
        recurs = any(count >= 3 and not cells.is_value(cell) for cell, count in counts.items())
        return not self.is_numeric or self.is_declared or (recurs and len(counts) <= MAX_CLASSES)

    @cached_property
    def is_identifier(self) -> bool:
        """Whether it names each row, or the file says that it is not for learning from."""
        sample, name = self.sample, self.name
        is_distinct = len(set(sample)) == len(sample)
        if is_distinct and (self.has_row_names or counts_rows(name, self._first_cells)):
            return True
        return self.is_unused or tells_rows_apart(name, sample, self.is_numeric)

    @cached_property
    def unit(self) -> str:
        """The unit of most of its cells, or a currency that any of them has."""
        units = Counter(cells.split_unit(cell)[1] for cell in self.sample)
        money = (unit for unit, _ in units.most_common() if unit not in ("", PERCENT, SECONDS))
        return next(money, max(units, key=units.__getitem__, default=""))

    @cached_property
    def marks(self) -> set[str]:
        """The cells that mean missing. Raises Unsettled if one may as well be a class."""
        reading, distinct = self.context.reading, set(self.cells)
        marks = set(filter(reading.is_missing, distinct))
        if reading.missing is not None:
            codes = {*map(self._as_code, reading.missing)} - {None}
            return marks | {cell for cell in distinct if codes and self._as_code(cell) in codes}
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

    @property
    def numbers(self) -> Floats:
        """NaN where a cell is missing or damaged. A date is days since 1970. Raises Unsettled."""
        return self._numbers_and_notes[0]

    def read(self, wants_levels: bool) -> Column:
        """Among numbers, a word such as "2+" is a level if it comes too often to be damage."""
        are_levels = self.is_words and (wants_levels or self.is_declared or not self.is_numeric)
        if self.is_words and not are_levels:
            words = sum(not cells.is_value(cell) for cell in self.sample)
            are_levels = words > MOST_DAMAGED_SHARE * len(self.sample)
        return self._as_words if are_levels else within_limit(self._as_numbers, self.context)

    def faults(self, column: Column) -> dict[int, Fault]:
        kind = "date" if self.is_dates else "number"
        kind, faults = f"{kind} in {self.unit}" if self.unit else kind, {}
        for row in np.flatnonzero(np.isnan(column.values)).tolist():
            cell, where = self.cells[row], f"in column “{self.name}”"
            if not self.is_missing[row]:
                faults[row] = Fault(f"“{cell[:40]}” {where} is not a {kind}", True, True)
            else:
                is_error = cells.is_error(cell)
                faults[row] = Fault(f"{cell if is_error else 'no value'} {where}", is_error)
        return faults

    def key_of(self, word: str) -> str:
        """Words with one key are one class or level."""
        plain = normalize("NFKC", word)
        return plain if self.context.reading.match_case else plain.casefold()

    def notes(self, column: Column) -> list[Note]:
        notes = self._notes_on_words() if column.is_words else self._notes_on_numbers()
        return [note._replace(text=f"In “{self.name}”, {note.text}") for note in notes]

    def _notes_on_numbers(self) -> Iterator[Note]:
        yield from self._numbers_and_notes[1]
        if cell := next(filter(self._is_rewritten, self.sample), ""):
            number = self.numbers[self.cells.index(cell)]
            yield Note(
                f"{cell} is read as {number:.10g}{' seconds' if self.unit == SECONDS else ''}."
            )
        if self.is_words:
            text = f"the rows with “{self._commonest_word}” are skipped, as it is no number."
            yield Note(text, "categorical", "If it is a level, use {}.")

    def _notes_on_words(self) -> Iterator[Note]:
        if self.context.reading.missing is None:
            advice = "If it is a class, name the marks that do with {}."
            for mark in sorted(mark for mark in self.marks - {"", "?"} if not cells.is_error(mark)):
                yield Note(f"“{mark}” means missing.", "missing", advice)
        spelt = {self.key_of(word): word for word in self._as_words.spellings.values()}
        for word in dict.fromkeys(self.cells):
            usual = spelt.get(self.key_of(word), word)
            if word not in self.marks and normalize("NFKC", word) != normalize("NFKC", usual):
                yield Note(
                    f"“{word}” is taken for “{usual}”.", "match_case", "{} keeps them apart."
                )
                break
        if self.is_numeric and self._commonest_word and not self.is_declared:
            text = f"“{self._commonest_word}” is no number, so each value is read as a name."
            yield Note(text, "missing", "If it means that there is no value, say so with {}.")

    @property
    def _commonest_word(self) -> str:
        words = Counter(cell for cell in self.sample if not cells.is_value(cell))
        return max(words, key=words.__getitem__, default="")

    @cached_property
    def _numbers_and_notes(self) -> tuple[Floats, list[Note]]:
        if self._plain_numbers is not None:
            return np.where(np.isinf(self._plain_numbers), np.nan, self._plain_numbers), []
        present = [cell for cell in self.cells if cell not in self.marks]
        conventions = Conventions(self.context, present, self._place)
        if self.is_dates:
            meanings, notes = conventions.dates()
        else:
            meanings, notes = conventions.numbers(self._read, self.unit)
        return np.array([meanings.get((c, type(c))) for c in self.cells], dtype=float), notes

    @cached_property
    def _as_words(self) -> Column:
        """Each class or level is spelt as it most often is."""
        counts = Counter(self.cells).most_common()
        keys = {cell: self.key_of(cell) for cell, _ in counts if cell not in self.marks}
        order = sorted(set(keys.values()), key=lambda key: (key.casefold(), key))
        if self.is_numeric and self.is_declared:
            order.sort(key=lambda key: cells.read_number(key, Decimal.POINT) or 0)
        places = {key: float(place) for place, key in enumerate(order)}
        codes = {cell: places[key] for cell, key in keys.items()}
        values = np.fromiter(map(codes.get, self.cells, repeat(np.nan)), float)
        spellings = {codes[cell]: str(cell) for cell in reversed(keys)}
        return Column.of_words(self.name, values, spellings).described(
            is_identifier=self.is_identifier
        )

    @cached_property
    def _as_numbers(self) -> Column:
        numbers, spellings = self.numbers, {}
        if len(set(self.sample)) <= 2 * MAX_LEVELS and len(np.unique(numbers)) <= MAX_LEVELS + 1:
            pairs = zip(numbers.tolist(), self.cells, strict=True)
            counts = Counter(pair for pair in pairs if pair[0] == pair[0]).most_common()
            spellings = {number: str(cell) for (number, cell), _ in counts[::-1]}
        kind = Kind.DATES if self.is_dates else Kind.NUMBERS
        return Column(self.name, numbers, kind, spellings, self.traits.is_no_input)

    @cached_property
    def _plain_numbers(self) -> Floats | None:
        """Twenty times sooner, for a column of nothing but numbers that cannot be misread."""
        stated = self.context.stated_decimal
        known = self._known_numbers
        if self.context.reading.missing or (
            known is None and not cells.only_plain_numbers(self.cells)
        ):
            return None
        is_evident = any(cells.read_number(cell, Decimal.COMMA) is None for cell in self.sample)
        may_group = stated is Decimal.COMMA or not (stated or is_evident)
        if may_group and "." in "".join(self.cells):
            return None
        if known is not None:
            return known
        filled = self.cells if all(self.cells) else [cell or "nan" for cell in self.cells]
        try:
            return np.fromiter(map(float, filled), float, len(filled))
        except ValueError:
            return None

    def _as_code(self, cell: str) -> float | None:
        """A mark such as −999 is often written with as many decimals as its column has."""
        usual = self.context.stated_decimal or self.context.decimal or Decimal.POINT
        readings = (
            cells.read_number(cells.split_unit(cell)[0], mark) for mark in (usual, *Decimal)
        )
        return next((number for number in readings if number is not None), None)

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

    def _place(self, cell: str) -> str:
        place = self.context.place_of(self.cells.index(cell))
        return f"{self.context.name}, {place}: “{cell}” in “{self.name}”"


def within_limit(column: Column, context: Context) -> Column:
    is_plain = all(abs(end) <= MAX_MAGNITUDE for end in column.ends)
    if not is_plain and (is_beyond := np.abs(column.values) > MAX_MAGNITUDE).any():
        row = int(is_beyond.argmax())
        cell = f"{context.place_of(row)}: “{column.values[row]:g}” in column “{column.name}”"
        raise InputError(f"{context.name}, {cell} is beyond the limit of ±{MAX_MAGNITUDE:g}.")
    return column
