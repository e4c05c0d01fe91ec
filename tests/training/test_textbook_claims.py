"""What a lecturer will claim in front of the class."""

from types import SimpleNamespace

import numpy as np
import pytest

from playground.evaluation.sweep import Sweep, Swept
from playground.live.trainer import Trainer
from playground.model.tasks import Task
from playground.scene import edits, point_edits
from playground.scene.examples import example_scene
from playground.training.fit import fit
from playground.training.loop_timing import logits_by_loops
from playground.training.status import Status
from tests.scenes import clouds, make_scene, with_points

ROW = [(-1, 0), (-0.8, 0), (-0.6, 0), (0.6, 0), (0.8, 0), (1, 0)]


def test_far_correct_points_drag_squared_error_but_not_cross_entropy():
    scene = make_scene(ROW + [(12, 0)] * 3, [0] * 3 + [1] * 6, binary_loss="squared")
    scene = point_edits.add_points(scene, [(-0.7, 0)] * 6)
    assert fit(scene).training.value < 1
    assert fit(edits.change_settings(scene, binary_loss="cross-entropy")).training.value == 1


def test_from_a_confidently_wrong_start_only_cross_entropy_recovers():
    scene = edits.start_from(make_scene(ROW, [0, 0, 0, 1, 1, 1]), np.array([[0, -25, 0.0]]), (0, 1))
    assert fit(scene, 300).training.value == 1
    saturated = fit(edits.change_settings(scene, binary_loss="sigmoid-squared"), 300)
    assert (saturated.status, saturated.training.value) == (Status.STALLED, 0)


@pytest.mark.parametrize("loss", ["cross-entropy", "squared", "hinge"])
def test_raising_the_threshold_equals_lowering_the_bias(loss):
    scene = clouds(60, 2, spread=0.6, binary_loss=loss)
    plain, raised = fit(scene), fit(edits.change_settings(scene, threshold=0.3))
    lowered = fit(edits.start_from(scene, plain.model.weights - (0.3, 0, 0), (0, 1)), 0)
    assert raised.training.value == lowered.training.value != plain.training.value


def test_collinear_inputs():
    x = np.linspace(-1, 1, 21)
    scene = make_scene(np.column_stack([x, x + 0.002 * np.cos(9 * x)]), task=Task.REGRESSION)
    scene = with_points(scene, values=2 * x)
    scene = edits.change_settings(scene, regression_inputs=2, lam=1e-3)
    penalty = fit(scene).problem.objective.penalty
    assert [penalty.value(np.array(w)) for w in ((1, 1), (-9, 11))] == [1, 101]
    np.testing.assert_allclose(fit(scene).model.weights, [[0, 1, 1]], atol=0.01)


def test_each_kind_of_weather_leads_somewhere():
    result = fit(example_scene("weather"))
    y = result.problem.objective.loss.predict(result.model.logits(np.linspace(-1, 1, 99)[None]))
    np.testing.assert_allclose(y.sum(axis=0), 1)
    assert set(y.argmax(axis=0)) == {0, 1, 2, 3}


def test_the_held_out_share_is_exact_seeded_and_does_not_reshuffle():
    scene = clouds(100, 4, holdout=0.2)
    assert np.bincount(scene.points.classes[scene.held_out]).tolist() == [5] * 4
    assert (scene.resplit(1).held_out != scene.held_out).any()
    grown = scene
    for _ in range(50):
        grown = point_edits.add_points(grown, (0, 0))
    assert np.array_equal(grown.held_out[:100], scene.held_out)
    assert abs(grown.held_out[100:].sum() - 10) <= 1
    assert np.array_equal(point_edits.remove_point(scene, 0).held_out, scene.held_out[1:])


def test_held_out_points_do_not_affect_the_fit():
    scene = clouds(40, 2, spread=0.6, holdout=0.3)
    alone = edits.change_settings(point_edits.remove_points(scene, scene.held_out), holdout=0)
    np.testing.assert_allclose(fit(scene).model.weights, fit(alone).model.weights)


def swept(kind, **settings):
    sweep = Sweep.of(edits.change_settings(example_scene("sine", size=100), **settings), kind)
    trials = list(sweep.run())
    return SimpleNamespace(trials=trials, best=sweep.best(trials))


def test_held_out_error_is_u_shaped_in_degree_and_in_lambda():
    by_degree, by_lambda = (
        swept(Swept.DEGREE, holdout=0.88),
        swept(Swept.LAMBDA, holdout=0.88, degree=9),
    )
    assert (np.diff([trial.training for trial in by_degree.trials]) < 1e-9).all()
    for sweep in (by_degree, by_lambda):
        assert 1.5 * sweep.best.held_out < min(sweep.trials[0].held_out, sweep.trials[-1].held_out)


def test_the_gap_shrinks_with_more_points():
    trials = swept(Swept.POINTS, degree=5).trials
    gaps = {trial.position: trial.held_out - trial.training for trial in trials}
    assert (min(gaps), max(gaps)) == (2, 80)
    assert gaps[80] < 0.1 * gaps[7]


@pytest.mark.parametrize(
    ("settings", "kind"), [({"degree": 9}, "ill-conditioned"), ({"alpha": 1e-6}, "small-alpha")]
)
def test_a_slow_run_names_its_cause_and_the_cure_works(settings, kind):
    trainer = Trainer()
    trainer.set_scene(edits.change_settings(example_scene("sine", size=10), **settings))
    trainer.set_speed(1000.0)
    trainer.play()
    trainer.advance(20, budget=np.inf)
    notice = trainer.frame().notices[0]
    assert notice.kind == kind
    trainer.set_scene(
        edits.change_settings(trainer.scene, **{notice.remedy.setting: notice.remedy.value})
    )
    trainer.advance(3, budget=np.inf)
    assert trainer.frame().status is Status.CONVERGED


def test_loops_give_the_matrix_product():
    random = np.random.default_rng(0)
    design, weights = random.normal(size=(4, 9)), random.normal(size=(3, 4))
    np.testing.assert_allclose(
        logits_by_loops(design.T.tolist(), weights.tolist()), (weights @ design).T
    )
