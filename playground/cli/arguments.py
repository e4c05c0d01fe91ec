"""The commands' arguments."""

import argparse
import re
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from math import inf, nan
from pathlib import Path
from typing import NoReturn

import numpy as np

from playground import __version__
from playground.evaluation.folds import FoldCount
from playground.files.scripts import STYLES
from playground.files.tables.cells import Decimal
from playground.files.tables.dates import USUAL_ORDERS, DateOrder, read_date
from playground.files.tables.reading import ALL
from playground.limits import MAX_MAGNITUDE, Bounds, InputError
from playground.live.pace import Speed
from playground.names import position_of
from playground.notation import PLAIN
from playground.scene.days import days_of
from playground.scene.projection import UNDEFINED
from playground.scene.scene import Scene
from playground.scene.settings import OFFERED
from playground.scene.view_options import Perspective

OTHER_COMMANDS = """other commands:
  playground fit SOURCE [options]   train, and print the result
  playground render SOURCE -o OUT   draw the canvas as PNG, SVG, PDF or GIF
  playground code SOURCE --style S  print a script that gives the same weights
  playground publish LESSON -o OUT  write the students' copy of a lesson
  playground handout LESSON -o OUT  print lessons as a PDF
  playground mark HANDIN...         mark students' hand-ins
  playground list examples|lessons  name what is built in"""
OPTIONS = {name: setting for name, setting in OFFERED.items() if setting.help}


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            allow_abbrev=False,  # an abbreviation would break when a later option shares it
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(message)

    def parse(self, arguments: Sequence[str]) -> argparse.Namespace:
        """Parse, taking values such as -1,2 and -,+ for values rather than options."""
        joined: list[str] = []
        for argument in arguments:
            if (
                re.match(r"-[^a-zA-Z-]", argument)
                and joined
                and re.fullmatch(r"--[\w-]+", joined[-1])
            ):
                joined[-1] += f"={argument}"
            else:
                joined.append(argument)
        return self.parse_args(joined)


def window_parser() -> Parser:
    parser = Parser("playground", "Watch linear models learn, in a window.", OTHER_COMMANDS)
    _add_source_and_model(parser)
    _add_view(parser)
    parser.add_argument("--play", action="store_true", help="start training at once")
    parser.add_argument("--speed", type=_speed, help="auto, max, or steps a second (at least 1)")
    parser.add_argument("--version", action="version", version=f"Linear Playground {__version__}")
    return parser


def fit_parser() -> Parser:
    parser = _training_parser("fit", "Train a model and print it.")
    what = "predict at these numbers, dates or levels; may be repeated"
    parser.add_argument("--predict", metavar="X[,X…]", action="append", default=[], help=what)
    what = "add R^2 or AUC, standard errors, p-values and 95%% intervals"
    parser.add_argument("--summary", action="store_true", help=what)
    what = "cross-validate; all leaves out one point at a time"
    parser.add_argument("--folds", type=_folds, metavar="K|all", help=what)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--save", type=Path, metavar="SCENE", help="also save a .playground scene")
    return parser


def render_parser() -> Parser:
    parser = _training_parser("render", "Draw the canvas, without a display.")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png|svg|pdf|gif")
    _add_view(parser)
    parser.add_argument("--width", type=_width, help="of a PNG or GIF, in pixels")
    return parser


def code_parser() -> Parser:
    parser = _training_parser("code", "Print a script that gives the same weights as fit.")
    parser.add_argument("--style", choices=list(STYLES), default="numpy")
    return parser


def _training_parser(command: str, description: str) -> Parser:
    parser = Parser(f"playground {command}", description)
    _add_source_and_model(parser)
    what = "take exactly N steps (default: find the optimum)"
    parser.add_argument("--steps", type=_whole, metavar="N", help=what)
    return parser


def list_parser() -> Parser:
    parser = Parser("playground list", "List what is built in, one a line.")
    parser.add_argument("what", choices=["examples", "lessons"])
    return parser


def _add_view(parser: Parser) -> None:
    views = [view.value for view in Perspective]
    parser.add_argument("--view", choices=views, help="all but flat are 3-D (default: flat)")


def _add_source_and_model(parser: Parser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, help="a table, a scene, or a .lesson file")
    source.add_argument("--example", metavar="NAME", help="see: playground list examples")
    source.add_argument("--lesson", metavar="NAME[:PAGE]", help="see: playground list lessons")

    add = parser.add_argument_group("model").add_argument
    columns = "COL[,COL…]"
    what = 'such as "log(y) ~ a * b", in place of the next three, --drop and --degree'
    add("--formula", metavar='"TARGET ~ TERMS"', help=what)
    add(
        "--inputs", metavar=columns, help="names, positions from 1, or all (default: the first two)"
    )
    add("--target", metavar=columns, help="default: the last column")
    add("--categorical", metavar=columns, help="numeric inputs that are categories")
    add("--counts", metavar="COL", help="each row stands for this many points")
    add("--classes", metavar="A,B[,…]", help="use only the rows of these classes")
    add("--positive", metavar="NAME", help="the positive class of a binary task")
    add("--drop", metavar="TERM[,TERM…]", help="terms to leave out; 1 is the intercept")
    for name, setting in OPTIONS.items():
        flag, bounds = setting.flag or f"--{name}", setting.values
        if isinstance(bounds, Bounds):
            add(flag, dest=name, type=partial(_number, bounds), help=setting.help)
        else:
            add(flag, dest=name, choices=list(map(str, setting.choices)), help=setting.help)
    what = "save these with the scene, besides the columns in use"
    add("--save-columns", metavar=f"{columns}|all", help=what)
    add("--seed", type=_whole, help="for everything random (default: 0)")

    add = parser.add_argument_group("reading a table").add_argument
    add("--sheet", metavar="NAME", help="of a workbook (default: the first visible table)")
    add("--decimal", choices=[each.value for each in Decimal], help="the decimal mark")
    add("--date-order", choices=[each.value for each in DateOrder], help="day, month, year")
    add("--encoding", metavar="NAME", help="such as cp1250 (default: Unicode, or Windows-1252)")
    add("--header-row", type=_whole, metavar="N", help="the line that names the columns; 0: none")
    add("--transpose", action="store_true", default=None, help="each row is a variable")
    add("--missing", metavar="TEXT[,TEXT…]", help="what marks a missing value, besides nothing")
    add("--match-case", action="store_true", default=None, help="AA and Aa are different names")
    add("--skip", type=_lines, metavar="LINE[,LINE…]", help="leave out these lines, from 1")
    what = "use these lines although they look like summaries"
    add("--keep", type=_lines_or_all, metavar="LINE[,LINE…]|all", help=what)


def _number(bounds: Bounds, text: str, expected: str = "") -> float:
    try:
        number = float(text)
    except ValueError:
        number = nan
    if abs(number) > MAX_MAGNITUDE:
        raise argparse.ArgumentTypeError(f"“{text}” is beyond the limit of ±{MAX_MAGNITUDE:g}")
    if number not in bounds or (bounds.whole and number >= 2**53):
        raise argparse.ArgumentTypeError(f"expected {expected or bounds}, not “{text}”")
    return number


def _whole(text: str) -> int:
    return int(_number(Bounds(0, whole=True), text))


def _lines(text: str) -> tuple[int, ...]:
    expected = "the numbers of lines, from 1, between commas"
    return tuple(int(_number(Bounds(1, whole=True), part, expected)) for part in text.split(","))


def _lines_or_all(text: str) -> tuple[int, ...] | str:
    return ALL if text == ALL else _lines(text)


def _folds(text: str) -> FoldCount:
    if text == "all":
        return "all"
    return int(_number(Bounds(2, whole=True), text, "all, or a whole number from 2"))


def _width(text: str) -> int:
    return int(_number(Bounds(200, 8000), text))


def listed(text: str | None, names: Sequence[str]) -> list[str]:
    """Split at the commas, except those that are part of one of these names."""
    known = {"".join(name.casefold().split()) for name in names}
    parts, items = [] if text is None else text.split(","), []
    most = max((name.count(",") for name in names), default=0) + 1
    while parts:
        squeezed = ["".join(part.casefold().split()) for part in parts[:most]]
        span = next((n for n in range(len(squeezed), 1, -1) if ",".join(squeezed[:n]) in known), 1)
        items.append(",".join(parts[:span]).strip())
        parts = parts[span:]
    return items


def predicted_place(text: str, scene: Scene, order: DateOrder | None) -> list[float]:
    """The inputs that a --predict names. One that counts days also takes a date."""
    parts = listed(text, [level for levels in scene.levels for level in levels])
    inputs, names, place = scene.inputs_in_use, scene.input_names, list(scene.held_inputs)
    if inputs and len(parts) != len(inputs):
        needed = ", ".join(names[index] for index in inputs)
        raise InputError(f"--predict needs a number for each of: {needed}.")
    try:
        for index, part in zip(inputs, parts, strict=False):
            if levels := scene.levels_of(index):
                place[index] = position_of(part, levels, "level", f" of “{names[index]}”")
            else:
                place[index] = _input(part, scene.origin_of(index), order)
    except argparse.ArgumentTypeError as error:
        raise InputError(f"argument --predict: {error}") from error
    for transform in scene.basis.coding.transforms:
        if np.isnan(transform.value(np.array(place))):
            raise InputError(
                f"At --predict {text}, {transform.written(names, PLAIN)} is {UNDEFINED}."
            )
    return place


def _input(text: str, origin: str, order: DateOrder | None) -> float:
    readings = {read_date(text, each) for each in ([order] if order else USUAL_ORDERS)}
    dates = [days for days in readings if days is not None]
    if not (origin and dates):
        return _number(Bounds(), text, "a date or a number of days" * bool(origin))
    if len(dates) > 1:
        advice = "Write the year first, or for a table use --date-order."
        raise InputError(f"“{text}” may have the day or the month first. {advice}")
    return dates[0] - days_of(datetime.fromisoformat(origin))


def _speed(text: str) -> Speed:
    if text == "auto":
        return "auto"
    return inf if text == "max" else _number(Bounds(1), text, "auto, max, or 1 or more")
