"""A formula's text as names, numbers and signs, and the error that points at one of them."""

import re
from enum import StrEnum
from typing import NamedTuple
from unicodedata import category

from playground.limits import MAX_FORMULA_LENGTH, InputError

BARE_NAME = r"[^\W\d][\w.]*"
SHOWN_EITHER_SIDE = 30  # characters round a mistake
OTHER_SPELLINGS = {"**": "^", "−": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="}
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    |(?P<name>{BARE_NAME})
    |`(?P<quoted>(?:[^`\\]|\\.)*)`
    |(?P<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”)
    |(?P<sign>\*\*|[<>=!]=|%in%|\S)""",
    re.VERBOSE,
)


class Kind(StrEnum):
    NUMBER = "number"
    NAME = "name"
    QUOTED = "quoted"  # a name between backticks
    TEXT = "text"
    SIGN = "sign"
    END = "end"


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


class FormulaError(InputError):
    def __init__(self, sentence: str, formula: str, token: Token) -> None:
        self.sentence, self.start, self.end = sentence, token.start, token.end
        first, last = max(self.start - SHOWN_EITHER_SIDE, 0), self.start + SHOWN_EITHER_SIDE
        before = ("…" if first else "") + formula[first : self.start]
        after = formula[self.start : last] + ("…" if last < len(formula) else "")
        pointed = " ".join(f"{before}→{after}".split())
        super().__init__(f"{sentence} See character {self.start + 1:,} of the formula: {pointed}")


def tokens_of(formula: str) -> list[Token]:
    """The last is always the end."""
    if len(formula) > MAX_FORMULA_LENGTH:
        found = f"The formula has {len(formula):,} characters"
        raise InputError(f"{found}; the limit is {MAX_FORMULA_LENGTH:,}.")
    tokens = []
    for match in _TOKEN.finditer(_with_marks_as_letters(formula)):
        kind = Kind(str(match.lastgroup))
        text = formula[slice(*match.span(kind))]
        text = text[1:-1] if kind is Kind.TEXT else text
        if kind is Kind.SIGN:
            text = OTHER_SPELLINGS.get(text, text)
        tokens.append(Token(kind, re.sub(r"\\([\\`\"'])", r"\1", text), *match.span()))
        if kind is Kind.SIGN and text in "`\"'“":
            raise FormulaError(f"This {text} is never closed.", formula, tokens[-1])
    return [*tokens, Token(Kind.END, "", len(formula), len(formula))]


def _with_marks_as_letters(text: str) -> str:
    """Accents and vowel signs belong to a name, but a regular expression takes them for signs."""
    return text if text.isascii() else "".join("a" if category(c)[0] == "M" else c for c in text)


def quoted(name: str) -> str:
    """A column's name as a formula has it."""
    return name if re.fullmatch(BARE_NAME, _with_marks_as_letters(name)) else between("`", name)


def between(mark: str, text: str) -> str:
    return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark
