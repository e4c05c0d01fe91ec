"""What `playground.fit` and `playground.show` have in common: X, y, and where warnings go."""

import logging
from argparse import Namespace
from os import PathLike
from pathlib import Path

from playground.api.data import Data, data_with_targets, table_data
from playground.api.keywords import with_keywords
from playground.api.source import Source
from playground.limits import InputError
from playground.names import counted

log = logging.getLogger("playground")


def take_data(x: object, y: object, options: Namespace) -> Data | None:
    """A path goes among the options, as the command's file does."""
    if sum(each is not None for each in (x, options.example, options.lesson)) > 1:
        raise InputError("Give only one of X, --example and --lesson.")
    if x is not None and not isinstance(x, str | PathLike):
        return table_data(x) if y is None else data_with_targets(x, y)
    if y is not None:
        advice = "X is missing." if x is None else "Name a file’s target with --target."
        raise InputError(f"y goes with an X that is a list, an array or a data frame. {advice}")
    options.file = None if x is None else Path(x).expanduser()
    return None


def warn_about(source: Source) -> None:
    warn(source.warnings())
    if missing := [row for row in source.skipped if not row.is_notable]:
        rows = counted(len(missing), "row")
        warn([f"skipped {rows} of {source.scene.title}. The first is {missing[0]}."])


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        log.warning("playground: %s", with_keywords(warning))
