"""Numbers and names as the window writes them."""

from collections.abc import Sequence
from html import escape
from math import isfinite

from playground.files.tables.table_scene import Skipped

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 3) -> str:
    """To this many significant digits, with a true minus, and no exponent for everyday sizes."""
    if not isfinite(value):
        return "too large"
    rounded = float(f"{value:.{digits}g}") + 0.0  # adding 0 turns −0 into 0
    text = f"{rounded:.{max(digits, 6)}g}"
    mantissa, _, exponent = text.partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else text).replace("-", "−")


def steady_number(value: float) -> str:
    """Three digits with trailing zeros, so that a changing number keeps its width."""
    return f"{value:#.3g}" if 1e-4 <= value < 99.9 else number(value)


def percent(share: float) -> str:
    """Never 100 % unless every point is right."""
    if 0.995 <= share < 1:
        return f"{min(share * 100, 99.9):.1f} %"
    return f"{share * 100:.0f} %"


def parse_number(text: str) -> float:
    """Takes 0.5, 0,5 and 5e-1 in any locale. Raises ValueError for anything else."""
    value = float(text.strip().replace(",", ".").replace("−", "-"))
    if not isfinite(value):
        raise ValueError(text)
    return value


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def term_name(term: tuple[int, ...], letter: str) -> str:
    """x₁²x₂ for the powers (2, 1)."""
    marks = [""] if len(term) == 1 else [subscript(index + 1) for index in range(len(term))]
    factors = (
        letter + mark + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")
        for mark, power in zip(marks, term, strict=True)
        if power
    )
    return "".join(factors) or "1"


def shorten(name: str, length: int = 24) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def tooltip(plain: str) -> str:
    """Qt guesses whether a tooltip is HTML, so the user's words need escaping."""
    return f"<qt>{escape(plain)}</qt>"


def rows_used(points: int, skipped: Sequence[Skipped]) -> str:
    text = f"{points:,} row{'' if points == 1 else 's'} used"
    first = next((row for row in skipped if row.damaged), next(iter(skipped), None))
    return (
        f"{text}; {len(skipped):,} skipped ({'such as ' * (len(skipped) > 1)}{first})."
        if first
        else f"{text}."
    )
