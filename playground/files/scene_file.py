"""Saving and opening scenes. A file is only ever data: opening one runs nothing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import astuple

from playground.files import scene_format as schema
from playground.files.disk import refuse_if_too_large, write_bytes
from playground.files.migration import (
    as_it_looked,
    with_old_scaling,
    with_old_signs,
    with_old_terms,
)
from playground.files.scene_format import FORMAT, VERSION, Arrangement, StoredPin
from playground.files.sharing import left_out_sentences, to_share
from playground.files.stored_table import (
    check_axes,
    check_data,
    data_from,
    matrix,
    require,
    stored_rows,
    stored_table,
)
from playground.limits import MAX_FILE_BYTES, MAX_POINTS, InputError
from playground.model.arrays import Floats
from playground.scene.comparison import with_models
from playground.scene.dataset import Dataset
from playground.scene.examples import EXAMPLES
from playground.scene.scene import Pin, Sample, Scene, Start, View
from playground.scene.settings import DECLARED, FILE_KEYS, Settings
from playground.scene.sketch import Sketch
from playground.training.history import Checkpoint, Record, thinned

SUFFIX = ".playground"
PLAIN_FIELDS = ("title", "seed", "is_steady", "axes", "held", "lines_by")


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
        checkpoints[scene.current] = checkpoint
        return Saved(scene, checkpoints, self.arrangement)

    @property
    def checkpoint(self) -> Checkpoint | None:
        """The current model's."""
        return self.checkpoint_of(self.scene.current)


def is_scene_file(name: str, content: bytes) -> bool:
    return name.lower().endswith(SUFFIX) or FORMAT.encode() in content[:200]


def save_scene(path: Path, saved: Saved, advice: str = "") -> str:
    """Returns what was left out, if anything, with this advice on how to keep it."""
    shared = to_share(saved.scene)
    return save_whole_scene(path, replace(saved, scene=shared.scene)) or left_out_sentences(
        [shared], advice
    )


def save_whole_scene(path: Path, saved: Saved) -> str:
    """Save a scene with every column, for a file that nobody else gets. Returns what had to be left
    out."""
    content, lacks = encode(saved), ""
    if len(content) > MAX_FILE_BYTES:
        content = encode(replace(saved, scene=to_share(saved.scene, kept=()).scene))
        lacks = (
            f"To stay under {MAX_FILE_BYTES // 10**6} MB, it has only the columns that are in use."
        )
    refuse_if_too_large("The scene", len(content))  # it could not be opened again
    write_bytes(path, content)
    return lacks


def encode(saved: Saved) -> bytes:
    scene = saved.scene
    models = [stored_model(each, saved.checkpoint_of(n)) for n, each in enumerate(scene.models)]
    document = {"format": FORMAT, "version": VERSION}
    document |= {key: getattr(scene, key) for key in (*PLAIN_FIELDS, "view", "sample")}
    rest = {"place": scene.current, "workspace": saved.arrangement, "pinned": models}
    rest |= {"table": stored_table(scene.data), "rows": stored_rows(scene.table)}
    items = (document | msgspec.structs.asdict(models.pop(scene.current)) | rest).items()
    # A line for each key, so that the file can be read and compared.
    encoder = msgspec.json.Encoder(enc_hook=lambda array: array.tolist())
    lines = [b'"%s": %s' % (key.encode(), encoder.encode(value)) for key, value in items]
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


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
    memory = [each.tolist() for each in record.memory]
    where = (record.weights.tolist(), list(record.classes), record.step, memory, record.solved)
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
        if stamp.version < 4:
            return _migrated(content)
        document = msgspec.json.decode(content, type=schema.StoredScene)
        has_classes = _settings(document.settings).task.has_classes
        return _saved(document, data_from(document.table, document.rows, has_classes))
    except InputError:
        raise
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(f"{name} is damaged: {error}.") from error


def _migrated(content: bytes) -> Saved:
    from playground.files.old_format import OldScene
    from playground.files.old_points import old_data

    old = msgspec.json.decode(content, type=OldScene)
    data = old_data(old, _settings(old.settings))
    check_data(data)
    models: list[OldScene | StoredPin] = [old, *old.pinned]
    for model in models:
        model.settings = with_old_signs(model.settings)
        if old.version < 3:
            model.settings = with_old_terms(model.settings, Scene(data))
    if not (old.held or isinstance(data, Sketch)):
        usual = Scene(data, _settings(old.settings)).with_usual_axes(prefers_plane=True)
        old.axes, old.held = usual.axes, usual.held or (0.0,) * len(usual.ranges)
    old.held = old.held[: len(data.coordinates)]
    saved = _saved(old, data)
    arrangement = as_it_looked(old.workspace, old.version)
    return Saved(with_old_scaling(saved.scene, old), saved.checkpoints, arrangement)


def _saved(document: schema.StoredSetup, data: Dataset) -> Saved:
    view, sample = document.view, document.sample
    require(document.place <= len(document.pinned), "its current model is not among its models")
    require(all(low < high for low, high in (view.x, view.y)), "a range is empty")
    check_data(data)
    is_known = sample and sample.example in EXAMPLES and isinstance(data, Sketch)
    scene = Scene(data, **{key: getattr(document, key) for key in PLAIN_FIELDS})
    scene = replace(
        scene,
        view=View(*astuple(view)),
        sample=Sample(*astuple(sample)) if sample and is_known else None,
    )
    stored = list(document.pinned)
    stored.insert(document.place, StoredPin(document.settings, document.start, document.run))
    pins, checkpoints = zip(*(model_from(each, scene) for each in stored), strict=True)
    scene = with_models(scene, pins, document.place)
    check_axes(scene)
    return Saved(scene, checkpoints, document.workspace)


def model_from(stored: StoredPin, scene: Scene) -> tuple[Pin, Checkpoint | None]:
    """Raises ValueError if it does not fit the scene."""
    settings, start, run = _settings(stored.settings), stored.start, stored.run
    scene, pin = replace(scene, settings=settings), Pin(settings)
    if isinstance(data := scene.data, Sketch):
        inputs = max(settings.regression_inputs, settings.classification_inputs)
        require(inputs <= len(data.inputs), "it has more inputs than coordinates")
    else:
        require(settings.inputs == len(data.inputs), "its inputs are not its table’s")
        require(settings.task.has_classes == data.has_classes, "its table does not suit its task")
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
    arrays = [stored.last_move] if stored.last_move else stored.memory
    memory = tuple(_weights(each, classes, scene) for each in arrays)
    cost, held_out = (np.nan if x is None else x for x in (stored.cost, stored.held_out_loss))
    return Record(stored.step, cost, weights, classes, held_out, memory, stored.solved)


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


def _weights(rows: schema.Matrix, classes: Sequence[int], scene: Scene) -> Floats:
    task, expected, outputs = scene.settings.task, sorted(set(classes)), len(classes)
    if not task.has_row_per_class:
        expected = list(range(scene.usable_classes))
        outputs = 1 if task.has_classes else len(scene.data.targets)
    fits = len(rows) == outputs > 0 and list(classes) == expected
    require(fits, "its weights do not fit its task")
    return matrix(rows, scene.basis.size, "weights")
