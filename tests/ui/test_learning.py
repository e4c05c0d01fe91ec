"""Points are clicked, the model learns, and what is on screen is checked against it."""

from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from scipy.spatial import KDTree

from playground.scene.examples import example_scene
from playground.scene.scene import View
from playground.training.problem import Problem
from playground.training.status import Status
from playground.ui.canvas.overlay import readout_rows
from playground.ui.style.theme import THEME, rgb
from tests.oracles import decide, logistic_regression
from tests.scenes import clouds
from tests.ui.driver import pixels_of


def test_clicked_regression_matches_polyfit(launch):
    app = launch(play=True)
    app.press("regression")
    app.type_into("degree", "2")
    for place in [(-0.9, 0.7), (-0.4, 0.1), (0.1, -0.2), (0.5, 0.2), (0.9, 0.6)]:
        app.click(place)
    expected = np.polyfit(*app.coordinates.T, 2)
    np.testing.assert_allclose(app.rest().model.weights[0], expected[::-1], atol=1e-4)
    assert app.status.startswith("Converged")
    app.hover((-1.2, -1))
    on_curve = [(x, np.polyval(expected, x)) for x in (-0.7, -0.1, 0.3)]
    assert (app.colours_at(on_curve).max(axis=1) < 170).all()


@pytest.mark.parametrize(("task", "classes"), [("binary", 2), ("multiclass", 3)])
def test_clicked_classes_match_scikit_learn(launch, task, classes):
    app = launch(play=True)
    app.press(task)
    app.type_into("lambda", "0.02")
    points = clouds(15, classes, spread=0.2).points
    for place, point_class in zip(points.coordinates, points.classes, strict=True):
        app.press(f"class{point_class + 1}")
        app.click(place)
    oracle = logistic_regression(0.02 * 15, tol=1e-10).fit(app.coordinates, points.classes)
    expected = np.column_stack([oracle.intercept_, oracle.coef_])
    np.testing.assert_allclose(app.rest().model.weights, expected, atol=1e-3)
    assert app.frame.status is Status.CONVERGED
    assert f"accuracy {oracle.score(app.coordinates, points.classes) * 100:.0f} %" in app.status


def solved(launch, scene, hide=()):
    app = launch(scene)
    app.canvas.invites_click = False
    for switch in hide:
        app.press(switch)
    app.press("solveButton")
    app.rest()
    app.wait_until(lambda: app.canvas.picture.at_rest)
    return app


def places_clear_of_points(app):
    places = np.random.default_rng(0).uniform(-0.85, 0.85, (500, 2))
    return places[KDTree(app.coordinates).query(places)[0] > 0.06]


@pytest.mark.parametrize("shading", ["Probability", "Hard regions", "Logit"])
@pytest.mark.parametrize("classes", [2, 4])
def test_shading_has_the_predicted_class_colour(launch, shading, classes):
    hide = ("boundaries", "vectors", "optimum", "mistakes")
    app = solved(launch, clouds(40, classes, degree=2, lam=0.001), hide)
    app.choose("shading", shading)
    app.press("pulls")
    places = places_clear_of_points(app)
    z = app.progress.model.logits(places.T)
    y = app.progress.problem.objective.loss.predict(z)
    sure = np.maximum(y[0], 1 - y[0]) > 0.85 if classes == 2 else y.max(axis=0) > 0.85
    tints = 255 - app.colours_at(places[sure])
    class_tints = np.array([255 - rgb(colour) for colour in THEME.classes[:classes]])
    likeness = tints @ class_tints.T / np.linalg.norm(class_tints, axis=1)
    assert set(decide(z)[sure]) == set(range(classes))
    assert likeness.argmax(axis=1).tolist() == decide(z)[sure].tolist()


@pytest.mark.parametrize(("classes", "degree"), [(2, 1), (2, 3), (3, 1), (5, 3)])
def test_boundaries_are_painted_where_the_prediction_changes_and_nowhere_else(
    launch, classes, degree
):
    app = solved(launch, clouds(40, classes, degree=degree, lam=0.001), ("vectors", "optimum"))
    with_lines = pixels_of(app.canvas)
    app.press("boundaries")
    painted = (
        np.argwhere(np.abs(pixels_of(app.canvas) - with_lines).max(axis=2) > 80)[:, ::-1] + 0.5
    )

    view = app.canvas.view
    grid = np.stack(np.meshgrid(*view.grid(1)), axis=-1)
    z = app.progress.model.logits(view.to_data(grid.reshape(-1, 2)).T)
    chosen = decide(z).reshape(grid.shape[:2])
    changes = (chosen[1:, 1:] != chosen[:-1, 1:]) | (chosen[1:, 1:] != chosen[1:, :-1])
    expected = grid[1:, 1:][changes] + app.canvas.view_box.scenePos().toTuple()
    assert KDTree(expected).query(painted)[0].max() < 3
    assert np.mean(KDTree(painted).query(expected)[0] < 2) > 0.9  # points cover some of it


@pytest.mark.parametrize(("classes", "degree"), [(2, 1), (2, 3), (3, 1), (4, 2)])
def test_painted_arrows_are_perpendicular_on_screen_under_unequal_axes(launch, classes, degree):
    scene = clouds(40, classes, degree=degree, lam=0.003)
    app = solved(launch, replace(scene, view=View((-3, 3), (-1, 1), equal_axes=False)))
    app.settle()
    screen = pixels_of(app.canvas)
    origin = np.array(app.canvas.view_box.scenePos().toTuple())
    accent = np.argwhere(np.abs(screen - rgb(THEME.accent)).max(axis=2) < 70)[:, ::-1] + 0.5
    named = app.canvas.artist.marks[0].text.removeprefix("toward ")
    assert named in app.scene.class_names or classes > 3  # then the names would crowd
    arrows = [mark.arrow for mark in app.canvas.artist.marks if mark.tangent]
    assert len(arrows) >= (1 if classes == 2 else 3)
    for arrow in arrows:
        # The boundary's direction on screen, from two of its places found by bisection.
        beside = arrow.direction[::-1] * (-1, 1)
        first, second = (
            crossing(app, arrow, origin + arrow.base + side * beside) for side in (-1, 1)
        )
        along = (second - first) / np.hypot(*(second - first))
        assert abs(along @ arrow.direction) < 0.01
        normal = np.array([along[1], -along[0]])
        shaft = origin + arrow.base + 13 * normal * np.sign(normal @ arrow.direction)
        assert KDTree(accent).query(shaft)[0] < 1.5


def crossing(app, arrow, near):
    """Where the prediction changes along the arrow's direction, using pyqtgraph's own mapping."""
    (x0, y0), (x1, y1) = app.place(QPoint(0, 0)), app.place(QPoint(1, 1))
    behind, ahead = near - 2 * arrow.direction, near + 2 * arrow.direction
    for _ in range(30):
        middle = (behind + ahead) / 2
        place = (x0, y0) + middle * (x1 - x0, y1 - y0)
        if decide(app.progress.model.logits(place[:, None]))[0] == arrow.toward:
            ahead = middle
        else:
            behind = middle
    assert np.hypot(*(ahead - near)) < 1
    return ahead


def test_the_arrow_is_w_only_at_degree_one_with_equal_axes(launch):
    app = solved(launch, clouds(20, 2, lam=0.01))
    assert app.canvas.artist.marks[0].text == "toward B (w)"
    app.type_into("degree", "2")
    app.press("solveButton")
    app.rest()
    assert app.canvas.artist.marks[0].text == "toward B"


def test_mistakes_are_ringed(launch):
    app = solved(launch, clouds(30, 2, spread=0.45), ("vectors",))
    wrong = decide(app.progress.model.logits(app.coordinates.T)) != app.scene.points.classes
    red = np.argwhere(np.abs(pixels_of(app.canvas) - rgb(THEME.danger)).max(axis=2) < 40)[:, ::-1]
    centres = np.array([app.position(place).toTuple() for place in app.coordinates[wrong]])
    assert wrong.any()
    assert KDTree(centres).query(red)[0].max() < 13
    assert KDTree(red).query(centres)[0].max() < 12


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


def test_hovering_reads_out_the_model(launch):
    app = solved(launch, clouds(30, 3, lam=0.01))
    before = pixels_of(app.canvas)
    app.hover((0.3, 0.1))
    assert (pixels_of(app.canvas) != before).any()
    z = app.progress.model.logits(np.array([app.place(app.position((0.3, 0.1)))]).T)[:, 0]
    rows = readout_rows(app.canvas.artist, app.canvas.pointer.pixel)[1:]
    assert [row.cells[2] for row in rows] == [f"P = {p:.3f}" for p in np.exp(z) / np.exp(z).sum()]
    assert [row.bold for row in rows] == (z == z.max()).tolist()


def test_the_axes_stay_put_through_training_and_notices(launch):
    app = launch(example_scene("sine"), play=True)
    view = app.canvas.view
    app.type_into("alpha", "50")
    app.rest()
    app.hover((0, 0))
    app.press("binary")
    app.key(Qt.Key.Key_Space)
    app.rest()
    assert app.canvas.view == view


def test_a_solved_model_waits_calmly_for_a_slow_solution_at_another_degree(launch, monkeypatch):
    may_answer, find_optimum = Event(), Problem.find_optimum

    def find_slowly(*arguments):
        may_answer.wait(30)
        return find_optimum(*arguments)

    monkeypatch.setattr(Problem, "find_optimum", find_slowly)
    may_answer.set()
    app = solved(launch, example_scene("sine"))
    may_answer.clear()
    app.type_into("degree", "5")
    app.wait_until(lambda: app.status == "Waiting for the solution")
    assert app.find("resetButton").isEnabled()
    may_answer.set()
    expected = np.polyfit(*app.coordinates.T, 5)
    np.testing.assert_allclose(app.rest().model.weights[0], expected[::-1], atol=1e-6)
