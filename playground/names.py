"""Finding what the user means among the names of columns, classes or levels."""

from collections.abc import Sequence
from difflib import get_close_matches

from playground.limits import InputError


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
