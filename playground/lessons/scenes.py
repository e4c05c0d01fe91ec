"""The scenes that a lesson's pages name: written in it, or in files beside it.

Whatever does not fit raises ValueError, to which the loader adds the file and the place.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import msgspec
import numpy as np

from playground.files.disk import read_bytes
from playground.files.scene_file import Saved, decode, is_scene_file
from playground.files.scene_format import STILL_PICTURE, Arrangement
from playground.files.tables.reading import Reading, Unsettled
from playground.lessons.lesson_format import WrittenData, WrittenLesson
from playground.lessons.page_setup import with_changes
from playground.lessons.prose import require_backslashes_kept
from playground.limits import InputError
from playground.model.tasks import Task
from playground.names import position_of
from playground.scene.describing import resplit
from playground.scene.examples import example_scene
from playground.scene.filling import HEIGHT, VALUE, X
from playground.scene.scene import TARGET, UNDRAWABLE, Scene, View, view_around
from playground.scene.sketch import Sketch
from playground.scene.span import Span

MOST_UNPACKED, MOST_POINTS = 200_000_000, 4_000_000  # in all of a lesson's scenes
HELD_OUT_SPLIT_KEY = 0.1
BARE = Arrangement(show=STILL_PICTURE, panels_shown=False, controls={"showTerms": True})


class Folder:
    """A lesson's own. Lessons are passed around, so one may read nothing outside it."""

    def __init__(self, path: Path) -> None:
        self._path, self._bytes_read = path.resolve(), 0

    def read(self, name: str) -> bytes:
        path = Path(os.path.normpath(self._path / name.replace("\\", "/")))
        # First by its spelling, since following a path to another machine would contact it.
        if not (self._holds(path) and self._holds(Path(os.path.realpath(path)))):
            raise ValueError(f"“{name}” is outside the lesson’s folder. Put it in that folder")
        if path.exists() and not path.is_file():
            raise ValueError(f"“{name}” is not a file")
        content = read_bytes(path)
        self._bytes_read += len(content)
        if self._bytes_read > MOST_UNPACKED:
            raise ValueError(f"its files come to more than {MOST_UNPACKED // 10**6} MB")
        return content

    def _holds(self, path: Path) -> bool:
        return path.is_relative_to(self._path)


def refuse_if_too_many_points(name: str, scenes: Iterable[Saved]) -> None:
    if sum(len(saved.scene.points) for saved in scenes) > MOST_POINTS:
        raise InputError(f"{name} is over the limit of {MOST_POINTS:,} points in all its scenes.")


def scene_in_file(folder: Folder, name: str, lesson: WrittenLesson) -> Saved:
    """A saved scene, or a table with its columns guessed."""
    path, content = PureWindowsPath(name), folder.read(name)
    if is_scene_file(path.name, content):
        return _drawable(decode(path.name, content))
    scene = _table_scene(path.name, content, WrittenData())
    return Saved(_resplit(scene, lesson), arrangement=BARE)


def written_scene(title: str, data: WrittenData, folder: Folder, lesson: WrittenLesson) -> Saved:
    sources = [key for key in ("saved", "file", "table", "sample", "points") if getattr(data, key)]
    if len(sources) > 1:
        raise ValueError(f"it has both {sources[0]} and {sources[1]}")
    if data.saved:
        return _drawable(decode("it", data.saved.encode()))
    require_backslashes_kept(*data.class_names, *(data.column_names or ()))
    scene = _source(data, folder, not lesson.numpy_random)
    scene = scene if scene.table.is_sketch else _resplit(scene, lesson)
    scene = _on_axes(scene, data.axes) if data.axes else scene
    for low, high in (*(data.frame or ()), *(data.view or ()), data.value_range or (0, 1)):
        if low >= high:
            raise ValueError(f"the range from {low:g} to {high:g} is empty")
    if data.class_names and len(data.class_names) <= max(scene.points.classes.max(initial=0), 1):
        raise ValueError("it needs a name for each class, and at least two")
    if not scene.table.is_sketch and (data.frame or data.column_names or data.class_names):
        raise ValueError("a table brings its own frame and names")
    equal_axes = scene.view.equal_axes if data.equal_axes is None else data.equal_axes
    view = View(*(data.view or (scene.view.x, scene.view.y)), equal_axes)
    scene = replace(_as_described(scene, data), title=title, view=view)
    return Saved(with_changes(scene, [data.settings], lesson.splits_afresh), arrangement=BARE)


def _resplit(table: Scene, lesson: WrittenLesson) -> Scene:
    return table.resplit(0, not lesson.numpy_random, only_points=lesson.splits_afresh)


def _as_described(scene: Scene, written: WrittenData) -> Scene:
    data = scene.data
    if isinstance(data, Sketch) and written.class_names:
        data = data.naming(written.class_names)
    for index, name in zip((X, HEIGHT), written.column_names or (), strict=False):
        data = data.described({index: {"name": name}})
    for index, ends in zip((X, HEIGHT), written.frame or (), strict=False):
        data = data.described({index: {"span": Span(ends)}})
    if written.value_range and not (data.has_classes or data.response):
        target = VALUE if data.table.is_sketch else data.selection.targets[0]
        span = replace(data.columns[target].span, whole=written.value_range)
        data = data.described({target: {"span": span}})
    return replace(scene, data=data)


def keys_of(saved: str) -> dict[str, msgspec.Raw]:
    return msgspec.json.decode(saved, type=dict[str, msgspec.Raw])


def text_of(keys: Mapping[str, msgspec.Raw]) -> str:
    lines = (msgspec.json.encode({key: value})[1:-1].decode() for key, value in keys.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _drawable(saved: Saved) -> Saved:
    if not saved.scene.is_drawable:
        raise ValueError(UNDRAWABLE)
    return saved


def _source(data: WrittenData, folder: Folder, is_steady: bool) -> Scene:
    if sample := data.sample:
        return example_scene(sample.example, sample.size, sample.noise, data.seed, is_steady)
    if data.file:
        return _table_scene(data.file, folder.read(data.file), data)
    if data.table:
        return _table_scene("its table", data.table.encode(), data)
    sketch = _written_points(data, is_steady).naming("ABCDEFGHIJ"[: max([1, *data.classes]) + 1])
    return Scene(sketch, view=view_around(sketch.points.coordinates, False), seed=data.seed)


def _table_scene(name: str, content: bytes, data: WrittenData) -> Scene:
    from playground.files.tables.choice import Choice
    from playground.files.tables.file_table import read_table
    from playground.files.tables.loading import load

    task, text = data.settings.get("task"), data.settings.get("formula")
    choice = Choice(counts=data.counts, task=Task(task) if task else None)
    if isinstance(text, str) and "~" in text:
        choice = replace(choice, formula=text)
    else:
        choice = replace(
            choice,
            inputs=tuple(data.inputs) or None,
            target=(data.target,) if data.target else None,
        )
    try:
        scene = load(read_table(name, content, Reading()), choice).scene
    except Unsettled as doubt:  # a lesson has no options to settle it with
        advice = "Open the table in the window to settle that, and save it as a scene"
        raise ValueError(f"{doubt.note.text} {advice}") from None
    scene.require_room()
    return scene


def _on_axes(scene: Scene, names: list[str]) -> Scene:
    across, up, *_ = (*(position_of(name, scene.input_names, "input") for name in names), TARGET)
    if scene.table.is_sketch or across == up:
        raise ValueError("its axes must be one or two of a table’s inputs")
    return scene.with_axes(across, up) if scene.settings.inputs > 1 else scene


def _written_points(data: WrittenData, is_steady: bool) -> Sketch:
    count = len(data.points)
    if any(len(column) not in (0, count) for column in (data.classes, data.values)):
        raise ValueError("its lists of points differ in length")
    if max(data.held_out, default=-1) >= count:
        raise ValueError("a held-out position is past its last point")
    sketch = resplit(
        Sketch.at(data.points, data.classes or np.nan, data.values or np.nan), data.seed, is_steady
    )
    if not data.held_out:
        return sketch
    split_keys = np.where(
        np.isin(np.arange(count), data.held_out), HELD_OUT_SPLIT_KEY, 1 - HELD_OUT_SPLIT_KEY
    )
    return sketch.with_table(replace(sketch.table, split_keys=split_keys))
