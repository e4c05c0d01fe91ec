"""On points that a hand clicks over the whole canvas, the controls do what a textbook says."""

from dataclasses import replace

import numpy as np
import pytest

from playground.files.scene_file import Saved, decode, encode
from playground.model.optimum import Outcome
from playground.model.tasks import Task
from playground.scene import edits, point_edits
from playground.scene.examples import example_scene
from playground.scene.reach import with_reach
from playground.training.frame import Progress
from playground.training.hints import hint
from playground.training.problems import build_problem
from playground.training.pulls import Pulls
from playground.training.run import Run
from playground.training.stability import alpha_limit
from playground.training.status import Status
from tests.hand import CURVES, clicked, shapes_for
from tests.scenes import make_scene

DRAWINGS = [(task, shape) for task in Task for shape in shapes_for(task)]


@pytest.fixture(autouse=True)
def overflow_is_no_error():
    with np.errstate(all="ignore"):
        yield


def started(scene):
    run = Run(build_problem(scene), scene, switches=True)
    run.optimum = run.problem.find_optimum()
    return run


def best_over_box(scene):
    """The optimum's predictions on a grid over the points, and its problem."""
    problem = build_problem(scene)
    x, weights = problem.training.x, problem.find_optimum().weights
    grid = np.reshape(np.meshgrid(*(np.linspace(c.min(), c.max(), 40) for c in x)), (len(x), -1))
    return problem.objective.loss.predict(problem.model(weights).logits(grid)), problem, weights


@pytest.mark.parametrize(("task", "shape"), DRAWINGS)
def test_a_strong_lambda_flattens_the_model_at_every_degree(task, shape):
    for degree in range(1, 10):
        scene = clicked(shape, task, seed=degree, degree=degree, lam=10.0)
        y, problem, _ = best_over_box(scene)
        # A straight model is not scaled, and on the whole canvas's width it keeps a little more.
        share = 0.15 if degree > 1 else 0.17
        assert np.ptp(y, axis=1).max() <= share * np.ptp(problem.objective.targets), degree
        assert degree == 1 or np.abs(problem.objective.design).max() <= 1


@pytest.mark.parametrize("name", ["line", "sine", "clouds", "moons", "blobs"])
def test_so_it_does_with_clicks_added_to_an_example(name):
    example = example_scene(name)
    scene = clicked("wave", example.settings.task, 0, on=example, degree=9, lam=10.0)
    y, problem, _ = best_over_box(scene)
    assert np.ptp(y, axis=1).max() <= 0.15 * np.ptp(problem.objective.targets)


def test_a_straight_model_and_clicks_near_the_middle_are_not_scaled():
    assert clicked("line", Task.REGRESSION, 0).basis.scaling.is_identity
    circles = example_scene("circles")
    assert with_reach(point_edits.add_points(circles, (0.5, 0.5)), circles).shape == circles.shape


def test_the_scaling_is_saved_and_goes_with_the_far_point():
    near = make_scene([(0, 0), (0.5, 1), (-1, 0)], task=Task.REGRESSION, degree=2)
    far = with_reach(point_edits.add_points(near, (-2.13, 0)), near)
    assert far.basis.scaling.half_width == (2.2,)
    assert decode("a.playground", encode(Saved(far))).scene.basis == far.basis
    assert with_reach(point_edits.remove_point(far, 3), far).basis == near.basis
    assert edits.change_settings(edits.start_afresh(far), degree=2).basis == near.basis


def test_a_ring_is_classified_and_its_shading_stays_soft():
    right = 0
    for seed in range(40):
        y, problem, weights = best_over_box(clicked("ring", Task.BINARY, seed, degree=2))
        mistakes = problem.scores(weights, 0)[0].wrong.sum()
        right += not mistakes
        assert mistakes <= 1 and np.mean((y > 0.1) & (y < 0.9)) >= 0.2
    assert right >= 37
    unheld = clicked("ring", Task.BINARY, 0, degree=2, lam=0.0)
    assert build_problem(unheld).find_optimum().outcome is Outcome.SEPARABLE


@pytest.mark.parametrize(("task", "shape"), DRAWINGS)
def test_auto_is_gradual_and_up_to_degree_three_plain(task, shape):
    for degree in range(1, 10):
        scene = clicked(shape, task, seed=degree, degree=degree)
        run = started(replace(scene, guess=degree % 3))
        run.take(120, lambda run=run: run.is_at_rest)
        costs = np.array([record.cost for record in run.history.records()])
        assert -np.diff(costs).min() <= (costs[0] - run.optimum.cost) / 3, degree
        assert degree > 3 or run.in_use.settings.optimizer == "gd", degree


@pytest.mark.parametrize(
    ("task", "shape"), [(Task.REGRESSION, "wave"), *((task, "noise") for task in list(Task)[1:])]
)
def test_runs_settle_below_the_red_of_the_slider_and_not_above_it(task, shape):
    scene = clicked(shape, task, 0, degree=2, lam=0.03)
    run = started(scene)
    limit = alpha_limit(run.optimizer, run.problem.objective, run.optimum)
    verdicts = []
    for share in (0.8, 1.2):
        run = started(edits.change_settings(scene, optimizer="gd", alpha=share * limit.alpha))
        run.take(3000, lambda run=run: run.is_at_rest)
        verdicts.append(run.verdict)
    beyond = {"diverges": Status.DIVERGED, "bounces": Status.OSCILLATING}[limit.outcome]
    assert verdicts == [Status.CONVERGED, beyond]


@pytest.mark.parametrize("shape", CURVES)
def test_the_curve_moves_toward_the_point_that_pulls_hardest(shape):
    for seed in range(12):
        run = started(clicked(shape, Task.REGRESSION, seed, degree=1 + seed % 4))
        for _ in range(8):
            point = Pulls.of(Progress(run, None, with_next=True)).hardest
            objective = run.problem.objective
            terms, before = objective.design[:, point], run.now.weights
            run.step()
            rise, miss = (
                (run.now.weights - before) @ terms,
                objective.targets[:, point] - before @ terms,
            )
            assert rise * miss > 0


def test_a_far_point_outpulls_a_near_one_with_a_larger_error():
    run = started(make_scene([(0, 1), (3, 0.6)], task=Task.REGRESSION))
    assert Pulls.of(Progress(run, None, with_next=True)).hardest == 1


def test_a_class_that_wins_no_region_says_why():
    places = [(-1, 0), (-0.8, 0.3), (-0.9, -0.4), (1, 0), (0.8, 0.3), (0.9, -0.4), (-0.9, 0)]
    for classes, expected in (([0, 0, 0, 1, 1, 1, 2], "“C” wins no"), ([0, 2, 2, 1, 1, 1, 0], "")):
        scene = make_scene(places, classes, task=Task.MULTICLASS, lam=0.001)
        problem = build_problem(scene)
        notice = hint(scene, problem, problem.find_optimum().weights)
        assert (notice.text[:11] if notice and "region" in notice.text else "") == expected


@pytest.mark.parametrize("loss", ["huber", "absolute"])
def test_a_guess_does_not_choose_among_equally_good_lines(loss):
    scene = make_scene([(0, 10), (0, 20), (1, 30), (1, 60)], task=Task.REGRESSION)
    scene = edits.for_watching(edits.change_settings(scene, loss=loss))
    ends = []
    for guess in range(4):
        run = started(replace(scene, guess=guess))
        run.take(3000, lambda run=run: run.is_at_rest)
        ends.append(run.now.weights)
    assert np.ptp(ends, axis=0).max() < 1e-6
