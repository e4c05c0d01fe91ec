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
    from playground.lessons.feasibility import try_class
    from playground.lessons.publishing import publish_lesson
    from playground.lessons.roster import ids_to_try, read_roster

    parser = Parser("playground publish", "Write the students' copy of a lesson, as one file.")
    parser.add_argument("lesson", metavar="LESSON", help="a built-in name or a file")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.lesson")
    parser.add_argument("--answers", action="store_true", help="keep the pages' answers")
    _add_roster(parser, "try every task on the data of each student on it")
    options = parser.parse(argv)
    _require_suffix(options.output, ".lesson")
    _require_roster(options.roster, {"--id-column": options.id_column})
    lesson = find_lesson(options.lesson)
    students = (
        ids_to_try(read_roster(options.roster), options.id_column) if options.roster else None
    )
    left_out = publish_lesson(options.output, lesson, options.answers)
    _tell([f"saved {options.output.name}. {left_out}"])
    _tell(each.replace("the class list", "--roster") for each in try_class(lesson, students))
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
    from playground.lessons.gradebook import Gradebook, marking_remarks
    from playground.lessons.marking import Marking
    from playground.lessons.marks_table import marks_table
    from playground.lessons.roster import read_roster
    from playground.lessons.submissions import Collection

    parser = Parser("playground mark", "Mark hand-ins, and print a row for each student.")
    what = "a .handin file, or a folder or a zip of them"
    parser.add_argument("handins", nargs="+", metavar="HANDIN", help=what)
    what = "your own copy of a lesson; then only those that are named count. May be repeated"
    parser.add_argument("--lesson", action="append", default=[], help=what)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.csv", help="default: print it")
    what = "write a text for each student there"
    parser.add_argument("--feedback", type=Path, metavar="FOLDER", help=what)
    _add_roster(parser, "say who on it has not handed in")
    what = "write the class list with a column of points, for the course site to import"
    parser.add_argument("--gradebook", type=Path, metavar="OUT.csv", help=what)
    options = parser.parse_intermixed_args(argv)
    _require_roster(
        options.roster, {"--id-column": options.id_column, "--gradebook": options.gradebook}
    )
    outputs = [*filter(None, (options.output, options.gradebook))]
    for output in outputs:
        _require_suffix(output, ".csv")
    files = [each.resolve() for each in (*outputs, options.roster) if each]
    if len({*files}) < len(files):
        raise InputError(
            "The class list, the table and the gradebook must be three different files."
        )
    if options.gradebook and not options.lesson:
        raise InputError("--gradebook needs --lesson, which its column is named after.")
    roster = read_roster(options.roster) if options.roster else None
    lessons = tuple(map(find_lesson, dict.fromkeys(options.lesson)))
    collection = Collection(map(Path, _expanded(options.handins)))
    marking = Marking(tuple(collection.found), lessons)
    rows = list(marking.run())
    content = csv_bytes(marks_table(marking, rows))
    book = Gradebook(marking, rows, roster, options.id_column) if roster else None
    remarks = [*marking_remarks(marking, rows), *(book.remarks(collection.others) if book else ())]
    if book and options.gradebook:
        write_bytes(options.gradebook, csv_bytes(book.table()))
    if options.feedback:
        write_feedback(options.feedback, marking, rows)
    if options.output:
        write_bytes(options.output, content)
    else:
        print(content.decode("utf-8-sig").replace("\r\n", "\n"), end="")
    _tell(filter(None, [collection.remark, *remarks]))
    return 0


def _add_roster(parser: Parser, use: str) -> None:
    what = f"the class list, as the course site exports it or as a column of IDs; {use}"
    parser.add_argument("--roster", type=Path, metavar="LIST", help=what)
    parser.add_argument("--id-column", metavar="COL", help="which of its columns has the IDs")


def _require_roster(roster: Path | None, options: dict[str, object]) -> None:
    for flag, value in options.items():
        if value and not roster:
            raise InputError(f"{flag} needs the class list: give --roster.")


def _tell(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        print(f"playground: {sentence}", file=sys.stderr)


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
