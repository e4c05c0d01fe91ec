"""The commands' arguments."""

import argparse
import re
from collections.abc import Callable, Sequence
from math import inf, isnan, nan
from pathlib import Path
from typing import NoReturn

from playground import __version__
from playground.files.scripts import STYLES
from playground.files.tables.cells import DateOrder, Decimal
from playground.limits import MAX_MAGNITUDE, InputError
from playground.live.pace import Speed
from playground.model.losses import BINARY_LOSSES
from playground.model.optimizers import OPTIMIZERS
from playground.model.penalties import PENALTIES
from playground.scene.settings import Scale, Task

OTHER_COMMANDS = """other commands:
  playground fit SOURCE [options]   train, and print the result
  playground render SOURCE -o OUT   draw the canvas as PNG, SVG, PDF or GIF
  playground code SOURCE --style S  print a script that gives the same weights
  playground list examples|lessons  name what is built in"""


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
        """Parse, taking values such as -1,2 and -1e-3 for values rather than options."""
        joined: list[str] = []
        for argument in arguments:
            if re.match(r"-\.?\d", argument) and joined and re.fullmatch(r"--[\w-]+", joined[-1]):
                joined[-1] += f"={argument}"
            else:
                joined.append(argument)
        return self.parse_args(joined)


def window_parser() -> Parser:
    parser = Parser("playground", "Watch linear models learn, in a window.", OTHER_COMMANDS)
    _add_source_and_model(parser)
    parser.add_argument("--play", action="store_true", help="start training at once")
    parser.add_argument("--speed", type=_speed, help="auto, max, or steps a second (at least 1)")
    parser.add_argument("--version", action="version", version=f"Linear Playground {__version__}")
    return parser


def fit_parser() -> Parser:
    parser = Parser("playground fit", "Train a model and print it.")
    _add_source_and_model(parser)
    _add_steps(parser)
    parser.add_argument(
        "--predict",
        type=_position,
        action="append",
        default=[],
        metavar="X[,X…]",
        help="predict at these inputs; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--save", type=Path, metavar="SCENE", help="also save a .playground scene")
    return parser


def render_parser() -> Parser:
    parser = Parser("playground render", "Draw the canvas, without a display.")
    _add_source_and_model(parser)
    _add_steps(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png|svg|pdf|gif")
    parser.add_argument("--width", type=_width, help="of a PNG or GIF, in pixels")
    return parser


def code_parser() -> Parser:
    parser = Parser("playground code", "Print a script that gives the same weights as fit.")
    _add_source_and_model(parser)
    _add_steps(parser)
    parser.add_argument("--style", choices=list(STYLES), default="numpy")
    return parser


def _add_steps(parser: Parser) -> None:
    parser.add_argument(
        "--steps", type=_whole, metavar="N", help="take exactly N steps (default: find the optimum)"
    )


def list_parser() -> Parser:
    parser = Parser("playground list", "List what is built in, one a line.")
    parser.add_argument("what", choices=["examples", "lessons"])
    return parser


def _add_source_and_model(parser: Parser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, help="a table, a scene, or a .lesson file")
    source.add_argument("--example", metavar="NAME", help="see: playground list examples")
    source.add_argument("--lesson", metavar="NAME[:PAGE]", help="see: playground list lessons")

    add = parser.add_argument_group("model").add_argument
    columns = "COL[,COL…]"
    add("--task", choices=[task.value for task in Task], help="default: judged from the target")
    add("--inputs", metavar=columns, help="names, or positions from 1 (default: the first two)")
    add("--target", metavar=columns, help="default: the last column")
    add("--degree", type=_whole, help="of the polynomial (default: 1)")
    add("--lambda", dest="lam", type=_lambda, help="strength of the penalty (default: 0)")
    add("--penalty", choices=list(PENALTIES), help="default: l2")
    add("--loss", choices=list(BINARY_LOSSES), help="for a binary task (default: cross-entropy)")
    add("--optimizer", choices=list(OPTIMIZERS), help="default: gd")
    add("--threshold", type=_any, help="the logit from which the answer is yes (default: 0)")
    add("--holdout", type=_share, metavar="FRACTION", help="of the points (default: 0)")
    add("--lr", dest="alpha", type=_alpha, help="learning rate (default: 1/L)")
    add("--scale", choices=[scale.value for scale in Scale], help="default: unit, to [-1, 1]")
    add("--seed", type=_whole, help="for everything random (default: 0)")

    add = parser.add_argument_group("reading a table").add_argument
    add("--sheet", metavar="NAME", help="of a workbook (default: the first)")
    add("--decimal", choices=[each.value for each in Decimal], help="the decimal mark")
    add("--date-order", choices=[each.value for each in DateOrder], help="day or month first")


def _number(text: str, accept: Callable[[float], bool], expected: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = nan
    if abs(number) > MAX_MAGNITUDE:
        raise argparse.ArgumentTypeError(f"“{text}” is beyond the limit of ±{MAX_MAGNITUDE:g}")
    if isnan(number) or not accept(number):
        raise argparse.ArgumentTypeError(f"expected {expected}, not “{text}”")
    return number


def _whole(text: str) -> int:
    return int(
        _number(text, lambda n: 0 <= n < 2**53 and n.is_integer(), "a whole number, 0 or more")
    )


def _width(text: str) -> int:
    return int(_number(text, lambda n: 200 <= n <= 8000, "a number from 200 to 8000"))


def _lambda(text: str) -> float:
    return _number(text, lambda number: number >= 0, "a number, 0 or more")


def _alpha(text: str) -> float:
    return _number(text, lambda number: number > 0, "a number above 0")


def _any(text: str) -> float:
    return _number(text, lambda _: True, "a number")


def _share(text: str) -> float:
    return _number(text, lambda number: 0 <= number < 1, "a fraction from 0 up to 1")


def _position(text: str) -> list[float]:
    return [_any(part) for part in text.split(",")]


def _speed(text: str) -> Speed:
    if text == "auto":
        return "auto"
    return inf if text == "max" else _number(text, lambda n: n >= 1, "auto, max, or 1 or more")
