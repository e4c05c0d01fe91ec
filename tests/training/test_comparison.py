from math import inf

import numpy as np
import pytest

from playground.files import numbers_out
from playground.files.scene_file import Saved, decode, encode
from playground.limits import InputError
from playground.live.trainer import Trainer
from playground.model.tasks import Task
from playground.scene import comparison, edits, point_edits
from playground.scene.examples import example_scene
from playground.scene.formulas import with_formula
from playground.training.fit import fit, fit_all
from playground.training.status import Status
from tests.scenes import clouds, forecast


def compared(scene, *changes):
    for change in changes:
        scene = edits.change_settings(comparison.pin(scene), **change)
    return scene


def played(scene, steps, trainer=None):
    trainer = trainer or Trainer()
    trainer.set_scene(scene)
    trainer.set_speed(float(steps))
    trainer.play()
    with np.errstate(all="ignore"):
        trainer.advance(1, budget=inf)
    return trainer


def steps_of(trainer):
    return [progress.step for progress in trainer.frame().progresses]


def test_each_model_runs_exactly_as_it_would_alone():
    scene = compared(clouds(30, 3), {"degree": 2}, {"optimizer": "sgd"}, {"task": Task.MULTILABEL})
    for model, progress in zip(scene.models, played(scene, 25).frame().progresses, strict=True):
        assert np.array_equal(progress.now.weights, fit(model, 25).model.weights)
    with pytest.raises(InputError, match="4 models"):
        comparison.pin(scene)


def test_pinning_in_mid_run_keeps_the_run_and_a_new_degree_restarts_all():
    scene = clouds(30, 2)
    trainer = played(scene, 7)
    trainer.set_scene(comparison.pin(scene))
    scene = compared(scene, {"alpha": 0.01})
    assert steps_of(played(scene, 3, trainer)) == [10, 10]
    assert np.array_equal(trainer.runs[0].now.weights, fit(scene.models[0], 10).model.weights)
    trainer.set_scene(comparison.choose(scene, 0))
    assert steps_of(trainer) == [10, 10]
    trainer.set_scene(edits.change_settings(scene, degree=2))
    assert steps_of(trainer) == [0, 0]


def test_a_model_that_ends_early_waits_through_scrubbing_and_rejoins_on_an_edit():
    scene = compared(forecast(alpha=0.01), {"alpha": 9.0}, {"optimizer": "preconditioned"})
    trainer = played(scene, 50)
    ended = steps_of(trainer)
    assert ended[0] == 50 and max(ended[1:]) < 5
    trainer.seek(1)
    assert steps_of(trainer) == [1, 1, 1]
    trainer.seek(50)
    trainer.step_forward()
    trainer.step_back()
    assert steps_of(trainer) == ended
    assert trainer.frame().models[1].status is Status.DIVERGED
    played(point_edits.move_point(scene, 0, (1, 10)), 1, trainer)
    assert steps_of(trainer)[::2] == [51, 51]


def test_unpinning_leaves_the_others_their_runs():
    scene = compared(clouds(30, 2), {"degree": 2}, {"degree": 3})
    trainer = played(scene, 5)
    trainer.set_scene(comparison.unpin(scene, 2))
    assert (steps_of(trainer), trainer.scene.settings.degree) == ([5, 5], 2)


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ({}, ["pinned", "current"]),
        ({"degree": 3, "lam": 1e-5}, ["degree 1, λ = 0", "degree 3, λ = 1e−5"]),
        ({"binary_loss": "hinge"}, ["Cross-entropy", "Hinge"]),
        ({"task": Task.MULTICLASS}, ["Binary", "Multi-class"]),
    ],
)
def test_only_what_differs_is_named(changes, names):
    assert comparison.model_names(compared(clouds(10, 2), changes)) == names


def test_a_comparison_is_saved_whole_and_exported_by_model():
    scene = comparison.choose(compared(forecast(), {"degree": 0}, {"degree": 2}), 1)
    frame = fit_all(scene, 2, ())
    saved = decode("s", encode(Saved(scene, [each.checkpoint for each in frame.progresses])))
    assert saved.scene == scene
    for resumed, model in zip(
        fit_all(scene, 3, saved.checkpoints).progresses, scene.models, strict=True
    ):
        assert np.array_equal(resumed.now.weights, fit(model, 5).model.weights)
    history = numbers_out.history_csv(frame).decode("utf-8-sig").splitlines()
    assert (len(history), history[4]) == (10, "degree 0,0,217.625,")
    assert len(numbers_out.weights_csv(frame).splitlines()) == 1 + 2 + 1 + 3
    assert numbers_out.equations_latex(frame).count("% degree") == 3


@pytest.mark.parametrize(
    ("example", "change"),
    [
        ("clouds", {"task": Task.REGRESSION}),
        ("plane", {"inputs": 1}),
        ("plane", {"task": Task.BINARY}),
    ],
)
def test_a_formula_that_would_take_a_pinned_models_columns_is_refused(example, change):
    scene = compared(example_scene(example), change)
    *others, target = filter(None, scene.chosen.names)
    with pytest.raises(InputError, match="pinned model uses other columns"):
        with_formula(scene, f"exp({target}) ~ {others[0]}")


def test_a_transformed_target_is_shared_with_a_pinned_model_of_the_same_columns():
    scene = compared(example_scene("sine"), {"degree": 2})
    changed = with_formula(scene, "exp(y) ~ x").scene
    assert changed.models[0].settings.degree == scene.models[0].settings.degree
    np.testing.assert_allclose(changed.regression_targets, np.exp(scene.regression_targets))
