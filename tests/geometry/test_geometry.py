from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree
from sklearn.preprocessing import PolynomialFeatures

from playground.geometry.boundaries import Follower, trace_boundaries
from playground.geometry.curve import curve_pixels, tangent_at
from playground.geometry.equation import printed_forms
from playground.geometry.field import logit_field
from playground.geometry.section import Section
from playground.geometry.vectors import boundary_arrows, class_arrows
from playground.geometry.viewport import Viewport
from playground.model.linear_model import LinearModel
from playground.model.scaling import Scaling
from tests.oracles import decide
from tests.scenes import polynomial

SQUARE = Viewport(-1, 1, -1, 1, 500, 500)
STRETCHED = Viewport(30, 60, 13, 22, 700, 400)


def section(weights, degree, scaling):
    axes = (0, 1 if scaling.variables == 2 else None)
    return Section(weights, polynomial(scaling, degree), axes, scaling.centre)


def plain_model(weights, degree=1, inputs=2):
    return section(np.array(weights, dtype=float), degree, Scaling.identity(inputs))


def random_model(seed, outputs, degree):
    weights = np.random.default_rng(seed).normal(size=(outputs, comb(2 + degree, 2)))
    weights[:, 0] *= 0.2
    return section(weights, degree, Scaling.to_unit([(30, 60), (13, 22)]))


def logits_at(model, pixels, view=STRETCHED):
    return model.logits(view.to_data(np.reshape(pixels, (-1, 2))))


models = st.builds(random_model, st.integers(0, 999), st.sampled_from([1, 3, 6]), st.integers(1, 4))


@given(models)
def test_the_field_is_the_model_on_a_grid(model):
    field = logit_field(model, STRETCHED, 50)
    pixels = np.stack(np.meshgrid(field.columns, field.rows), axis=-1)
    expected = logits_at(model, pixels).reshape(field.logits.shape)
    np.testing.assert_allclose(field.logits, expected, atol=1e-12)


@given(models)
def test_boundaries_run_wherever_the_prediction_changes(model):
    columns, rows = STRETCHED.grid(4)
    pixels = np.stack(np.meshgrid(columns, rows), axis=-1)
    classes = decide(logits_at(model, pixels)).reshape(pixels.shape[:2])
    changes = pixels[:, 1:][classes[:, 1:] != classes[:, :-1]]
    dots = [
        np.linspace(
            line.pixels[:-1], line.pixels[1:], 900 if model.basis.is_straight else 3
        ).reshape(-1, 2)
        for line in trace_boundaries(model, STRETCHED, 2.5)
    ]
    distances, _ = KDTree(np.vstack([np.empty((0, 2)), *dots])).query(changes)
    assert (distances < 5).all()


@given(models.filter(lambda model: len(model.weights) > 1))
def test_along_a_boundary_its_two_classes_lead(model):
    for boundary in trace_boundaries(model, STRETCHED, 2.5):
        z = logits_at(model, boundary.pixels)
        for member in (boundary.first, boundary.second):
            np.testing.assert_allclose(z[member], z.max(axis=0), atol=2e-3)


@pytest.mark.parametrize("bend", [0, 0.4])
def test_three_boundaries_end_on_one_point(bend):
    # All three logits are 0 at the origin, which is on no grid line of this view.
    weights = [[0, 1, 0, 0, 0, bend], [0, -1, 1, bend, 0, 0], [0, -1, -2, 0, 0, 0]]
    model = plain_model(weights, 2) if bend else plain_model(np.array(weights)[:, :3])
    view = Viewport(-0.63, 0.5, -0.41, 0.7, 500, 500)
    boundaries, origin = trace_boundaries(model, view, 7), view.to_pixels((0, 0))
    assert len(boundaries) == 3
    for boundary in boundaries:
        assert np.hypot(*(boundary.pixels[[0, -1]] - origin).T).min() < 0.05


@pytest.mark.parametrize("outputs", [1, 3, 5])
@pytest.mark.parametrize("degree", [0, 1, 3])
def test_zero_weights_draw_nothing(outputs, degree):
    model = plain_model(np.zeros((outputs, comb(2 + degree, 2))), degree)
    assert trace_boundaries(model, SQUARE, 5) == []


@given(models)
def test_arrows_cross_their_boundary_toward_the_class_they_name(model):
    for arrow in boundary_arrows(model, trace_boundaries(model, STRETCHED, 2.5), STRETCHED):
        across, down = arrow.direction
        steps = np.array([[0, 0], [across, down], [-down, across]]) * 1e-4
        z = logits_at(model, arrow.base + steps)
        lead = z[0] if len(z) == 1 else z[arrow.toward] - z[arrow.away_from]
        forward, sideways = lead[1:] - lead[0]
        assert abs(sideways) < 1e-3 * forward


def test_a_steeper_logit_gets_a_longer_arrow_and_a_curve_gets_several():
    def arrows(model):
        return boundary_arrows(model, trace_boundaries(model, SQUARE, 5), SQUARE)

    (gentle,), (steep,) = arrows(plain_model([[0, 1, 1]])), arrows(plain_model([[0, 5, 5]]))
    assert 0 < gentle.strength < steep.strength < 1
    assert 3 <= len(arrows(plain_model([[-0.6, 0, 0, 1, 0, 1]], 2))) <= 6


def test_class_arrows_start_where_the_weights_cannot_move_them():
    centres = np.array([[0.8, 0], [-0.4, 0.5], [-0.4, -0.5]])
    for bias in (0, 9):  # the three regions meet in view, and then far out of it
        model = plain_model([[bias, 2, 0], [0, -1, 1], [0, -1, -1]])
        arrows = class_arrows(model, centres, SQUARE)
        np.testing.assert_allclose([arrow.base for arrow in arrows], 250)
        np.testing.assert_allclose(sum(a.direction * a.strength for a in arrows), 0, atol=1e-12)
    arrows = class_arrows(plain_model(np.eye(6)[1:4], 2), centres, SQUARE)
    np.testing.assert_allclose([arrow.base for arrow in arrows], SQUARE.to_pixels(centres))


def test_a_wild_curve_is_cut_just_outside_the_view():
    (line,) = curve_pixels(plain_model([[0, 1e9]], inputs=1), SQUARE)
    np.testing.assert_allclose(line, [[250, 510], [250, -10]], atol=1e-3)
    assert len(curve_pixels(plain_model([[-20, 0, 80]], 2, inputs=1), SQUARE)) == 2


def test_the_tangent_of_a_parabola():
    pixel, direction, slope = tangent_at(plain_model([[0, 0, 1]], 2, inputs=1), 0.5, SQUARE)
    assert slope == 1
    np.testing.assert_allclose([*pixel, *direction], [375, 187.5, 0.5**0.5, -(0.5**0.5)])


def test_years_are_printed_in_x_at_degree_one_but_in_u_at_degree_three():
    years, scaling = np.arange(2000.0, 2021)[None], Scaling.to_unit([(2000, 2020)])
    line = LinearModel(np.array([[3.1234567, 1.7654321]]), polynomial(scaling, 1))
    bias, slope = printed_forms(line, years)[0].weights[0]
    np.testing.assert_allclose(bias + slope * years, line.logits(years), atol=0.01)
    cubic = LinearModel(
        np.array([[3.1234567, 1.7654321, 0.912345, -2.34567]]), polynomial(scaling, 3)
    )
    assert printed_forms(cubic, years)[0] is None
    np.testing.assert_allclose(printed_forms(cubic, years)[1].weights, cubic.weights, atol=1e-3)


@pytest.mark.parametrize("axes", [(2, 0), (1, None), (None, 2)])
def test_any_inputs_can_be_the_axes_while_the_others_are_held(axes):
    basis, held = polynomial(Scaling.to_unit([(13, 60), (10, 70), (0, 50)]), 3), (15.0, 40.0, 33.0)
    model = Section(np.random.default_rng(0).normal(size=(2, 20)), basis, axes, held)

    def logits(place):
        x = [place[axes.index(n)] if n in axes else held[n] for n in range(3)]
        u = (np.array(x) - (36.5, 40, 25)) / (23.5, 30, 25)
        return model.weights @ PolynomialFeatures(3).fit_transform([u])[0]

    field = logit_field(model, STRETCHED, 100)
    place = STRETCHED.to_data((field.columns[5], field.rows[1]))
    np.testing.assert_allclose(field.logits[:, 1, 5], logits(place))
    np.testing.assert_allclose(model.logits(place)[:, 0], logits(place))
    slopes = [(logits(place + d) - logits(place - d)) / 2e-5 for d in 1e-5 * np.eye(2)]
    np.testing.assert_allclose(model.slopes(place)[:, :, 0], slopes, atol=1e-8)


@pytest.mark.parametrize("outputs", [1, 3])
def test_moved_boundaries_lie_where_a_fresh_tracing_does(outputs):
    model = random_model(4, outputs, 3)
    traced = trace_boundaries(model, STRETCHED, 12)
    follower, push = Follower(model, traced, STRETCHED), random_model(5, outputs, 3).weights
    moved = model.with_weights(model.weights + 0.004 * push)
    fresh = [line.pixels for line in trace_boundaries(moved, STRETCHED, 1)]
    dots = KDTree(np.vstack([np.linspace(x[:-1], x[1:], 20).reshape(-1, 2) for x in fresh]))

    def furthest(lines):
        return dots.query(np.vstack([line.pixels[1:-1] for line in lines]))[0].max()

    assert furthest(follower.moved_to(moved)) < 0.1 < 0.7 < furthest(traced)
    assert follower.moved_to(model.with_weights(model.weights + 0.1 * push)) is None
    assert follower.moved_to(plain_model(moved.weights, 3)) is None
