"""Which of a table's columns to use: as stated, and otherwise guessed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from playground.files.tables.column import Column
from playground.files.tables.reading import ALL, Note
from playground.files.tables.table import Table
from playground.formula.formula import Formula
from playground.formula.reading import read_formula
from playground.limits import MAX_CLASSES, MAX_LEVELS, InputError
from playground.scene.dataset import Selection
from playground.scene.formulas import selection_for

MOST_NAMED = 8


@dataclass(frozen=True)
class Guess:
    selection: Selection
    notes: tuple[Note, ...] = ()


def choose(
    table: Table, inputs: Sequence[str] = (), targets: Sequence[str] = (), counts: str | None = None
) -> Guess:
    """Fill in what was not stated: the last column from the first two usable others."""
    counting = [] if counts is None else [table.column(counts)]
    is_all = [name.strip().casefold() for name in inputs] == [ALL]
    is_all &= ALL not in (column.name.casefold() for column in table.columns)
    if is_all or not (inputs and targets):
        table.refuse_if_sideways()
    stated = [] if is_all else [table.column(name) for name in inputs]
    predicted = [table.column(name) for name in targets] or [_target(table, stated + counting)]
    used = stated or _guessed_inputs(table, predicted + counting, is_all)
    if not used:
        target = predicted[0].name
        raise InputError(f"{table.name} has no column to be an input, besides “{target}”.")
    selection = Selection(tuple(c.index for c in used), tuple(c.index for c in predicted))
    selection = replace(selection, counts=counting[0].index if counting else None)
    chosen = {*used, *predicted, *counting}
    left_out = [column for column in table.columns if column not in chosen and column.sample]
    if not left_out or (stated and targets):
        return Guess(selection)
    named = [_with_reason(column) for column in left_out[:MOST_NAMED]]
    more = f", and {len(left_out) - MOST_NAMED:,} more" if len(left_out) > MOST_NAMED else ""
    return Guess(selection, (Note(f"Columns left out: {', '.join(named)}{more}."),))


def _guessed_inputs(table: Table, taken: list[Column], is_all: bool) -> list[Column]:
    offered = [column for column in _proper(table) if column not in taken]
    return list(filter(_is_usable, offered)) if is_all else _first_inputs(offered)


def choose_by_formula(table: Table, text: str, counts: str | None = None) -> tuple[Guess, Formula]:
    counting = None if counts is None else table.column(counts).index

    def others(targets: tuple[int, ...]) -> list[int]:
        usable = (column.index for column in _proper(table) if _is_usable(column))
        return [index for index in usable if index not in (*targets, counting)]

    names = [column.name for column in table.columns]
    formula = read_formula(text, names, others)
    if formula.target is None:
        raise InputError("A formula begins with its target, as in “y ~ a + b”.")
    selection = selection_for(formula, names, Selection((), (), counts=counting))
    if not selection.inputs:  # the bias alone still needs an axis to be drawn along
        spare = (c for c in table.columns if c.index not in (*selection.targets, counting))
        fullest = sorted(spare, key=lambda c: (c.is_missing.sum(), c.is_words))
        selection = replace(selection, inputs=tuple(column.index for column in fullest[:1]))
    return Guess(selection), formula


def suggest(table: Table) -> Guess:
    """A guess for the preview, where it can be corrected. It is that of `choose`, unless the last
    column is clearly nothing to predict. Then the target is a column of classes, or else the last
    of numbers."""

    def is_classes(column: Column) -> bool:
        distinct = len({*map(column.key_of, column.sample)})
        return column.is_words and 2 <= distinct <= MAX_CLASSES and not column.is_identifier

    def is_quantity(column: Column) -> bool:
        is_label = column.is_dates or column.is_no_input or column.name.casefold() == "year"
        return column.is_numeric and not is_label

    usual, columns = choose(table), _proper(table)[:100]
    others = [*filter(is_classes, columns), *filter(is_quantity, columns[::-1])]
    target = table.columns[usual.selection.targets[0]]
    if target in others or sum(column.is_numeric for column in columns) < 2:
        return usual
    unique = others and [column.name for column in columns].count(others[0].name) == 1
    return choose(table, targets=[others[0].name]) if unique else usual


def with_options(
    guess: Guess, table: Table, categorical: Sequence[str], classes: Sequence[str], positive: str
) -> Guess:
    columns = [table.column(name) for name in categorical]
    for column in columns:
        if column.index not in guess.selection.inputs:
            raise InputError(f"“{column.name}” is to be a category, but is not among the inputs.")
    indices = tuple(column.index for column in columns) or guess.selection.categorical
    stated = replace(guess.selection, categorical=indices, classes=(*classes,), positive=positive)
    return replace(guess, selection=stated)


def _proper(table: Table) -> list[Column]:
    """The columns of the table itself, without the remarks and results that stand beside it."""

    def is_sparse(column: Column) -> bool:
        return 2 * column.cells.count("") > len(column.cells)

    columns = [column for column in table.columns if column.index not in table.body.grid.unused]
    for place, column in enumerate(columns):
        if (
            place > 1
            and not column.named
            and all(not c.named or is_sparse(c) for c in columns[place:])
        ):
            is_apart = not column.sample or is_sparse(column)
            return columns[:place] if is_apart else columns
    return columns


def _with_reason(column: Column) -> str:
    if column.index in column.body.grid.unused:
        return f"{column.name} (as the file asks)"
    return f"{column.name} (an identifier)" if column.is_no_input else column.name


def _target(table: Table, inputs: list[Column]) -> Column:
    likeliest = [*filter(None, [table.marked_target]), *_proper(table)[::-1]]
    unused = (column for column in likeliest if column not in inputs and column.sample)
    some = list(islice(unused, 20))
    if not some:
        raise InputError(f"{table.name} has no column left to be the target.")
    plain = [column for column in some if not column.is_identifier]
    if len(plain) > 2 and plain[0].is_words and len(set(plain[0].cells)) == 1:
        del plain[0]  # the same word in every row is a remark
    return plain[0] if len(plain) > (not inputs) else some[0]


def _first_inputs(columns: list[Column]) -> list[Column]:
    """Numbers if there are any, or else categories, or else even what counts the rows."""
    numbers = list(islice((each for each in columns if each.is_numeric and _is_usable(each)), 2))
    categories = (each for each in columns if _is_usable(each))
    identifiers = (each for each in columns if each.is_numeric)
    return numbers or list(islice(categories, 2)) or list(islice(identifiers, 1))


def _is_usable(column: Column) -> bool:
    if column.is_no_input or not column.sample:
        return False
    return (
        column.is_numeric
        or 1 < len({*map(column.key_of, set(column.cells) - column.marks)}) <= MAX_LEVELS
    )
