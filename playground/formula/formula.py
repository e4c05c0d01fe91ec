"""A formula once it has been read. Columns are known by their positions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from playground.formula.tokens import Kind, Token, between, quoted
from playground.model.expressions import Expression, Input
from playground.notation import PLAIN, Notation


@dataclass(frozen=True)
class Factor:
    """What terms are products of: a, log(a), poly(a, 3) or C(a)."""

    expression: Expression
    degree: int = 1  # of poly
    is_category: bool = False  # whether C says so. A column of words is one anyway
    base: str | None = None
    token: Token = field(default=Token(Kind.END, "", 0, 0), compare=False)

    @property
    def column(self) -> int | None:
        """The one that it is, if it does no arithmetic."""
        is_plain = isinstance(self.expression, Input) and self.degree == 1
        return self.expression.inputs[0] if is_plain else None

    def written(self, names: Sequence[str], notation: Notation = PLAIN) -> str:
        inner = self.expression.written(names, notation)
        if self.base is not None:
            return "C({}, base={})".format(inner, between('"', self.base))
        if self.is_category:
            return f"C({inner})"
        if self.degree > 1:
            return f"poly({inner}, {self.degree})"
        return self.expression.as_factor(names, notation)


Product = tuple[Factor, ...]


@dataclass(frozen=True)
class Formula:
    products: tuple[Product, ...]  # its terms, in the order in which they were written
    has_intercept: bool = True
    target: Expression | None = None
    mentioned: tuple[int, ...] = field(default=(), compare=False)  # columns, as the text has them
    text: str = field(default="", compare=False)  # which its factors' tokens point into
    terms_text: str = field(default="", compare=False)  # as typed, unless a dot stood for some
    remark: str = field(default="", compare=False)  # on what is allowed, but hardly meant
    numbers: frozenset[int] = field(default=frozenset(), compare=False)  # columns in arithmetic
    words: tuple[tuple[int, Token], ...] = field(default=(), compare=False)  # as in I(a == "b")

    @property
    def factors(self) -> list[Factor]:
        """The distinct factors, in the order in which they first appear."""
        distinct = dict.fromkeys(factor for product in self.products for factor in product)
        return sorted(distinct, key=lambda factor: factor.token.start)

    @property
    def inputs(self) -> tuple[int, ...]:
        """The columns that its terms read, in the order in which they first appear."""
        used = dict.fromkeys(n for factor in self.factors for n in factor.expression.inputs)
        return tuple(n for n in dict.fromkeys([*self.mentioned, *used]) if n in used)

    @property
    def categories(self) -> tuple[int, ...]:
        """The columns that stand in a C(…)."""
        marked = (factor.expression.inputs[0] for factor in self.factors if factor.is_category)
        return tuple(dict.fromkeys(marked))

    def with_products(self, products: Iterable[Iterable[Factor]]) -> "Formula":
        """The formula with these products, less any that are repeated."""
        factors = (tuple(dict.fromkeys(product)) for product in products)
        distinct: dict[frozenset[Factor], Product] = {}
        for product in factors:
            distinct.setdefault(frozenset(product), product)
        if (new := tuple(distinct.values())) == self.products:
            return self
        return replace(self, products=new, mentioned=(), terms_text="")

    def written(self, names: Sequence[str]) -> str:
        target = self.target.written([*map(quoted, names)], PLAIN) if self.target else ""
        return f"{target} ~ {self.written_terms(names)}".lstrip()

    def written_terms(self, names: Sequence[str]) -> str:
        """What stands after the ~. It names no column but those that it reads."""
        if self.terms_text and set(self.mentioned) == set(self.inputs):
            return self.terms_text
        spelt = [*map(quoted, names)]
        terms = [":".join(each.written(spelt) for each in product) for product in self.products]
        return " + ".join(terms if self.has_intercept else ["0", *terms]) or "1"
