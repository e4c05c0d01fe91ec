from math import inf

import numpy as np
import pytest

from playground.live.trainer import Trainer
from playground.model.tasks import Task
from playground.scene import edits, point_edits
from playground.scene.examples import example_scene
from playground.training import history
from playground.training.fit import fit
from playground.training.status import Status
from tests.oracles import decide
from tests.scenes import clouds, forecast, make_scene

TICK = 1 / 60


def trainer_after(scene, steps=0):
    trainer = Trainer()
    trainer.set_scene(scene)
    for _ in range(steps):
        trainer.step_forward()
    return trainer


def weights(trainer):
    return trainer.frame().progress.model.weights


def play_to_rest(trainer):
    """Returns the seconds of play that it took."""
    trainer.play()
    ticks = 0
    while trainer.frame().busy:
        trainer.advance(TICK, budget=inf)
        ticks += 1
    return ticks * TICK


@pytest.mark.parametrize(
    "edit",
    [
        lambda scene: point_edits.add_points(scene, (0.2, 0.1), point_edits.Paint.of_class(1)),
        lambda scene: point_edits.remove_point(scene, 3),
        lambda scene: edits.change_settings(scene, lam=0.5),
        lambda scene: edits.change_settings(scene, alpha=0.01),
        lambda scene: edits.change_settings(scene, optimizer="newton"),
    ],
)
def test_editing_points_alpha_or_lambda_continues(edit):
    trainer = trainer_after(clouds(30, 3), steps=9)
    before = weights(trainer)
    trainer.set_scene(edit(trainer.scene))
    assert trainer.frame().progress.step == 9
    assert np.array_equal(weights(trainer), before)


@pytest.mark.parametrize(
    "change", [{"degree": 2}, {"task": Task.BINARY}, {"classification_inputs": 1}, {"holdout": 0.2}]
)
def test_changing_task_degree_or_held_out_share_restarts(change):
    trainer = trainer_after(clouds(30, 3), steps=9)
    trainer.set_scene(edits.change_settings(trainer.scene, **change))
    assert trainer.frame().progress.step == 0
    assert not weights(trainer).any()


def test_a_new_class_joins_the_run_and_its_past():
    trainer = trainer_after(clouds(30, 2, task=Task.MULTICLASS), steps=9)
    before = weights(trainer)
    trainer.set_scene(point_edits.add_points(trainer.scene, (0, 0), point_edits.Paint.of_class(2)))
    np.testing.assert_allclose(weights(trainer), [*before, [0, 0, 0]], atol=1e-15)
    trainer.seek(4)
    assert weights(trainer).shape == (3, 3)


def test_reset_then_play_is_deterministic_at_any_speed():
    trainer, ends = trainer_after(example_scene("blobs")), []
    for speed in ("auto", inf):
        trainer.set_speed(speed)
        trainer.reset()
        play_to_rest(trainer)
        ends.append((trainer.frame().progress.step, weights(trainer).tolist()))
    assert ends[0] == ends[1]
    assert ends[0][1] == fit(trainer.scene, ends[0][0]).model.weights.tolist()


@pytest.mark.parametrize("name", ["line", "sine", "blobs", "moons", "circles", "xor"])
def test_auto_speed_finishes_in_a_few_seconds_of_play(name):
    trainer = trainer_after(example_scene(name))
    assert 2 < play_to_rest(trainer) < 7
    assert trainer.frame().status is Status.CONVERGED


def test_a_set_speed_is_kept():
    trainer = trainer_after(forecast())
    trainer.set_speed(3.0)
    trainer.play()
    for _ in range(250):
        trainer.advance(TICK, budget=inf)
    assert trainer.frame().progress.step == 13  # twelve are done, and one is being glided to


def test_a_converged_run_wakes_on_an_edit():
    trainer = trainer_after(example_scene("line"))
    play_to_rest(trainer)
    trainer.set_scene(point_edits.add_points(trainer.scene, (0.5, -1)))
    assert (trainer.frame().busy, trainer.frame().status) == (True, Status.RUNNING)


def test_separable_data_comes_to_rest_without_being_called_converged():
    trainer = trainer_after(clouds(10, 2, spread=0.05))
    play_to_rest(trainer)
    assert trainer.frame().status is Status.SEPARABLE


def test_stepping_back_and_forward_keeps_the_future_until_it_differs():
    trainer = trainer_after(forecast(), steps=6)
    trainer.step_back()
    trainer.step_back()
    trainer.step_forward()
    progress = trainer.frame().progress
    assert (progress.step, progress.history[-1].step) == (5, 6)
    trainer.seek(2)
    trainer.set_scene(forecast(alpha=0.01))
    trainer.step_forward()
    assert trainer.frame().progress.curves[0].tolist() == [0, 1, 2, 3]


def test_scrubbing_shows_old_weights_on_the_current_points():
    trainer = trainer_after(forecast(alpha=0.1), steps=5)
    trainer.set_scene(point_edits.add_points(trainer.scene, (5, 0)))
    trainer.seek(1)
    x, t = trainer.scene.points.coordinates.T
    assert trainer.frame().progress.cost == pytest.approx(np.mean((5.425 * x + 2.075 - t) ** 2) / 2)


def test_history_is_bounded_and_keeps_every_early_and_recent_step():
    past = history.History(history.Record(0, 0, None, ()))
    for step in range(1, 100_001):
        past.append(history.Record(step, 0, None, ()))
    steps = [record.step for record in past.records()]
    assert len(steps) <= 1250
    assert steps[:500] == list(range(500))
    assert steps[-250:] == list(range(99_751, 100_001))
    assert np.diff(steps).max() <= 256


def test_a_far_point_is_not_mistaken_for_divergence():
    trainer = trainer_after(example_scene("sine"), steps=200)
    trainer.set_scene(point_edits.add_points(trainer.scene, (300, 0)))
    trainer.step_forward()
    assert trainer.frame().status is Status.PAUSED


def test_undoing_a_drag_of_the_weights_brings_the_run_back():
    trainer = trainer_after(forecast(), steps=5)
    before = weights(trainer)
    for slope in (1.0, 2.0):
        trainer.set_scene(edits.start_from(forecast(), np.array([[0, slope]]), ()))
    assert weights(trainer).tolist() == [[0, 2]]
    trainer.set_scene(forecast())
    assert np.array_equal(weights(trainer), before)


def test_a_rate_just_past_the_limit_is_explained_before_it_diverges():
    frame = trainer_after(forecast(alpha=0.24), steps=200).frame()
    assert [notice.kind for notice in frame.notices] == ["climbing"]


def test_solve_jumps_to_the_optimum_and_can_be_stepped_back_from():
    trainer = trainer_after(forecast(), steps=2)
    before = weights(trainer)
    trainer.solve()
    assert trainer.frame().status is Status.CONVERGED
    np.testing.assert_allclose(weights(trainer), [[16, 1.9]])
    trainer.step_back()
    assert np.array_equal(weights(trainer), before)


REGRESSION, MULTICLASS = {"task": Task.REGRESSION}, {"task": Task.MULTICLASS}
AWKWARD = {
    "no-points": make_scene(np.empty((0, 2))),
    "one-point": make_scene([(0.3, 0.4)], **REGRESSION),
    "one-class": make_scene([(0, 0), (1, 1)]),
    "empty-class": clouds(20, 2, lam=0.1, **MULTICLASS),
    "greyed": clouds(21, 3, lam=0.1, task=Task.BINARY),
    "duplicates": make_scene([(0, 0), (0, 0), (1, 0)], [0, 1, 1], lam=0.1),
    "vertical": make_scene([(0.3, 0), (0.3, 1), (0.3, 5)], **REGRESSION),
    "more-terms": make_scene([(-1, 0), (0, 1), (1, 0)], degree=5, **REGRESSION),
    "separable": clouds(8, 2, spread=0.01),
    "diverged": forecast(alpha=3),
    "waiting": make_scene([(0, 0), (1, 1)], task=Task.MULTILABEL),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_states_are_explained_and_come_to_rest(kind):
    trainer = trainer_after(AWKWARD[kind])
    play_to_rest(trainer)
    frame = trainer.frame()
    assert [notice.kind for notice in frame.notices if notice.kind != "hint"] == [kind]
    assert frame.progress is None or np.isfinite(frame.progress.cost)


def test_the_scores_of_very_many_points_are_exact_once_paused():
    trainer = Trainer()
    trainer.set_scene(clouds(40_000, 3, lam=0.1))
    trainer.set_speed(1.0)
    trainer.play()
    for _ in range(3):
        trainer.frame()
        trainer.advance(1, 1)
    trainer.pause()
    progress = trainer.frame().progress
    right = decide(progress.model.logits(progress.problem.training.x)) == np.arange(40_000) % 3
    assert progress.step == 3 and progress.training.value == right.mean()
