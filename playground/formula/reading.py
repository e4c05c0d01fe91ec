"""Reading a formula. Outside a function's brackets, the signs work on sets of terms."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from playground.formula.arithmetic import CATEGORY_MAKERS, ArithmeticReader, LevelCode, no_levels
from playground.formula.formula import Factor, Formula
from playground.formula.tokens import Kind, Token
from playground.limits import MAX_TERMS, max_degree
from playground.model.expressions import Expression, Input

MOST_PAIRS = 1_000_000  # of terms multiplied together, so that no formula takes long to read
Terms = list[frozenset[int]]  # each has the numbers of its factors
Others = Callable[[tuple[int, ...]], Sequence[int]]
"""The columns that a dot stands for, given those in the target."""


def read_formula(
    text: str, names: Sequence[str], others: Others = lambda _: (), code_of: LevelCode = no_levels
) -> Formula:
    """The target and its ~ may be left out."""
    return _FormulaReader(text, names, others, code_of).formula()


class _FormulaReader(ArithmeticReader):
    def __init__(self, text: str, names: Sequence[str], others: Others, code_of: LevelCode) -> None:
        super().__init__(text, names, code_of)
        self._others, self._target_columns = others, tuple[int, ...]()
        self._factors: dict[Factor, int] = {}
        self._has_intercept, self._is_removing = True, False
        self._dot: Terms | None = None
        self._pairs, self._remark = 0, ""

    def formula(self) -> Formula:
        target = self._target()
        self.mentioned, first = {}, self.next
        terms = self._terms()
        self.require_end()
        factors = list(self._factors)
        products = tuple(tuple(factors[n] for n in sorted(term)) for term in terms)
        if not (products or self._has_intercept):
            raise self.mistake("This leaves no term at all.", first)
        typed = "" if self._dot is not None else self.text[first.start :].strip()
        mentioned = tuple(self.mentioned)
        as_read = (mentioned, self.text, typed, self._remark)
        return Formula(
            products,
            self._has_intercept,
            target,
            *as_read,
            frozenset(self.numbers),
            tuple(self.words),
        )

    def _target(self) -> Expression | None:
        if self.takes("~") or not self.has_sign("~"):
            return None
        target = self.arithmetic()
        if not self.takes("~"):
            raise self.unexpected("the ~")
        self._target_columns = target.inputs
        return target

    def _terms(self) -> Terms:
        terms: Terms = []
        sign, was_removing = self.take().text if self.is_at("+", "-") else "+", self._is_removing
        while True:
            self._is_removing = was_removing != (sign == "-")
            more = self._intercept() if self.next.kind is Kind.NUMBER else self._crossed()
            if sign == "+":
                terms = self._distinct(chain(terms, more))
            else:
                removed = set(more)
                terms = [term for term in terms if term not in removed]
            if not self.is_at("+", "-"):
                self._is_removing = was_removing
                return terms
            sign = self.take().text
            while self.is_at("+", "-"):  # as in a + -1
                second = self.take()
                sign = "+" if second.text == sign else "-"
                if second.text == "-" and self.next.kind is not Kind.NUMBER:
                    advice = "To leave a term out, write - a. To negate it, write + I(-a)."
                    raise self.mistake(f"Two signs stand together. {advice}", second)

    def _intercept(self) -> Terms:
        token = self.take()
        if float(token.text) not in (0, 1) or self.is_at("*", "/", ":", "^"):
            advice = "Arithmetic goes inside I(…), and a name that is a number between backticks."
            raise self.mistake(f"Only 0 and 1 can stand alone. {advice}", token)
        self._has_intercept = bool(float(token.text)) != self._is_removing
        return []

    def _crossed(self) -> Terms:
        """a * b is a + b + a:b."""
        terms = self._multiplied()
        while self.takes("*"):
            more = self._multiplied()
            terms = self._distinct(chain(terms, more, self._products(terms, more)))
        if self.is_at("/", "%in%"):
            nesting = "Nesting is not supported: for b within a, write a + a:b."
            raise self.mistake(f"{nesting} To divide, write I(a / b).")
        return terms

    def _multiplied(self) -> Terms:
        terms = self._raised()
        while self.takes(":"):
            terms = self._distinct(self._products(terms, self._raised()))
        return terms

    def _raised(self) -> Terms:
        """(a + b + c)^2 is (a + b + c) * (a + b + c), in which a:a is just a."""
        first, terms = self.next, self._group()
        if not self.is_at("^"):
            return terms
        base = self.text[first.start : self.take().start].strip()[:40]
        power, raised = self._whole(MAX_TERMS), terms
        for _ in range(min(power, len(terms)) - 1):
            raised = self._distinct(chain(raised, self._products(terms, raised)))
        if len(terms) == 1 < power:
            self._remark = (
                f"In a formula, {base}^{power} means just {base}, as it does in R. "
                f"For the power, write I({base}^{power})."
            )
        return raised

    def _group(self) -> Terms:
        token = self.next
        if self.is_at("("):
            with self.brackets():
                return self._terms()
        if self.takes("."):
            return self._everything(token)
        if token.kind is Kind.NUMBER:
            raise self.mistake("A number cannot multiply a term. Arithmetic goes inside I(…).")
        if self.called == "poly":
            return self._term_of(self._polynomial())
        if self.called in CATEGORY_MAKERS:
            return self._term_of(self._category())
        return self._term_of(Factor(self.operand(), token=token))

    def _everything(self, token: Token) -> Terms:
        if self._dot is None:
            columns = self._others(self._target_columns)
            if not columns:
                raise self.mistake("There is no other column for the dot to stand for.", token)
            for column in columns:
                self.mentioned.setdefault(column, token)
            terms = (self._term_of(Factor(Input(column), token=token)) for column in columns)
            self._dot = self._distinct(chain.from_iterable(terms))
        return self._dot

    def _polynomial(self) -> Factor:
        token = self.take()
        with self.brackets():
            expression = self.arithmetic()
            if not self.takes(","):
                raise self.mistake("poly needs a degree, as in poly(x, 3).")
            self._keyword("degree")
            degree = self._whole(max_degree(1))
            if self.takes(",") and not (self._keyword("raw") and self._word("TRUE", "True", "T")):
                raise self.mistake("poly takes a column and a degree, and gives raw powers.")
        return Factor(expression, degree, token=token)

    def _category(self) -> Factor:
        token, base = self.take(), None
        with self.brackets():
            column = self.column()
            if self.takes(","):
                is_named = self._keyword("base") and self.next.kind not in (Kind.SIGN, Kind.END)
                if not is_named:
                    raise self.mistake('A baseline is written as in C(size, base="Medium").')
                token = self.take()
                base = token.text
        return Factor(Input(column), is_category=True, base=base, token=token)

    def _word(self, *words: str) -> bool:
        return self.next.kind is Kind.NAME and self.next.text in words and bool(self.take())

    def _keyword(self, name: str) -> bool:
        return self._word(name) and self.takes("=")

    def _whole(self, most: int) -> int:
        size = float(self.next.text) if self.next.kind is Kind.NUMBER else 0
        if not (1 <= size <= most and size % 1 == 0):
            advice = "Any other power goes inside I(…)."
            raise self.mistake(f"This must be a whole number from 1 to {most}. {advice}")
        self.take()
        return int(size)

    def _term_of(self, factor: Factor) -> Terms:
        return [frozenset([self._factors.setdefault(factor, len(self._factors))])]

    def _products(self, first: Terms, second: Terms) -> Iterable[frozenset[int]]:
        self._pairs += len(first) * len(second)
        if self._pairs > MOST_PAIRS:
            raise self.mistake(f"This multiplies over {MOST_PAIRS:,} pairs of terms, the limit.")
        return (a | b for a in first for b in second)

    def _distinct(self, terms: Iterable[frozenset[int]]) -> Terms:
        distinct: dict[frozenset[int], None] = {}
        for term in terms:
            distinct[term] = None
            if len(distinct) > MAX_TERMS:
                raise self.mistake(f"This makes more terms than the limit of {MAX_TERMS}.")
        return list(distinct)
