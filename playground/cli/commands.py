"""The commands."""

import io
import sys
from collections.abc import Sequence

import numpy as np

from playground.cli import arguments, report
from playground.cli.source import load_source
from playground.limits import InputError
from playground.scene.examples import EXAMPLES
from playground.scene.settings import Task
from playground.system import why_no_window
from playground.training.fit import fit


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot spell every name
    commands = {"fit": fit_command, "list": list_command}
    try:
        if argv and argv[0] in commands:
            return commands[argv[0]](argv[1:])
        return window_command(argv)
    except InputError as error:
        print("playground:", *str(error).split(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def window_command(argv: Sequence[str]) -> int:
    options = arguments.window_parser().parse(argv)
    source = load_source(options)
    plain_launch = not (options.file or options.example)
    if obstacle := why_no_window():
        raise InputError(obstacle)

    from playground.ui.app import run_window  # the other commands must not load Qt

    return run_window(source.scene, options.play or plain_launch, options.speed, source.skipped)


def fit_command(argv: Sequence[str]) -> int:
    options = arguments.fit_parser().parse(argv)
    if not (options.file or options.example):
        raise InputError("fit needs a table, or --example NAME.")
    source = load_source(options)
    scene = source.scene
    classes = np.count_nonzero(scene.class_counts())
    if source.choice and scene.settings.task is Task.BINARY and classes > 2:
        raise InputError(
            f"A binary task needs two classes, but “{source.choice.targets[0].name}” has "
            f"{classes}. Use --task multiclass."
        )
    if any(len(position) != scene.settings.inputs for position in options.predict):
        raise InputError(f"--predict needs a number for each of: {', '.join(scene.input_names)}.")

    result = fit(scene, options.steps)
    summary = report.fit_report(source, result, options.predict)
    if not options.json:
        print(report.as_text(summary, source, result, options.predict))
        return 0
    if source.choice and not (options.task and options.inputs and options.target):
        print(f"Fitting {source.choice}.", file=sys.stderr)
    print(report.as_json(summary))
    return 0


def list_command(argv: Sequence[str]) -> int:
    arguments.list_parser().parse(argv)
    for name, example in EXAMPLES.items():
        suggested = example.suggested
        options = f"--degree {suggested.degree} --lambda {suggested.lam:g}"
        advice = f" ({suggested.task}; try {options})" if example.size else ""
        print(f"{name:<11}{example.description}{advice}")
    return 0
