from fractions import Fraction

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from playground.model.linear_model import LinearModel
from playground.model.scaling import Scaling
from playground.notation import PLAIN
from tests.scenes import design_matrix, polynomial


@pytest.mark.parametrize(("inputs", "degree"), [(1, 0), (1, 15), (2, 1), (2, 10), (4, 3)])
def test_monomials_match_scikit_learn_in_value_and_order(inputs, degree):
    u = np.random.default_rng(0).uniform(-1, 1, (inputs, 9))
    expected = PolynomialFeatures(degree).fit_transform(u.T).T
    np.testing.assert_allclose(design_matrix(u, degree), expected, rtol=1e-13)
    assert polynomial(Scaling.identity(inputs), degree).size == len(expected)


def test_term_names():
    assert polynomial(Scaling.identity(2), 2).term_names("ab", PLAIN) == [
        "1",
        "a",
        "b",
        "a^2",
        "a*b",
        "b^2",
    ]


def test_scaling_maps_the_frame_to_the_unit_range_and_a_constant_to_zero():
    scaling = Scaling.to_unit([(10, 30), (7, 7)])
    u = scaling.apply(np.array([[10.0, 20, 30], [7, 7, 7]]))
    assert u.tolist() == [[-1, 0, 1], [0, 0, 0]]
    assert Scaling.to_unit([(-1, 1)]).is_identity


def test_user_weights_multiply_out_exactly():
    # 1 + 2u + 3u² with u = (x − 5)/2 is 59/4 − 13x/2 + 3x²/4.
    model = LinearModel(np.array([[1.0, 2, 3]]), polynomial(Scaling.to_unit([(3, 7)]), 2))
    assert model.in_user_units.weights[0].tolist() == [
        Fraction(59, 4),
        Fraction(-13, 2),
        Fraction(3, 4),
    ]


def random_model():
    random = np.random.default_rng(1)
    model = LinearModel(
        random.normal(size=(3, 15)), polynomial(Scaling.to_unit([(2, 9), (-30, 5)]), 4)
    )
    return model, random.uniform([2, -30], [9, 5], (20, 2)).T


def test_user_weights_give_the_same_logits():
    model, x = random_model()
    in_x = model.in_user_units.weights @ PolynomialFeatures(4).fit_transform(x.T).T
    np.testing.assert_allclose(in_x, model.logits(x), atol=1e-10)


@pytest.mark.parametrize("along", [0, 1])
def test_slopes_match_finite_differences(along):
    model, x = random_model()
    nudge = 1e-6 * np.eye(2)[:, [along]]
    expected = (model.logits(x + nudge) - model.logits(x - nudge)) / 2e-6
    np.testing.assert_allclose(
        model.basis.slopes(model.weights, x, (0, 1))[along], expected, atol=1e-7
    )


def test_worked_layer_with_four_inputs_and_two_outputs():
    weights = [
        [-0.0762, -0.1396, -0.4321, -0.2756, -0.0652],
        [0.0061, -0.0856, 0.4810, 0.2468, -0.1347],
    ]
    model = LinearModel(np.array(weights), polynomial(Scaling.identity(4), 1))
    z = model.logits(np.array([[1.0], [2], [3], [4]]))
    np.testing.assert_allclose(z[:, 0], [-2.1674, 1.0839], atol=5e-4)
