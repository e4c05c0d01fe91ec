"""Auto arrives soon, whatever the degree."""

import numpy as np
import pytest

from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.point_edits import Paint, add_points
from playground.training.auto import USUAL_PATIENCE
from playground.training.problems import build_problem
from playground.training.run import Run
from playground.training.status import Status
from tests.scenes import make_scene

MOST_STEPS = 65_000


def finished(scene):
    scene = change_settings(scene, optimizer="auto")
    with np.errstate(all="ignore"):
        run = Run(build_problem(scene), scene, switches=True)
        run.optimum = run.problem.find_optimum()
        run.take(MOST_STEPS, lambda: run.is_at_rest)
    return run


@pytest.mark.parametrize("seed", range(12))
def test_clicked_points_reach_the_optimum_at_every_degree(seed):
    random = np.random.default_rng(seed)
    places = random.uniform(-1, 1, (random.integers(4, 25), 2)) * (1.4, 1)
    costs = []
    for degree in range(16):
        run = finished(make_scene(places, task=Task.REGRESSION, degree=degree))
        assert run.verdict is Status.CONVERGED, degree
        assert degree <= 3 or run.now.step < 6500, degree
        costs.append(run.now.cost)
    assert np.diff(costs).max() < 1e-8


@pytest.mark.parametrize("name", [name for name in EXAMPLES if EXAMPLES[name].size])
def test_every_example_converges(name):
    assert finished(example_scene(name)).verdict is Status.CONVERGED


@pytest.mark.parametrize(
    "changes", [{"penalty": "l1"}, {"loss": "perceptron"}, {"loss": "zero-one"}]
)
def test_a_cost_with_kinks_keeps_plain_descent(changes):
    scene = change_settings(example_scene("moons"), degree=9, optimizer="auto", **changes)
    assert Run(build_problem(scene), scene, switches=True).in_use.settings.optimizer == "gd"


@pytest.mark.parametrize("name", ["moons", "circles", "blobs"])
def test_classes_come_to_rest_without_a_penalty_and_fit_no_worse_at_a_higher_degree(name):
    scenes = (change_settings(example_scene(name), lam=0.0, degree=n) for n in (2, 3, 4, 6, 10))
    runs = list(map(finished, scenes))
    assert all(run.verdict.is_success for run in runs)
    assert all(run.now.step < 2000 for run in runs[2:])
    mistakes = [run.problem.scores(run.now.weights, 0)[0].wrong.sum() for run in runs]
    assert mistakes == sorted(mistakes, reverse=True) and mistakes[-1] == 0


def test_late_descent_hands_over_and_the_cost_never_rises():
    run = finished(change_settings(example_scene("blobs"), lam=0.0, degree=1))
    assert run.verdict is Status.CONVERGED
    assert run.edits == {USUAL_PATIENCE.steps: "Auto’s optimizer"}
    assert run.in_use.settings.optimizer == "preconditioned"
    assert np.diff([record.cost for record in run.history.records()]).max() <= 1e-15
    run.reset()
    assert run.in_use.settings.optimizer == "gd"


def test_a_wrong_point_among_separated_ones_is_soon_learned():
    run = finished(change_settings(example_scene("circles"), lam=0.0, degree=2))
    assert run.verdict is Status.SEPARABLE
    inner = run.scene.points.classes[np.hypot(*run.scene.places.T).argmin()]
    scene = add_points(run.scene, np.array([[0.9, 0.9]]), Paint.of_class(int(inner)))
    with np.errstate(all="ignore"):
        run.change(build_problem(scene), scene)
        run.optimum = run.problem.find_optimum()
        run.take(USUAL_PATIENCE.steps + 1000, lambda: run.is_at_rest)
    assert run.verdict is Status.CONVERGED
