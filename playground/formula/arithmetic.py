"""Reading the arithmetic that stands inside a function's brackets, or before the ~."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import nan, pi
from unicodedata import normalize

from playground.formula.tokens import FormulaError, Kind, Token, quoted, tokens_of
from playground.limits import MAX_FORMULA_DEPTH, MAX_MAGNITUDE, MAX_OPERATIONS, InputError
from playground.model.expressions import (
    COMPARISONS,
    FUNCTIONS,
    Call,
    Comparison,
    Expression,
    Input,
    Negative,
    Number,
    Operation,
    Word,
)
from playground.names import nearest

MOST_NAMED = 12
CATEGORY_MAKERS = ("C", "factor", "as.factor")
WHOLE_TERMS = ("poly", *CATEGORY_MAKERS)
OTHER_WAYS = {
    "relevel": 'C(x, base="level")', "ln": "log(x)",
    "log10": "I(log(x) / log(10))", "log2": "I(log(x) / log(2))", "log1p": "log(1 + x)",
}  # fmt: skip
UNSUPPORTED = {
    "offset": "For least squares, take it from the target, as in I(y - a) ~ x. For counts, the "
    "nearest is log(a) as a term, whose weight is then fitted.",
    "cbind": "For successes and failures, give each a row, with its number in a column of counts.",
    "scale": "Leave it out: inputs are scaled for training anyway. For weights in standard "
    "deviations, put in the numbers, as in I((x - 50) / 10).",
}
LevelCode = Callable[[int, str], float]
"""The number that stands for a level, given its column and its name."""


def no_levels(column: int, name: str) -> float:
    """It does for a formula that is only read, and not worked out."""
    return nan


class ArithmeticReader:
    """A reader that goes through the tokens once, with a method for each rank of sign."""

    def __init__(self, text: str, names: Sequence[str], code_of: LevelCode = no_levels) -> None:
        self.text, self.names, self._code_of = text, names, code_of
        self.numbers: set[int] = set()  # the columns that arithmetic is done on
        self.words: list[tuple[int, Token]] = []  # the levels that columns are compared with
        self.mentioned: dict[int, Token] = {}  # where each column was first named
        self._tokens, self._place = tokens_of(text), 0
        self._depth = self._operations = 0
        self._alike: dict[str, list[int]] = defaultdict(list)
        for index, name in enumerate(names):
            self._alike[_loosely(name)].append(index)

    @property
    def next(self) -> Token:
        return self._tokens[self._place]

    def has_sign(self, sign: str) -> bool:
        return any(token[:2] == (Kind.SIGN, sign) for token in self._tokens)

    def is_at(self, *signs: str) -> bool:
        return self.next.kind is Kind.SIGN and self.next.text in signs

    @property
    def called(self) -> str | None:
        """The name of the function that comes next, if one does."""
        is_call = self.next.kind is Kind.NAME and self._tokens[self._place + 1].text == "("
        return self.next.text if is_call else None

    def take(self) -> Token:
        token = self.next
        self._place += token.kind is not Kind.END
        return token

    def takes(self, sign: str) -> bool:
        return self.is_at(sign) and bool(self.take())

    def mistake(self, sentence: str, token: Token | None = None) -> FormulaError:
        return FormulaError(sentence, self.text, token or self.next)

    def unexpected(self, wanted: str) -> FormulaError:
        token, before = self.next, self._tokens[max(self._place - 1, 0)]
        if token.kind is Kind.END:
            return self.mistake(f"The formula ends where {wanted} should come.")
        sentence = f"“{token.text[:30]}” stands where {wanted} should come."
        if self.is_at(*COMPARISONS):
            sentence += " A comparison has two sides, and goes inside I(…), as in I(a > 3)."
        if token.kind is Kind.TEXT or (before.kind is Kind.NAME and token.kind is not Kind.SIGN):
            sentence += " A name with spaces or signs goes between backticks, as in `fuel use`."
        return self.mistake(sentence)

    def require_end(self) -> None:
        if self.next.kind is not Kind.END:
            raise self.unexpected("a sign such as + or the end")

    @contextmanager
    def brackets(self) -> Iterator[None]:
        opening = self.take()
        self._depth += 1
        if self._depth > MAX_FORMULA_DEPTH:
            raise self.mistake(f"Brackets may be {MAX_FORMULA_DEPTH} deep at most.", opening)
        yield
        self._depth -= 1
        if self.next.kind is Kind.END:
            raise self.mistake("This bracket is never closed.", opening)
        if not self.takes(")"):
            raise self.unexpected("a closing bracket")

    def arithmetic(self) -> Expression:
        """Read an expression, which must use at least one column."""
        first, self._operations = self.next, 0
        return self.varying(self._compared(), first)

    def operand(self) -> Expression:
        """A column or a function of some."""
        first, self._operations = self.next, 0
        is_bare = not (self.called or first.text == "pi")
        return Input(self.column()) if is_bare else self.varying(self._atom(), first)

    def varying(self, expression: Expression, token: Token) -> Expression:
        if not expression.inputs:
            raise self.mistake("This has no column in it, so it is the same in every row.", token)
        return expression

    def _compared(self) -> Expression:
        is_with_word = self._is_with_word()
        left = Input(self.column()) if is_with_word else self._sum()
        if self.is_at("="):
            raise self.mistake("To ask whether two things are equal, write ==.")
        if not self.is_at(*COMPARISONS):
            return left
        sign = self._sign()
        return Comparison(sign, left, self._word_of(*left.inputs) if is_with_word else self._sum())

    def _is_with_word(self) -> bool:
        """Whether a column is about to be compared with one of its levels."""
        ahead = self._tokens[self._place + 1 : self._place + 3]
        return len(ahead) == 2 and ahead[0].text in ("==", "!=") and ahead[1].kind is Kind.TEXT

    def _word_of(self, column: int) -> Word:
        self.words.append((column, token := self.take()))
        try:
            return Word(self._code_of(column, token.text), token.text)
        except InputError as refusal:
            raise self.mistake(str(refusal), token) from None

    def _sum(self) -> Expression:
        total = self._product()
        while self.is_at("+", "-"):
            total = Operation(self._sign(), total, self._product())
        return total

    def _product(self) -> Expression:
        product = self._signed()
        while self.is_at("*", "/"):
            product = Operation(self._sign(), product, self._signed())
        return product

    def _signed(self) -> Expression:
        if self.is_at("+", "-"):
            return Negative(self._signed()) if self._sign() == "-" else self._signed()
        base = self._atom()
        return Operation(self._sign(), base, self._signed()) if self.is_at("^") else base

    def _sign(self) -> str:
        self._operations += 1
        if self._operations > MAX_OPERATIONS:
            raise self.mistake(f"One term may have {MAX_OPERATIONS} signs of arithmetic at most.")
        return self.take().text

    def _atom(self) -> Expression:
        if self.called:
            return self._call()
        if self.is_at("("):
            with self.brackets():
                return self._compared()
        if self.next.kind is Kind.NUMBER:
            if float(self.next.text) > MAX_MAGNITUDE:
                raise self.mistake(f"This number is beyond the limit of {MAX_MAGNITUDE:g}.")
            return Number(float(self.take().text))
        if self.next[:2] == (Kind.NAME, "pi") and "pi" not in self.names:
            self.take()
            return Number(pi)
        self.numbers.add(column := self.column())
        return Input(column)

    def _call(self) -> Expression:
        token = self.take()
        if token.text != "I" and token.text not in FUNCTIONS:
            raise self.mistake(_why_no_function(token.text), token)
        with self.brackets():
            inner = self._compared()
            if self.is_at(","):
                raise self.mistake(f"{token.text} takes one thing between its brackets.")
        return inner if token.text == "I" else Call(token.text, inner)

    def column(self) -> int:
        if self.next.kind not in (Kind.NAME, Kind.QUOTED):
            raise self.unexpected("a column")
        token = self.take()
        alike = self._alike.get(_loosely(token.text), [])
        matches = [index for index in alike if self.names[index] == token.text] or alike
        if len(matches) > 1:
            raise self.mistake(f"Several columns are called “{token.text[:40]}”.", token)
        if not matches:
            raise self.mistake(self._why_no_column(token.text), token)
        self.mentioned.setdefault(matches[0], token)
        return matches[0]

    def _why_no_column(self, name: str) -> str:
        lacking = f"There is no column “{name[:40]}”."
        longer = (each for each in self.names if each.casefold().startswith(name.casefold() + " "))
        if meant := next(longer, None) or nearest(name, self.names):
            return f"{lacking} Did you mean {quoted(meant)}?"
        more = ", …" if len(self.names) > MOST_NAMED else "."
        return f"{lacking} There are: {', '.join(map(quoted, self.names[:MOST_NAMED]))}{more}"


def read_arithmetic(text: str, names: Sequence[str], code_of: LevelCode = no_levels) -> Expression:
    reader = ArithmeticReader(text, names, code_of)
    expression = reader.arithmetic()
    reader.require_end()
    return expression


def _loosely(name: str) -> str:
    """Capitals do not count, and x₁ is x1."""
    return " ".join(normalize("NFKC", name).casefold().split()) if "²" not in name else name


def _why_no_function(name: str) -> str:
    if name in WHOLE_TERMS:
        return f"{name}(…) makes terms, so it cannot be the target or stand inside arithmetic."
    if name in UNSUPPORTED:
        return f"{name}(…) is not supported. {UNSUPPORTED[name]}"
    lacking, known = f"There is no function “{name[:40]}”.", [*FUNCTIONS, "I", "poly", "C"]
    if name in OTHER_WAYS:
        return f"{lacking} Write {OTHER_WAYS[name]}."
    return f"{lacking} There are: {', '.join(known)}."
