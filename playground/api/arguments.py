"""What `playground.fit` and `playground.show` have in common: X, y, and where warnings go."""

import logging
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from playground.api.data import Data, data_with_targets, table_data
from playground.api.keywords import read_keywords, with_keywords
from playground.api.options import Option
from playground.api.request import Request
from playground.api.source import Source
from playground.limits import InputError
from playground.names import counted

log = logging.getLogger("playground")


def take_arguments(
    x: object, y: object, keywords: Mapping[str, object], declared: Sequence[Option]
) -> tuple[Request, Data | None]:
    """A path goes into the request, as the command's file does."""
    if "data" in keywords or (isinstance(x, str) and "~" in x[1:] and y is not None):
        raise InputError('The table comes first, as in fit(table, formula="y ~ x").')
    options = read_keywords(keywords, declared)
    if sum(each is not None for each in (x, options.get("example"), options.get("lesson"))) > 1:
        raise InputError("Give only one of X, --example and --lesson.")
    if x is not None and not isinstance(x, str | PathLike):
        # Labels that differ in Python are different classes.
        request = Request.of({"match_case": True} | options)
        return request, table_data(x) if y is None else data_with_targets(x, y)
    if y is not None:
        advice = "X is missing." if x is None else "Name a file’s target with --target."
        raise InputError(f"y goes with an X that is a list, an array or a data frame. {advice}")
    return Request.of(options | {"file": x and Path(x).expanduser()}), None


def warnings_about(source: Source) -> list[str]:
    warnings = source.warnings()
    if missing := [row for row in source.skipped if not row.is_notable]:
        rows = counted(len(missing), "row")
        warnings.append(f"skipped {rows} of {source.scene.title}. The first is {missing[0]}.")
    return warnings


def warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        log.warning("playground: %s", with_keywords(warning))
