"""The map of degree and λ gives what one fit at a time gives."""

import numpy as np
import pytest

from playground.evaluation.grid import LAMBDAS, ErrorGrid
from playground.evaluation.sweep import Sweep, Swept
from playground.limits import InputError
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene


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


def test_it_needs_points_to_test_on():
    with pytest.raises(InputError, match="Hold some out"):
        next(ErrorGrid.of(example_scene("sine"), 0).run())
