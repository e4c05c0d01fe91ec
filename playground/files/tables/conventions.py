"""Settling one decimal mark, or one order of dates, for a whole column."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cached_property
from typing import TypeVar

from playground.files.tables import dates
from playground.files.tables.cells import Decimal
from playground.files.tables.dates import USUAL_ORDERS, DateOrder, read_date
from playground.files.tables.grid import Report
from playground.files.tables.reading import Note, Reading, Unsettled
from playground.limits import InputError
from playground.scene.days import date_text

Convention = TypeVar("Convention", Decimal, DateOrder)
Meanings = dict[tuple[str, type], float | None]  # a workbook's own 1.4 is not the text "1.4"
SAMPLE_CELLS = 300


class Context:
    """Where a column's cells are from, as far as that bears on reading them."""

    def __init__(self, name: str, reading: Reading) -> None:
        self.name, self.reading, self.stated_decimal = name, reading, reading.decimal
        self.delimiter = ","
        self.report: Report = lambda _: None

    @cached_property
    def decimal(self) -> Decimal | None:
        """The decimal mark that the other columns agree on, if they do."""
        return None

    def place_of(self, row: int) -> str:
        return f"row {row}"


class Conventions:
    """Each way of reading gives what the cells mean, and notes on what it had to guess."""

    def __init__(self, context: Context, cells: list[str], place: Callable[[str], str]) -> None:
        self._context, self._place = context, place
        self._keys = list(dict.fromkeys((cell, type(cell)) for cell in cells))

    def numbers(
        self, read: Callable[[str, Decimal], float | None], unit: str
    ) -> tuple[Meanings, list[Note]]:
        if stated := self._context.stated_decimal:
            return self._read_all(read, stated), []
        readings = {mark: self._read_all(read, mark) for mark in Decimal}
        evident, doubtful = _compare(readings)
        if not doubtful or len(evident) == 1:
            return _merged(readings, next(iter(evident), Decimal.POINT)), []
        cell = doubtful[0]
        if evident or (usual := self._usual_decimal(doubtful, unit)) is None:
            either = " or ".join(f"{read(cell, mark):.10g}" for mark in Decimal)
            question = f"{self._place(cell)} may be {either}."
            raise Unsettled(question, "decimal", "Say which with {} point or comma.")
        note = Note(f"{cell} is read as {read(cell, usual):.10g}.", "decimal", "If not, use {}.")
        is_plain = usual is Decimal.POINT and "," not in cell
        return _merged(readings, usual), [] if is_plain else [note]

    def dates(self) -> tuple[Meanings, list[Note]]:
        stated = self._context.reading.date_order
        meanings = self._read_all(read_date, stated) if stated else self._dates_in_either_order()
        days = {cell: day for (cell, _), day in meanings.items() if day is not None}
        return meanings, [*self._about_short_years(days), *self._about_zones(days)]

    def _dates_in_either_order(self) -> Meanings:
        readings = {order: self._read_all(read_date, order) for order in USUAL_ORDERS}
        evident, doubtful = _compare(readings)
        meanings = _merged(readings, next(iter(evident), DateOrder.DMY))
        written = [cell for cell, _ in self._keys if dates.looks_like_date(cell)]
        if dates.may_be_year_first(written, [day for day in meanings.values() if day is not None]):
            question = f"{self._place(written[0])} may have the year first or last."
            raise Unsettled(question, "date_order", "Say which with {} ymd, dmy or mdy.")
        if doubtful and len(evident) != 1:
            question = f"{self._place(doubtful[0])} may have the day or the month first."
            raise Unsettled(question, "date_order", "Say which with {} dmy or mdy.")
        return meanings

    def _about_short_years(self, days: dict[str, float]) -> list[Note]:
        short = {cell: day for cell, day in days.items() if dates.has_short_year(cell)}
        if not short:
            return []
        cell = min(short, key=short.__getitem__)
        if dates.may_be_in_other_centuries(short.values()):
            advice = "Write the years with four digits."
            raise InputError(f"{self._place(cell)} does not say which century it is in. {advice}")
        text = f"{cell} is read as {date_text(short[cell])}."
        return [Note(text, "date_order", "If not, use {}, or write the years with four digits.")]

    def _about_zones(self, days: dict[str, float]) -> list[Note]:
        zones = {dates.zone_of(cell): cell for cell in days}
        names = [zone for zone in zones if not isinstance(zone, timedelta)]
        if names and len(zones) > 1:
            advice = "Give every time an offset, such as +01:00."
            raise InputError(f"{self._place(zones[names[0]])} is among other time zones. {advice}")
        return [Note("the times are converted to UTC.")] if any(zones) and not names else []

    def _read_all(
        self, read: Callable[[str, Convention], float | None], convention: Convention
    ) -> Meanings:
        meanings = {}
        for count, key in enumerate(self._keys):
            if count % 2000 == 0:
                self._context.report(count / len(self._keys))
            meanings[key] = read(key[0], convention)
        return meanings

    def _usual_decimal(self, doubtful: Sequence[str], unit: str) -> Decimal | None:
        """The decimal mark to assume for cells such as 1.400, when no other in the column tells."""
        if elsewhere := self._context.decimal:
            return elsewhere
        delimiter, has_commas = self._context.delimiter, "," in "".join(doubtful)
        if unit in ("$", "£") and has_commas and delimiter != ";":
            return Decimal.POINT
        has_hundreds = any(re.fullmatch(r"\d{3}", cell) for cell, _ in self._keys[:SAMPLE_CELLS])
        may_be_thousands = delimiter in (";", "\t") or (has_hundreds and delimiter != ",")
        return None if may_be_thousands or has_commas else Decimal.POINT


def _compare(readings: dict[Convention, Meanings]) -> tuple[list[Convention], list[str]]:
    """The conventions that some cell fits alone, and the cells that the two read differently."""
    (first, ones), (second, others) = readings.items()
    evident, doubtful = {}, []
    for (key, one), other in zip(ones.items(), others.values(), strict=True):
        if (one is None) != (other is None):
            evident[first if other is None else second] = True
        elif one is not None and other is not None and abs(one - other) > 0:
            doubtful.append(key[0])
    return list(evident), doubtful


def _merged(readings: dict[Convention, Meanings], chosen: Convention) -> Meanings:
    """Read each cell by the chosen convention, or by the other if it fits only that."""
    (other,) = (meanings for convention, meanings in readings.items() if convention is not chosen)
    return {key: other[key] if own is None else own for key, own in readings[chosen].items()}
