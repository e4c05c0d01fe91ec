"""Dates and moments, as days since 1970. Nothing here depends on today's date or on this place."""

import re
from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from playground.scene.days import EPOCH, days_of

if TYPE_CHECKING:
    from dateutil.parser import parser

FIRST_SHORT_YEAR = 1930  # as in a spreadsheet, 30 is 1930 and 29 is 2029
FAR_CLOSER = 10  # a reading whose dates span this many times less than another's is as likely


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


USUAL_ORDERS = (DateOrder.DMY, DateOrder.MDY)

_TIME = r"(?:[ T,]+\d{1,2}:\d\d.*)?"
_THREE_NUMBERS = re.compile(r"(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d\d)" + _TIME)
_YEAR_FIRST = re.compile(r"\d{4}(?:([./-])\d{1,2}\1\d{1,2}" + _TIME + r"|-\d\d)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_NAMED_MONTH = re.compile(
    rf"(?:\d{{1,2}}\w?\w?\.?[ -]{_MONTH}[ ,-]+(?:\d{{4}}|\d\d)"
    rf"|{_MONTH}[ -](?:\d{{1,2}}\w?\w?,? )?\d{{4}}){_TIME}",
    re.IGNORECASE,
)
_AFTER_THE_TIME = re.compile(r"\d:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\b\.?)? ?(.*)", re.I)
_OFFSET = re.compile(r"(?:Z|UTC|GMT)|(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?(?: .*)?")


def looks_like_date(cell: str) -> bool:
    patterns = (_YEAR_FIRST, _THREE_NUMBERS, _NAMED_MONTH)
    return len(cell) < 50 and any(pattern.fullmatch(cell) for pattern in patterns)


def has_short_year(cell: str) -> bool:
    return looks_like_date(cell) and not re.search(r"\d{4}", cell.partition(":")[0])


def zone_of(cell: str) -> timedelta | str:
    """How far ahead of UTC it is; or else the name of its zone, which is empty if it has none."""
    zone = after[1] if (after := _AFTER_THE_TIME.search(cell)) else ""
    if not (offset := _OFFSET.fullmatch(zone)):
        return zone
    ahead = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
    return -ahead if offset[1] == "-" else ahead


@lru_cache(maxsize=4096)
def read_date(cell: str, order: DateOrder) -> float | None:
    """The cell's date in days, or None if it is no date in this order. A time with an offset
    becomes UTC."""
    if not looks_like_date(cell):
        return None
    try:
        moment = _parser().parse(_year_first(cell, order), default=EPOCH, ignoretz=True)
        zone = zone_of(cell)
        return days_of(moment - zone if isinstance(zone, timedelta) else moment)
    except (ValueError, OverflowError):
        return None


def may_be_year_first(cells: Collection[str], days: Collection[float]) -> bool:
    """Whether dates such as 24-03-13, which were read as these days, make better sense so."""
    if not all(_THREE_NUMBERS.fullmatch(cell) and has_short_year(cell) for cell in cells):
        return False
    others = np.array([read_date(cell, DateOrder.YMD) for cell in cells], dtype=float)
    if np.isnan(others).any():
        return False
    return len(days) < len(cells) or FAR_CLOSER * np.ptp(others) < np.ptp(list(days))


def may_be_in_other_centuries(days: Collection[float]) -> bool:
    """Whether short years would lie closer together if the century changed somewhere else."""
    ordered = np.unique(list(days))
    century = days_of(datetime(2070, 1, 1))
    return len(ordered) > 1 and np.diff(ordered).max() > century - np.ptp(ordered)


def _year_first(cell: str, order: DateOrder) -> str:
    """Left to itself, dateutil would quietly try another order."""
    if not (numbers := _THREE_NUMBERS.fullmatch(cell)):
        return cell
    parts = dict(zip(order, numbers.group(1, 3, 4), strict=True))
    year = _whole_year(int(parts["y"]))
    return (
        datetime(year, int(parts["m"]), int(parts["d"])).date().isoformat() + cell[numbers.end(4) :]
    )


def _whole_year(year: int) -> int:
    return year if year >= 100 else FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100


@lru_cache(maxsize=1)
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo  # not at launch, which it would slow

    class FixedCentury(parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if century_specified else _whole_year(year)

    return parser(FixedCentury())
