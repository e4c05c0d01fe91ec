"""Shading, boundaries and arrows, checked against the model."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from scipy.spatial import KDTree

from playground.lessons.course import built_in
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.scene.scene import View
from playground.ui.canvas.overlay import readout_rows
from playground.ui.style.theme import THEME, rgb
from tests.oracles import decide
from tests.scenes import clouds, make_scene
from tests.ui.driver import pixels_of
from tests.ui.moves import draw, solved, starting_at, unfold

TWO = [(-0.9, -0.9), (0.9, 0.9)]


def places_clear_of_points(app):
    places = np.random.default_rng(0).uniform(-0.85, 0.85, (500, 2))
    return places[KDTree(app.coordinates).query(places)[0] > 0.06]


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


def test_hovering_reads_out_the_model(launch):
    app = solved(launch, clouds(30, 3, lam=0.01))
    before = pixels_of(app.canvas)
    app.hover((0.3, 0.1))
    assert (pixels_of(app.canvas) != before).any()
    z = app.progress.model.logits(np.array([app.place(app.position((0.3, 0.1)))]).T)[:, 0]
    rows = readout_rows(app.canvas.artist, app.canvas.pointer.pixel)[1:]
    assert [row.cells[2] for row in rows] == [f"P = {p:.3f}" for p in np.exp(z) / np.exp(z).sum()]
    assert [row.bold for row in rows] == (z == z.max()).tolist()


def test_regions_of_no_label_are_white_and_of_several_are_hatched(launch):
    scene = make_scene(TWO, [0, 1], task=Task.MULTILABEL)
    app = launch(starting_at([[0, 30, 0], [0, 0, 30]], scene))
    app.rest()
    none, one, both = (
        app.colours_at([(x * (0.3 + step / 200), y * 0.25) for step in range(20)])
        for x, y in [(-1, -1), (1, -1), (1, 1)]
    )
    assert none.min() > 250
    assert np.ptp(one, axis=0).max() < 3
    assert np.ptp(both, axis=0).max() > 30
    assert len(app.canvas.artist.marks) == 2


def test_one_input_classification_draws_the_probability_and_keeps_the_plane(launch):
    app = launch(clouds(30, 2, spread=0.5))
    plane, before = app.canvas.view, app.coordinates
    app.press("1")
    app.click((0.95, 0.5))
    app.press("solveButton")
    bias, weight = app.rest().model.weights[0]
    on_curve = [(x, 1 / (1 + np.exp(-bias - weight * x))) for x in (-0.4, 0.35, 0.5)]
    app.canvas.invites_click = False
    assert (app.colours_at(on_curve).max(axis=1) < 150).all()
    app.drag((before[1, 0], 1), (-1.1, 0.4))
    assert app.coordinates[1] == pytest.approx((-1.1, before[1, 1]), abs=0.01)
    app.press("2")
    assert app.canvas.view == plane


def test_the_threshold_moves_the_boundary_and_contours_stay_at_their_probability(launch):
    app = launch(starting_at([[0, 4, 0]]))
    unfold(app)
    app.type_into("threshold", "2")
    app.press("contours")
    app.rest()
    (boundary,) = app.canvas.artist.dividers[0].boundaries
    np.testing.assert_allclose(app.canvas.view.to_data(boundary.pixels)[:, 0], 0.5)
    across = np.linspace(-0.7, -0.4, 61)
    darkest = across[app.colours_at([(x, -0.5) for x in across]).sum(axis=1).argmin()]
    assert 1 / (1 + np.exp(-4 * darkest)) == pytest.approx(0.1, abs=0.005)
    rows = readout_rows(app.canvas.artist, app.canvas.view.to_pixels((0.75, 0)))
    assert rows[2].cells == ("distance 0.25",)


def test_the_readout_gives_no_distance_to_a_boundary_that_is_hidden(launch):
    app = launch(starting_at([[0, 4, 0]]))
    unfold(app)
    app.press("boundaries")
    app.rest()
    rows = readout_rows(app.canvas.artist, app.canvas.view.to_pixels((0.75, 0)))
    assert rows[1].cells == ("z = 3",)
    assert not any("distance" in cell for row in rows for cell in row.cells)


def test_each_boundary_has_a_tangent_and_an_arrow_into_the_region_that_it_names(cleared):
    app = cleared
    draw(app, "clusters", Task.MULTICLASS)
    progress, artist = app.settle(), app.canvas.artist
    assert sorted(mark.text for mark in artist.marks) == ["toward A", "toward B", "toward C"]
    for mark in artist.marks:
        winner = progress.model.logits(artist.view.to_data([mark.tip]).T).argmax()
        assert mark.tangent and mark.text == f"toward {app.scene.class_names[winner]}"


def test_a_contour_lies_where_the_prediction_has_its_probability(launch, monkeypatch):
    app, placed = launch(example_scene("moons")), []
    app.press("solveButton")
    app.rest()
    monkeypatch.setattr(
        "playground.ui.plotting.painting.Labels.add", lambda *given: placed.append(given[1:5:3])
    )
    app.press("contours")
    app.wait_until(lambda: app.canvas.picture.at_rest)
    placed.clear()  # those of the coarse grid
    app.canvas.grab()
    contours = [(float(text), pixel) for text, pixel in placed if text[0] == "0"]
    assert {0.1, 0.9} <= {level for level, _ in contours}
    for level, pixel in contours:
        positive = readout_rows(app.canvas.artist, pixel)[-1].cells[-1]
        assert float(positive.removeprefix("P = ")) == pytest.approx(level, abs=0.01)


def test_the_hinge_shows_its_support_vectors(launch):
    scene = clouds(40, 2, spread=0.15, lam=0.01, optimizer="auto")
    app = launch(change_settings(scene, loss="hinge"), play=True)
    score = app.rest().training
    margins = np.abs(score.logits[0])
    assert 0 < len(rows := app.canvas.artist.support_vectors) < 15
    assert margins[rows].max() < np.delete(margins, rows).min()
    assert "support vector" in app.find("key").text()


def test_the_marked_place_stands_on_the_curve_of_one_input(launch):
    app = launch()
    app.window.lesson_player.open(built_in("same-update"), 4)
    app.key(Qt.Key.Key_PageDown)
    app.session.playback.set_speed(np.inf)
    b, w = app.settle().now.weights[0]
    (colour,) = app.colours_at([(6, 1 / (1 + np.exp(-(6 * w + b))))])
    np.testing.assert_allclose(colour, rgb(THEME.accent), atol=10)
