"""Multi-label, one and two inputs, thresholds, optimizers, and dragging the model itself."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from playground.model.tasks import Task
from playground.scene import edits
from playground.scene.examples import example_scene
from playground.training.status import Status
from playground.ui.canvas.overlay import readout_rows
from playground.ui.canvas.range_dialog import RangeDialog
from playground.ui.style.theme import THEME, rgb
from tests.scenes import clouds, make_scene
from tests.ui.driver import pixels_of

TWO = [(-0.9, -0.9), (0.9, 0.9)]


def starting_at(weights, scene=None, classes=(0, 1)):
    return edits.start_from(scene or make_scene(TWO, [0, 1]), np.array(weights, float), classes)


def unfold(app):
    app.press("more")
    app.lay_out()


def test_points_take_any_set_of_labels(launch):
    app = launch()
    app.press("multilabel")
    for place, switch in [((-0.5, 0), "class2"), ((0, 0), "class1"), ((0.5, 0), "class2")]:
        app.press(switch)
        app.click(place)
    assert app.scene.points.labels.tolist() == [0b11, 0b10, 0]
    assert app.progress.problem.objective.targets.tolist() == [[1, 0, 0], [1, 1, 0]]
    app.choose("tool", "Paint")
    app.key("3")
    app.click((0, 0))
    assert app.scene.points.labels.tolist() == [0b11, 0b100, 0]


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


def test_a_plane_is_fitted_to_brushed_values(launch):
    app = launch(play=True)
    app.press("regression")
    app.press("2")
    for place, value in [
        ((-0.6, -0.5), "-0.8"),
        ((0.7, -0.3), "0.1"),
        ((0, 0.7), "0.9"),
        ((0.1, 0), "0"),
    ]:
        app.type_into("value", value)
        app.click(place)
    design = np.column_stack([np.ones(4), app.coordinates])
    expected = np.linalg.lstsq(design, [-0.8, 0.1, 0.9, 0])[0]
    np.testing.assert_allclose(app.rest().model.weights[0], expected, atol=1e-4)
    low, high = app.colours_at([(-1, -0.8), (0.9, 0.8)]).sum(axis=1)
    assert low < high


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


def test_dragging_the_boundary_changes_only_the_bias(launch):
    app = launch(starting_at([[0, 4, 0]]))
    app.rest()
    app.drag((0, -0.7), (0.2, -0.7), (0.5, -0.6))
    np.testing.assert_allclose(app.progress.model.weights, [[-2, 4, 0]], atol=0.03)
    assert len(app.coordinates) == 2


def test_dragging_the_arrow_turns_the_boundary_about_its_foot(launch):
    app = launch(starting_at([[0, 4, 0]]))
    app.rest()
    (mark,) = app.canvas.artist.marks
    reach = app.canvas.view.to_data(mark.tip)[0]
    app.drag((reach, 0), (reach, 0.1), (0, reach))
    np.testing.assert_allclose(app.progress.model.weights, [[0, 0, 4]], atol=0.2)


def test_dragging_a_multi_class_boundary_puts_it_under_the_pointer(launch):
    weights = [[0, 4, 0], [0, -4, 0], [0, 0, -9]]
    app = launch(starting_at(weights, clouds(3, 3, spread=0), (0, 1, 2)))
    app.rest()
    app.drag((0, 1), (0.1, 1), (0.3, 1))
    z = app.progress.model.logits(np.array([[0.3], [1]]))[:, 0]
    assert z[0] == pytest.approx(z[1], abs=0.05)
    assert app.progress.model.weights[:, 0].sum() == pytest.approx(0)


def test_ten_points_at_degree_nine_crawl_by_plain_descent_until_auto_takes_over(launch):
    app = launch(edits.change_settings(example_scene("sine", size=10), degree=9), play=True)
    app.wait_until(lambda: app.status.startswith("Crawling"))
    assert app.find("remedy").text() == "Optimizer: Auto"
    app.press("remedy")
    progress = app.rest()
    assert app.frame.status is Status.CONVERGED
    assert progress.training.value < 1e-5
    assert progress.step - progress.edited_at <= 250


def test_senseless_combinations_are_disabled_with_their_reason(launch):
    app = launch(clouds(20, 2))
    app.choose("loss", "Hinge")
    box = app.find("optimizer")
    newton = box.model().item(box.findText("Newton"))
    assert not newton.isEnabled()
    assert "curvature" in newton.toolTip()
    app.press("regression")
    app.choose("optimizer", "Newton")
    app.press("binary")
    assert box.currentText() == "Gradient descent"


def test_the_next_batch_is_ringed_and_held_out_points_are_hollow(launch):
    grid = [(x / 4, y / 4) for x in range(-3, 4, 2) for y in range(-2, 4)]
    app = launch(make_scene(grid, task=Task.REGRESSION, optimizer="sgd", holdout=0.25))
    app.press("residuals")
    app.press("pulls")
    app.press("vectors")
    app.press("stepButton")
    progress, screen = app.rest(), pixels_of(app.canvas)
    assert ((app.colours_at(grid).min(axis=1) > 240) == app.scene.held_out).all()
    ringed = [
        (
            np.abs(screen[at.y() - 16 : at.y() - 13, at.x()] - rgb(THEME.accent)).sum(axis=1) < 150
        ).any()
        for at in map(app.position, grid)
    ]
    assert np.flatnonzero(ringed).tolist() == sorted(
        progress.problem.training.rows[progress.next_update.batch]
    )


def test_the_true_function_can_be_shown(launch):
    app = launch(example_scene("sine", size=2))
    unfold(app)
    app.press("truth")
    red, green, _ = app.colours_at([(-0.5, 0.7)])[0]
    assert green > red + 60


def test_whiteboard_numbers_can_be_clicked_in_exactly(launch):
    app = launch()
    app.press("regression")
    app.window.commands["setAxes"].trigger()
    dialog = app.window.findChild(RangeDialog)
    for box, text in zip(dialog.boxes, ["0", "6", "15", "27"], strict=True):
        box.selectAll()
        QTest.keyClicks(box, text)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    unfold(app)
    app.press("snap")
    for place in [(1.03, 18.1), (1.98, 20), (3, 20.9), (4.04, 24.05)]:
        app.click(place)
    app.rest()
    app.press("solveButton")
    assert "y = 1.900 x + 16.00" in app.equations
