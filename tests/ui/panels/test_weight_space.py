"""The map of the cost, the slope along one weight, and the feasible weights."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from playground.lessons.course import built_in
from playground.model.tasks import Task
from playground.scene import edits
from playground.scene.examples import example_scene
from playground.training.status import Status
from playground.ui.style.theme import THEME, rgb
from tests.scenes import clouds, forecast, make_scene
from tests.ui.driver import LEFT, pixels_of
from tests.ui.lettering import lettering_in
from tests.ui.moves import gate, solved, starting_at, stepped

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def test_weight_space_shows_the_path_and_follows_scrubbing(launch):
    app = launch(forecast(alpha=0.1))
    progress, panel = stepped(app, 4), app.open_panel("weightSpace")
    assert panel.chart.titles == ("w", "b")
    assert panel.caption.text() == ""
    np.testing.assert_allclose(panel.path(progress, panel.plane)[:2], [(0, 0), (5.425, 2.075)])
    (plane, _), surface = panel.job.answer
    w, b = plane.view.to_data((surface.field.columns[3], surface.field.rows[5]))
    expected = np.mean((w * app.coordinates[:, 0] + b - app.coordinates[:, 1]) ** 2) / 2
    assert surface.field.logits[0, 5, 3] == pytest.approx(expected)
    app.slide("timeline", 0)
    app.rest()
    star, now = app.colours_at([(1.9, 16), (0, 0)], panel.chart)
    assert (star.tolist(), now.tolist()) == (rgb(THEME.ink).tolist(), rgb(THEME.accent).tolist())


def test_dragging_in_weight_space_moves_the_canvas_and_play_goes_on_from_there(launch):
    app = launch(forecast(), play=True)
    app.rest()
    chart = app.open_panel("weightSpace").chart
    app.drag((1, 1), (-4, 10), release=False, plot=chart)
    app.rest()
    np.testing.assert_allclose(app.canvas.artist.model.weights, [[10, -4]], atol=0.2)
    QTest.mouseRelease(chart.viewport(), LEFT, pos=app.position((-4, 10), chart))
    np.testing.assert_allclose(app.rest().history[0].weights, [[10, -4]], atol=0.2)
    assert app.frame.status is Status.CONVERGED
    app.undo()
    assert app.scene.start is None
    assert not app.rest().history[0].weights.any()
    assert app.frame.status is Status.CONVERGED


def test_the_axes_along_the_path_keep_still_for_a_small_move_and_are_exact_at_rest(launch):
    app = launch(edits.with_auto(example_scene("sine", 300)), play=True)
    app.rest()
    panel, moves = app.open_panel("weightSpace"), []
    panel.chart.view_changed.connect(lambda: moves.append(panel.frame.is_moving))
    app.drag(app.coordinates[0], app.coordinates[0] + (0, 0.2))
    app.rest()
    assert moves and not any(moves)
    view = panel.chart.view
    across, up, _ = panel.shown_plane.ranges(view.height / view.width)
    assert (view.left, view.right, view.bottom, view.top) == pytest.approx((*across, *up))


def test_a_slice_says_so_and_shows_the_penalty_against_the_loss(launch):
    app = launch(clouds(30, 2, degree=2, lam=0.05, penalty="l1"))
    app.press("solveButton")
    app.open_panel("weightSpace")
    app.press("followPath")
    app.choose("weightSpaceUp", "w₃")
    app.rest()
    app.press("showPenalty")
    app.rest()
    panel = app.open_panel("weightSpace")
    assert panel.caption.text() == "others fixed"
    (plane, penalized), _ = panel.job.answer
    assert (plane.up, penalized) == ((0, 3), False)
    size = np.abs(plane.position).sum()
    on_diamond = app.colours_at([(size / 2 + d, -size / 2) for d in (-0.02, 0, 0.02)], panel.chart)
    assert np.abs(on_diamond - rgb(THEME.classes[4])).sum(axis=1).min() < 90


def test_feasible_tells_an_empty_slice_from_inseparable_data(launch):
    app = launch(gate([0, 0, 0, 1]))
    panel = app.open_panel("feasible")
    assert "empty, but the data is separable" in panel.verdict.text()
    app.slide("sliceSlider", 0.35)
    app.rest()
    assert app.progress.model.weights[0, 0] == -1.5
    verdict = "Separable: green gets every point right. 1 point has no line: b alone gets it right."
    assert panel.verdict.text() == verdict
    app.click((1, 1), plot=panel.chart)
    assert app.rest().training.value == 1

    app = launch(gate([0, 1, 1, 0]))
    panel = app.open_panel("feasible")
    assert panel.verdict.text().startswith("Not separable")
    app.type_into("degree", "2")
    app.rest()
    assert "the data is separable" in panel.verdict.text()


def test_a_point_and_its_half_plane_light_each_other(launch):
    app = launch(gate([0, 0, 0, 1]))
    chart = app.open_panel("feasible").chart
    app.slide("sliceSlider", 0.35)
    app.rest()
    allowed_and_not = [(0.5, -0.8), (2.2, -0.9)]  # by the point (1, 0), which needs w₁ < 1.5
    before = app.colours_at(allowed_and_not, chart)
    app.hover((1, 0))
    assert (app.colours_at(allowed_and_not, chart) != before).any(axis=1).tolist() == [True, False]
    app.hover((-1, 1.5), chart)
    assert app.session.view_state.hovered_point == CORNERS.index((0, 1))


def test_weight_space_has_the_optimum_at_its_lowest_place(ten_clicks):
    app = ten_clicks
    app.choose("optimizer", "Gradient descent")
    app.key(Qt.Key.Key_Space, Qt.KeyboardModifier.ShiftModifier)
    app.type_into("degree", "9")
    for _ in range(20):
        QTest.mouseClick(app.find("stepButton"), LEFT)
    progress, panel = app.rest(), app.open_panel("weightSpace")
    plane, best = panel.shown_plane, progress.goal.weights
    assert plane.weights_at(plane.project(best)) == pytest.approx(best)
    assert plane.view.contains(plane.view.to_pixels(plane.project(np.array(progress.route)))).all()
    assert "narrow valley" in panel.caption.text()


def test_the_slope_shows_the_hop_and_its_dot_drags_the_model(launch):
    scene = make_scene([(1, 1), (2, 3)], task=Task.REGRESSION, drop=("1",), alpha=0.1)
    app = launch(scene)
    panel = app.open_panel("slope")
    assert (panel.line.slope, panel.landing) == pytest.approx((-3.5, 0.35))
    painted = "".join(each.text for each in lettering_in(app.window) if not each.is_cut)
    assert "the cost’s slope: −3.5" in painted and "next hop: −α × slope = 0.35" in painted
    assert (
        panel.sentence.text()
        == "The slope is negative, so the cost falls to the right, where w is higher."
    )
    app.drag((0, 2), (1, 2), (2, 2), plot=panel.chart)
    assert app.rest().now.weights[0, 0] == pytest.approx(2, abs=0.02)
    assert "positive" in panel.sentence.text()
    for alpha, words in (("0.6", "but lands lower"), ("0.9", "lands higher up")):
        app.type_into("alpha", alpha)
        app.rest()
        assert words in panel.sentence.text()


def test_a_gentle_far_side_does_not_squeeze_the_way_down(launch):
    places = [(-2, 1), (-1.7, -1), (-1.2, 0.2), (0.5, -0.8), (-0.1, -0.4), (1.1, 0.2), (2.2, 1)]
    scene = make_scene(places, [0, 0, 0, 0, 1, 1, 1], lam=0.001)
    panel = launch(starting_at([[0, -1, 0]], scene)).open_panel("slope")
    view = panel.chart.view
    positions = np.linspace(view.left, view.right, 200)
    bottom = positions[panel.line.costs(positions).argmin()]
    assert 0.2 < (bottom - panel.line.position) / (view.right - view.left) < 0.7


def test_a_slope_that_tilts_by_less_than_a_pixel_is_called_level(launch):
    scene = make_scene([(1, 1), (2, 3)], task=Task.REGRESSION, drop=("1",))
    app = launch(starting_at([[0]], scene, ()))
    panel = app.open_panel("slope")
    app.session.set_weights(np.array([[1.4 + 3e-4]]), app.progress.problem, None)
    app.rest()
    assert panel.line.slope == pytest.approx(7.5e-4)
    assert "almost level" in panel.sentence.text()


def test_a_cost_with_no_slope_at_all_is_not_called_almost_level(launch):
    scene = edits.change_settings(clouds(20, 2, lam=0), loss="zero-one")
    panel = launch(starting_at([[0.1, 1, 1]], scene)).open_panel("slope")
    assert panel.line.slope == 0
    assert panel.sentence.text() == "The cost is level here, so w₁ has no reason to move."


def test_the_map_draws_the_carried_move(launch):
    app = launch()
    app.window.lesson_player.open(built_in("momentum"), 1)
    app.rest()
    picture = pixels_of(app.find("weightSpace").chart)
    assert (np.abs(picture - rgb(THEME.held_out)).max(axis=-1) < 30).sum() > 20


def test_the_slope_does_not_promise_a_lower_cost_when_another_weight_overshoots(launch):
    app = launch(make_scene([(-1, 4), (0, 5), (1, 6)], task=Task.REGRESSION, alpha=2.5))
    panel, before = app.open_panel("slope"), app.rest().cost
    assert panel.line.costs(np.array([panel.landing]))[0] < before
    assert panel.sentence.text().endswith("the cost rises.")
    app.press("stepButton")
    assert app.rest().cost > before


def test_feasible_speaks_of_green_only_when_it_is_seen(launch):
    for scene in (example_scene("circles"), example_scene("moons"), clouds(6, 2, 0.1, lam=0.01)):
        panel = solved(launch, scene).open_panel("feasible")
        picture = pixels_of(panel.chart)
        green = (np.abs(picture - (rgb(THEME.card) + rgb(THEME.good)) / 2).max(axis=-1) < 3).sum()
        assert green > 100 or "green" not in panel.verdict.text()
    assert "green" in panel.verdict.text()
