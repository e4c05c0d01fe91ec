"""Auto arrives soon, whatever the degree."""

import numpy as np
import pytest

from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import EXAMPLES, example_scene
from playground.training.problems import build_problem
from playground.training.run import Run
from playground.training.status import Status
from tests.scenes import make_scene

STEPS_IN_SIX_SECONDS = 20_000


def finished(scene):
    scene = change_settings(scene, optimizer="auto")
    with np.errstate(all="ignore"):
        run = Run(build_problem(scene), scene, switches=True)
        run.optimum = run.problem.find_optimum()
        run.take(STEPS_IN_SIX_SECONDS, lambda: run.is_at_rest)
    return run


@pytest.mark.parametrize("seed", range(12))
def test_clicked_points_reach_the_optimum_at_every_degree(seed):
    random = np.random.default_rng(seed)
    places = random.uniform(-1, 1, (random.integers(4, 25), 2)) * (1.4, 1)
    costs = []
    for degree in range(16):
        run = finished(make_scene(places, task=Task.REGRESSION, degree=degree))
        assert run.verdict is Status.CONVERGED and run.now.step < 6000, degree
        costs.append(run.now.cost)
    assert np.diff(costs).max() < 1e-8


@pytest.mark.parametrize("name", [name for name in EXAMPLES if EXAMPLES[name].size])
def test_every_example_converges(name):
    assert finished(example_scene(name)).verdict is Status.CONVERGED


@pytest.mark.parametrize("changes", [{"penalty": "l1"}, {"loss": "hinge"}, {"loss": "zero-one"}])
def test_a_cost_with_kinks_keeps_plain_descent(changes):
    scene = change_settings(example_scene("moons"), degree=9, optimizer="auto", **changes)
    assert Run(build_problem(scene), scene, switches=True).in_use.settings.optimizer == "gd"
