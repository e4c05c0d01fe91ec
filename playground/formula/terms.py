"""From a formula to a basis's variables and terms, and back."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product
from math import prod

from playground.formula.formula import Factor, Formula, Product
from playground.limits import MAX_TERMS, InputError, max_degree
from playground.model.basis import CONSTANT, Basis, Term
from playground.model.coding import Coding, Level
from playground.model.expressions import Expression, Input, Number, Operation
from playground.model.polynomial import Polynomial
from playground.model.scaling import Scaling
from playground.names import position_of

Levels = Sequence[Sequence[str]]  # the names of each input's; none for a number
Monomial = list[Expression]  # the variables that it multiplies
Block = dict[int, bool]  # some categories, each with whether its baseline has a term too
TOO_MANY = f"The formula makes more terms than the limit of {MAX_TERMS}, counting each level's."


def basis_of(formula: Formula, levels: Levels) -> Polynomial:
    """Single terms come first, then pairs, and so on. A term that comes twice is kept once."""
    coder = _Coder(formula, levels)
    products = sorted(formula.products, key=len)
    monomials: dict[frozenset[tuple[Expression, int]], Monomial] = {}
    for monomial in (each for factors in products for each in coder.monomials(factors)):
        monomials.setdefault(frozenset(Counter(monomial).items()), monomial)
        if len(monomials) + formula.has_intercept > MAX_TERMS:
            raise InputError(TOO_MANY)
    used = {variable for monomial in monomials.values() for variable in monomial}
    in_order = (each for factor in formula.factors for each in coder.variables(factor))
    variables = tuple(each for each in dict.fromkeys(in_order) if each in used)
    place = {variable: n for n, variable in enumerate(variables)}
    terms = [tuple(sorted(map(place.__getitem__, each))) for each in monomials.values()]
    coding = Coding(tuple(map(len, levels)), variables)
    constant = [CONSTANT] if formula.has_intercept else []
    return Polynomial(coding, Scaling.identity(len(variables)), (*constant, *terms))


def transforms_of(formula: Formula) -> list[Expression]:
    """The formula's variables that are more than a column."""
    parts = (part for factor in formula.factors for part in _multiplicands(factor.expression))
    return [part for part in dict.fromkeys(parts) if not isinstance(part, Input)]


def formula_of(basis: Basis, declared: Collection[int]) -> Formula:
    """The nearest one: it has whole categories only. Those that are `declared` need a C(…)."""

    def factor(variable: Expression, power: int) -> Factor:
        if isinstance(variable, Level):
            return Factor(Input(variable.index), is_category=variable.index in declared)
        return Factor(Operation("^", variable, Number(float(power))) if power > 1 else variable)

    def factors(term: Term) -> Product:
        return tuple(factor(variables[n], power) for n, power in Counter(term).items())

    variables = basis.coding.variables
    of_variables = (term for term in basis.terms if term and term[-1] < len(variables))
    return Formula((), bool(basis.biases)).with_products(map(factors, of_variables))


class _Coder:
    """A category leaves out its baseline only where the terms before have stood in for it.
    So g + x:g has a slope for every level, and x * g has x and then each level's difference."""

    def __init__(self, formula: Formula, levels: Levels) -> None:
        self._levels = levels
        self._bases = {
            factor.expression.inputs[0]: factor.base
            for factor in formula.factors
            if factor.base is not None
        }
        # Each is the numeric part of a term, and some categories whose differences it has.
        self._covered: set[tuple[frozenset[Factor], frozenset[int]]] = set()
        if formula.has_intercept:
            self._covered.add((frozenset(), frozenset()))

    def variables(self, factor: Factor) -> Monomial:
        category = self._category(factor)
        if category is None:
            return self._parts(factor)
        return [mark for (mark,) in self._marks(category, with_baseline=True)]

    def monomials(self, factors: Product) -> Iterator[Monomial]:
        numbers = [factor for factor in factors if self._category(factor) is None]
        found = (self._category(factor) for factor in factors)
        categories = list(dict.fromkeys(each for each in found if each is not None))
        sizes = [*(each.degree for each in numbers), *(len(self._levels[n]) for n in categories)]
        if prod(sizes) > MAX_TERMS:
            raise InputError(TOO_MANY)
        for block in self._blocks(frozenset(numbers), categories):
            choices = [self._choices(factor, block) for factor in factors]
            for chosen in product(*reversed(choices)):  # the first factor changes fastest
                if monomial := [variable for part in chosen for variable in part]:
                    yield monomial

    def _choices(self, factor: Factor, block: Block) -> list[Monomial]:
        category = self._category(factor)
        if category is None:
            parts = self._parts(factor)
            return [parts * power for power in range(1, factor.degree + 1)]
        return self._marks(category, block.pop(category)) if category in block else [[]]

    def _blocks(self, numbers: frozenset[Factor], categories: list[int]) -> list[Block]:
        """The parts of this term that are new. Two that differ by one category's differences
        are joined, as that category in full."""
        subsets = (s for n in range(len(categories) + 1) for s in combinations(categories, n))
        blocks: list[Block] = []
        for subset in subsets:
            if (part := (numbers, frozenset(subset))) not in self._covered:
                self._covered.add(part)
                blocks.append(dict.fromkeys(subset, False))
        while _join_a_pair(blocks):
            pass
        return blocks

    def _category(self, factor: Factor) -> int | None:
        return factor.column if any(self._levels[n] for n in factor.expression.inputs) else None

    def _parts(self, factor: Factor) -> Monomial:
        """In a product, a column of yes and no is the 0/1 that marks its yes."""
        return [
            Level(part.index, 1, 2)
            if isinstance(part, Input) and self._levels[part.index]
            else part
            for part in _multiplicands(factor.expression)
        ]

    def _marks(self, category: int, with_baseline: bool) -> list[Monomial]:
        names = self._levels[category]
        base = position_of(
            self._bases.get(category, names[0]), names, "level", " among the rows used"
        )
        levels = (n for n in range(len(names)) if with_baseline or n != base)
        return [[Level(category, level, len(names))] for level in levels]


def _join_a_pair(blocks: list[Block]) -> bool:
    for place, shorter in enumerate(blocks):
        for longer in blocks[place + 1 :]:
            if len(longer) == len(shorter) + 1 and shorter.items() <= longer.items():
                (extra,) = longer.keys() - shorter.keys()
                if not longer[extra]:
                    longer[extra] = True
                    del blocks[place]
                    return True
    return False


def _multiplicands(expression: Expression) -> Monomial:
    """I(a^2 * b) is a product of the variables a, a and b, just as it is at degree 3."""
    if not isinstance(expression, Operation):
        return [expression]
    left, right, parts = expression.left, expression.right, []
    if expression.sign == "*" and left.inputs and right.inputs:
        parts = _multiplicands(left) + _multiplicands(right)
    elif expression.sign == "^" and isinstance(right, Number) and right.size in range(1, 16):
        parts = _multiplicands(left) * int(right.size)
    return parts if 0 < len(parts) <= max_degree(1) else [expression]
