"""A regression's curve, and what is drawn round it."""

import numpy as np

from playground.scene.comparison import pin
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.ui.style.theme import THEME, rgb
from tests.scenes import forecast
from tests.ui.driver import pixels_of
from tests.ui.moves import solved, unfold


def count(picture, colour):
    return (np.abs(picture - rgb(colour)).max(axis=-1) < 40).sum()


def test_the_optimum_follows_a_point_while_it_is_held(launch):
    app = launch(example_scene("line"))
    app.drag(app.coordinates[0], (0.9, -1), release=False)
    app.rest()
    slope, bias = np.polyfit(*app.coordinates.T, 1)
    np.testing.assert_allclose(app.canvas.picture.progress.goal.weights, [[bias, slope]])
    dashes = app.colours_at([(x, slope * x + bias) for x in np.linspace(1.05, 1.3, 40)])
    assert 0.3 < np.mean(dashes.max(axis=1) < 220) < 0.9
    assert app.progress.step == 0
    app.release((0.9, -1))


def test_the_curve_lies_over_dense_points(launch):
    app = solved(launch, example_scene("line", size=5000))
    b, w = app.progress.now.weights[0]
    on_curve = app.colours_at([(x, b + w * x) for x in np.linspace(-0.9, -0.1, 30)])
    assert count(on_curve, THEME.ink) > 20


def test_regression_has_its_tangent_without_the_pointer(launch):
    app = solved(launch, example_scene("sine"))
    assert count(pixels_of(app.canvas), THEME.accent) > 100
    app.press("vectors")
    assert count(pixels_of(app.canvas), THEME.accent) == 0


def test_compared_curves_have_their_headings_colours_and_titled_axes(launch):
    app = solved(launch, change_settings(pin(example_scene("sine")), degree=1))
    for canvas, colour in zip(app.window.workspace.canvases.canvases, THEME.models, strict=False):
        assert count(pixels_of(canvas)[80:], colour) > 200
        assert [axis.labelText for axis in canvas.axes.values()] == ["x", "y"]


def test_squares_have_the_residuals_for_their_sides(launch):
    app = launch(change_settings(example_scene("blank"), task=forecast().settings.task, degree=0))
    for place in ((-0.8, 0.6), (0.8, -0.6)):
        app.click(place)
    app.rest()
    inside, outside = [(-0.3, 0.5), (0.3, -0.5)], [(-0.1, 0.5), (-0.5, 0.7), (0.1, -0.5)]
    before = app.colours_at(inside + outside)
    app.press("squares")
    assert (app.colours_at(inside + outside) != before).any(axis=1).tolist() == [1, 1, 0, 0, 0]


def test_the_true_function_can_be_shown(launch):
    app = launch(example_scene("sine", size=2))
    unfold(app)
    app.press("truth")
    red, green, _ = app.colours_at([(-0.5, 0.7)])[0]
    assert green > red + 60
