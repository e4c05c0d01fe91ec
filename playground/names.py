"""Finding what the user means among the names of columns, classes or levels, and listing them."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import SupportsFloat

from playground.limits import InputError

Names = str | tuple[str, ...]
"""Text stays whole until the names are known, since a name may have a comma in it."""


def position_of(wanted: str, names: Sequence[str], what: str = "class", whose: str = "") -> int:
    """Spelt exactly, or else in any case, or else as the same number."""
    plain = " ".join(wanted.split())
    for spelt in (str, str.casefold, _as_number):
        if spelt(plain) in (keys := [*map(spelt, names)]):
            return keys.index(spelt(plain))
    raise InputError(f"There is no {what} “{wanted}”{whose}. There are: {', '.join(names[:30])}.")


def nearest(wanted: str, names: Sequence[str]) -> str | None:
    """The name that was most likely meant, if any is near."""
    spellings = {name.casefold()[:60]: name for name in names}
    matches = get_close_matches(wanted.casefold()[:60], spellings, n=1, cutoff=0.5)
    return spellings[matches[0]] if matches else None


def _as_number(text: str) -> object:
    try:
        return float(text)
    except ValueError:
        return text


def listed(text: Names | None, names: Sequence[str]) -> list[str]:
    """Split at the commas, except those that are part of one of these names."""
    if isinstance(text, tuple):
        return list(text)
    known = {"".join(name.casefold().split()) for name in names}
    parts, items = [] if text is None else text.split(","), []
    most = max((name.count(",") for name in names), default=0) + 1
    while parts:
        squeezed = ["".join(part.casefold().split()) for part in parts[:most]]
        span = next((n for n in range(len(squeezed), 1, -1) if ",".join(squeezed[:n]) in known), 1)
        items.append(",".join(parts[:span]).strip())
        parts = parts[span:]
    return items


def first_few(names: Sequence[object], most: int) -> str:
    """Such as “a, b and 3 more”."""
    named, more = ", ".join(map(str, names[:most])), len(names) - most
    return f"{named} and {more:,} more" if more > 0 else named


def counted(count: SupportsFloat, noun: str) -> str:
    """Such as “1 row” and “2.5 points”."""
    return f"{float(count):,.12g} {noun}{'' if count == 1 else 's'}"
