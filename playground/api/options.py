"""The options, each declared once: as a flag of the commands, and as a keyword in Python."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from playground.api import values
from playground.files.tables.cells import Decimal
from playground.files.tables.dates import DateOrder
from playground.limits import Bounds
from playground.scene.setting import Setting
from playground.scene.settings import OFFERED
from playground.scene.view_options import Perspective

SETTINGS = {name: setting for name, setting in OFFERED.items() if setting.help}
COLUMNS, LINES = "COL[,COL…]", "LINE[,LINE…]"


@dataclass(frozen=True)
class Option:
    flag: str
    help: str
    metavar: str | None = None
    read: Callable[[object], object] = values.name
    choices: tuple[str, ...] = ()
    setting: str = ""  # the one that it sets, if any

    @cached_property
    def keyword(self) -> str:
        name = self.flag.removeprefix("--").replace("-", "_")
        return "lam" if name == "lambda" else name

    @cached_property
    def key(self) -> str:
        """Where its value is, among the options that were given."""
        return self.setting or self.keyword


def _choice(flag: str, help: str, among: Iterable[object], setting: str = "") -> Option:
    choices = {str(each): each for each in among}
    return Option(flag, help, None, partial(values.one_of, choices), tuple(choices), setting)


def _switch(flag: str, help: str) -> Option:
    return Option(flag, help, read=values.switch)


def _names(flag: str, help: str, metavar: str = COLUMNS) -> Option:
    return Option(flag, help, metavar, values.names)


def _for_setting(setting: Setting) -> Option:
    flag = setting.flag or f"--{setting.name}"
    if isinstance(bounds := setting.values, Bounds):
        return Option(flag, setting.help, read=bounds.read, setting=setting.name)
    return _choice(flag, setting.help, setting.choices, setting.name)


BUILT_IN = (
    Option("--example", "see: playground list examples", "NAME"),
    Option("--lesson", "see: playground list lessons", "NAME[:PAGE]"),
)
STUDENT = Option("--student", "whose data to use, in a personal lesson", "ID")
MODEL = (
    Option(
        "--formula",
        'such as "log(y) ~ a * b", in place of the next three, --drop and --degree',
        '"TARGET ~ TERMS"',
    ),
    _names("--inputs", "names, positions from 1, or all (default: the first two)"),
    _names("--target", "default: the last column"),
    _names("--categorical", "numeric inputs that are categories"),
    Option("--counts", "each row stands for this many points", "COL"),
    _names("--classes", "use only the rows of these classes", "A,B[,…]"),
    Option("--positive", "the positive class of a binary task", "NAME"),
    _names("--drop", "terms to leave out; 1 is the intercept", "TERM[,TERM…]"),
    *map(_for_setting, SETTINGS.values()),
    _names(
        "--save-columns", "save these with the scene, besides the columns in use", f"{COLUMNS}|all"
    ),
    Option("--seed", "for everything random (default: 0)", read=values.whole),
)
READING = (
    Option("--sheet", "of a workbook (default: the first visible table)", "NAME"),
    _choice("--decimal", "the decimal mark", Decimal),
    _choice("--date-order", "day, month, year", DateOrder),
    Option("--encoding", "such as cp1250 (default: Unicode, or Windows-1252)", "NAME"),
    Option("--header-row", "the line that names the columns; 0: none", "N", values.whole),
    _switch("--transpose", "each row is a variable"),
    Option(
        "--missing", "what marks a missing value, besides nothing", "TEXT[,TEXT…]", values.marks
    ),
    _switch("--match-case", "AA and Aa are different names"),
    Option("--skip", "leave out these lines, from 1", LINES, values.lines),
    Option(
        "--keep",
        "use these lines although they look like summaries",
        f"{LINES}|all",
        values.lines_or_all,
    ),
)
STEPS = Option("--steps", "take exactly N steps (default: find the optimum)", "N", values.whole)
RESULTS = (
    Option(
        "--predict",
        "predict at these numbers, dates or levels; may be repeated",
        "X[,X…]",
        values.places,
    ),
    _switch("--summary", "add R^2 or AUC, standard errors, p-values and 95%% intervals"),
    Option("--folds", "cross-validate; all leaves out one point at a time", "K|all", values.folds),
    Option("--save", "also save a .playground scene", "SCENE", values.path),
)
VIEW = _choice("--view", "all but flat are 3-D (default: flat)", Perspective)
PLAYING = (
    _switch("--play", "start training at once"),
    Option("--speed", "auto, max, or steps a second (at least 1)", read=values.speed),
)

OF_FIT = (*BUILT_IN, STUDENT, *MODEL, *READING, STEPS, *RESULTS)
OF_SHOW = (*BUILT_IN, STUDENT, *MODEL, *READING, VIEW, *PLAYING)
