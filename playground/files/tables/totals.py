"""Rows that sum up the others, and so are no points.

Such a row is marked, by a label or by a blank where the others have a name, and its numbers are
that statistic of the rows above. Neither is enough alone: a student may be called Max, and the
last row of XOR's truth table is the sum of the other three.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from playground.files.tables.cells import Decimal, is_value, read_number, split_unit
from playground.files.tables.rectangle import Rows, column_of, numbers_of
from playground.model.arrays import Floats, Mask

Statistic = Callable[[Floats], float]
MOST_MARKED, MOST_COLUMNS, LONGEST_FOOTER = 200, 20, 6
TELLING_DIGITS = 3  # with fewer, a number may equal a statistic by chance


def _sample_sd(numbers: Floats) -> float:
    return float(np.std(numbers, ddof=1))


def _label(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:\w+ )??(?:{words})(?:[ :.(=].{{0,30}})?", re.IGNORECASE)


_SUMS = "(?:sub-?)?totals?|sum|summe|gesamt|insgesamt|total[et]|totaal|suma|итого|合计|合計|Σ"
LABELS: dict[re.Pattern[str], tuple[Statistic, ...]] = {
    _label(rf"{_SUMS}|all|overall"): (np.sum, np.mean),
    _label("mean|average|avg|mittelwert|moyenne|media"): (np.mean,),
    _label("median"): (np.median,),
    _label("min|minimum|lowest"): (np.min,),
    _label("max|maximum|highest"): (np.max,),
    _label("range"): (np.ptp,),
    _label(r"sem?|s\.e|(?:std\.?|standard) ?err(?:or)?"): (
        lambda x: _sample_sd(x) / len(x) ** 0.5,
    ),
    _label(r"s\.?d|std|(?:st|std|standard)\.? ?dev\w*"): (_sample_sd, np.std),
    _label("var|variance"): (lambda x: _sample_sd(x) ** 2, np.var),
    _label("count|n"): (len,),
}
OF_A_BLANK: tuple[Statistic, ...] = (np.sum, np.mean)
OFTEN_A_POINTS_OWN = (np.min, np.max, np.median, len)  # so one such match alone tells nothing


class Finding(IntEnum):
    POINT = 0
    DOUBTFUL = 1
    SUMMARY = 2


class TotalRow(NamedTuple):
    column: int
    label: str  # empty for a blank
    statistics: tuple[Statistic, ...]


class Summaries(NamedTuple):
    """The rows that sum up others, each with the reason for setting it aside."""

    sure: dict[int, str]
    doubtful: dict[int, str]
    unmatched: tuple[int, ...] = ()  # like totals, but used, since they do not add up


def find_summaries(
    rows: Rows, lines: list[int], decimal: Decimal, skipped: Collection[int]
) -> Summaries:
    """A summary may have been worked out with the skipped rows, or without them."""
    marks = _marks(rows)
    if not marks:
        return Summaries({}, {})
    sheet = Tally(rows, lines, decimal, [*marks], skipped)
    verdicts = {row: sheet.judge(row, marks[row]) for row in sorted(marks)}
    verdicts = _by_majority(marks, verdicts)
    sure = [row for row, verdict in verdicts.items() if verdict is Finding.SUMMARY]
    if all(marks[row].label.casefold() == "n" for row in sure):
        sure = []  # alone it is more likely "no" or "north", beside a column that counts from 0
    doubtful = {row: marks[row] for row in verdicts if verdicts[row] is Finding.DOUBTFUL}
    doubtful |= dict(sheet.rest_of_footer({row: marks[row] for row in sure}))
    called_totals = {row for row, mark in marks.items() if mark.label and np.sum in mark.statistics}
    return Summaries(
        {row: f"{_subject(marks[row])} sums up other rows" for row in sure},
        {row: f"{_subject(mark)} may sum up other rows" for row, mark in doubtful.items()},
        tuple(filter(sheet.towers_over_the_rest, called_totals - {*sure, *doubtful})),
    )


class Tally:
    """The rows' numbers, against which marked rows are judged from the top down."""

    def __init__(
        self,
        rows: Rows,
        lines: list[int],
        decimal: Decimal,
        marked: list[int],
        skipped: Collection[int],
    ) -> None:
        self._rows, self._order = rows, np.arange(len(rows))
        self._columns = {n: _numbers(column_of(rows, n), decimal) for n in _numeric_columns(rows)}
        self._is_point = np.ones(len(rows), dtype=bool)
        self._is_unmarked, self._is_wanted = (
            ~np.isin(self._order, list(each)) for each in (marked, skipped)
        )
        self._after_gaps = 1 + np.flatnonzero(np.diff(lines) > 1)

    def judge(self, row: int, mark: TotalRow) -> Finding:
        given = [n for n, numbers in self._columns.items() if np.isfinite(numbers[row])]
        # One number before a word is how a table of classes looks: 5, average.
        if not given or (len(given) == 1 and given[0] < mark.column > 0 and mark.label):
            return Finding.POINT
        if self._may_match_by_chance(row, mark, given):
            return Finding.POINT
        verdict = Finding.POINT
        for group in self._groups_above(row):
            matching = [n for n in given if self._matches(row, n, group, mark.statistics)]
            if matching == given:
                self._is_point[row] = False
                return Finding.SUMMARY
            is_telling = any(self._is_telling(row, n) for n in matching)
            if is_telling and mark.label and mark.statistics[0] not in OFTEN_A_POINTS_OWN:
                verdict = Finding.DOUBTFUL  # such as a row of totals with a rate among them
        below = self._is_unmarked & (self._order > row)
        heading = OF_A_BLANK if row == 0 and mark.label else [np.sum]
        of_below = [each for each in mark.statistics if each in heading]
        if all(self._matches(row, n, below, of_below) for n in given):
            return Finding.DOUBTFUL
        return verdict

    def _may_match_by_chance(self, row: int, mark: TotalRow, given: list[int]) -> bool:
        """Between points there stand subtotals. Anything else there is likelier a student called
        Max, or a remark that was left blank."""
        is_between_points = (
            row + 1 < len(self._rows) and self._is_unmarked[row - 1 : row + 2 : 2].all()
        )
        is_subtotal = np.mean in mark.statistics and (mark.label or mark.column < given[0])
        is_telling = any(self._is_telling(row, n) for n in given)
        return bool(is_between_points and not is_subtotal and not is_telling)

    def rest_of_footer(self, sure: dict[int, TotalRow]) -> Iterator[tuple[int, TotalRow]]:
        """Rows among the summaries under a table, with a label that is not known here."""
        first = max(sure, default=0)
        while first - 1 in sure:
            first -= 1
        earliest = len(self._rows) - len(sure) - LONGEST_FOOTER
        is_telling = any(self._is_telling(row, n) for row in sure for n in self._columns)
        if first < earliest or not is_telling:
            return
        column = sure[first].column
        start = min([first, *(n for n in self._after_gaps[-1:] if n >= max(earliest, first / 2))])
        # The rows above a total are the points that it adds up.
        start = max([start, *(row for row in sure if np.sum in sure[row].statistics)])
        labels = column_of(self._rows, column)
        known = set(labels[:start])
        footer = {sure[row] for row in sure if row >= start}
        if all(np.sum in mark.statistics for mark in footer):
            return  # under a subtotal the points go on
        for row in range(start, len(labels)):
            given = [n for n, numbers in self._columns.items() if np.isfinite(numbers[row])]
            if row in sure or not given or labels[row] in known:
                continue
            if len(footer) > 1 or not any(self._lies_among(row, n, start) for n in given):
                yield row, TotalRow(column, labels[row], ())

    def towers_over_the_rest(self, row: int) -> bool:
        given = {n: numbers for n, numbers in self._columns.items() if np.isfinite(numbers[row])}
        is_above = all(not (each[self._is_unmarked] >= each[row]).any() for each in given.values())
        return is_above and any(self._is_telling(row, n) for n in given)

    def _lies_among(self, row: int, column: int, end: int) -> bool:
        own, others = self._columns[column][row], self._columns[column][:end]
        return bool((others <= own).any() and (others >= own).any())

    def _groups_above(self, row: int) -> Iterator[Mask]:
        """What a summary in this row could be of."""
        above = self._is_point & (self._order < row)
        if not above.any():
            return
        earlier = np.flatnonzero(~self._is_point[: np.flatnonzero(above)[-1]])
        last_gap = self._after_gaps[self._after_gaps <= row].max(initial=0)
        yield above
        for part in (
            self._order > earlier.max(initial=-1),  # since the last subtotal
            self._order < (last_gap or row),  # the table proper, above a footer
            self._is_unmarked,
            self._is_wanted,
        ):
            if not part[above].all():
                yield above & part

    def _matches(
        self, row: int, column: int, group: Mask, statistics: Collection[Statistic]
    ) -> bool:
        """Whether the cell equals a statistic of the group, as far as rounding allows."""
        own, others = self._columns[column][row], self._columns[column][group]
        others = others[np.isfinite(others)]
        if len(others) < 2:
            return False
        decimals = _decimals(own, self._rows[row][column])
        half_unit = 0.5 * 10.0**-decimals
        slack = (half_unit if decimals else min(half_unit, abs(own) / 100)) + 1e-9 * abs(own)
        slack_of_sum = max(slack, min(len(others) * half_unit, abs(own) / 50))  # of rounded parts
        with np.errstate(all="ignore"):
            return any(
                abs(statistic(others) - own) <= (slack_of_sum if statistic is np.sum else slack)
                for statistic in statistics
            )

    def _is_telling(self, row: int, column: int) -> bool:
        number = self._columns[column][row]
        return len(re.sub(r"\D", "", f"{number:.10g}").lstrip("0")) >= TELLING_DIGITS


def _marks(rows: Rows) -> dict[int, TotalRow]:
    numeric, marks = _numeric_columns(rows), dict[int, TotalRow]()
    worded = [n for n in range(min(len(rows[0]), MOST_COLUMNS)) if n not in numeric]
    for column in sorted({0, 1, *worded}):
        if numbers_of(rows, column) is not None:
            continue
        cells = column_of(rows, column)
        words = {cell for cell in set(cells) if cell and not cell[0].isdigit()}
        labels = {word: found for word in words if (found := _statistics_named(word))}
        if column in (0, *worded[:2]) and 2 * cells.count("") < len(cells):
            labels[""] = OF_A_BLANK
        if not (labels.keys() - {""} or "" in cells):
            continue
        places = defaultdict(list)
        for row, cell in enumerate(cells):
            if cell in labels:
                places[cell].append(row)
        for label, marked in places.items():
            for row in marked if len(marked) <= MOST_MARKED else ():
                if row not in marks or (label and not marks[row].label):
                    marks[row] = TotalRow(column, label, labels[label])
    return dict(sorted(marks.items())[-MOST_MARKED:])


_ANY_LABEL = re.compile("|".join(pattern.pattern for pattern in LABELS), re.IGNORECASE)


def _statistics_named(word: str) -> tuple[Statistic, ...]:
    """A label such as "Total mean" may name more than one."""
    if not _ANY_LABEL.fullmatch(word):
        return ()
    return tuple(each for label in LABELS if label.fullmatch(word) for each in LABELS[label])


def _by_majority(marks: dict[int, TotalRow], verdicts: dict[int, Finding]) -> dict[int, Finding]:
    """A word that comes several times marks summaries everywhere, or names a class."""
    rows_of = defaultdict(list)
    for row, mark in marks.items():
        if mark.label:
            rows_of[mark].append(row)
    settled = dict(verdicts)
    for rows in rows_of.values():
        is_label = 2 * sum(verdicts[row] > Finding.POINT for row in rows) > len(rows)
        for row in rows:
            settled[row] = max(verdicts[row], Finding.DOUBTFUL) if is_label else Finding.POINT
    return settled


def _subject(mark: TotalRow) -> str:
    return f"“{mark.label[:40]}”" if mark.label else "a row with no name"


def _numeric_columns(rows: Rows) -> list[int]:
    width = min(max(map(len, rows[:20])), MOST_COLUMNS)
    tops = ([*filter(None, column_of(rows[:20], column))] for column in range(width))
    return [n for n, cells in enumerate(tops) if 2 * sum(map(is_value, cells)) > len(cells)]


def _numbers(cells: list[str], decimal: Decimal) -> Floats:
    """The cells as numbers, by the decimal mark that reads the most of the first ones, and in a tie
    by this one."""

    def readable(mark: Decimal) -> int:
        return sum(read_number(split_unit(cell)[0], mark) is not None for cell in cells[:100])

    best = max([decimal, *Decimal], key=readable)
    numbers = {cell: read_number(split_unit(cell)[0], best) for cell in set(cells)}
    return np.array([numbers[cell] for cell in cells], dtype=float)


def _decimals(number: float, cell: str) -> int:
    """How many it was rounded to. The mark in 1,200 is no decimal mark."""
    tail = re.search(r"[.,](\d+)\D*$", cell)
    return len(tail[1]) if tail and (number % 1 or not tail[1].strip("0")) else 0
