"""The commands."""

import errno
import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from playground import alert
from playground.cli import arguments, judging, report, teaching
from playground.cli.source import Source, load_source
from playground.evaluation.folds import CrossValidation
from playground.files.disk import write_bytes
from playground.files.scene_file import save_scene
from playground.files.scripts import STYLES, Recipe
from playground.files.tables.dates import DateOrder
from playground.lessons.course import NAMES, built_in
from playground.limits import InputError
from playground.scene.examples import EXAMPLES
from playground.scene.scene import UNDRAWABLE, Scene
from playground.system import describe_missing, missing_libraries, why_no_window
from playground.training.fit import fit, fit_all

MOST_GIF_STEPS = 20_000
MOST_WARNINGS = 10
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
    options = arguments.window_parser().parse(argv)
    gc.disable()  # until the window is up, which is then a tenth sooner
    try:
        return _open_window(options, not (argv or dropped), dropped)
    finally:
        gc.enable()


def _open_window(options: Namespace, recovers: bool, dropped: Path | None) -> int:
    source = load_source(options, for_window=True)
    _require_drawable(source.scene)
    _warn(source)
    if obstacle := why_no_window():
        raise InputError(obstacle)

    from playground.ui.app import Launch, run_window  # fit, code and list must not load Qt

    is_blank = not (len(source.scene.points) or source.page)
    plays = options.play or is_blank or not (_names_source(options) or dropped)
    launch = (source.saved, source.path, plays, options.speed, source.table, recovers)
    return run_window(Launch(*launch, source.page, dropped))


def _fit(argv: Sequence[str]) -> int:
    options = arguments.fit_parser().parse(argv)
    source = _load(options)
    scene = source.scene
    order = options.date_order and DateOrder(options.date_order)
    places = [arguments.predicted_place(text, scene, order) for text in options.predict]

    result = fit(scene, options.steps, source.saved.checkpoint)
    summary = report.fit_report(source, result, places, options.summary)
    if options.folds:
        folds = CrossValidation(result.problem, options.folds, scene.seed)
        summary["cv"] = judging.folds_report(folds, scene.settings.cut)
    if options.save:
        _refuse_to_overwrite_input(source, options, options.save)
        saved = source.saved.with_current(scene, result.checkpoint)
        if lacks := save_scene(options.save, saved, "Keep some with --save-columns."):
            print(f"playground: saved {options.save.name}. {lacks}", file=sys.stderr)
    _warn(source, with_notes=options.json)
    if not options.json:
        print(report.as_text(summary, source, result, options.predict))
        return 0
    if source.table and not (
        options.task and (options.formula or (options.inputs and options.target))
    ):
        print(f"Fitting {source.table.described}.", file=sys.stderr)
    print(report.as_json(summary))
    return 0


def _render(argv: Sequence[str]) -> int:
    options = arguments.render_parser().parse(argv)
    suffix = options.output.suffix.lower()
    if suffix not in (".png", ".svg", ".pdf", ".gif"):
        raise InputError(f"“{options.output.name}” must end in .png, .svg, .pdf or .gif.")
    source = _load(options)
    _require_drawable(source.scene)
    if missing := missing_libraries(x11=False):
        raise InputError(describe_missing(missing))
    if suffix == ".gif" and options.steps is None:
        frame = fit_all(source.scene, MOST_GIF_STEPS, (), rests=True)
    else:
        frame = fit_all(source.scene, options.steps, source.saved.checkpoints)

    from playground.ui.export.headless import render

    write_bytes(options.output, render(source.saved, frame, suffix, options.width))
    _warn(source)
    return 0


def _code(argv: Sequence[str]) -> int:
    options = arguments.code_parser().parse(argv)
    source = _load(options)
    recipe = Recipe(source.scene, options.steps, source.saved.checkpoint)
    print(STYLES[options.style](recipe), end="")
    _warn(source)
    return 0


def _names_source(options: Namespace) -> bool:
    return bool(options.file or options.example or options.lesson)


def _load(options: Namespace) -> Source:
    if not _names_source(options):
        raise InputError("This needs a table, a scene, --example NAME or --lesson NAME.")
    source = load_source(options)
    classes = np.count_nonzero(source.scene.class_counts())
    if source.table and source.scene.dataset and 0 < source.scene.usable_classes < classes:
        found = f"“{source.scene.dataset.targets[0].name}” has {classes}"
        advice = "Use --task multiclass, or name two with --classes."
        raise InputError(f"A binary task needs two classes, but {found}. {advice}")
    return source


def _require_drawable(scene: Scene) -> None:
    if not scene.is_drawable:
        advice = "Choose it with --target, or use “playground fit”."
        raise InputError(f"{UNDRAWABLE} {advice}")


def _refuse_to_overwrite_input(source: Source, options: Namespace, output: Path) -> None:
    is_input = options.file and output.exists() and output.samefile(options.file)
    if is_input and source.path is None:
        what = "lesson" if source.page else "table"
        raise InputError(f"Saving to {output} would replace the {what} itself.")


def _warn(source: Source, with_notes: bool = True) -> None:
    for note in source.table.notes if source.table and with_notes else ():
        print(f"playground: {source.scene.title}: {note}", file=sys.stderr)
    damaged = [row for row in source.skipped if row.is_notable]
    for row in damaged[:MOST_WARNINGS]:
        print(f"playground: skipped {source.scene.title}, {row}.", file=sys.stderr)
    if len(damaged) > MOST_WARNINGS:
        print(f"playground: and {len(damaged) - MOST_WARNINGS:,} more such rows.", file=sys.stderr)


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
