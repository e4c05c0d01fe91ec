"""Rows that sum up the others, and so are no points."""

import re
from collections.abc import Iterator

import numpy as np

from playground.files.tables.cells import Decimal, is_value, read_number, split_unit
from playground.model.arrays import Floats

_SUMS = (
    "(?:grand |sub-?)?totals?|sum|summe|gesamt|insgesamt|totaal|totale|totalt|suma|итого|合计|合計"
)
_OTHERS = r"mean|average|avg|median|min|max|sd|st\.? ?dev|std|count|mittelwert|moyenne|media"
LABEL = re.compile(rf"(?:\w+ )??(?:({_SUMS}|Σ|all|overall)|{_OTHERS})(?:[ :.(].{{0,30}})?", re.I)
MOST_CHECKED, MOST_ROWS_UNLABELLED, MOST_COLUMNS = 200, 5000, 20


def summary_rows(rows: list[list[str]]) -> dict[int, str]:
    """Each with what to call it. A label alone is not enough: a company may be called Total."""
    words = {cell for row in rows for cell in row[:2] if not cell[:1].isdigit()}
    labels = {word: match for word in words if (match := LABEL.fullmatch(word))}
    marked = {n: labels[c] for n, row in enumerate(rows) for c in row[:2] if c in labels}
    last = len(rows) - 1
    if len(marked) > min(MOST_CHECKED, len(rows) / 2):
        marked = {last: marked[last]} if last in marked else {}  # the others name a class
    if not marked and not 3 <= last < MOST_ROWS_UNLABELLED:
        return {}
    numbers, found = np.array([*_numeric_columns(rows)]).reshape(-1, len(rows)), dict[int, str]()
    footer = next((n + 1 for n in range(last, -1, -1) if n not in marked), 0)
    for row, label in marked.items():
        above = [n for n in range(row) if n not in found]
        since = above[np.searchsorted(above, max(found, default=0)) :]
        own = numbers[:, row]
        rest = [n for n in range(len(rows)) if n not in marked]
        fits = any(_sums_up(own, numbers[:, each], not label[1]) for each in (above, since, rest))
        exceeds = (
            len(above) > 1 and (own > np.nansum(np.abs(numbers[:, above]), axis=1) * 0.9).any()
        )
        is_plain = label[0].isalpha() and row >= footer > 2
        if fits or (is_plain and (exceeds or not label[1])):
            found[row] = f"“{label[0]}” sums up other rows"
    is_telling = np.count_nonzero(np.nan_to_num(numbers[:, last])) + (not rows[last][0]) > 1
    if not marked and is_telling and _sums_up(numbers[:, last], numbers[:, :last], False):
        found[last] = "it is the sum of the rows above"
    return found


def _numeric_columns(rows: list[list[str]]) -> Iterator[Floats]:
    for index in range(min(len(rows[0]), MOST_COLUMNS)):
        if index < len(rows[0]) and is_value(rows[0][index]):
            cells = [split_unit(row[index])[0] if index < len(row) else "" for row in rows]
            readings = [np.array([read_number(c, mark) for c in cells], float) for mark in Decimal]
            yield max(readings, key=lambda numbers: np.isfinite(numbers).sum())


def _sums_up(own: Floats, others: Floats, averages: bool) -> bool:
    """Whether each of its numbers is their sum, or their mean, as far as rounding allows."""
    given, count = np.isfinite(own), np.isfinite(others).sum(axis=1)
    if not given.any() or others.shape[1] < 2:
        return False
    with np.errstate(all="ignore"):
        expected = np.nansum(others, axis=1) / (count if averages else 1)
        return bool(np.isclose(own, expected, rtol=5e-3 if averages else 1e-6)[given].all())
