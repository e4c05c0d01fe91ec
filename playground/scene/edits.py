"""Edits to a scene's model and settings: each takes a Scene and returns a new one."""

from dataclasses import replace
from typing import Any, NamedTuple

from playground.model.arrays import Floats
from playground.model.optimizers import AUTO
from playground.model.tasks import Task
from playground.scene.comparison import with_models
from playground.scene.describing import unsettled
from playground.scene.examples import EXAMPLES
from playground.scene.filling import CLASS, LABELS
from playground.scene.scene import Pin, Scene, Start, View
from playground.scene.settings import Settings
from playground.scene.sketch import Sketch

CLASSIFIER_LAMBDA = 0.001  # a few clicks nearly always separate, and at 0 the shading would harden


class Switched(NamedTuple):
    scene: Scene
    remark: str = ""  # what was done to the points


def hold(scene: Scene, column: int, value: float) -> Scene:
    return replace(scene, held=(*scene.held[:column], value, *scene.held[column + 1 :]))


def as_sketch(scene: Scene) -> Scene:
    """A sketch whose columns a formula has chosen, back in the plane that it was drawn in."""
    if isinstance(scene.data, Sketch):
        return scene
    *inputs, target = scene.data.selection.offered
    task = scene.settings.task if scene.data.class_column == CLASS else Task.REGRESSION
    task = {CLASS: task if task.has_classes else Task.MULTICLASS, LABELS: Task.MULTILABEL}.get(
        target, task
    )
    changed = (each.settings.changed(task=task, inputs=len(inputs)) for each in scene.models)
    pins = [Pin(replace(each, formula="").mended()) for each in changed]
    plain = Scene(
        unsettled(Sketch(scene.table)),
        seed=scene.seed,
        is_steady=scene.is_steady,
        guess=scene.guess,
        title=scene.title,
    )
    is_in_view = abs(plain.points.coordinates).max(initial=0) <= View().x[1]
    view = View() if is_in_view else plain.view_of_points(equal_axes=False)
    return replace(with_models(plain, pins, scene.current), view=view)


def given_lambda(scene: Scene) -> float:
    """The λ that the window gives this scene, until the user sets one."""
    task = scene.settings.task
    suggested = EXAMPLES[scene.sample.example].suggested if scene.sample else None
    if suggested and suggested.task.has_classes == task.has_classes:
        # Scaling down far clicks makes the same curve take larger weights. So λ gives way,
        # until the highest power costs what it did.
        reach = max(each.span.reach for each in scene.data.inputs) if suggested.degree > 1 else 1
        return float(f"{suggested.lam / reach ** (2 * suggested.degree):.1g}")
    return CLASSIFIER_LAMBDA if task.has_classes and scene.table.is_sketch else 0.0


def with_given_lambda(scene: Scene) -> Scene:
    return change_settings(scene, lam=given_lambda(scene))


def start_afresh(scene: Scene) -> Scene:
    """Cleared, and without what came with the old points, such as their names and their view."""
    example = EXAMPLES[scene.sample.example] if scene.sample else None
    if isinstance(scene.data, Sketch) and not scene.is_named:
        data = scene.data.with_rows_of(Sketch.at())
        blank = replace(scene, data=data, title="", sample=None, start=None, view=View())
    else:  # a table's plane goes with it
        inputs = Settings().regression_inputs, Settings().classification_inputs
        plain = replace(
            scene.settings, regression_inputs=inputs[0], classification_inputs=inputs[1], formula=""
        ).mended()
        blank = Scene(settings=plain, seed=scene.seed, guess=scene.guess)
    if example and scene.class_names == example.class_names != Scene().class_names:
        unset = tuple(Pin(pin.settings) for pin in scene.pinned)  # their classes are gone
        blank = replace(blank, data=Sketch.at(), pinned=unset)
    return change_settings(blank, drop=())


def filling_width(scene: Scene) -> Scene:
    """A curve's example needs no equal axes, which would leave half of the canvas empty."""
    is_narrow = scene.sample and scene.is_curve and scene.view == View()
    return replace(scene, view=View(x=(-1.06, 1.06), equal_axes=False)) if is_narrow else scene


def with_auto(scene: Scene) -> Scene:
    return change_settings(scene, optimizer=AUTO, alpha=None)


def for_watching(scene: Scene) -> Scene:
    """The scene as the window opens it: under Auto, and from a wrong guess."""
    return replace(with_auto(scene), guess=1)


def reopened(scene: Scene) -> Scene:
    """A file has a guess as its start. Once that no longer fits, there is to be another."""
    return replace(scene, guess=int(scene.start is not None and scene.settings.optimizer == AUTO))


def start_from(scene: Scene, weights: Floats, classes: tuple[int, ...]) -> Scene:
    return replace(scene, start=Start.of(weights, classes))


def change_settings(scene: Scene, **changes: Any) -> Scene:  # noqa: ANN401
    """Change settings, and whatever else cannot stay as it was."""
    old, settings = scene.settings, scene.settings.changed(**changes).mended()
    if settings.optimizer != old.optimizer and "alpha" not in changes:
        settings = replace(settings, alpha=None)  # one optimizer's α is far off for another
    if settings.inputs != old.inputs and "formula" not in changes:  # it named the old ones
        settings = replace(settings, formula="").mended()
    changed = replace(scene, settings=settings)
    return changed if changed.shape == scene.shape else replace(changed, start=None)
