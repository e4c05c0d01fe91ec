"""The map of degree and λ gives what one fit at a time gives."""

import numpy as np
import pytest

from playground.evaluation.grid import LAMBDAS, ErrorGrid
from playground.evaluation.sweep import Sweep, Swept
from playground.limits import InputError
from playground.model.solvers.ridge_path import RidgePaths
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.training.problems import build_problem
from tests.oracles import logistic_regression


@pytest.mark.parametrize(
    ("name", "changes", "folds"),
    [
        ("sine", {}, 5),
        ("sine", {"drop": ("1",), "holdout": 0.3}, 0),
        ("sine", {"penalty": "l1"}, 2),
        ("moons", {}, 3),
        ("blobs", {"holdout": 0.3}, 0),
        ("labels", {}, 2),
    ],
)
@np.errstate(all="ignore")
def test_each_column_is_a_sweep_of_lambda(name, changes, folds):
    scene = change_settings(example_scene(name), **changes)
    for degree, errors in ErrorGrid(scene, (1, 5), folds).run():
        sweep = Sweep.of(change_settings(scene, degree=degree), Swept.LAMBDA, LAMBDAS[::4], folds)
        assert errors[::4] == pytest.approx([trial.held_out for trial in sweep.run()], rel=1e-6)


def test_with_many_points_each_fold_still_gets_its_own_optima():
    whole = build_problem(example_scene("moons", 2000, noise=0.3))
    paths = RidgePaths(LAMBDAS, lambda: False)
    for fold in range(3):
        objective = whole.parted(np.arange(fold, 2000, 3)).objective
        x, t = objective.design[1:].T, objective.targets[0]
        for lam, weights in list(zip(LAMBDAS, paths.of(objective), strict=True))[::4]:
            oracle = logistic_regression(len(t) * lam, solver="newton-cholesky", tol=1e-12)
            z = oracle.fit(x, t).decision_function(x)
            np.testing.assert_allclose(weights[0] @ objective.design, z, atol=2e-4)


def test_it_needs_points_to_test_on():
    with pytest.raises(InputError, match="Hold some out"):
        next(ErrorGrid.of(example_scene("sine"), 0).run())
