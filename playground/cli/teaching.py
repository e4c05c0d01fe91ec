"""`playground publish`, `playground handout` and `playground mark`."""

import sys
from collections.abc import Iterable, Sequence
from glob import glob
from pathlib import Path

from playground.cli.arguments import Parser
from playground.files.csv_out import csv_bytes
from playground.files.disk import write_bytes
from playground.lessons.course import find_lesson
from playground.lessons.marking import Marking
from playground.lessons.publishing import publish_lesson
from playground.limits import InputError
from playground.system import describe_missing, missing_libraries


def publish(argv: Sequence[str]) -> int:
    parser = Parser("playground publish", "Write the students' copy of a lesson, as one file.")
    parser.add_argument("lesson", metavar="LESSON", help="a built-in name or a file")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.lesson")
    parser.add_argument("--answers", action="store_true", help="keep the pages' answers")
    options = parser.parse(argv)
    _require_suffix(options.output, ".lesson")
    left_out = publish_lesson(options.output, find_lesson(options.lesson), options.answers)
    print(f"playground: saved {options.output.name}. {left_out}", file=sys.stderr)
    return 0


def handout(argv: Sequence[str]) -> int:
    parser = Parser("playground handout", "Print lessons as one PDF, without a display.")
    parser.add_argument("lessons", nargs="+", metavar="LESSON", help="a built-in name or a file")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    parser.add_argument(
        "--answers", action="store_true", help="show each page played, and answered"
    )
    options = parser.parse(argv)
    _require_suffix(options.output, ".pdf")
    lessons = [find_lesson(name) for name in _expanded(options.lessons)]
    if missing := missing_libraries(x11=False):
        raise InputError(describe_missing(missing))

    from playground.ui.export.handout import handout_bytes

    write_bytes(options.output, handout_bytes(lessons, options.answers, _report))
    return 0


def mark(argv: Sequence[str]) -> int:
    parser = Parser("playground mark", "Replay hand-ins, and tabulate students by challenges.")
    parser.add_argument("handins", nargs="+", metavar="HANDIN", help="a .handin file")
    what = "a lesson besides the built-in ones; may be repeated"
    parser.add_argument("--lesson", action="append", default=[], help=what)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.csv", help="default: print it")
    options = parser.parse_intermixed_args(argv)
    if options.output:
        _require_suffix(options.output, ".csv")
    lessons = tuple(map(find_lesson, dict.fromkeys(options.lesson)))
    marking = Marking(tuple(map(Path, _expanded(options.handins))), lessons)
    content = csv_bytes(marking.table(list(marking.run())))
    if options.output:
        write_bytes(options.output, content)
    else:
        print(content.decode("utf-8-sig").replace("\r\n", "\n"), end="")
    return 0


def _expanded(names: Iterable[str]) -> list[str]:
    """A Windows shell leaves *.handin as it is."""
    found = ([name] if "*" not in name else sorted(glob(name)) or [name] for name in names)  # noqa: PTH207
    return [path for paths in found for path in paths]


def _require_suffix(output: Path, suffix: str) -> None:
    if output.suffix.lower() != suffix:
        raise InputError(f"“{output.name}” must end in {suffix}.")


def _report(done: int, total: int) -> None:
    end = "\r" if sys.stderr.isatty() and done < total else "\n"
    print(f"page {done} of {total}", end=end, file=sys.stderr, flush=True)
