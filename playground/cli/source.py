"""The Scene that the arguments describe."""

from argparse import Namespace
from dataclasses import dataclass, replace

from playground.files.table import Table, read_table
from playground.files.table_scene import Choice, choose, table_scene
from playground.limits import InputError, max_degree
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.scene.scene import Scene
from playground.scene.settings import Scale, Settings, Task

OPENING_EXAMPLE = "blobs"


@dataclass(frozen=True)
class Source:
    scene: Scene
    skipped: int = 0
    choice: Choice | None = None  # a table's columns


def load_source(options: Namespace) -> Source:
    source = _table(options) if options.file else _example(options)
    stated = {
        "task": options.task and Task(options.task),
        "degree": options.degree,
        "lam": options.lam,
        "alpha": options.alpha,
        "binary_loss": options.loss,
        "penalty": options.penalty,
        "optimizer": options.optimizer,
        "threshold": options.threshold,
        "holdout": options.holdout,
        "scale": options.scale and Scale(options.scale),
    }
    settings = replace(
        source.scene.settings, **{key: value for key, value in stated.items() if value is not None}
    )
    _check(settings, options)
    scene = replace(source.scene, settings=settings, seed=options.seed or 0)
    if settings.task is not Task.BINARY:  # the option named this task's loss, not binary's
        scene = change_settings(scene, binary_loss=source.scene.settings.binary_loss)
    return replace(source, scene=replace(scene, points=scene.points.dealt(scene.seed)))


def _check(settings: Settings, options: Namespace) -> None:
    if options.loss and options.loss != settings.loss_name:
        raise InputError(f"A {settings.task} task has only the {settings.loss_name} loss.")
    if options.threshold and not settings.has_threshold:
        raise InputError(f"A {settings.task} task has no threshold.")
    if settings.conflict:
        raise InputError(settings.conflict)
    limit = max_degree(settings.inputs)
    if settings.degree > limit:
        inputs = "one input" if settings.inputs == 1 else f"{settings.inputs} inputs"
        raise InputError(f"Degree {settings.degree} is over the limit of {limit} with {inputs}.")


def _table(options: Namespace) -> Source:
    table = read_table(options.file)
    choice = choose(
        table,
        options.task and Task(options.task),
        _column_list(table, options.inputs),
        _column_list(table, options.target),
    )
    loaded = table_scene(table, choice)
    return Source(loaded.scene, loaded.skipped, choice)


def _column_list(table: Table, text: str | None) -> list[str]:
    if text is None:
        return []
    is_one_name = any(column.name == text for column in table.columns)  # it may hold a comma
    return [text] if is_one_name else text.split(",")


def _example(options: Namespace) -> Source:
    if options.inputs or options.target:
        raise InputError("--inputs and --target choose columns, so they need a table.")
    if options.example is None:
        return Source(example_scene(OPENING_EXAMPLE, seed=options.seed or 0))
    scene = example_scene(options.example.lower(), seed=options.seed or 0)
    # The options' defaults hold for every source, so the example's degree and λ are dropped.
    return Source(replace(scene, settings=replace(scene.settings, degree=1, lam=0.0)))
