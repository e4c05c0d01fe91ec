"""`playground publish`, `playground handout` and `playground mark`."""

import sys
from collections.abc import Iterable, Sequence
from glob import glob
from pathlib import Path

from playground.cli.arguments import Parser
from playground.files.csv_out import csv_bytes
from playground.files.disk import write_bytes
from playground.lessons.course import find_lesson
from playground.lessons.personal import for_student, require_use_for
from playground.limits import InputError
from playground.system import describe_missing, missing_libraries


def publish(argv: Sequence[str]) -> int:
    from playground.lessons.publishing import publish_lesson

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
    parser.add_argument("--student", metavar="ID", help="whose data to show, in a personal lesson")
    options = parser.parse(argv)
    _require_suffix(options.output, ".pdf")
    lessons = [find_lesson(name) for name in _expanded(options.lessons)]
    if options.student is not None:
        require_use_for(options.student, lessons)
        lessons = [for_student(lesson, options.student) for lesson in lessons]
    if missing := missing_libraries(x11=False):
        raise InputError(describe_missing(missing))

    from playground.ui.export.handout import handout_bytes

    write_bytes(options.output, handout_bytes(lessons, options.answers, _report))
    return 0


def mark(argv: Sequence[str]) -> int:
    from playground.lessons.feedback import write_feedback
    from playground.lessons.gradebook import marks_table
    from playground.lessons.marking import Marking
    from playground.lessons.submissions import Collection

    parser = Parser("playground mark", "Mark hand-ins, and print a row for each student.")
    what = "a .handin file, or a folder or a zip of them"
    parser.add_argument("handins", nargs="+", metavar="HANDIN", help=what)
    what = "your own copy of a lesson; then only those that are named count. May be repeated"
    parser.add_argument("--lesson", action="append", default=[], help=what)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.csv", help="default: print it")
    what = "write a text for each student there"
    parser.add_argument("--feedback", type=Path, metavar="FOLDER", help=what)
    options = parser.parse_intermixed_args(argv)
    if options.output:
        _require_suffix(options.output, ".csv")
    lessons = tuple(map(find_lesson, dict.fromkeys(options.lesson)))
    collection = Collection(map(Path, _expanded(options.handins)))
    marking = Marking(tuple(collection.found), lessons)
    rows = list(marking.run())
    content = csv_bytes(marks_table(marking, rows))
    if options.feedback:
        write_feedback(options.feedback, marking, rows)
    if options.output:
        write_bytes(options.output, content)
    else:
        print(content.decode("utf-8-sig").replace("\r\n", "\n"), end="")
    if collection.remark:
        print(f"playground: {collection.remark}", file=sys.stderr)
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
