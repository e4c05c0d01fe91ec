"""The commands' arguments."""

import argparse
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from playground import __version__
from playground.api import options, values
from playground.api.options import Option
from playground.limits import InputError

OTHER_COMMANDS = """other commands:
  playground fit SOURCE [options]   train, and print the result
  playground render SOURCE -o OUT   draw the canvas as PNG, SVG, PDF, GIF or HTML
  playground code SOURCE --style S  print a script that gives the same weights
  playground publish LESSON -o OUT  write the students' copy of a lesson
  playground handout LESSON -o OUT  print lessons as a PDF
  playground mark HANDIN...         mark students' hand-ins
  playground list examples|lessons  name what is built in"""
PICTURES = (".png", ".svg", ".pdf", ".gif", ".html")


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
    _add(parser, options.VIEW, *options.PLAYING)
    parser.add_argument("--version", action="version", version=f"Linear Playground {__version__}")
    return parser


def fit_parser() -> Parser:
    parser = _training_parser("fit", "Train a model and print it.")
    _add(parser, *options.RESULTS)
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def render_parser() -> Parser:
    parser = _training_parser("render", "Draw the canvas, without a display.")
    kinds = "OUT." + "|".join(suffix[1:] for suffix in PICTURES)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar=kinds)
    width = Option("--width", "of a PNG or an animation, in pixels", read=values.pixels)
    height = Option("--height", "likewise; without both, the picture is 16:9", read=values.pixels)
    _add(parser, options.VIEW, width, height)
    return parser


def code_parser() -> Parser:
    from playground.files.scripts import STYLES

    parser = _training_parser("code", "Print a script that gives the same weights as fit.")
    parser.add_argument("--style", choices=list(STYLES), default="numpy")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write it to this file")
    return parser


def _training_parser(command: str, description: str) -> Parser:
    parser = Parser(f"playground {command}", description)
    _add_source_and_model(parser)
    _add(parser, options.STEPS)
    return parser


def list_parser() -> Parser:
    parser = Parser("playground list", "List what is built in, one a line.")
    parser.add_argument("what", choices=["examples", "lessons"])
    return parser


def _add_source_and_model(parser: Parser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, help="a table, a scene, or a .lesson file")
    _add(source, *options.BUILT_IN)
    _add(parser, options.STUDENT)
    _add(parser.add_argument_group("model"), *options.MODEL)
    _add(parser.add_argument_group("reading a table"), *options.READING)


def _add(group: argparse._ActionsContainer, *declared: Option) -> None:
    for option in declared:
        add = partial(group.add_argument, option.flag, dest=option.key, help=option.help)
        if option.read is values.switch:
            add(action="store_true", default=None)
        elif option.read is values.places:
            add(action="append", metavar=option.metavar)
        elif option.choices:
            add(type=partial(_read, option), metavar=f"{{{','.join(option.choices)}}}")
        else:
            add(type=partial(_read, option), metavar=option.metavar)


def _read(option: Option, text: str) -> object:
    try:
        return option.read(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(error) from error
