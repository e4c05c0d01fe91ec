"""A run in the window is something to watch: it starts wrong, and glides into place."""

from dataclasses import replace
from functools import partial
from itertools import count, pairwise
from pathlib import Path

import numpy as np
import pytest

from playground.evaluation.inference import Inference, infer
from playground.geometry.section import Section
from playground.live.timing import TICK
from playground.live.trainer import Trainer
from playground.model.losses import LOSSES
from playground.model.tasks import Task
from playground.scene import edits, point_edits
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import Scene
from playground.training.fit import fit
from playground.training.pulls import Pulls
from tests.files.test_tables import load
from tests.scenes import scene_from_arrays, with_allowed_targets

SAMPLES = Path(__file__).parents[2] / "assets" / "samples"


def clicked(task, *groups):
    scene = edits.change_settings(Scene(), task=task)
    for index, places in enumerate(groups):
        scene = point_edits.add_points(scene, places, point_edits.Paint.of_class(index))
    return scene


LEFT, RIGHT = [(-0.8, 0.1), (-0.5, 0.6), (-0.4, -0.3)], [(0.5, 0.2), (0.7, -0.5), (0.2, -0.1)]
SCENES = {
    **{name: example_scene(name) for name in EXAMPLES if name != "blank"},
    **{name: load((SAMPLES / f"{name}.csv").read_bytes()).scene for name in ("fruit", "seasons")},
    "two clicks": clicked(Task.BINARY, LEFT[:1], RIGHT[:1]),
    "six clicks": clicked(Task.BINARY, LEFT, RIGHT),
    "three classes": clicked(Task.MULTICLASS, LEFT, RIGHT, [(0, 0.9), (0.3, 0.8)]),
    "a clicked line": clicked(Task.REGRESSION, [*LEFT, *RIGHT]),
    "hinge": edits.change_settings(example_scene("clouds"), loss="hinge"),
    "bumps": edits.change_settings(example_scene("sine"), basis="gaussian", degree=6),
}


@np.errstate(all="ignore")
def watch(scene, seconds=8):
    """The frame of each tick, at the usual speed."""
    trainer = Trainer(now=partial(next, count(0, 5e-5)))  # as if a step took 50 µs
    trainer.set_scene(edits.for_watching(scene))
    trainer.play()
    frames = [trainer.frame()]
    while frames[-1].busy and len(frames) < seconds / TICK:
        trainer.advance(TICK, budget=0.004)
        frames.append(trainer.frame())
    return frames


def looks(frames):
    """What each frame shows on a fine grid over the view: classes, or shares of its height."""
    scene = frames[0].scene
    wide = 1.9 if scene.view.equal_axes and None not in scene.inputs_on_axes else 1
    across = np.mean(scene.view.x) + wide * np.ptp(scene.view.x) * np.linspace(-0.5, 0.5, 61)
    places = np.stack(np.meshgrid(across, np.linspace(*scene.view.y, 31)), axis=-1)
    for frame in frames:
        z = Section.of(scene, frame.pictured.now.weights).logits(places)
        if scene.settings.task.has_classes:
            yield frame.progress.problem.choices(z, 0)
        else:
            span = scene.view.y if scene.is_curve else scene.value_range
            yield np.clip(z, *span) / np.ptp(span)


def change(first, second):
    if first.dtype == bool:
        return (first != second).any(axis=0).mean()
    return 2 * np.abs(first - second).mean()


@pytest.mark.parametrize("guess", [0, 1, 2])
@pytest.mark.parametrize("name", SCENES)
def test_a_run_goes_a_long_way_without_a_jump(name, guess):
    frames = watch(replace(SCENES[name], seed=guess))
    seen, tenth = list(looks(frames)), round(0.1 / TICK) + 1
    assert frames[0].progress.step == 0 and frames[0].progress.now.weights.any()
    assert change(seen[0], seen[-1]) >= 0.25
    assert max(map(change, seen, seen[tenth:])) <= 0.15
    moved = np.cumsum([change(*pair) for pair in pairwise(seen)])
    assert 2 < TICK * np.searchsorted(moved, 0.95 * moved[-1]) < 6.5


def test_between_steps_the_picture_glides_and_the_numbers_do_not():
    frames = watch(example_scene("clouds"), 2)
    scene = frames[0].scene
    gliding = [frame for frame in frames if frame.progress.step == 2]
    assert len({frame.pictured.now.weights.tobytes() for frame in gliding}) > 4
    alpha = gliding[0].progress.alpha
    real = fit(edits.change_settings(scene, optimizer="gd", alpha=alpha), 2)
    assert {frame.progress.cost for frame in gliding} == {real.cost}
    assert all(frame.pictured.real is frame.progress for frame in gliding)


def test_the_bands_do_not_blink_while_the_model_follows_a_click():
    scene = edits.for_watching(example_scene("sine"))
    trainer = Trainer(now=partial(next, count(0, 5e-5)))
    trainer.set_scene(scene)
    trainer.play()
    while trainer.frame().busy:
        trainer.advance(1, np.inf)
    trainer.set_scene(point_edits.add_points(scene, [(0.5, -1)]))
    frames = [trainer.frame()]
    while frames[-1].busy:
        trainer.advance(TICK, budget=0.004)
        frames.append(trainer.frame())
    assert any(frame.gliding for frame in frames)
    assert all(isinstance(infer(frame.pictured), Inference) for frame in frames)


X = np.linspace(-1, 1, 12)
MANY_OPTIMA = {
    "more terms": scene_from_arrays(X[:4], [1, 3, 2, 5], Task.REGRESSION, degree=7),
    "two points": scene_from_arrays([[0, 1], [2, 0]], [1, 3], Task.REGRESSION),
    "collinear": scene_from_arrays(np.column_stack([X, 2 * X]), X**3, Task.REGRESSION),
    "collinear classes": scene_from_arrays(np.column_stack([X, X]), X * 7 % 2 > 1, Task.BINARY),
    "softmax": edits.change_settings(example_scene("blobs"), lam=0.0),
    "softmax with λ": example_scene("blobs"),
}


@pytest.mark.parametrize("name", MANY_OPTIMA)
def test_the_guess_does_not_change_which_optimum_is_reached(name):
    trainer = Trainer()
    trainer.set_scene(edits.for_watching(MANY_OPTIMA[name]))
    assert trainer.frame().progress.now.weights.any()
    trainer.set_speed(50_000.0)
    trainer.play()
    trainer.advance(1, np.inf)
    best = fit(MANY_OPTIMA[name]).model.weights
    tolerance = 2e-3 * np.abs(best).max()
    assert trainer.frame().progress.now.weights == pytest.approx(best, abs=tolerance)


EVERY_LOSS = [(task, loss) for loss in LOSSES for task in loss.tasks]


@pytest.mark.parametrize(("task", "loss"), EVERY_LOSS, ids=lambda each: getattr(each, "name", each))
def test_the_pulls_add_up_to_the_gradient(task, loss):
    example = {Task.REGRESSION: "sine", Task.MULTILABEL: "labels"}.get(task, "blobs")
    scene = edits.change_settings(example_scene(example, 24), task=task, loss=loss.name, degree=2)
    scene = with_allowed_targets(scene)
    first = fit(scene, 0)
    weights = np.random.default_rng(1).normal(size=first.now.weights.shape)
    now = fit(edits.start_from(scene, weights, first.problem.classes), 0)
    objective, pulls = now.problem.objective, Pulls.of(now)
    nudges = 1e-7 * np.eye(weights.size).reshape(-1, *weights.shape)
    slopes = [objective.mean_loss(weights + h) - objective.mean_loss(weights - h) for h in nudges]
    mean_pull = np.mean([pulls.of_point(n) for n in range(objective.points)], axis=0)
    assert mean_pull.ravel() == pytest.approx(np.array(slopes) / 2e-7, abs=1e-6)
