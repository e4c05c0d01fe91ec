"""Saving and opening scenes. A file is only ever data: opening one runs nothing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import astuple

from playground.files import scene_format as schema
from playground.files.disk import refuse_if_too_large, write_bytes
from playground.files.migration import as_it_looked, with_old_scaling, with_old_terms
from playground.files.scene_format import FORMAT, VERSION, Arrangement, StoredPin
from playground.files.sharing import left_out_sentence, to_share
from playground.files.stored_table import require, with_table
from playground.limits import MAX_FILE_BYTES, MAX_MAGNITUDE, MAX_POINTS, InputError
from playground.model.arrays import Floats
from playground.scene.comparison import with_models
from playground.scene.dataset import Dataset
from playground.scene.examples import EXAMPLES
from playground.scene.framing import Framing
from playground.scene.points import Points
from playground.scene.scene import Pin, Sample, Scene, Start, View
from playground.scene.settings import DECLARED, FILE_KEYS, Settings
from playground.training.history import Checkpoint, Record, thinned

SUFFIX = ".playground"
PLAIN_FIELDS = (
    "title", "seed", "class_names", "column_names", "value_names", "date_origins", "frame",
    "value_range", "levels", "axes", "held", "framing", "lines_by", "centres_only_whole_models",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Saved:
    scene: Scene
    checkpoints: Sequence[Checkpoint | None] = ()  # for each of the scene's models, or for none
    arrangement: Arrangement = field(default_factory=Arrangement)

    def checkpoint_of(self, model: int) -> Checkpoint | None:
        return self.checkpoints[model] if self.checkpoints else None

    def with_current(self, scene: Scene, checkpoint: Checkpoint | None) -> "Saved":
        """A copy with the current model changed, and any pinned ones as they were."""
        checkpoints = [self.checkpoint_of(model) for model in range(len(scene.models))]
        checkpoints[scene.place] = checkpoint
        return Saved(scene, checkpoints, self.arrangement)

    @property
    def checkpoint(self) -> Checkpoint | None:
        """The current model's."""
        return self.checkpoint_of(self.scene.place)


def is_scene_file(name: str, content: bytes) -> bool:
    return name.lower().endswith(SUFFIX) or FORMAT.encode() in content[:200]


def save_scene(path: Path, saved: Saved, advice: str = "") -> str:
    """Returns what was left out, if anything, with this advice on how to keep it."""
    scene, left_out = to_share(saved.scene)
    if lacks := save_whole_scene(path, replace(saved, scene=scene)):
        return lacks
    return f"{left_out_sentence(left_out)} {advice}".rstrip() if left_out else ""


def save_whole_scene(path: Path, saved: Saved) -> str:
    """Save a scene with every column, for a file that nobody else gets. Returns what had to be left
    out."""
    content, is_whole = within_limit(saved)
    refuse_if_too_large("The scene", len(content))  # it could not be opened again
    write_bytes(path, content)
    limit = f"{MAX_FILE_BYTES // 10**6} MB"
    return "" if is_whole else f"To stay under {limit}, it has only the columns that are in use."


def within_limit(saved: Saved) -> tuple[bytes, bool]:
    """The file, without the table if that makes it too large to open; and whether it is whole."""
    content = encode(saved)
    if len(content) <= MAX_FILE_BYTES or not saved.scene.dataset:
        return content, True
    points = replace(saved.scene.points, rows=np.full(len(saved.scene.points), -1))
    return encode(replace(saved, scene=replace(saved.scene, dataset=None, points=points))), False


def encode(saved: Saved) -> bytes:
    scene = saved.scene
    models = [stored_model(each, saved.checkpoint_of(n)) for n, each in enumerate(scene.models)]
    document = {"format": FORMAT, "version": VERSION}
    document |= {key: getattr(scene, key) for key in (*PLAIN_FIELDS, "view", "sample", "place")}
    points = {each.name: getattr(scene.points, each.name) for each in fields(Points)}
    if scene.dataset is None:
        del points["rows"]
    rest = {"workspace": saved.arrangement, "points": points, "pinned": models}
    rest["dataset"] = _stored_dataset(scene.dataset) if scene.dataset else None
    items = (document | msgspec.structs.asdict(models.pop(scene.place)) | rest).items()
    # A line for each key, so that the file can be read and compared.
    encoder = msgspec.json.Encoder(enc_hook=lambda array: array.tolist())
    lines = [b'"%s": %s' % (key.encode(), encoder.encode(value)) for key, value in items]
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def _stored_dataset(dataset: Dataset) -> object:
    columns = [{each.name: getattr(c, each.name) for each in fields(c)} for c in dataset.columns]
    return {"selection": dataset.selection, "columns": columns}


def stored_model(model: Scene, checkpoint: Checkpoint | None) -> StoredPin:
    run = None
    if checkpoint:
        past = [*map(_stored_step, thinned(checkpoint.past, schema.MOST_SAVED_STEPS))]
        now = msgspec.structs.asdict(_stored_step(checkpoint.record))
        run = schema.StoredRun(
            **now, diverged=checkpoint.diverged, past=past, edits=dict(checkpoint.edits)
        )
    start = schema.StoredStart(**asdict(model.start)) if model.start else None
    settings = {key: getattr(model.settings, name) for key, name in FILE_KEYS.items()}
    return StoredPin(settings, start, run)


def _stored_step(record: Record) -> schema.StoredStep:
    """JSON has no NaN, and gets null instead."""
    move = None if record.last_move is None else record.last_move.tolist()
    where = (record.weights.tolist(), list(record.classes), record.step, move, record.solved)
    return schema.StoredStep(*where, float(record.cost), float(record.held_out_loss))


def decode(name: str, content: bytes) -> Saved:
    content = content.removeprefix(b"\xef\xbb\xbf")
    if not content.strip():
        raise InputError(f"{name} is empty.")
    try:
        stamp = msgspec.json.decode(content, type=schema.Stamp)
        if stamp.format != FORMAT or stamp.version < 1:
            raise InputError(f"{name} is not a Linear Playground scene.")
        if stamp.version > VERSION:
            formats = f"format {stamp.version}; this one reads up to {VERSION}"
            raise InputError(f"{name} is from a newer release ({formats}).")
        if content.count(b"[") > 2 * MAX_POINTS + 50_000:  # before they are all built in memory
            raise InputError(f"{name} has more than the limit of {MAX_POINTS:,} points.")
        return _saved(msgspec.json.decode(content, type=schema.StoredScene))
    except InputError:
        raise
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(f"{name} is damaged: {error}.") from error


def _saved(document: schema.StoredScene) -> Saved:
    view, sample = document.view, document.sample
    is_named = len(document.column_names) in (0, len(document.frame))
    require(is_named, "it needs a name for each coordinate")
    require(document.place <= len(document.pinned), "its current model is not among its models")
    require(all(low <= high for low, high in document.frame), "a frame is upside down")
    spans = (view.x, view.y, document.value_range)
    require(all(low < high for low, high in spans), "a range is empty")
    framing = document.framing or Framing(())
    columns = (*framing.extremes, *dict(framing.transformed).values())
    extremes = (abs(x) for column in columns for _, x in column)
    require(max(extremes, default=0) <= MAX_MAGNITUDE, "its framing is out of range")
    for origin in filter(None, document.date_origins):
        datetime.fromisoformat(origin)
    scene = Scene(_points(document), **{key: getattr(document, key) for key in PLAIN_FIELDS})
    known = Sample(*astuple(sample)) if sample and sample.example in EXAMPLES else None
    scene = replace(scene, view=View(*astuple(view)), sample=known)
    stored = list(document.pinned)
    stored.insert(document.place, StoredPin(document.settings, document.start, document.run))
    require(
        not scene.framing or len(scene.framing.extremes) == len(scene.frame),
        "its framing does not fit its points",
    )
    if document.version < 3:
        stored = [StoredPin(with_old_terms(s.settings, scene), s.start, s.run) for s in stored]
    pins, checkpoints = zip(*(model_from(each, scene) for each in stored), strict=True)
    scene = with_table(with_models(scene, pins, document.place), document.dataset)
    if document.version < 3:
        scene = with_old_scaling(scene, has_table=document.dataset is not None)
        return Saved(scene, checkpoints, as_it_looked(document.workspace))
    return Saved(scene, checkpoints, document.workspace)


def model_from(stored: StoredPin, scene: Scene) -> tuple[Pin, Checkpoint | None]:
    """Raises ValueError if it does not fit the scene."""
    settings, start, run = _settings(stored.settings), stored.start, stored.run
    scene, pin = replace(scene, settings=settings), Pin(settings)
    inputs = max(settings.regression_inputs, settings.classification_inputs)
    require(inputs <= len(scene.frame), "it has more inputs than coordinates")
    try:
        require(scene.basis.size or not settings.formula, "its formula has no term")
    except InputError as mistake:
        raise ValueError(str(mistake).rstrip(".")) from mistake
    if start:
        _weights(start.weights, start.classes, scene)
        pin = Pin(settings, Start(tuple(map(tuple, start.weights)), tuple(start.classes)))
    if run is None:
        return pin, None
    *past, now = (_record(each, scene) for each in (*run.past, run))
    require(all(a.step < b.step for a, b in pairwise([*past, now])), "its steps are out of order")
    require(not any(np.isnan(each.cost) for each in past), "an earlier step has no cost")
    return pin, Checkpoint(now, run.diverged, past, run.edits)


def _record(stored: schema.StoredStep, scene: Scene) -> Record:
    weights, classes = _weights(stored.weights, stored.classes, scene), tuple(stored.classes)
    move = None if stored.last_move is None else _weights(stored.last_move, classes, scene)
    cost, held_out = (np.nan if x is None else x for x in (stored.cost, stored.held_out_loss))
    return Record(stored.step, cost, weights, classes, held_out, move, stored.solved)


def _settings(stored: dict[str, Any]) -> Settings:
    for key in schema.REQUIRED_SETTINGS:
        require(key in stored, f"settings.{key} is missing")
    values: dict[str, Any] = {}
    for key, name in FILE_KEYS.items():
        default = getattr(Settings, name)
        try:
            is_unset = key not in stored or stored[key] is default is None
            values[name] = default if is_unset else DECLARED[name].read(stored[key])
        except ValueError as error:
            raise ValueError(f"settings.{key}: {error}") from error
    settings = Settings(**values)
    require(not settings.conflict, f"{settings.conflict}".rstrip("."))
    return settings


def _points(document: schema.StoredScene) -> Points:
    stored, classes = document.points, len(document.class_names)
    count = len(stored.coordinates)
    rows = [-1] * count if stored.rows is None else stored.rows
    lists = (stored.classes, stored.labels, stored.values, stored.lots, rows)
    require(all(len(each) == count for each in lists), "its lists of points differ in length")
    named = max(stored.classes, default=0) < classes and max(stored.labels, default=0) < 2**classes
    require(named, "a point has a class with no name")
    return Points(
        _matrix(stored.coordinates, len(document.frame), "coordinates"),
        np.array(stored.classes, dtype=np.int64),
        np.array(stored.labels, dtype=np.int64),
        _matrix(stored.values, max(len(document.value_names), 1), "values"),
        np.array(stored.lots, dtype=float),
        np.array(rows, dtype=np.int64),
    )


def _weights(rows: schema.Matrix, classes: Sequence[int], scene: Scene) -> Floats:
    task, expected, outputs = scene.settings.task, sorted(set(classes)), len(classes)
    if not task.has_row_per_class:
        expected = list(range(scene.usable_classes))
        outputs = 1 if task.has_classes else scene.points.values.shape[1]
    fits = len(rows) == outputs > 0 and list(classes) == expected
    require(fits, "its weights do not fit its task")
    return _matrix(rows, scene.basis.size, "weights")


def _matrix(rows: schema.Matrix, width: int, what: str) -> Floats:
    fits = all(len(row) == width for row in rows)
    require(fits, f"each row of its {what} needs {width} numbers")
    return np.array(rows, dtype=float).reshape(len(rows), width)
