"""The options that choose a table's columns, its classes and the model's terms."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from playground.files.tables.cells import Decimal
from playground.files.tables.dates import DateOrder
from playground.files.tables.reading import ALL, Reading
from playground.limits import MAX_LEVELS, InputError
from playground.model.losses import losses_for
from playground.model.tasks import Task
from playground.names import Names, listed, position_of
from playground.notation import PLAIN
from playground.scene.dataset import Dataset, Saving
from playground.scene.edits import change_settings, with_classes
from playground.scene.formulas import with_formula
from playground.scene.projection import class_order
from playground.scene.reselecting import reselect
from playground.scene.scene import Scene
from playground.scene.settings import Settings
from playground.scene.terms import INTERCEPT

if TYPE_CHECKING:
    from playground.api.data import Data
    from playground.files.tables.table import Table
    from playground.files.tables.table_scene import Loaded

COLUMN_OPTIONS = ("inputs", "target", "categorical")
REPLACED_BY_FORMULA = (*COLUMN_OPTIONS, "drop", "degree", "basis")
FOR_FILES_ONLY = ("sheet", "encoding", "header_row", "transpose", "skip", "keep")
STANDARD_ERROR = 2


def load_table(options: Namespace, content: bytes, keeps_all: bool) -> "Loaded":
    from playground.files.tables.grids import read_grid
    from playground.files.tables.table import Table

    reading = reading_of(options)
    with _without_native_messages():
        grid = read_grid(options.file.name, content, reading, lambda _: None)
    try:
        return _chosen(Table(grid, reading), options, keeps_all)
    except InputError as refusal:  # the cause may be that another sheet was meant
        sheet = (str(note) for note in grid.notes if note.setting == "sheet")
        raise InputError(" ".join([str(refusal), *sheet])) from refusal


def load_data(options: Namespace, data: "Data", keeps_all: bool) -> "Loaded":
    """Load data that is in memory. If it has a y, that is the target, and all of X is used."""
    from playground.files.tables.in_memory import ArrayTable

    _refuse(options, FOR_FILES_ONLY, "a file")
    if data.targets and options.target is not None:
        raise InputError("y is the target, so --target cannot name another.")
    if data.targets and options.formula is None:
        names, count = data.names, len(data.names) - data.targets
        inputs = options.inputs or tuple(name for name in names[:count] if name != options.counts)
        given, options = vars(options), Namespace()
        vars(options).update(given, inputs=inputs, target=tuple(names[count:]))
    # Labels that differ in Python are different classes.
    reading = replace(reading_of(options), match_case=options.match_case is not False)
    return _chosen(ArrayTable(data.columns, reading), options, keeps_all)


def reading_of(options: Namespace) -> Reading:
    return Reading(
        sheet=options.sheet,
        decimal=options.decimal and Decimal(options.decimal),
        date_order=options.date_order and DateOrder(options.date_order),
        encoding=options.encoding,
        header_row=options.header_row,
        transpose=bool(options.transpose),
        missing=None if options.missing is None else tuple(listed(options.missing, ())),
        match_case=bool(options.match_case),
        skip=options.skip or (),
        keep=options.keep or (),
    )


@contextmanager
def _without_native_messages() -> Iterator[None]:
    """The workbook library prints a trace when it panics, and a refusal is to be one line."""
    with ExitStack() as afterwards:
        with suppress(OSError):  # a program that was started from an icon has no standard error
            usual = os.dup(STANDARD_ERROR)
            afterwards.callback(os.close, usual)
            afterwards.callback(os.dup2, usual, STANDARD_ERROR)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), STANDARD_ERROR)
        yield


def _chosen(table: "Table", options: Namespace, keeps_all: bool) -> "Loaded":
    from playground.files.tables.choice import choose, choose_by_formula, with_options
    from playground.files.tables.table_scene import formula_scene, table_scene

    table.refuse_if_doubtful()
    names = [name for column in table.columns for name in (column.name, column.wording)]
    inputs, targets, categorical = (listed(getattr(options, key), names) for key in COLUMN_OPTIONS)
    if options.formula is None:
        guess, formula = choose(table, inputs, targets, options.counts), None
    else:
        guess, formula = choose_by_formula(table, options.formula, options.counts)
    target = table.columns[guess.selection.targets[0]]
    classes = listed(options.classes, target.sample) if options.classes else []
    guess = with_options(guess, table, categorical, classes, options.positive or "")
    if formula:
        loaded = formula_scene(table, guess.selection, formula, _stated_task(options), keeps_all)
    else:
        loaded = table_scene(table, guess.selection, _stated_task(options), keeps_all)
    return replace(loaded, notes=[*guess.notes, *loaded.notes])


def _stated_task(options: Namespace) -> Task | None:
    """A positive class says that it is binary, and a loss may be for regression alone."""
    if options.task:
        return Task(options.task)
    if options.positive:
        return Task.BINARY
    tasks = [task for task in Task if options.loss and options.loss in losses_for(task)]
    return Task.REGRESSION if tasks == [Task.REGRESSION] else None


def with_table_options(scene: Scene, options: Namespace) -> Scene:
    """Apply the table options to a source that is no table's file. A scene may have kept a table's
    columns."""
    _refuse(options, [each.name for each in fields(Reading)], "a table")
    _refuse(options, () if scene.dataset else (*COLUMN_OPTIONS, "counts"), "a table")
    task = Task(options.task or scene.settings.task)
    is_stated = any(
        getattr(options, key) for key in (*COLUMN_OPTIONS, "counts", "classes", "positive")
    )
    if scene.dataset and is_stated:
        return _reselected(scene, scene.dataset, options)
    if not is_stated:
        return scene
    if not task.has_classes or task.has_labels:
        raise InputError(f"A {task} task has no classes to choose among.")
    wanted = listed(options.classes, scene.class_names)
    order = class_order(scene.class_names, wanted, options.positive or "")
    if len(order) < 2:
        raise InputError("--classes needs at least two.")
    return with_classes(scene, order)


def _refuse(options: Namespace, names: Iterable[str], what: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise InputError(f"--{name.replace('_', '-')} applies only to {what}.")


def refuse_beside_formula(options: Namespace) -> None:
    for option in () if options.formula is None else REPLACED_BY_FORMULA:
        if getattr(options, option) not in (None, Settings.basis):
            raise InputError(f"--formula takes the place of --{option}, so give only one of them.")


def with_formula_option(scene: Scene, options: Namespace) -> Scene:
    """Apply the formula option to a source that is no table's file. Its own formula gives way to
    the options that a formula replaces."""
    if options.formula is not None:
        if options.task and not scene.dataset:  # the task says what the columns are called
            scene = change_settings(scene, task=Task(options.task))
        return with_formula(scene, options.formula, options.task and Task(options.task)).scene
    is_replaced = any(getattr(options, option) is not None for option in REPLACED_BY_FORMULA)
    return with_formula(scene, "").scene if is_replaced and scene.settings.formula else scene


def without_terms(scene: Scene, text: Names) -> Scene:
    has_intercept = INTERCEPT not in listed(text, ())  # without it, a baseline has a term too
    offer = change_settings(scene, drop=() if has_intercept else (INTERCEPT,)).terms
    terms = offer.offered_names(PLAIN)
    names = () if offer.why_too_many else filter(None, listed(text, terms))  # it is refused later
    return change_settings(scene, drop=tuple(terms[position_of(n, terms, "term")] for n in names))


def with_saved_columns(scene: Scene, text: Names) -> Scene:
    if scene.dataset is None:
        raise InputError("--save-columns applies only to a table.")
    names = [column.name for column in scene.dataset.columns]
    columns = range(len(names)) if text == ALL and ALL not in names else _positions(names, text)
    return replace(scene, dataset=scene.dataset.saving(columns, Saving.CHOSEN))


def _positions(names: list[str], text: Names | None) -> tuple[int, ...]:
    """The positions of columns that are listed by name, or by position from 1."""
    numbered = {str(n + 1): n for n in range(len(names)) if str(n + 1) not in names}
    return tuple(
        numbered[name] if name in numbered else position_of(name, names, "column")
        for name in listed(text, names)
    )


def _reselected(scene: Scene, dataset: Dataset, options: Namespace) -> Scene:
    names, old = [column.name for column in dataset.columns], dataset.selection

    columns = partial(_positions, names)
    targets = columns(options.target) or old.targets
    old = replace(old, counts=columns(options.counts)[0]) if options.counts else old
    old = replace(old, response="") if options.target else old
    if options.inputs == ALL and ALL not in names:
        inputs = replace(dataset, selection=replace(old, targets=targets)).usable_inputs
    else:
        inputs = columns(options.inputs) or old.inputs
    kept = old if targets == old.targets else replace(old, classes=(), positive="")
    target = dataset.columns[targets[0]]
    classes = listed(options.classes, [*map(target.label, target.distinct[:MAX_LEVELS])])
    categorical = columns(options.categorical) or old.categorical
    selection = replace(kept, inputs=inputs, targets=targets, categorical=categorical)
    selection = replace(
        selection, classes=(*classes,) or kept.classes, positive=options.positive or kept.positive
    )
    return reselect(scene, selection, options.task and Task(options.task)).scene
