"""The commands. Each imports what only it needs, so that the window opens sooner."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from playground import alert
from playground.api.request import Request
from playground.api.source import load_for_training, load_source
from playground.cli import arguments, teaching
from playground.files.disk import write_bytes
from playground.lessons.course import NAMES, built_in
from playground.limits import OUT_OF_MEMORY, InputError
from playground.scene.examples import EXAMPLES
from playground.system import why_no_window

FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def main(argv: Sequence[str] | None = None) -> int:
    return run(sys.argv[1:] if argv is None else argv)


def run(argv: Sequence[str], dropped: Path | None = None) -> int:
    """A dropped file is opened by the window, which can ask how to read it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page cannot spell every name
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        return _dispatch(argv, dropped)
    except InputError as error:
        alert.complain(str(error))
        return 2
    except MemoryError:
        alert.complain(OUT_OF_MEMORY)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno not in (*CLOSED_PIPE, *FULL):
            raise
        # Python must not flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in CLOSED_PIPE:  # `head` has read enough
            return 141
        alert.complain(f"Cannot write the output: {error.strerror}.")
        return 2


def _dispatch(argv: Sequence[str], dropped: Path | None) -> int:
    try:
        if argv and argv[0] in COMMANDS:
            return COMMANDS[argv[0]](argv[1:])
        return window_command(argv, dropped)
    finally:
        sys.stdout.flush()  # here a failure can still be reported


def window_command(argv: Sequence[str], dropped: Path | None) -> int:
    request = Request.of(vars(arguments.window_parser().parse(argv)))
    gc.disable()  # until the window is up, which is then a tenth sooner
    try:
        return _open_window(request, not (argv or dropped), dropped)
    finally:
        gc.enable()


def _open_window(request: Request, recovers: bool, dropped: Path | None) -> int:
    source = load_source(request, for_window=True)
    source.require_drawable()
    _warn(source.warnings())
    if obstacle := why_no_window():
        raise InputError(obstacle)

    from playground.ui.app import Launch, run_window  # fit, code and list must not load Qt

    is_blank = not (len(source.scene.points) or source.page)
    plays = request.play or is_blank or not (request.names_source or dropped)
    launch = (source.saved, source.path, plays, request.speed, source.table, recovers)
    return run_window(Launch(*launch, source.page, dropped))


def _fit(argv: Sequence[str]) -> int:
    from playground.api.report import as_json
    from playground.api.result import Result

    options = arguments.fit_parser().parse(argv)
    request = Request.of(vars(options))
    source = load_for_training(request)
    result = Result(source, request, options.predict or ())
    printed = as_json(result.report) if options.json else result.text
    if request.save:
        _warn(result.save(request.save))
    _warn(source.warnings(with_notes=options.json))
    is_stated = options.task and (options.formula or (options.inputs and options.target))
    if options.json and source.table and not (is_stated or source.path or source.page):
        print(f"Fitting {source.table.described}.", file=sys.stderr)
    print(printed)
    return 0


def _render(argv: Sequence[str]) -> int:
    from playground.api.drawing import PictureOrder, draw
    from playground.api.progress import showing_progress
    from playground.geometry.picture_size import PictureSize

    options = arguments.render_parser().parse(argv)
    suffix, (*others, last) = options.output.suffix.lower(), arguments.PICTURES
    if suffix not in arguments.PICTURES:
        raise InputError(f"“{options.output.name}” must end in {', '.join(others)} or {last}.")
    source = load_for_training(Request.of(vars(options)))
    source.require_drawable()
    size = PictureSize.of(options.width, options.height)
    with showing_progress() as report:
        picture = draw(PictureOrder(source.pictured, options.steps, suffix, size), report)
    write_bytes(options.output, picture)
    _warn(source.warnings())
    return 0


def _code(argv: Sequence[str]) -> int:
    from playground.files.scripts import STYLES, Recipe

    options = arguments.code_parser().parse(argv)
    source = load_for_training(Request.of(vars(options)))
    recipe = Recipe(source.scene, options.steps, source.saved.checkpoint)
    script = STYLES[options.style](recipe)
    if options.output is None:
        print(script, end="")
    elif options.file and options.output.exists() and options.output.samefile(options.file):
        raise InputError(f"Writing to {options.output} would replace the data itself.")
    else:
        write_bytes(options.output, script.encode())
    _warn(source.warnings())
    return 0


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        print(f"playground: {warning}", file=sys.stderr)


def _list(argv: Sequence[str]) -> int:
    if arguments.list_parser().parse(argv).what == "lessons":
        for lesson in map(built_in, NAMES):
            print(f"{lesson.name:<18}{lesson.summary} ({len(lesson.pages)} pages)")
        return 0
    for name, example in EXAMPLES.items():
        suggested = example.suggested
        options = f"--degree {suggested['degree']} --lambda {suggested.lam:g}"
        advice = f" ({suggested.task}; try {options})" if example.size else ""
        print(f"{name:<11}{example.description}{advice}")
    return 0


COMMANDS = {
    "fit": _fit,
    "render": _render,
    "code": _code,
    "list": _list,
    "handout": teaching.handout,
    "publish": teaching.publish,
    "mark": teaching.mark,
}
