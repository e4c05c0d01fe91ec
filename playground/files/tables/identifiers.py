"""Telling a column that names the rows from one that measures something."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

ROW_NAMES = {"index", "row", "rownames", "row names", "unnamed: 0", "#", "no", "no."}
IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|identifier)([\W_].*)?)|.*[a-z](ID|Id)|I[Dd][A-Z].*"
)
ONE_PERSON = re.compile("subject|student|patient|participant|respondent", re.IGNORECASE)
MAY_COUNT_ROWS = re.compile(
    r"(?i).*(id|\b(no|nr|num|number|code)\.?)|obs\w*|case|record|serial|sample|person|index|row"
)


@lru_cache(maxsize=1024)
def may_name_rows(name: str) -> bool:
    """Whether a column of this name may hold the rows' names. Under any other, numbers measure
    something."""
    patterns = (IDENTIFIER, ONE_PERSON, MAY_COUNT_ROWS)
    return name.casefold() in ROW_NAMES or any(each.fullmatch(name) for each in patterns)


def holds_codes(name: str, sample: Sequence[str]) -> bool:
    """Whether its whole numbers only say who or what, however often each one comes."""
    is_named_so = IDENTIFIER.fullmatch(name) or (ONE_PERSON.fullmatch(name) and len({*sample}) > 2)
    return bool(is_named_so) and all(cell.isdecimal() for cell in sample)


def tells_rows_apart(name: str, sample: Sequence[str], is_numeric: bool) -> bool:
    distinct = len(set(sample))
    is_named_so = holds_codes(name, sample) if is_numeric else IDENTIFIER.fullmatch(name)
    if is_named_so and 2 * distinct > min(len(sample), 20):
        return True
    return not is_numeric and distinct > max(0.9 * len(sample), 4)


def counts_rows(name: str, first_cells: Sequence[str]) -> bool:
    first = [int(cell[:18]) for cell in first_cells if cell.isdecimal()]
    return len(first) > 3 and set(np.diff(first)) == {1} and bool(MAY_COUNT_ROWS.fullmatch(name))
