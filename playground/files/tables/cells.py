"""What one cell of a table says: nothing, a number, a date or a word."""

import re
import unicodedata
from enum import StrEnum
from math import isfinite, nan

from playground.files.tables.dates import looks_like_date

MISSING_MARKS = {"", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "—", "."}
PERCENT, SECONDS = "%", "seconds"
NOT_FINITE = {"inf", "infinity", "∞"}


class Decimal(StrEnum):
    POINT = "point"
    COMMA = "comma"


class Exact(str):
    """A workbook's own number, which no convention can make mean anything else."""


def _number_pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{grouping} '’]\d\d)*(?:[{grouping} '’]\d{{3}})+|\d+"
    pattern = rf"[+-]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?"
    return re.compile(pattern, re.ASCII)


_NUMBER = {Decimal.POINT: _number_pattern(".", ","), Decimal.COMMA: _number_pattern(",", ".")}
_TO_PYTHON = {
    Decimal.POINT: str.maketrans("", "", ", '’"),
    Decimal.COMMA: str.maketrans(",", ".", ". '’"),
}
_CURRENCY = r"(?:[A-Z]{1,2} ?)?[$¢£¥₠-₿]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|kr\.?|zł"
_AMOUNT = re.compile(rf"(\()?([+−-])? ?({_CURRENCY})? ?(\()?([+−-]?[\d.,][\d.,'’ ]*?)"
                     rf" ?(%|％|{_CURRENCY})?(\))?")  # fmt: skip
_LEDGER_NEGATIVE = re.compile(r"\((\d[\d.,'’ ]*)\)|(\d[\d.,'’ ]*)[-−]")
_DURATION = re.compile(r"-?(?:(\d{1,6}):(?=[0-5]\d:))?(\d{1,6}):([0-5]\d(?:[.,]\d+)?)", re.ASCII)
_ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/ ]{1,14}[!?]|#N/?[ADV]|#{3,}|Err:\d{3}")


def is_missing(cell: str) -> bool:
    word = cell.casefold()
    return word in MISSING_MARKS or word.lstrip("+-−") in NOT_FINITE


def is_error(cell: str) -> bool:
    """Whether it is what a spreadsheet shows for a formula that fails, in any language."""
    return cell.startswith(("#", "Err:")) and bool(_ERROR.fullmatch(cell))


def only_plain_numbers(cells: list[str]) -> bool:
    """Whether they hold nothing but digits, points, signs and exponents. It is quick."""
    return not "".join(cells).encode(errors="replace").translate(None, b"0123456789.eE+-")


def read_number(cell: str, decimal: Decimal) -> float | None:
    """The cell's number: None if it is none under this convention, and NaN if it is too large."""
    if isinstance(cell, Exact):
        return float(cell)
    if not cell.isascii():
        normal = unicodedata.normalize("NFKC", cell).replace("−", "-")
        cell = "" if cell[-1:] in "²³¹" else normal
    if not _NUMBER[decimal].fullmatch(cell):
        return None
    number = float(cell.translate(_TO_PYTHON[decimal]))
    return number if isfinite(number) else nan


def split_unit(cell: str) -> tuple[str, str]:
    """The bare number and its unit: of 12%, of $1,200.50 or an accountant's ($5), and of 3:25."""
    if time := _DURATION.fullmatch(cell):
        hours, minutes, seconds = (float((part or "0").replace(",", ".")) for part in time.groups())
        sign = "-" if cell.startswith("-") else ""
        return Exact(f"{sign}{3600 * hours + 60 * minutes + seconds}"), SECONDS
    amount = _AMOUNT.fullmatch(cell) if len(cell) < 50 else None
    if (
        amount
        and bool(amount[3]) != bool(amount[6])
        and bool(amount[1] or amount[4]) == bool(amount[7])
    ):
        sign = "-" if amount[7] else amount[2] or ""
        return sign + amount[5], (amount[3] or amount[6]).replace("％", PERCENT)
    return cell, ""


def with_leading_sign(cell: str) -> str:
    """Ledgers write −5.2 as (5.2) or 5.2-."""
    negative = _LEDGER_NEGATIVE.fullmatch(cell) if cell[-1:] in ")-−" else None
    return f"-{negative[1] or negative[2]}" if negative else cell


def is_value(cell: str) -> bool:
    """Whether it is a number, perhaps with a unit, or a date, under some convention."""
    bare = split_unit(with_leading_sign(cell) if "." in cell else cell)[0]  # (1) may be a label
    return any(read_number(bare, each) is not None for each in Decimal) or looks_like_date(cell)
