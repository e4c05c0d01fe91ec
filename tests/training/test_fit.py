"""Worked values from the whiteboard, and the statuses."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from playground.limits import InputError
from playground.model.tasks import Task
from playground.scene.examples import example_scene
from playground.training.fit import fit
from playground.training.problems import build_problem
from playground.training.status import Status
from tests.scenes import clouds, forecast, make_scene, scene_from_arrays

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def test_forecast():
    model = fit(forecast()).model
    np.testing.assert_allclose(model.weights, [[16, 1.9]])
    assert model.logits(np.array([[5.0]])).item() == pytest.approx(25.5)


def test_first_step_by_hand():
    assert fit(forecast(), steps=0).cost == 217.625
    result = fit(forecast(alpha=0.1), steps=1)
    np.testing.assert_allclose(result.model.weights, [[2.075, 5.425]])
    assert (result.steps, result.status) == (1, Status.STOPPED)


def test_second_step_shrinks_the_weight_but_not_the_bias():
    plain, penalized = (fit(forecast(alpha=0.1, lam=lam), 2).model.weights for lam in (0, 3))
    np.testing.assert_allclose(plain - penalized, [[0, 0.1 * 3 * 5.425]])


def test_the_limit_of_stability():
    limit = 2 / build_problem(forecast()).objective.curvature
    assert limit == pytest.approx(0.2395, abs=5e-5)
    assert fit(forecast(alpha=0.239), 9000).status is Status.CONVERGED
    assert fit(forecast(alpha=0.240), 9000).status is Status.DIVERGED
    assert fit(forecast(alpha=limit), 9000).status is Status.OSCILLATING


@pytest.mark.parametrize("alpha", [1, 1e6, 1e100])
def test_divergence_keeps_the_last_step_within_the_limit(alpha):
    result = fit(forecast(alpha=alpha), 100)
    assert result.status is Status.DIVERGED
    assert result.steps < 100
    assert result.cost <= 1e6 * 217.625


def test_lambda_alone_can_make_a_moderate_alpha_diverge():
    assert fit(clouds(30, 2, alpha=0.3), 500).status is not Status.DIVERGED
    assert fit(clouds(30, 2, alpha=0.3, lam=10), 500).status is Status.DIVERGED
    assert fit(clouds(30, 2, lam=10), 5000).status is Status.CONVERGED


def test_cross_entropy_oscillates_at_a_large_alpha():
    assert fit(clouds(40, 2, spread=0.8, alpha=80), 500).status is Status.OSCILLATING


def test_slow_progress_is_not_converged():
    assert fit(forecast(alpha=1e-15), 100).status is Status.STOPPED
    ten = example_scene("sine", size=10).points.coordinates
    assert fit(make_scene(ten, task=Task.REGRESSION, degree=9), 5000).status is Status.STOPPED


@pytest.mark.parametrize(("classes", "task"), [(2, "regression"), (2, "binary"), (4, "multiclass")])
def test_descent_reaches_the_optimum(classes, task):
    scene = clouds(60, classes, task=Task(task), degree=2, lam=0.02)
    descended = fit(scene, 3000)
    assert descended.status is Status.CONVERGED
    np.testing.assert_allclose(descended.model.weights, fit(scene).model.weights, atol=1e-7)


def test_xor_is_separable_only_from_degree_two():
    assert fit(make_scene(CORNERS, [0, 1, 1, 0])).status is Status.CONVERGED
    result = fit(make_scene(CORNERS, [0, 1, 1, 0], degree=2))
    assert (result.status, result.training.value) == (Status.SEPARABLE, 1)


def test_two_class_softmax_has_the_binary_optimum():
    binary = fit(clouds(50, 2, spread=0.7)).model.weights
    first, second = fit(clouds(50, 2, spread=0.7, task=Task.MULTICLASS)).model.weights
    np.testing.assert_allclose(second - first, binary[0])
    np.testing.assert_allclose(second + first, 0, atol=1e-12)


def test_degree_nine_overfits_ten_points_and_lambda_tames_it():
    ten = example_scene("sine", size=10).points.coordinates
    fresh = example_scene("sine", size=300, seed=1).points.coordinates

    def measure(**settings):
        result = fit(make_scene(ten, task=Task.REGRESSION, **settings))
        errors = result.model.logits(fresh[:, :1].T)[0] - fresh[:, 1]
        return (
            result.training.value,
            np.sqrt(np.mean(errors**2)),
            np.linalg.norm(result.model.weights[0, 1:]),
        )

    cubic, ninth = measure(degree=3), measure(degree=9)
    assert ninth[0] < 1e-9
    assert ninth[1] > 2 * cubic[1]
    assert ninth[2] > 10 * cubic[2]
    _, errors, norms = np.array([measure(degree=9, lam=10.0**p) for p in range(-12, 2)]).T
    assert (np.diff(norms) < 0).all()
    assert 0 < errors.argmin() < len(errors) - 1


def test_an_empty_class_stays_out_of_the_fit():
    result = fit(make_scene(CORNERS, [0, 2, 2, 0], task=Task.MULTICLASS))
    assert result.problem.classes == (0, 2)
    assert len(result.model.weights) == 2


def test_binary_uses_the_first_two_classes():
    assert len(build_problem(clouds(30, 3, task=Task.BINARY)).training.rows) == 20


def test_inputs_that_overflow_are_refused():
    with pytest.raises(InputError, match="overflow at degree 15"):
        fit(make_scene([(1e30, 0), (1, 1)], task=Task.REGRESSION, degree=15))


def test_a_scene_from_arrays_and_a_problem_from_chosen_rows():
    x, t = np.array([[1.0, 5], [2, 3], [4, 4], [7, 1], [9, 9]]), np.array([3.0, 1, 4, 1, 5])
    rows = np.array([0, 0, 1, 3, 4, 4])
    problem = build_problem(scene_from_arrays(x, t, Task.REGRESSION), (rows, np.array([2])))
    weights, oracle = problem.find_optimum().weights, LinearRegression().fit(x[rows], t[rows])
    np.testing.assert_allclose(problem.model(weights).logits(x.T)[0], oracle.predict(x))
    assert problem.scores(weights, 0)[1].value == pytest.approx(abs(oracle.predict(x)[2] - t[2]))


def test_chosen_rows_decide_which_classes_are_in_the_fit():
    scene = scene_from_arrays(range(6), [0, 1, 2] * 2, Task.MULTICLASS)
    assert build_problem(scene, (np.array([0, 2, 3]), np.array([1]))).classes == (0, 2)
