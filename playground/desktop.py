"""Starting from an icon, where there is no terminal to write to."""

import os
import sys
import traceback
from pathlib import Path

from playground import alert, system


def main() -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    arguments = sys.argv[1:]
    try:
        return _run(arguments)
    except Exception as error:
        traceback.print_exc()
        alert.complain("".join(traceback.format_exception_only(error)).strip())
        return 1


def _run(arguments: list[str]) -> int:
    alert.wants_dialog, system.is_own_bundle = True, hasattr(sys, "frozen")
    from playground.cli import commands  # here, since a damaged copy fails as it is imported

    if arguments and all(Path(name).suffix and Path(name).is_file() for name in arguments):
        return commands.run([], dropped=Path(arguments[0]))
    alert.wants_dialog = not (arguments and arguments[0] in commands.COMMANDS)
    return commands.run(arguments)
