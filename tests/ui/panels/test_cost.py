"""The chart of the cost."""

import numpy as np
import pytest

from playground.cli import main
from playground.files.scene_file import decode, encode
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.ui.panels.cost import COST, HELD_OUT
from tests.scenes import clouds
from tests.ui.labels import labels_in
from tests.ui.moves import draw, stepped


def test_cost_shows_both_curves_marks_edits_and_goes_logarithmic(launch):
    app = launch(clouds(40, 2, holdout=0.25))
    stepped(app, 3)
    app.type_into("alpha", "1")
    progress, panel = stepped(app, 3), app.open_panel("cost")
    held = app.scene.held_out
    z = [
        record.weights[0, 0] + app.coordinates @ record.weights[0, 1:]
        for record in progress.history
    ]
    losses = np.logaddexp(0, z) - app.scene.points.classes * np.array(z)

    def plotted(row):
        return panel.chart.view.to_data(panel.curve_pixels(progress.curves, row))[:, 1]

    np.testing.assert_allclose(plotted(COST), losses[:, ~held].mean(axis=1))
    np.testing.assert_allclose(plotted(HELD_OUT), losses[:, held].mean(axis=1))
    assert progress.edits == {3: "α"}
    app.press("logCost")
    np.testing.assert_allclose(10 ** plotted(COST), losses[:, ~held].mean(axis=1))


def test_the_earlier_cost_curve_is_of_the_same_points_and_settings(ten_clicks):
    app = ten_clicks
    app.click((0.9, -0.9))
    for name, text in (("degree", "9"), ("lambda", "0.1"), ("alpha", "0.5")):
        app.type_into(name, text)
        progress = app.rest()
    start, before = progress.history[0].cost, progress.ghost.curves[COST]
    assert before[0] == before.max() == start
    assert before.min() >= progress.optimum.cost - 1e-12
    assert start < app.find("costCurve").chart.view.top < 5 * start


def test_the_cost_curve_says_what_each_edit_changed(plain):
    first = plain.rest().step
    plain.click((0.9, -0.9))
    second = plain.rest().step
    plain.type_into("lambda", "0.1")
    assert plain.rest().edits == {first: "points", second: "λ"}


def test_the_cost_chart_shows_the_descent_since_the_last_click(cleared):
    app = cleared
    draw(app, "noise", Task.BINARY)
    app.click((0.1, 0.1))
    progress, curve = app.rest(), app.window.cost_curve.content
    assert progress.edited_at > 0
    line = curve.curve_pixels(curve._curves_of(progress), 1)
    assert np.diff(line[:, 1]).min() >= 0  # it never rises
    assert line[0, 0] < 0.1 * curve.chart.view.width < line[10, 0]
    assert app.window.cost_curve.height() > 200


def test_the_cost_chart_shows_the_whole_run_when_only_auto_has_changed_something(launch):
    scene = change_settings(example_scene("blobs"), lam=0.0, degree=1, optimizer="auto")
    app = launch(scene, play=True)
    progress, curve = app.rest(), app.window.cost_curve.content
    assert progress.edits and curve.chart.titles[0] == "step"
    assert curve._curves_of(progress)[0, [0, -1]].tolist() == [0, progress.step]


def test_a_reopened_scene_has_its_cost_curve_and_its_whole_path(launch, tmp_path):
    path = tmp_path / "run.playground"
    assert (
        main(["fit", "--example", "line", "--lr", "0.01", "--steps", "900", "--save", str(path)])
        == 0
    )
    saved = decode(path.name, path.read_bytes())
    assert encode(saved) == path.read_bytes()
    app = launch()
    app.window.files.open(path)
    app.wait_until(lambda: len(app.coordinates))
    steps = app.rest().curves[0]
    assert (steps[0], steps[-1]) == (0, 900) and 50 < len(steps) <= 151
    view = app.open_panel("weightSpace").chart.view
    assert view.contains(view.to_pixels((0, 0)))


@pytest.mark.parametrize(("before", "after"), [(0.01, "0.011"), (1.0, "0.0001")])
def test_the_cost_curves_title_keeps_off_a_high_or_a_low_curve(launch, before, after):
    app = launch(clouds(40, 2, spread=0.1, lam=before), play=True)
    app.rest()
    app.type_into("lambda", after)
    cost, chart = app.settle().cost, app.find("costCurve").chart
    titles = {text: box for box, text in labels_in(chart)}
    title, end = titles["since your change"], chart.view.to_pixels([0, cost])[1]
    assert abs(title.center().y() - end) > chart.view.height / 3
