"""The window keeps up with points that are clicked over the whole canvas."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from playground.api.request import Request
from playground.api.source import load_source
from playground.model.tasks import Task
from playground.scene import edits
from playground.scene.examples import example_scene
from tests.hand import clicks
from tests.scenes import make_scene
from tests.ui.driver import LEFT

JARGON = ("separable", "precondition", "scaled", "terms", "λ", "weights", "optimum")


@pytest.fixture
def app(launch):
    """A plain launch, cleared."""
    app = launch(edits.for_watching(example_scene("clouds")), play=True)
    clear(app)
    return app


def clear(app):
    app.canvas.setFocus()
    app.key(Qt.Key.Key_Delete, Qt.KeyboardModifier.ControlModifier)


def draw(app, shape, task, most=None):
    app.press(task)
    app.canvas.setFocus()
    view = app.canvas.view
    for share, point_class in [*zip(*clicks(shape, task, 0), strict=True)][:most]:
        if task.has_classes:
            app.key(str(point_class + 1))
        app.click(share * (view.right, view.top))
    return app.rest()


def in_view(app):
    view = app.canvas.view
    return view.contains(view.to_pixels(app.scene.places))


def test_lambda_smooths_clicks_and_their_scaling_is_shown(app):
    draw(app, "wave", Task.REGRESSION)
    app.type_into("degree", "9")
    assert app.rest().is_exact and "cost 0  " in app.status and app.status.endswith("error 0")
    app.type_into("lambda", "10")
    fitted = app.rest().training.predictions
    assert np.ptp(fitted) <= 0.15 * np.ptp(app.coordinates[:, 1])
    app.press("nextNotice")
    assert "u = x / 2" in app.notice


def test_lambda_belongs_to_the_task_until_the_user_sets_it(app):
    def shown_in(*tasks):
        for task in tasks:
            app.press(task)
            yield app.find("lambdaBox").text()

    assert [*shown_in("binary", "regression", "multiclass")] == ["0.001", "0", "0.001"]
    app.type_into("lambda", "0")
    clear(app)
    assert [*shown_in("regression", "binary")] == ["0", "0"]


def test_only_the_window_gives_a_blank_canvas_a_lambda():
    blank = Request(example="blank")
    assert load_source(blank, for_window=True).scene.settings.lam == 0.001
    assert load_source(blank).scene.settings.lam == 0
    stated = Request(example="blank", settings={"lambda": 0.0})
    assert load_source(stated, for_window=True).scene.settings.lam == 0


@pytest.mark.parametrize("task", ["regression", "binary", "multiclass"])
def test_the_first_three_clicks_bring_no_jargon(app, task):
    app.press(task)
    for place, key in (((-1.7, 0.5), "1"), ((1.9, -0.6), "2"), ((0.3, 0.9), "1")):
        if task != "regression":
            app.key(key)
        app.click(place)
        app.rest()
        said = f"{app.notice} {app.status} {app.find('optimizerInUse').text()}".lower()
        assert not [word for word in JARGON if word in said]


def test_another_optimizer_stays_named_after_alpha_is_typed(app):
    draw(app, "wave", Task.REGRESSION)
    assert not app.find("optimizerGist").isVisible()
    app.type_into("degree", "9")
    app.rest()
    app.type_into("alpha", "0.2")
    app.rest()
    gist = app.find("optimizerGist")
    assert gist.isVisible() and gist.text().startswith("Preconditioned: ")


def test_a_change_of_alpha_replays_a_run_that_has_all_but_settled(launch):
    app = launch(edits.for_watching(example_scene("clouds")))
    for _ in range(40):
        app.press("stepButton")
    assert app.progress.has_settled and not app.frame.is_finished
    app.session.playback.set_speed("auto")
    app.type_into("alpha", "0.01")
    assert app.progress.step < 40 and app.frame.playing and "too small" in app.notice
    assert app.find("remedy").text() == "Skip ahead"
    app.press("remedy")
    app.wait_until(lambda: app.progress.step > 2000)


def test_points_stay_in_view_when_a_panel_opens_and_the_view_comes_back(app):
    draw(app, "line", Task.REGRESSION)
    before = app.canvas.view
    app.open_panel("equations")
    assert app.canvas.view.width < 0.7 * before.width and in_view(app).all()
    app.canvas.setFocus()
    app.key("b", Qt.KeyboardModifier.ControlModifier)
    app.lay_out()
    assert app.canvas.view.corners == pytest.approx(before.corners, abs=0.02)


@pytest.mark.parametrize("inset", [11, 80], ids=["mark", "label"])
def test_points_that_were_panned_away_get_a_mark_that_brings_them_back(app, inset):
    app.click((-1.5, 0))
    blank = app.canvas.view
    app.drag((1, 0.8), (0, 0.8), (-1, 0.8))
    app.settle()
    assert not in_view(app).any()
    mark = app.position((app.canvas.view.left, 0)) + QPoint(inset, 0)
    QTest.mouseClick(app.canvas.viewport(), LEFT, pos=mark)
    assert len(app.coordinates) == 1 and in_view(app).all()
    clear(app)
    assert app.canvas.view.corners == pytest.approx(blank.corners, abs=0.02)


def test_a_regression_example_fills_the_width(launch):
    app = launch(edits.for_watching(example_scene("clouds")))
    app.press("regression")
    view = app.canvas.view
    assert np.ptp(view.to_pixels(app.scene.places)[:, 0]) > 0.8 * view.width


def test_the_cost_chart_shows_the_descent_since_the_last_click(app):
    draw(app, "noise", Task.BINARY)
    app.click((0.1, 0.1))
    progress, curve = app.rest(), app.window.cost_curve.content
    assert progress.edited_at > 0
    line = curve.curve_pixels(curve._curves_of(progress), 1)
    assert np.diff(line[:, 1]).min() >= 0  # it never rises
    assert line[0, 0] < 0.1 * curve.chart.view.width < line[10, 0]
    assert app.window.cost_curve.height() > 200


def test_each_boundary_has_a_tangent_and_an_arrow_into_the_region_that_it_names(app):
    draw(app, "clusters", Task.MULTICLASS)
    progress, artist = app.settle(), app.canvas.artist
    assert sorted(mark.text for mark in artist.marks) == ["toward A", "toward B", "toward C"]
    for mark in artist.marks:
        winner = progress.model.logits(artist.view.to_data([mark.tip]).T).argmax()
        assert mark.tangent and mark.text == f"toward {app.scene.class_names[winner]}"


def test_five_classes_have_five_equations(launch):
    app = launch(make_scene([(n / 3, n % 2) for n in range(5)], range(5), task=Task.MULTICLASS))
    app.rest()
    app.lay_out()
    assert app.find("equation").height() >= 5 * 20 and app.find("equation").text().count("=") == 5


def test_what_is_left_of_a_zero_reads_as_zero(launch):
    scene = make_scene([(x, 0.5 * x) for x in (-1, -0.3, 0.4, 1)], task=Task.REGRESSION, degree=2)
    app = launch(edits.for_watching(scene), play=True)
    assert app.rest().now.weights[0, 2] != 0
    assert "e−" not in app.find("equation").text() + app.status


def test_an_untouched_turn_brings_the_trained_model_back(app):
    trained = draw(app, "line", Task.REGRESSION)
    app.press("yourTurnButton")
    assert app.rest().cost > 2 * trained.cost
    app.press("yourTurnButton")
    back = app.rest()
    assert back.step >= trained.step and back.cost == pytest.approx(trained.cost)
    assert app.status.startswith("Converged")


def test_a_turn_on_a_curve_says_so_and_a_miss_does_not_pan(app):
    draw(app, "wave", Task.REGRESSION)
    app.type_into("degree", "3")
    app.press("yourTurnButton")
    assert "straight lines" in app.notice
    app.press("remedy")
    start, view = app.settle().now.weights, app.canvas.view
    knob = app.canvas.artist.knobs[0]
    far, near = (view.to_data(knob.pixel + gap * knob.out) for gap in (90, 28))
    app.drag(far, far + 0.1, far + 0.3)
    assert app.canvas.view == view and np.array_equal(app.rest().now.weights, start)
    app.drag(near, near + 0.1, near + 0.3)
    assert app.canvas.view == view and not np.array_equal(app.rest().now.weights, start)
    app.lay_out()
    box = app.find("start")
    assert box.width() > box.fontMetrics().horizontalAdvance(box.currentText()) + 30


@pytest.mark.parametrize("name", ["circles", "moons", "xor", "spiral"])
def test_a_far_click_that_the_model_agrees_with_spoils_no_example(launch, name):
    app = launch(edits.for_watching(example_scene(name)), play=True)
    before = app.rest()
    for place in ((-2.1, 0.1), (2.1, -0.1)):
        z = before.model.logits(np.transpose([place]))[:, 0]
        app.canvas.setFocus()
        app.key(str(1 + (z.argmax() if len(z) > 1 else int(z[0] > 0))))
        app.click(place)
    assert np.abs(app.rest().problem.objective.design).max() <= 1.7
    assert app.progress.training.value >= before.training.value - 0.02
