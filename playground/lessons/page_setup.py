"""From a page's description to the scene and arrangement that it sets up.

Whatever does not fit raises ValueError, to which the loader adds the file and the page.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

import msgspec
import numpy as np
from msgspec.structs import replace as replace_fields

from playground.files.scene_file import Saved, model_from, stored_model
from playground.files.scene_format import PANEL_KEYS, Arrangement, Number, StoredPin, StoredStart
from playground.lessons.lesson_format import Changes, WrittenData, WrittenSetup
from playground.model.optimizers import AUTO, PLAIN_DESCENT
from playground.scene.comparison import pins_of, with_models
from playground.scene.examples import example_scene
from playground.scene.points import Points
from playground.scene.scene import Pin, Scene, View, view_around
from playground.scene.view_options import SWITCHES, Perspective, Shading, ViewOptions
from playground.training.problems import build_problem

HELD_OUT_LOT = 0.1


def written_scene(title: str, data: WrittenData) -> Saved:
    if data.sample and data.points:
        raise ValueError("it has both a sample and points")
    if sample := data.sample:
        scene = example_scene(sample.example, sample.size, sample.noise, data.seed)
    else:
        points = _written_points(data)
        names = tuple("ABCDEFGHIJ"[: max(points.classes.max(initial=0) + 1, 2)])
        view = view_around(points.coordinates, equal_axes=False)
        scene = Scene(points, class_names=names, view=view, seed=data.seed)
    for low, high in (*(data.frame or ()), *(data.view or ()), data.value_range or (0, 1)):
        if low >= high:
            raise ValueError(f"the range from {low:g} to {high:g} is empty")
    if data.class_names and len(data.class_names) <= max(scene.points.classes.max(initial=0), 1):
        raise ValueError("it needs a name for each class, and at least two")
    equal_axes = scene.view.equal_axes if data.equal_axes is None else data.equal_axes
    scene = replace(
        scene,
        title=title,
        class_names=tuple(data.class_names) or scene.class_names,
        column_names=data.column_names or (),
        frame=data.frame or scene.frame,
        value_range=data.value_range or scene.value_range,
        view=View(*(data.view or (scene.view.x, scene.view.y)), equal_axes),
    )
    scene = with_models(scene, [_changed(scene, data.settings)], 0)
    return Saved(scene, arrangement=Arrangement(panels_shown=False))


def set_up(base: Saved, setup: WrittenSetup) -> Saved:
    scene, checkpoints = base.scene, base.checkpoints
    if setup.settings or setup.compare:
        models = [_changed(model, setup.settings) for model in scene.models]
        if setup.compare:
            models = [_changed(scene, setup.settings | each) for each in setup.compare]
        scene = with_models(scene, models, len(models) - 1 if setup.compare else scene.place)
        checkpoints = ()
    # A page gives the same run every time, also on a scene that was saved with Auto.
    scene = with_models(scene, [*map(_without_auto, pins_of(scene))], scene.place)
    arrangement = _arrangement(base.arrangement, setup)
    if "view" in setup.show and (refusal := arrangement.view_options["view"].why_not(scene)):
        raise ValueError(refusal)
    return Saved(scene, checkpoints, arrangement)


def _without_auto(pin: Pin) -> Pin:
    optimizer = pin.settings.optimizer.replace(AUTO, PLAIN_DESCENT)
    return replace(pin, settings=replace(pin.settings, optimizer=optimizer))


def require_known(what: str, names: Iterable[object], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"the {what} “{str(name)[:30]}” is not one of {', '.join(known)}")


def _written_points(data: WrittenData) -> Points:
    count = len(data.points)
    if any(len(column) not in (0, count) for column in (data.classes, data.values)):
        raise ValueError("its lists of points differ in length")
    if max(data.held_out, default=-1) >= count:
        raise ValueError("a held-out position is past its last point")
    if not count:
        return Points.none()
    values = np.array(data.values or [0.0])[:, None]
    points = Points.at(data.points, data.classes or 0, values).dealt(data.seed)
    if data.held_out:
        lots = np.where(np.isin(np.arange(count), data.held_out), HELD_OUT_LOT, 1 - HELD_OUT_LOT)
        points = replace(points, lots=lots)
    return points


def _changed(scene: Scene, changes: Changes) -> Pin:
    """Checked as a scene file's settings and weights are."""
    settings = stored_model(scene, None).settings
    require_known("setting", changes, [*settings, "start"])
    stored = settings | changes
    pin, _ = model_from(StoredPin(stored, None, None), scene)
    changed = replace(scene, settings=pin.settings)
    if "start" not in changes:
        return Pin(pin.settings, scene.start if changed.shape == scene.shape else None)
    weights = msgspec.convert(changes["start"], list[list[Number]])
    is_per_class = pin.settings.task.has_row_per_class
    classes = [*(build_problem(changed).classes if is_per_class else range(changed.usable_classes))]
    start = StoredStart(weights, classes)
    return model_from(StoredPin(stored, start, None), scene)[0]


def _arrangement(old: Arrangement, setup: WrittenSetup) -> Arrangement:
    require_known("switch", setup.show, ViewOptions().saved)
    require_known("shading", [setup.show.get("shading", Shading.NONE)], list(Shading))
    require_known("view", [setup.show.get("view", Perspective.FLAT)], list(Perspective))
    require_known("panel", setup.panels or (), PANEL_KEYS)
    for switch in SWITCHES:
        if not isinstance(setup.show.get(switch, True), bool):
            raise ValueError(f"the switch “{switch}” takes true or false, without quotes")
    probe, speed = setup.probe or old.probe, setup.speed or old.speed
    show, controls = old.show | setup.show, old.controls | setup.panel_state
    new = replace_fields(old, show=show, controls=controls, probe=probe, speed=speed)
    if setup.panels is None:
        return new
    enlarged = setup.panels[0] if setup.enlarged and setup.panels else None
    shown = bool(setup.panels)
    return replace_fields(new, panels=setup.panels, panels_shown=shown, enlarged=enlarged)
