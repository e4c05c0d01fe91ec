"""Saving and opening scenes. A file is only ever data: opening one runs nothing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from pathlib import Path

import msgspec
import numpy as np

from playground.files import scene_format as v1
from playground.files.disk import refuse_if_too_large, write_bytes
from playground.files.scene_format import FORMAT, VERSION, Workspace
from playground.limits import MAX_POINTS, InputError, max_degree
from playground.model.arrays import Floats
from playground.model.features import term_count
from playground.model.losses import BINARY_LOSSES
from playground.model.optimizers import OPTIMIZERS
from playground.model.penalties import PENALTIES
from playground.scene.examples import EXAMPLES
from playground.scene.points import Points
from playground.scene.scene import Sample, Scene, Start, View
from playground.scene.settings import Scale, Settings, Task
from playground.training.history import Checkpoint, Record

SUFFIX = ".playground"


@dataclass(frozen=True, eq=False)
class Saved:
    scene: Scene
    checkpoint: Checkpoint | None = None
    workspace: Workspace = field(default_factory=Workspace)


def is_scene_file(name: str, content: bytes) -> bool:
    return name.lower().endswith(SUFFIX) or FORMAT.encode() in content[:200]


def save_scene(path: Path, saved: Saved) -> None:
    content = encode(saved)
    refuse_if_too_large("The scene", len(content))  # it could not be opened again
    write_bytes(path, content)


def encode(saved: Saved) -> bytes:
    scene, checkpoint, run = saved.scene, saved.checkpoint, None
    if checkpoint:
        now = checkpoint.record
        move = None if now.last_move is None else now.last_move.tolist()
        run = v1.RunV1(
            now.weights.tolist(), list(now.classes), now.step, move, now.solved, checkpoint.diverged
        )
    document = v1.SceneV1(
        format=FORMAT,
        version=VERSION,
        title=scene.title,
        seed=scene.seed,
        settings=v1.SettingsV1(**asdict(scene.settings)),
        class_names=list(scene.class_names),
        column_names=list(scene.column_names),
        value_names=list(scene.value_names),
        date_origins=list(scene.date_origins),
        frame=list(scene.frame),
        value_range=scene.value_range,
        view=v1.ViewV1(**asdict(scene.view)),
        sample=v1.SampleV1(**asdict(scene.sample)) if scene.sample else None,
        start=v1.StartV1(**asdict(scene.start)) if scene.start else None,
        run=run,
        workspace=saved.workspace,
        points=v1.PointsV1(*(getattr(scene.points, each.name).tolist() for each in fields(Points))),
    )
    # A line for each key, so that the file can be read and compared.
    encoder = msgspec.json.Encoder(enc_hook=lambda number: number.item())
    lines = [
        b'"%s": %s' % (key.encode(), encoder.encode(value))
        for key, value in msgspec.structs.asdict(document).items()
    ]
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def decode(name: str, content: bytes) -> Saved:
    content = content.removeprefix(b"\xef\xbb\xbf")
    if not content.strip():
        raise InputError(f"{name} is empty.")
    try:
        stamp = msgspec.json.decode(content, type=v1.Stamp)
        if stamp.format != FORMAT or stamp.version < 1:
            raise InputError(f"{name} is not a Linear Playground scene.")
        if stamp.version > VERSION:
            raise InputError(
                f"{name} is from a newer release (format {stamp.version}; "
                f"this one reads up to {VERSION})."
            )
        if content.count(b"[") > 2 * MAX_POINTS + 50_000:  # before they are all built in memory
            raise InputError(f"{name} has more than the limit of {MAX_POINTS:,} points.")
        return _saved(msgspec.json.decode(content, type=v1.SceneV1))
    except InputError:
        raise
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(f"{name} is damaged: {error}.") from error


def _saved(document: v1.SceneV1) -> Saved:
    settings, columns = _settings(document.settings), len(document.frame)
    view, sample, start, run = document.view, document.sample, document.start, document.run
    _require(len(document.column_names) in (0, columns), "it needs a name for each coordinate")
    _require(
        max(settings.regression_inputs, settings.classification_inputs) <= columns,
        "it has more inputs than coordinates",
    )
    _require(all(low <= high for low, high in document.frame), "a frame is upside down")
    _require(
        all(low < high for low, high in (view.x, view.y, document.value_range)), "a range is empty"
    )
    for origin in filter(None, document.date_origins):
        datetime.fromisoformat(origin)
    points = _points(document)
    scene = Scene(
        points=points,
        settings=settings,
        class_names=tuple(document.class_names),
        column_names=tuple(document.column_names),
        value_names=tuple(document.value_names),
        date_origins=tuple(document.date_origins),
        frame=tuple(document.frame),
        value_range=document.value_range,
        start=Start(tuple(map(tuple, start.weights)), tuple(start.classes)) if start else None,
        view=View(view.x, view.y, view.equal_axes),
        seed=document.seed,
        title=document.title,
        sample=Sample(sample.example, sample.size, sample.noise)
        if sample and sample.example in EXAMPLES
        else None,
    )
    if start:
        _weights(start.weights, start.classes, scene)
    if run is None:
        return Saved(scene, None, document.workspace)
    weights = _weights(run.weights, run.classes, scene)
    move = None if run.last_move is None else _weights(run.last_move, run.classes, scene)
    record = Record(
        run.step, np.nan, weights, tuple(run.classes), last_move=move, solved=run.solved
    )
    return Saved(scene, Checkpoint(record, run.diverged), document.workspace)


def _settings(stored: v1.SettingsV1) -> Settings:
    for name, known in (
        (stored.binary_loss, BINARY_LOSSES),
        (stored.penalty, PENALTIES),
        (stored.optimizer, OPTIMIZERS),
    ):
        _require(name in known, f"“{name[:30]}” is not one of {', '.join(known)}")
    settings = replace(
        Settings(**msgspec.structs.asdict(stored)),
        task=Task(stored.task),
        scale=Scale(stored.scale),
    )
    _require(settings.degree <= max_degree(settings.inputs), "its degree is over the limit")
    _require(not settings.conflict, f"{settings.conflict}".rstrip("."))
    return settings


def _points(document: v1.SceneV1) -> Points:
    stored, classes = document.points, len(document.class_names)
    count = len(stored.coordinates)
    lists = (stored.classes, stored.labels, stored.values, stored.lots)
    _require(all(len(each) == count for each in lists), "its lists of points differ in length")
    named = max(stored.classes, default=0) < classes and max(stored.labels, default=0) < 2**classes
    _require(named, "a point has a class with no name")
    return Points(
        _matrix(stored.coordinates, len(document.frame), "coordinates"),
        np.array(stored.classes, dtype=np.int64),
        np.array(stored.labels, dtype=np.int64),
        _matrix(stored.values, max(len(document.value_names), 1), "values"),
        np.array(stored.lots, dtype=float),
    )


def _weights(rows: v1.Matrix, classes: Sequence[int], scene: Scene) -> Floats:
    settings = scene.settings
    outputs = {Task.REGRESSION: scene.points.values.shape[1], Task.BINARY: 1}.get(
        settings.task, len(classes)
    )
    expected = {Task.REGRESSION: [], Task.BINARY: [0, 1]}.get(settings.task, sorted(set(classes)))
    _require(
        len(rows) == outputs > 0 and list(classes) == expected, "its weights do not fit its task"
    )
    return _matrix(rows, term_count(settings.inputs, settings.degree), "weights")


def _matrix(rows: v1.Matrix, width: int, what: str) -> Floats:
    _require(
        all(len(row) == width for row in rows), f"each row of its {what} needs {width} numbers"
    )
    return np.array(rows, dtype=float).reshape(len(rows), width)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
