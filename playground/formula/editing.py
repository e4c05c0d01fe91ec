"""Changing a formula as a mouse would: each edit takes one and returns another."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from playground.formula.formula import Factor, Formula, Product
from playground.model.expressions import Call, Input


def with_term(formula: Formula, *factors: Factor) -> Formula:
    return formula.with_products([*formula.products, factors])


def without_term(formula: Formula, product: Product) -> Formula:
    return formula.with_products(each for each in formula.products if each != product)


def with_intercept(formula: Formula, is_wanted: bool) -> Formula:
    return replace(formula, has_intercept=is_wanted, terms_text="")


def with_factors(formula: Formula, change: Callable[[Factor], Factor]) -> Formula:
    return formula.with_products(map(change, product) for product in formula.products)


def form_of(formula: Formula, column: int) -> Factor | None:
    """The column by itself, as a category, or in a function such as log: whichever comes first."""
    return next((factor for factor in formula.factors if _is_form_of(factor, column)), None)


def with_column_as(formula: Formula, column: int, new: Factor) -> Formula:
    """The formula with a new factor in place of the column's form, wherever that stands. If it has
    none, the factor becomes a further term."""
    old = form_of(formula, column)
    if old is None:
        return with_term(formula, new)
    return with_factors(formula, lambda factor: new if factor == old else factor)


def _is_form_of(factor: Factor, column: int) -> bool:
    inner = factor.expression.inner if isinstance(factor.expression, Call) else factor.expression
    return inner == Input(column) and factor.degree == 1


def for_columns(
    formula: Formula, kept: Collection[int], added: Sequence[int], recoded: Mapping[int, bool]
) -> Formula:
    """The formula with only the terms that these columns can make, and one for each that is added.
    `recoded` says of some columns whether they are categories now."""

    def is_possible(factor: Factor) -> bool:
        inputs = factor.expression.inputs
        needs_numbers = factor.column is None and any(map(recoded.get, inputs))
        return all(index in kept for index in inputs) and not needs_numbers

    def marked(factor: Factor) -> Factor:
        column = factor.column
        if column is None or column not in recoded:
            return factor
        return Factor(Input(column), is_category=recoded[column])

    possible = [product for product in formula.products if all(map(is_possible, product))]
    new = [*added, *(index for index in kept if recoded.get(index))]
    formula = formula.with_products([*possible, *([Factor(Input(index))] for index in new)])
    formula = with_factors(formula, marked)
    return formula if formula.products else with_intercept(formula, True)
