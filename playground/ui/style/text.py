"""Numbers and names as the window writes them."""

from collections.abc import Sequence
from html import escape
from math import isfinite, nan
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale

from playground.files.tables.cells import Decimal, read_number
from playground.notation import number
from playground.training.frame import Progress
from playground.ui.style.glossary import terms_in

if TYPE_CHECKING:
    from playground.files.tables.loading import Loaded

MOST_EXPLAINED = 5


def steady_number(value: float) -> str:
    """Three digits with trailing zeros, so that a changing number keeps its width."""
    return f"{value:#.3g}" if 1e-4 <= value < 99.9 else number(value)


def percent(share: float) -> str:
    """Never 100 % unless every point is right."""
    if 0.995 <= share < 1:
        return f"{min(share * 100, 99.9):.1f} %"
    return f"{share * 100:.0f} %"


def local_decimal() -> Decimal:
    return Decimal.COMMA if QLocale().decimalPoint() == "," else Decimal.POINT


def parse_number(text: str) -> float:
    """Takes 0.5, 0,5, 5e-1 and 200,000 in any locale; 1,000 is 1 only where a comma is the
    decimal mark. Raises ValueError for anything else."""
    marks = list(Decimal)[:: -1 if "," in text and local_decimal() is Decimal.COMMA else 1]
    readings = (read_number(text.strip(), mark) for mark in marks)
    value = next((reading for reading in readings if reading is not None), nan)
    if not isfinite(value):
        raise ValueError(text)
    return value


def shorten(name: str, length: int = 24) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def tooltip(plain: str) -> str:
    """Qt guesses whether a tooltip is HTML, so the user's words need escaping."""
    return f"<qt>{escape(plain)}</qt>"


def explanation(words: str, tip: str = "", most: int = MOST_EXPLAINED) -> str:
    """A tooltip: the tip, and then what the terms among these words mean."""
    tip = tip.removeprefix("<qt>").removesuffix("</qt>")
    terms = (f"<b>{escape(t.name)}</b>: {escape(t.sentence)}" for t in terms_in(words)[:most])
    paragraphs = "".join(f"<p style='margin: 3px 0'>{each}</p>" for each in (tip, *terms) if each)
    return paragraphs and f"<qt>{paragraphs}</qt>"


def rows_used(table: "Loaded", notes: bool = True) -> str:
    points, skipped = len(table.scene.points), table.skipped
    text = f"{points:,} row{'' if points == 1 else 's'} used"
    if table.scene.data.selection.counts is not None:
        text = f"The rows stand for {points:,} point{'' if points == 1 else 's'}"
    first = next((row for row in skipped if row.is_notable), next(iter(skipped), None))
    why = f"; {len(skipped):,} skipped ({'such as ' * (len(skipped) > 1)}{first})"
    return " ".join([f"{text}{why if first else ''}.", *(n.text for n in table.notes if notes)])


def score_parts(progress: Progress) -> list[str]:
    written = percent if progress.problem.classes else steady_number
    measure = progress.problem.measure.replace("RMSE", "typical error")
    is_nil = progress.is_exact and not progress.problem.classes
    parts = [f"{measure} ", written(0 if is_nil else progress.training.value)]
    return [*parts, ", held out ", written(progress.held_out.value)] if progress.held_out else parts


def shorten_apart(names: Sequence[str], length: int) -> list[str]:
    """Cut short in the middle, but never so far that two come out the same."""

    def cut(name: str, most: int) -> str:
        head = most // 3
        return name if len(name) <= most else f"{name[:head]}…{name[head + 1 - most :]}"

    while len({cut(name, length) for name in names}) < len(set(names)):
        length += 1 + length // 8
    return [cut(name, length) for name in names]
