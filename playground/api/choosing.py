"""The options that choose columns, classes and terms, for each kind of source."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from playground.api.request import Request
from playground.files.sharing import with_saving
from playground.files.tables.choice import Choice, indices
from playground.files.tables.loading import Loaded, load
from playground.files.tables.offer import SceneOffer
from playground.files.tables.reading import ALL, Reading
from playground.limits import InputError
from playground.names import Names, listed, position_of
from playground.notation import PLAIN
from playground.scene.column import Saving
from playground.scene.edits import as_sketch, change_settings
from playground.scene.formulas import with_formula
from playground.scene.scene import Scene
from playground.scene.settings import Settings
from playground.scene.sketch import Sketch
from playground.scene.terms import INTERCEPT

if TYPE_CHECKING:
    from playground.api.data import Data

FOR_TABLES_ONLY = ("inputs", "target", "categorical", "counts")
FOR_FILES_ONLY = ("sheet", "encoding", "header_row", "transpose", "skip", "keep")
STANDARD_ERROR = 2


def load_file(request: Request, name: str, content: bytes, keeps_all: bool) -> Loaded:
    from playground.files.tables.file_table import FileTable
    from playground.files.tables.grids import read_grid

    with _without_native_messages():
        grid = read_grid(name, content, request.reading, lambda _: None)
    try:
        table = FileTable(grid, request.reading)
        table.refuse_if_doubtful()
        return load(table, request.choice, keeps_all)
    except InputError as refusal:  # the cause may be that another sheet was meant
        sheet = (str(note) for note in grid.notes if note.setting == "sheet")
        raise InputError(" ".join([str(refusal), *sheet])) from refusal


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


def load_data(request: Request, data: "Data", keeps_all: bool) -> Loaded:
    """Load data that is in memory. If it has a y, that is the target, and all of X is used."""
    from playground.files.tables.in_memory import ArrayOffer

    _refuse(request.reading, FOR_FILES_ONLY, "a file")
    offer, choice = ArrayOffer(data.columns, data.rows, request.reading), request.choice
    if data.targets and choice.target is not None:
        raise InputError("y is the target, so --target cannot name another.")
    if data.targets and choice.formula is None:
        places = range(len(data.columns))
        counts = None if choice.counts is None else offer.index_of(choice.counts)
        inputs = choice.inputs or tuple(n for n in places[: -data.targets] if n != counts)
        choice = replace(choice, inputs=inputs, target=tuple(places[-data.targets :]))
    return load(offer, choice, keeps_all)


def with_choice(scene: Scene, request: Request) -> tuple[Scene, Loaded | None]:
    """Apply the options to a scene. Its own formula gives way to those that a formula replaces."""
    choice = request.choice
    _refuse(request.reading, [each.name for each in fields(Reading)], "a table")
    if scene.settings.formula and _replaced_by_formula(request):
        scene = with_formula(scene, "").scene
    if choice == Choice():
        return scene, None
    if not scene.table.is_sketch:
        loaded = load(SceneOffer(scene), choice)
        return loaded.scene, loaded
    _refuse(choice, FOR_TABLES_ONLY, "a table")
    if "task" in request.settings and choice.task is not scene.settings.task:
        scene = change_settings(as_sketch(scene), task=choice.task)
    if choice.formula is not None:
        scene = with_formula(scene, choice.formula, choice.task).scene
    return _with_classes(scene, choice) if choice.classes or choice.positive else scene, None


def _with_classes(scene: Scene, choice: Choice) -> Scene:
    """A sketch of just the points of these classes, with any positive one second."""
    task, names = scene.settings.task, scene.class_names
    if not (task.has_classes and isinstance(scene.data, Sketch)) or task.has_labels:
        raise InputError(f"A {task} task has no classes to choose among.")
    order = sorted({position_of(name, names) for name in listed(choice.classes, names)})
    order = order or list(range(len(names)))
    if choice.positive:
        if (positive := position_of(choice.positive, names)) not in order:
            raise InputError(
                f"The positive class “{choice.positive}” is not among the classes in use."
            )
        order.insert(1, order.pop(order.index(positive)))
    if len(order) < 2:
        raise InputError("--classes needs at least two.")
    return replace(scene, data=scene.data.only_classes(order), sample=None, start=None)


def _refuse(options: Reading | Choice, names: Iterable[str], what: str) -> None:
    usual = type(options)()
    for name in names:
        if getattr(options, name) != getattr(usual, name):
            raise InputError(f"--{name.replace('_', '-')} applies only to {what}.")


def _replaced_by_formula(request: Request) -> list[str]:
    choice, settings = request.choice, request.settings
    stated = {name: getattr(choice, name) for name in ("inputs", "target", "categorical")}
    stated |= {
        "drop": request.drop,
        "degree": settings.get("degree"),
        "basis": settings.get("basis"),
    }
    return [name for name, value in stated.items() if value is not None]


def refuse_beside_formula(request: Request) -> None:
    for name in () if request.choice.formula is None else _replaced_by_formula(request):
        if request.settings.get(name) != Settings.basis:
            raise InputError(f"--formula takes the place of --{name}, so give only one of them.")


def without_terms(scene: Scene, text: Names) -> Scene:
    has_intercept = INTERCEPT not in listed(text, ())  # without it, a baseline has a term too
    offer = change_settings(scene, drop=() if has_intercept else (INTERCEPT,)).terms
    terms = offer.offered_names(PLAIN)
    names = () if offer.why_too_many else filter(None, listed(text, terms))  # it is refused later
    return change_settings(scene, drop=tuple(terms[position_of(n, terms, "term")] for n in names))


def with_saved_columns(scene: Scene, text: Names) -> Scene:
    if scene.table.is_sketch:
        raise InputError("--save-columns applies only to a table.")
    if text != ALL or ALL in scene.data.names:
        return with_saving(scene, indices(SceneOffer(scene), text) or (), Saving.CHOSEN)
    scene = replace(scene, data=scene.data.with_table(replace(scene.table, saves_all_rows=True)))
    return with_saving(scene, range(len(scene.table.columns)), Saving.CHOSEN)
