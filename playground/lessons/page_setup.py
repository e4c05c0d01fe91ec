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
from playground.lessons.lesson_format import Changes, WrittenSetup, WrittenSolution
from playground.model.optimizers import AUTO, PLAIN_DESCENT
from playground.model.tasks import Task
from playground.scene.comparison import choose, pins_of, with_models
from playground.scene.formulas import with_formula
from playground.scene.point_edits import Paint, add_points
from playground.scene.scene import Pin, Scene
from playground.scene.sketch import Sketch
from playground.scene.switching import switch_task
from playground.scene.view_options import SWITCHES, Perspective, Shading, ViewOptions
from playground.training.problems import classes_in_fit


def set_up(base: Saved, setup: WrittenSetup, splits_afresh: bool) -> Saved:
    scene, checkpoints = base.scene, base.checkpoints
    if setup.settings or setup.compare:
        if setup.compare:
            copies = [pins_of(scene)[scene.current]] * len(setup.compare)
            scene = with_models(scene, copies, len(copies) - 1)
        own = setup.compare or [{}] * len(scene.models)
        scene = with_changes(scene, [setup.settings | each for each in own], splits_afresh)
        checkpoints = ()
    # A page gives the same run every time, also on a scene that was saved with Auto.
    scene = with_models(
        replace(scene, guess=0), [*map(_without_auto, pins_of(scene))], scene.current
    )
    arrangement = _arrangement(base.arrangement, setup)
    if "view" in setup.show and (refusal := arrangement.view_options["view"].why_not(scene)):
        raise ValueError(refusal)
    return Saved(scene, checkpoints, arrangement)


def with_solution(scene: Scene, solution: WrittenSolution, splits_afresh: bool) -> Scene:
    changes = [solution.settings if n == scene.current else {} for n in range(len(scene.models))]
    scene = with_changes(scene, changes, splits_afresh)
    if not solution.points:
        return scene
    return add_points(scene, np.array(solution.points), Paint.of_class(solution.point_class))


def _without_auto(pin: Pin) -> Pin:
    optimizer = pin.settings.optimizer.replace(AUTO, PLAIN_DESCENT)
    return replace(pin, settings=replace(pin.settings, optimizer=optimizer))


def require_known(what: str, names: Iterable[object], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"the {what} “{str(name)[:30]}” is not one of {', '.join(known)}")


def with_changes(scene: Scene, changes: list[Changes], splits_afresh: bool) -> Scene:
    """The scene with the changes made to each of its models. A formula needs the task first, and
    starting weights need the formula."""
    scene, place = with_task_of_page(scene, changes[scene.current]), scene.current
    plain = (
        {key: each[key] for key in each if key not in ("formula", "start")} for each in changes
    )
    scene = with_models(scene, [*map(_changed_model, scene.models, plain)], place)
    for index, each in enumerate(changes):
        is_replaced = scene.models[index].settings.formula and each.keys() & {"degree", "drop"}
        if "formula" in each or is_replaced:
            text = msgspec.convert(each.get("formula", ""), str)
            scene = with_formula_of_page(choose(scene, index), text, splits_afresh)
    starts = ({key: each[key] for key in each if key == "start"} for each in changes)
    return with_models(scene, [*map(_changed_model, scene.models, starts)], place)


def with_task_of_page(scene: Scene, changes: Changes) -> Scene:
    """A table's target is read in another way for classes than for numbers."""
    task = next((each for each in Task if each == changes.get("task")), scene.settings.task)
    is_alike = isinstance(scene.data, Sketch) or task.has_classes == scene.data.has_classes
    return scene if is_alike else switch_task(scene, task).scene


def with_formula_of_page(scene: Scene, text: str, splits_afresh: bool) -> Scene:
    changed = with_formula(scene, text).scene
    is_split = splits_afresh and changed.is_other_data_than(scene)
    return changed.resplit(changed.seed, only_points=True) if is_split else changed


def _changed_model(scene: Scene, changes: Changes) -> Pin:
    """Checked as a scene file's settings and weights are."""
    settings = stored_model(scene, None).settings
    require_known("setting", changes, [*settings, "start"])
    stored = settings | changes
    if stored["task"] != settings["task"] and isinstance(
        scene.data, Sketch
    ):  # its inputs have other names
        stored["formula"] = ""
    pin, _ = model_from(StoredPin(stored, None, None), scene)
    changed = replace(scene, settings=pin.settings)
    if "start" not in changes:
        return Pin(pin.settings, scene.start if changed.shape == scene.shape else None)
    weights = msgspec.convert(changes["start"], list[list[Number]])
    is_per_class = pin.settings.task.has_row_per_class
    classes = [*(classes_in_fit(changed) if is_per_class else range(changed.usable_classes))]
    start = StoredStart(weights, classes)
    return model_from(StoredPin(stored, start, None), scene)[0]


def _arrangement(old: Arrangement, setup: WrittenSetup) -> Arrangement:
    require_known("switch", setup.show, ViewOptions(turn=0).saved)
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
