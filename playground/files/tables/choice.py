"""What the user says about a table's columns, and what is guessed where they say nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from playground.files.tables.offer import Offer
from playground.files.tables.reading import ALL, Note
from playground.formula.formula import Formula
from playground.formula.reading import read_formula
from playground.limits import MAX_CLASSES, MAX_LEVELS, InputError
from playground.model.tasks import Task
from playground.names import Names, listed
from playground.scene.column import Column
from playground.scene.dataset import Dataset, Selection
from playground.scene.formulas import selection_for

MOST_NAMED = 8
Columns = Names | tuple[int, ...]


@dataclass(frozen=True)
class Choice:
    """Each field is an option of the same name."""

    formula: str | None = None
    inputs: Columns | None = None
    target: Columns | None = None
    categorical: Columns | None = None
    counts: str | int | None = None
    classes: Names | None = None
    positive: str | None = None
    task: Task | None = None

    @classmethod
    def of(cls, selection: Selection, data: Dataset, task: Task | None) -> "Choice":
        """The classes go by name, since another reading of the file may number them anew."""
        label, positive = data.columns[selection.targets[0]].label, selection.positive
        categorical = tuple(index for index in selection.categorical if index in selection.inputs)
        columns = (selection.inputs, selection.targets, categorical, selection.counts)
        classes = tuple(map(label, selection.classes))
        return cls(None, *columns, classes, None if positive is None else label(positive), task)

    def with_classes(self, selection: Selection, target: Column) -> Selection:
        if self.classes:
            names = listed(self.classes, [*map(target.label, target.distinct[:MAX_LEVELS])])
            classes = tuple(sorted({*map(target.value_called, names)}))
            selection = replace(selection, classes=classes, positive=None)
        return (
            replace(selection, positive=target.value_called(self.positive))
            if self.positive
            else selection
        )


class Chosen(NamedTuple):
    selection: Selection
    formula: Formula | None = None
    notes: tuple[Note, ...] = ()


def columns_for(offer: Offer, choice: Choice) -> Chosen:
    """What is not stated stays as a scene has it. Otherwise the last column is predicted, from the
    first two usable others."""
    old = offer.scene.data.selection if offer.scene else Selection((), ())
    old = old if choice.counts is None else replace(old, counts=offer.index_of(choice.counts))
    if choice.formula is not None:
        return _by_formula(offer, choice.formula, old)
    counts = [] if old.counts is None else [old.counts]
    is_all = _is_all(offer, choice.inputs)
    if is_all or not (choice.inputs and choice.target):
        offer.refuse_if_sideways()
    stated = None if is_all else indices(offer, choice.inputs)
    targets = indices(offer, choice.target) or _unless_taken(
        old.targets, [*(stated or ()), *counts]
    )
    targets = targets or (_target(offer, [*(stated or ()), *counts]),)
    taken = [*targets, *counts]
    kept = (
        ()
        if is_all
        else _unless_taken(old.inputs, counts if old.response and not choice.target else taken)
    )
    inputs = stated if stated is not None else kept or _guessed_inputs(offer, taken, is_all)
    categorical = indices(offer, choice.categorical)
    for index in {*(categorical or ())} - {*inputs}:
        raise InputError(
            f"“{offer.names[index]}” is to be a category, but is not among the inputs."
        )
    selection = old.aimed_at(targets, "" if choice.target else old.response)
    selection = replace(selection, inputs=inputs, categorical=categorical or old.categorical)
    is_guess = not ((stated or kept) and (choice.target or old.targets))
    return Chosen(selection, None, _left_out(offer, selection) if is_guess else ())


def indices(offer: Offer, columns: Columns | None) -> tuple[int, ...] | None:
    if columns is None or columns == "":
        return None
    wanted = (
        listed(columns, [*offer.names, *offer.wordings]) if isinstance(columns, str) else columns
    )
    return tuple(map(offer.index_of, wanted))


def _is_all(offer: Offer, inputs: Columns | None) -> bool:
    names = (inputs,) if isinstance(inputs, str) else inputs or ()
    is_all = [str(name).strip().casefold() for name in names] == [ALL]
    return is_all and ALL not in map(str.casefold, offer.names)


def _unless_taken(columns: tuple[int, ...], taken: Sequence[int]) -> tuple[int, ...]:
    return () if {*columns} & {*taken} else columns


def _left_out(offer: Offer, selection: Selection) -> tuple[Note, ...]:
    def with_reason(index: int) -> str:
        if index in offer.unused:
            return f"{offer.names[index]} (as the file asks)"
        return offer.names[index] + " (an identifier)" * offer[index].traits.is_no_input

    others = sorted({*range(len(offer.names))} - selection.in_use)
    if not (others := [*filter(offer.is_worth_naming, others)]):
        return ()
    more = f", and {len(others) - MOST_NAMED:,} more" if len(others) > MOST_NAMED else ""
    return (Note(f"Columns left out: {', '.join(map(with_reason, others[:MOST_NAMED]))}{more}."),)


def _by_formula(offer: Offer, text: str, old: Selection) -> Chosen:
    has_dot = False

    def others(targets: tuple[int, ...]) -> Sequence[int]:
        nonlocal has_dot
        has_dot = True
        return _usable(
            offer, (n for n in offer.proper if n not in (*(targets or old.targets), old.counts))
        )

    formula = read_formula(text, offer.names, others)
    if not (formula.target or old.targets):
        raise InputError("A formula begins with its target, as in “y ~ a + b”.")
    selection = selection_for(
        formula, offer.names, old, offer.scene.data.columns if offer.scene else ()
    )
    if not selection.inputs:  # the bias alone still needs an axis to be drawn along
        spare = (n for n in offer.proper if n not in selection.in_use)
        columns = offer.table({}, keeps_all=True).columns
        fullest = sorted(
            spare, key=lambda n: (np.isnan(columns[n].values).sum(), columns[n].is_words)
        )
        selection = replace(selection, inputs=tuple(fullest[:1]))
    named = replace(selection, inputs=formula.mentioned)
    return Chosen(selection, formula, _left_out(offer, named) if has_dot else ())


def suggest(offer: Offer) -> Choice:
    """A guess for the preview, where it can be corrected. It is the usual one, unless the last
    column is clearly nothing to predict. Then the target is a column of classes, or else the last
    of numbers."""

    def is_classes(index: int) -> bool:
        traits = offer[index].traits
        return (
            traits.is_words
            and not traits.is_identifier
            and 2 <= _levels(offer, index) <= MAX_CLASSES
        )

    def is_quantity(index: int) -> bool:
        traits, is_year = offer[index].traits, offer.names[index].casefold() == "year"
        return traits.is_numeric and not (traits.is_dates or traits.is_no_input or is_year)

    columns, (usual,) = offer.proper[:100], columns_for(offer, Choice()).selection.targets
    others = [*filter(is_classes, columns), *filter(is_quantity, columns[::-1])]
    if usual in others or sum(offer[index].traits.is_numeric for index in columns) < 2:
        return Choice()
    return Choice(target=tuple(others[:1]))


def _target(offer: Offer, taken: Sequence[int]) -> int:
    marked = [] if offer.marked_target is None else [offer.marked_target]
    unused = (n for n in [*marked, *offer.proper[::-1]] if n not in taken)
    some = list(islice((n for n in unused if not offer[n].traits.is_empty), 4))
    if not some:
        raise InputError(f"{offer.name} has no column left to be the target.")
    plain = [index for index in some if not offer[index].traits.is_identifier]
    more = (n for n in unused if not (offer[n].traits.is_empty or offer[n].traits.is_identifier))
    plain += islice(more, max(3 - len(plain), 0))
    if len(plain) > 2 and offer[plain[0]].traits.is_words and _levels(offer, plain[0]) == 1:
        del plain[0]  # the same word in every row is a remark
    return plain[0] if len(plain) > (not taken) else some[0]


def _guessed_inputs(offer: Offer, taken: Sequence[int], is_all: bool) -> tuple[int, ...]:
    """Numbers if there are any, or else categories, or else even what counts the rows."""
    offered = [index for index in offer.proper if index not in taken]
    if is_all:
        inputs = _usable(offer, offered)
    else:
        inputs = _usable(offer, (n for n in offered if offer[n].traits.is_numeric), most=2)
        inputs = inputs or _usable(offer, offered, most=2)
        inputs = inputs or tuple(islice((n for n in offered if offer[n].traits.is_numeric), 1))
    if not inputs:
        target = offer.names[taken[0]]
        raise InputError(f"{offer.name} has no column to be an input, besides “{target}”.")
    return inputs


def _usable(offer: Offer, columns: Iterable[int], most: int | None = None) -> tuple[int, ...]:
    def is_usable(index: int) -> bool:
        traits = offer[index].traits
        if traits.is_no_input or traits.is_empty:
            return False
        return traits.is_numeric or 1 < _levels(offer, index) <= MAX_LEVELS

    return tuple(islice(filter(is_usable, columns), most))


def _levels(offer: Offer, index: int) -> int:
    try:
        return len(offer[index].read(wants_levels=True).distinct)
    except InputError:  # the doubt is raised again if the column is used
        return 2
