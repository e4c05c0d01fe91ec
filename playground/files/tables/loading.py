"""The one way from columns on offer, and the user's choice among them, to a Scene."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from playground.files.tables.choice import Choice, columns_for
from playground.files.tables.offer import MOST_DAMAGED_SHARE, Fault, Offer
from playground.files.tables.reading import Note, Unsettled
from playground.formula.tokens import quoted
from playground.limits import InputError
from playground.model.tasks import Task
from playground.scene.choosing import likely_task, scene_of
from playground.scene.column import Column, Kind
from playground.scene.dataset import UNDEFINED, Dataset, Selection
from playground.scene.describing import TooManyClasses
from playground.scene.edits import change_settings
from playground.scene.formulas import require_suitable, with_choice
from playground.scene.scene import Scene


@dataclass(frozen=True)
class Skipped:
    row: int
    place: str
    reason: str
    is_notable: bool

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True)
class Loaded:
    scene: Scene
    skipped: list[Skipped]
    notes: list[Note]

    @property
    def described(self) -> str:
        data = self.scene.data
        names = (", ".join(each.name for each in part) for part in (data.targets, data.inputs))
        return "{} of {} on {}".format(self.scene.settings.task, *names)


def load(offer: Offer, choice: Choice, keeps_all: bool = True) -> Loaded:
    """Without `keeps_all`, the columns that are not used are not even read. No row is held out
    until the scene is split."""
    selection, formula, guesses = columns_for(offer, choice)
    wants_classes = not selection.response and (choice.task is None or choice.task.has_classes)
    wants_levels = {n: n in selection.categorical for n in selection.inputs}
    wants_levels |= dict.fromkeys(selection.targets, wants_classes)
    wants_levels |= {} if selection.counts is None else {selection.counts: False}
    used = offer.read(wants_levels)
    faults = _faults(offer, used, choice)
    table = offer.table(used, keeps_all)
    if formula:
        require_suitable(formula, [used.get(n, each) for n, each in enumerate(table.columns)])
    selection, task = _with_task(offer, choice, Dataset(table, selection))
    try:
        if offer.scene:
            scene = with_choice(offer.scene, selection, task, formula).scene
        else:
            scene = scene_of(table, selection, task, offer.name)
            scene = (
                change_settings(scene, formula=formula.written_terms(offer.names))
                if formula
                else scene
            )
    except TooManyClasses as refusal:
        advice = "Predict another" + " with {}" * (formula is None)
        raise Unsettled(str(refusal), "target", f"{advice}, or pick some with --classes.") from None
    for name, rows in scene.data.undefined.items():
        faults = (
            dict.fromkeys(np.flatnonzero(rows).tolist(), Fault(f"{name} is {UNDEFINED}", True))
            | faults
        )
    notes = [
        *offer.notes,
        *(note for n in wants_levels for note in _notes(offer, n, used[n], choice)),
    ]
    skipped = [Skipped(row, offer.place_of(row), *faults[row][:2]) for row in sorted(faults)]
    return Loaded(scene, skipped, [*guesses, *notes])


def _with_task(offer: Offer, choice: Choice, data: Dataset) -> tuple[Selection, Task]:
    """The selection with its classes, and the task. A scene keeps its own for its own target."""
    selection, first = data.selection, data.targets[0]
    task = choice.task or (Task.BINARY if choice.positive else None)
    if task is Task.REGRESSION and first.cut_from is not None:
        selection, first = selection.aimed_at((first.cut_from,)), data.columns[first.cut_from]
    is_one_column = len(selection.targets) == 1 and (first.is_words or not selection.response)
    if choice.classes and not (is_one_column and task is not Task.REGRESSION):
        raise InputError("Classes can be chosen only when the target is one column of classes.")
    if choice.positive and not (is_one_column and task is Task.BINARY):
        raise InputError("Only a binary task has a positive class.")
    if task is Task.REGRESSION and first.kind is Kind.CATEGORY:
        raise InputError(f"Regression needs numbers to predict, but “{first.name}” holds words.")
    if task and len(data.targets) > 1 and task.has_classes and not task.has_labels:
        raise InputError(f"A {task} task takes one target column.")
    selection, old = choice.with_classes(selection, first), offer.scene
    if old and not choice.classes and old.data.selection.has_target_of(selection):
        return selection, task or old.settings.task
    return selection, task or likely_task(replace(data, selection=selection))


def _notes(offer: Offer, index: int, column: Column, choice: Choice) -> list[Note]:
    """A formula takes the place of the option that makes a category."""
    advice = f"If it is a level, write C({quoted(column.name)})."
    return [
        note._replace(advice=advice) if choice.formula and note.setting == "categorical" else note
        for note in offer[index].notes(column)
    ]


def _faults(offer: Offer, used: Mapping[int, Column], choice: Choice) -> dict[int, Fault]:
    faults = dict(offer.set_aside)
    for index, column in used.items():
        for row, fault in offer[index].faults(column).items() if column.has_gaps else ():
            if row not in faults or (fault.is_damage and not faults[row].is_notable):
                faults[row] = fault
    damaged = sorted(row for row, fault in faults.items() if fault.is_damage)
    if len(damaged) > max(MOST_DAMAGED_SHARE * offer.rows, 1):
        first = f"{offer.place_of(damaged[0])}: {faults[damaged[0]].reason}"
        what = f"{offer.name}, {first}; {len(damaged) - 1:,} more rows have such faults."
        how = "in the formula" if choice.formula else "with {} and --target"
        raise Unsettled(what, "inputs", f"Choose other columns {how}.")
    if len(faults) == offer.rows > 0:
        first = f"{offer.place_of(0)}: {faults[0].reason}"
        raise InputError(
            f"Every row of {offer.name} has a missing value in the columns used ({first})."
        )
    return faults
