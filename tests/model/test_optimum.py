import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LinearRegression, Ridge

from playground.model.losses import LOGISTIC
from playground.model.objective import Objective
from playground.model.optimum import Outcome
from playground.model.solvers.newton import SAMPLE_STRIDE
from playground.model.solvers.solve import find_optimum
from tests.oracles import logistic_regression
from tests.scenes import SOFTMAX, SQUARED_ERROR, design_matrix


def classification(x, labels, degree, lam=0.0):
    one_hot = np.eye(labels.max() + 1)[:, labels]
    targets, loss = (one_hot[1:], LOGISTIC) if len(one_hot) == 2 else (one_hot, SOFTMAX)
    return Objective(design_matrix(x, degree), targets, loss, lam)


def weights_of(estimator):
    return np.column_stack([estimator.intercept_, estimator.coef_])


@pytest.mark.parametrize("lam", [0, 1e-4, 2])
@pytest.mark.parametrize(("inputs", "degree", "points"), [(1, 1, 30), (3, 2, 60), (1, 9, 4)])
def test_least_squares_matches_scikit_learn(lam, inputs, degree, points):
    """With four points at degree 9, both give the smallest W of the many that fit."""
    random = np.random.default_rng(0)
    design = design_matrix(random.uniform(-1, 1, (inputs, points)), degree)
    targets = random.normal(3, 1, (2, points))
    optimum = find_optimum(Objective(design, targets, SQUARED_ERROR, lam))
    oracle = Ridge(lam * points, solver="svd") if lam else LinearRegression(tol=1e-12)
    expected = weights_of(oracle.fit(design[1:].T, targets.T))
    np.testing.assert_allclose(optimum.weights, expected, atol=1e-8)


@pytest.mark.parametrize("lam", [0, 1e-3, 0.5])
@pytest.mark.parametrize("classes", [2, 3, 5])
def test_newton_matches_scikit_learn(lam, classes):
    labels = np.arange(200) % classes
    x = np.random.default_rng(0).normal(size=(2, 200)) * 0.6 + [np.cos(labels), np.sin(labels)]
    objective = classification(x, labels, 2, lam)
    optimum = find_optimum(objective)
    oracle = logistic_regression(lam * 200, tol=1e-12, solver="newton-cg")
    expected = weights_of(oracle.fit(objective.design[1:].T, labels))
    if classes > 2:
        expected -= expected.mean(axis=0)
    assert optimum.outcome is Outcome.FOUND
    np.testing.assert_allclose(optimum.weights, expected, atol=1e-6)


def test_points_in_a_vertical_line_get_their_mean_and_no_slope():
    design = design_matrix(np.full((1, 3), 0.1), 3)
    optimum = find_optimum(Objective(design, np.array([[1.0, 2, 6]]), SQUARED_ERROR))
    np.testing.assert_allclose(optimum.weights, [[3, 0, 0, 0]], atol=1e-12)


def test_a_repeated_input_shares_its_weight():
    x = np.linspace(0, 1, 9)
    design = design_matrix(np.array([x, x]), 1)
    optimum = find_optimum(Objective(design, np.array([2 * x + 5]), SQUARED_ERROR))
    np.testing.assert_allclose(optimum.weights, [[5, 1, 1]])


def test_a_higher_degree_never_fits_worse_even_unscaled():
    x = np.arange(1.0, 101)[None]
    targets = np.sin(x / 9) + np.random.default_rng(0).normal(scale=0.2, size=x.shape)
    costs = [
        find_optimum(Objective(design_matrix(x, degree), targets, SQUARED_ERROR)).cost
        for degree in range(16)
    ]
    assert (np.diff(costs) < 1e-7).all()


def has_a_separating_direction(design, labels):
    """A linear program: can some margin grow while none shrinks?"""
    one_hot = np.eye(labels.max() + 1)
    margins = np.array(
        [
            np.outer(one_hot[own] - other, features).ravel()
            for features, own in zip(design.T, labels, strict=True)
            for other in one_hot
        ]
    )
    result = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return -result.fun > 1e-6


@given(st.integers(0, 999), st.integers(2, 4), st.integers(5, 50), st.integers(0, 3), st.booleans())
def test_separable_agrees_with_a_linear_program(seed, classes, points, degree, on_a_lattice):
    random = np.random.default_rng(seed)
    labels = np.arange(points) % classes
    x = random.uniform(-0.7, 0.7, (2, classes))[:, labels] + random.normal(0, 0.3, (2, points))
    objective = classification(np.round(2 * x) / 2 if on_a_lattice else x, labels, degree)
    separable = has_a_separating_direction(objective.design, labels)
    assert find_optimum(objective).outcome is (Outcome.SEPARABLE if separable else Outcome.FOUND)


def test_one_class_apart_is_separable_until_lambda_is_added():
    x, labels = np.array([[-5.0, -4, 0, 2, 1, 3]]), np.array([0, 0, 1, 1, 2, 2])
    assert find_optimum(classification(x, labels, 1)).outcome is Outcome.SEPARABLE
    assert find_optimum(classification(x, labels, 1, lam=1e-8)).outcome is Outcome.FOUND


def test_newton_can_be_cancelled():
    objective = classification(np.array([[0.0, 1, 2, 3]]), np.array([0, 1, 0, 1]), 1)
    assert find_optimum(objective, lambda: True).outcome is Outcome.UNFINISHED


@pytest.mark.parametrize("degree", [3, 12])  # the first is quick by way of the covariance
def test_many_points_match_a_fit_in_orthogonal_polynomials(degree):
    x = np.random.default_rng(0).uniform(-1, 1, 25_000)
    t = np.sin(3 * x) + x**13
    objective = Objective(design_matrix(x[None], degree), t[None], SQUARED_ERROR)
    expected = np.polynomial.legendre.leg2poly(np.polynomial.legendre.legfit(x, t, degree))
    weights = find_optimum(objective).weights
    np.testing.assert_allclose(weights[0], expected, atol=1e-9)
    cost, gradient = objective.evaluate(weights)
    assert cost == pytest.approx(np.mean((np.polyval(expected[::-1], x) - t) ** 2) / 2)
    assert np.abs(gradient).max() < 1e-12


def crowd(classes, case):
    """So many points that the search begins on a sample of them."""
    random = np.random.default_rng(1)
    labels = np.arange(12_000) % classes
    x = random.normal(size=(3, len(labels))) + np.cos(labels * [[1], [2], [3]])
    if case == "sorted":
        x, labels = x[:, labels.argsort()], np.sort(labels)
    elif case == "a level that the sample misses":
        x[2] = np.isin(np.arange(len(labels)), range(1, 13))
    elif case == "a level of one class in the sample":
        x[2] = np.isin(np.arange(len(labels)), range(13))
    elif case == "a far point that the sample misses":
        x[0, 1] = 1e4
    elif case == "only the sample is separable":
        x[2, ::SAMPLE_STRIDE] = 6 * labels[::SAMPLE_STRIDE]
    return x, labels


@pytest.mark.parametrize(("classes", "lam"), [(2, 0), (2, 0.01), (3, 0), (3, 0.01)])
@pytest.mark.parametrize(
    "case",
    [
        "plain",
        "sorted",
        "a level that the sample misses",
        "a level of one class in the sample",
        "a far point that the sample misses",
        "only the sample is separable",
    ],
)
def test_starting_from_a_sample_finds_the_same_optimum(case, classes, lam):
    x, labels = crowd(classes, case)
    optimum = find_optimum(classification(x, labels, 1, lam))
    oracle = logistic_regression(lam * len(labels), tol=1e-12, solver="newton-cholesky")
    expected = weights_of(oracle.fit(x.T, labels))
    if classes > 2:
        expected -= expected.mean(axis=0)
    assert optimum.outcome is Outcome.FOUND
    np.testing.assert_allclose(optimum.weights, expected, atol=1e-6)


def test_starting_from_a_sample_spares_steps(monkeypatch):
    objective = classification(*crowd(2, "plain"), 1)
    steps = find_optimum(objective).steps
    monkeypatch.setattr("playground.model.solvers.newton.POINTS_A_WEIGHT", objective.points)
    assert steps < find_optimum(objective).steps


def test_many_separable_points_are_still_found_separable():
    x, _ = crowd(2, "plain")
    objective = classification(x, 1 * (x[0] > x[1]), 1)
    assert find_optimum(objective).outcome is Outcome.SEPARABLE
