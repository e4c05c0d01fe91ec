"""How numbers and terms are written: as plain text, on screen, in rich text and in LaTeX."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from math import isfinite

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_COMPARING = {"<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}
_IN_LATEX = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne"}


@dataclass(frozen=True)
class Notation:
    subscript: Callable[[int], str]
    power: Callable[[int], str]
    times: str = ""
    letter: str = "{}"
    exponent: str = "e{}"
    minus: str = "−"
    bump: str = "ψ"
    pi: str = "π"
    dot: str = "·"  # where a product needs a sign
    function: Callable[[str], str] = str
    raised: Callable[[str], str] = "^{}".format  # for a power that is no whole number
    arithmetic: str = "({})"  # round a sum or a ratio that is one variable
    comparing: Callable[[str], str] = lambda sign: _COMPARING.get(sign, sign)
    names_levels: bool = False  # if not, a level is written as its number

    def symbol(self, letter: str, index: int | None = None) -> str:
        return self.letter.format(letter) + ("" if index is None else self.subscript(index))

    def variables(self, letter: str, count: int) -> list[str]:
        """The symbols for so many variables: x alone, or x₁, x₂, …"""
        return [self.symbol(letter, None if count == 1 else n + 1) for n in range(count)]

    def figure(self, formatted: str) -> str:
        """A number as Python formats it, with its exponent and its signs rewritten."""
        mantissa, _, exponent = formatted.partition("e")
        text = mantissa + (self.exponent.format(int(exponent)) if exponent else "")
        return text.replace("-", self.minus)

    def number(self, value: float, digits: int = 3) -> str:
        """Write a value to this many significant digits, with no exponent for everyday sizes."""
        if not isfinite(value):
            return "too large"
        rounded = float(f"{value:.{digits}g}") + 0.0  # adding 0 turns −0 into 0
        return self.figure(f"{rounded:.{max(digits, 6)}g}")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS).replace("-", "⁻")


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


PLAIN = Notation(
    str,
    "^{}".format,
    times="*",
    minus="-",
    bump="bump",
    pi="pi",
    dot="*",
    arithmetic="I({})",
    comparing=str,
    names_levels=True,
)
SCREEN = Notation(subscript, lambda power: str(power).translate(_SUPERSCRIPTS))
# For the terms of named columns.
WORDS = replace(SCREEN, times=" × ", bump="bump ", subscript=str, names_levels=True)
HTML = Notation(
    "<sub>{}</sub>".format,
    "<sup>{}</sup>".format,
    letter="<i>{}</i>",
    exponent="×10<sup>{}</sup>",
    raised="<sup>{}</sup>".format,
    comparing=lambda sign: escape(SCREEN.comparing(sign)),
)
LATEX = Notation(
    "_{{{}}}".format,
    "^{{{}}}".format,
    times=r"\,",
    exponent=r" \times 10^{{{}}}",
    minus="-",
    bump=r"\psi",
    pi=r"\pi ",
    dot=r" \cdot ",
    function=r"\operatorname{{{}}}".format,
    raised="^{{{}}}".format,
    comparing=lambda sign: _IN_LATEX.get(sign, sign),
)
PYTHON = replace(
    PLAIN,
    power="**{}".format,
    pi="math.pi",
    dot=" * ",
    function=lambda name: name if name == "abs" else f"math.{name}",
    raised="**{}".format,
    arithmetic="{}",
    names_levels=False,
)
number = SCREEN.number
