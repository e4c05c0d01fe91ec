"""The options as keywords: their types, how they are read, and how messages spell them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import Literal, TypedDict

from playground.api.options import OF_FIT, OF_SHOW, Option
from playground.limits import OUT_OF_MEMORY, InputError
from playground.names import nearest

Name = str | float
Names = Name | Sequence[Name]
BY_FLAG = {option.flag: option for option in (*OF_FIT, *OF_SHOW)}
QUOTATION_OR_FLAG = re.compile(r"“[^”]*”|(?<![\w-])(--[a-z-]+)( [\w.,+-]*\w)?")


class Keywords(TypedDict, total=False):
    example: str
    lesson: str
    student: Name

    formula: str
    inputs: Names
    target: Names
    categorical: Names
    counts: Name
    classes: Names
    positive: Name
    drop: Names
    task: str
    basis: str
    degree: int
    loss: str
    delta: float
    lam: float
    penalty: str
    optimizer: str
    lr: float
    momentum: float
    batch: int
    decay: float
    scale: str
    threshold: float
    holdout: float
    save_columns: Names
    seed: int

    sheet: str
    decimal: str
    date_order: str
    encoding: str
    header_row: int
    transpose: bool
    missing: Names
    match_case: bool
    skip: int | Sequence[int]
    keep: int | Sequence[int] | Literal["all"]


class FitKeywords(Keywords, total=False):
    steps: int
    predict: Sequence[object]
    summary: bool
    folds: int | Literal["all"]
    save: str | PathLike[str]


class ShowKeywords(Keywords, total=False):
    view: str
    play: bool
    speed: float | Literal["auto", "max"]


def read_keywords(keywords: Mapping[str, object], declared: Sequence[Option]) -> dict[str, object]:
    """The options that are given, by their keys."""
    known, options = {option.keyword: option for option in declared}, dict[str, object]()
    for keyword, value in keywords.items():
        if keyword not in known:
            raise InputError(f"There is no keyword “{keyword}”. {_advice(keyword, list(known))}")
        option = known[keyword]
        try:
            options |= {} if value is None else {option.key: option.read(value)}
        except InputError as error:
            raise InputError(f"{keyword}: {error}.") from None
    return options


def _advice(keyword: str, known: list[str]) -> str:
    if keyword == "alpha":  # scikit-learn's name for λ, and ours for the learning rate
        return "The learning rate is lr, and the strength of the penalty is lam."
    meant = nearest(keyword, known)
    return f"Did you mean {meant}?" if meant else f"There are: {', '.join(known)}."


def with_keywords(text: str) -> str:
    """A message for the command line, with each flag spelt as a keyword."""

    def respelt(found: re.Match[str]) -> str:
        if found[1] not in BY_FLAG:
            return found[0]
        option, after = BY_FLAG[found[1]], found[2] or ""
        word = after.strip()
        if word in option.choices:
            return f'{option.keyword}="{word}"'
        return f"{option.keyword}={word if word[:1].isdigit() else '…' + after}"

    return QUOTATION_OR_FLAG.sub(respelt, text)


@contextmanager
def speaking_python() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(with_keywords(str(error))) from None
    except MemoryError:
        raise InputError(OUT_OF_MEMORY) from None
