"""One huge value, as a code for "missing" is, must not make a solver stop early."""

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import logsumexp

from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.training.fit import fit
from playground.training.status import Status
from tests.scenes import scene_from_arrays


def softmax_cost(x, t, classes):
    """The least that the points can cost, by a general-purpose optimizer."""
    design = np.column_stack([np.ones(len(x)), x - x.mean(axis=0)])

    def cost(w):
        z = design @ w.reshape(-1, classes)
        return (logsumexp(z, axis=1) - z[range(len(t)), t]).sum()

    best = minimize(cost, np.zeros(design.shape[1] * classes), options={"gtol": 1e-7})
    return best.fun, best.x.reshape(-1, classes)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("huge", [1e7, -999999999, 1e13, 1e30])
def test_overlapping_classes_are_never_called_separable(classes, huge):
    task, solved = (Task.BINARY if classes == 2 else Task.MULTICLASS), 0
    for seed in range(8):
        random = np.random.default_rng(seed)
        x = random.normal(50, 10, (60, 1 + seed % 2))
        t = np.digitize(x[:, 0] + random.normal(0, 12, 60), [50] if classes == 2 else [44, 56])
        least, weights = softmax_cost(x, t, classes)
        own_side = (np.sign(huge) * weights[1]).argmax()
        far = np.vstack([x, [huge, *x[0, 1:]]])
        result = fit(scene_from_arrays(far, [*t, own_side], task))
        assert result.status in (Status.CONVERGED, Status.STOPPED)
        if result.status is Status.CONVERGED:
            assert 61 * result.cost == pytest.approx(least, rel=1e-6)
            solved += 1
    assert solved == 8 or abs(huge) > 1e10


def test_a_level_that_is_all_one_class_is_still_separable(table, fit_json):
    rows = "".join(f"{'abc'[n % 3]},{n},{int(n % 3 == 2 or n % 4 < 2)}\n" for n in range(24))
    assert fit_json(table("g,x,y\n" + rows), "--inputs", "g,x")["status"] == "separable"


def line_with(outlier, seed, **settings):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 10, 41)
    t = np.append(outlier, 2 * x[1:] + random.normal(size=40))
    return x, t, scene_from_arrays(x, t, Task.REGRESSION, **settings)


@pytest.mark.parametrize("outlier", [1e6, -1e15, 1e90])
@pytest.mark.parametrize("seed", range(4))
def test_a_straight_loss_ignores_how_far_a_target_is(outlier, seed):
    x, t, scene = line_with(outlier, seed, loss="huber")
    design = np.column_stack([np.ones(41), x])
    weights = fit(scene).model.in_user_units.weights[0]
    assert np.clip(design @ weights - t, -1, 1) @ design == pytest.approx([0, 0], abs=1e-5)

    near = np.clip(t, -500, 500)
    parts = np.hstack([design, np.eye(41), -np.eye(41)])
    bounds = [(None, None)] * 2 + [(0, None)] * 82
    expected = linprog([0, 0] + [1] * 82, A_eq=parts, b_eq=near, bounds=bounds).x[:2]
    result = fit(change_settings(scene, loss="absolute"))
    assert result.model.in_user_units.weights[0] == pytest.approx(expected, abs=1e-5)


def test_descent_is_not_called_converged_because_a_far_target_swamps_the_cost():
    scene = line_with(1e15, 0, loss="huber")[2]
    assert fit(scene, 3).status is Status.STOPPED
    arrived = fit(scene, 5000, rests=True)
    assert arrived.status is Status.CONVERGED
    assert arrived.model.weights == pytest.approx(fit(scene).model.weights, abs=1e-3)


def test_a_fit_that_does_follow_a_far_point_is_left_to():
    x = np.append(np.arange(20.0), 1e6)
    result = fit(scene_from_arrays(x, 3 * x + 1, Task.REGRESSION, loss="absolute"))
    assert result.model.in_user_units.weights[0] == pytest.approx([1, 3], abs=1e-3)
