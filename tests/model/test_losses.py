import numpy as np
import pytest
from scipy import special

from playground.model.links import sigmoid, softmax
from playground.model.losses import LOGISTIC, losses_for
from playground.model.metrics import winners
from playground.model.objective import Objective
from playground.model.penalties import PENALTIES
from playground.model.tasks import Task
from tests.scenes import SOFTMAX, SQUARED_ERROR, design_matrix

POINTS = 25
LOSSES = {**losses_for(Task.BINARY), **losses_for(Task.REGRESSION), "softmax": SOFTMAX}
every_loss = pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)


def random_objective(loss, lam=0.0, penalty="l2"):
    """Nothing here lies within a finite difference of a kink."""
    random = np.random.default_rng(0)
    targets = np.eye(3)[:, np.arange(POINTS) % 3]
    if loss == SQUARED_ERROR:
        targets = random.normal(size=(3, POINTS))
    design = design_matrix(random.uniform(-1, 1, (2, POINTS)), 2)
    objective = Objective(design, targets, loss, lam, PENALTIES[penalty])
    return objective, random.normal(size=(3, 6))


def gradient(objective, weights):
    return objective.evaluate(weights)[1] + objective.penalty_gradient(weights)


def finite_differences(function, at, nudge=1e-6):
    nudges = nudge * np.eye(at.size).reshape(-1, *at.shape)
    return np.array([(function(at + d) - function(at - d)) / (2 * nudge) for d in nudges])


@every_loss
@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("lam", [0, 0.3])
def test_gradient_matches_finite_differences(loss, lam, penalty):
    objective, weights = random_objective(loss, lam, penalty)
    expected = finite_differences(objective.cost, weights)
    np.testing.assert_allclose(gradient(objective, weights).ravel(), expected, atol=1e-7)
    textbook = objective.loss_gradient(weights) + objective.penalty_gradient(weights)
    np.testing.assert_allclose(textbook.ravel(), expected, atol=1e-7)


@pytest.mark.parametrize("loss", [loss for loss in LOSSES.values() if loss.smooth])
def test_second_derivatives_match_finite_differences(loss):
    z, t = np.array([[0.3], [-1.2], [2.0]]), np.array([[0.0], [1], [0]])
    expected = finite_differences(lambda at: loss.evaluate(at, t)[1][:, 0], z)
    found = np.diag(loss.second_derivative(z, t)[:, 0])
    for (i, j), mixed in loss.mixed_derivatives(z, t).items():
        found[i, j] = found[j, i] = mixed[0]
    assert found == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    "loss", [each for each in LOSSES.values() if each.smooth and each.curvature_bound]
)
@pytest.mark.parametrize("size", [0, 1])
def test_curvature_bounds_the_hessian(loss, size):
    objective, weights = random_objective(loss, lam=0.3)
    hessian = finite_differences(lambda at: gradient(objective, at).ravel(), size * weights)
    sharpest = np.linalg.eigvalsh(hessian).max()
    assert sharpest <= objective.curvature + 1e-6
    if size == 0 and loss in (SQUARED_ERROR, LOGISTIC):
        assert sharpest == pytest.approx(objective.curvature)


@every_loss
def test_the_bias_is_not_penalized(loss):
    plain, weights = random_objective(loss)
    penalized, _ = random_objective(loss, lam=2)
    assert penalized.cost(weights) - plain.cost(weights) == pytest.approx(
        np.sum(weights[:, 1:] ** 2)
    )


@pytest.mark.parametrize("loss", [loss for loss in LOSSES.values() if loss.curvature_bound])
def test_extreme_logits_stay_finite(loss):
    z = np.array([[1000.0, -1000], [-1000, 1000]])
    total, gradient = loss.evaluate(z, np.array([[0.0, 0], [1, 1]]))
    assert np.isfinite([total, *gradient.flat, *loss.predict(z).flat]).all()


def test_a_confidently_wrong_logit_gives_its_own_size():
    total, gradient = LOGISTIC.evaluate(np.array([[-1000.0]]), np.array([[1.0]]))
    assert (total, gradient.item()) == (1000, -1)


def test_links_match_scipy():
    z = np.random.default_rng(0).normal(scale=30, size=(4, 50))
    np.testing.assert_allclose(sigmoid(z), special.expit(z))
    np.testing.assert_allclose(softmax(z), special.softmax(z, axis=0))


@pytest.mark.parametrize("shift", [0, 800])
def test_worked_softmax(shift):
    y = softmax(np.array([[-1.0], [0], [0]]) + shift)
    np.testing.assert_allclose(y[:, 0], [0.1554, 0.4223, 0.4223], atol=5e-5)


def test_two_class_softmax_is_the_sigmoid():
    z, t = np.array([[-3.0, 0.5, 40]]), np.array([[1.0, 0, 0]])
    total, gradient = SOFTMAX.evaluate(np.vstack([0 * z, z]), np.vstack([1 - t, t]))
    expected_total, expected_gradient = LOGISTIC.evaluate(z, t)
    assert total == pytest.approx(expected_total)
    np.testing.assert_allclose(gradient[1:], expected_gradient)


@every_loss
def test_the_sum_is_the_sum_of_the_points(loss):
    objective, weights = random_objective(loss)
    z, t = weights @ objective.design, objective.targets
    total, gradient = loss.evaluate(z, t)
    assert total == pytest.approx(loss.per_point(z, t).sum())
    np.testing.assert_allclose(gradient, loss.derivative(z, t))


def test_sigmoid_squared_curves_no_more_than_its_bound():
    loss, z = losses_for(Task.BINARY)["sigmoid-squared"], np.linspace(-9, 9, 9001)[None]
    sharpest = np.abs(np.gradient(loss.derivative(z, 0 * z)[0], z[0])).max()
    assert 0.99 * loss.curvature_bound < sharpest <= loss.curvature_bound


def test_a_tie_goes_to_the_first_class():
    assert winners(np.array([[0.0], [2], [2]])).ravel().tolist() == [False, True, False]
