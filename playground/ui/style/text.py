"""Numbers and names as the window writes them."""

from collections.abc import Sequence
from html import escape
from math import isfinite

from playground.files.tables.table_scene import Skipped
from playground.notation import number
from playground.training.frame import Progress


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


def shorten(name: str, length: int = 24) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def tooltip(plain: str) -> str:
    """Qt guesses whether a tooltip is HTML, so the user's words need escaping."""
    return f"<qt>{escape(plain)}</qt>"


def rows_used(points: int, skipped: Sequence[Skipped]) -> str:
    text = f"{points:,} row{'' if points == 1 else 's'} used"
    first = next((row for row in skipped if row.damaged), next(iter(skipped), None))
    why = f"; {len(skipped):,} skipped ({'such as ' * (len(skipped) > 1)}{first})"
    return f"{text}{why if first else ''}."


def score_parts(progress: Progress) -> list[str]:
    written = percent if progress.problem.classes else steady_number
    measure = progress.problem.measure.replace("RMSE", "error: RMSE")
    parts = [f"{measure} ", written(progress.training.value)]
    return [*parts, ", held out ", written(progress.held_out.value)] if progress.held_out else parts
