"""Nothing that matters is hidden or cut off."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QSize

from playground.cli import main
from playground.files.scene_file import decode, encode
from playground.geometry.stacks import find_stacks
from playground.scene.comparison import pin
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.scene.scene import View
from playground.scene.view_options import ViewOptions
from playground.training.fit import fit_all
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.panels.chart import Chart
from playground.ui.style.theme import THEME, rgb
from tests.scenes import clouds, described
from tests.ui.driver import pixels_of


def solved(launch, scene):
    app = launch(scene)
    app.canvas.invites_click = False
    app.press("solveButton")
    app.rest()
    app.wait_until(lambda: app.canvas.picture.at_rest)
    return app


def count(picture, colour):
    return (np.abs(picture - rgb(colour)).max(axis=-1) < 40).sum()


@pytest.mark.parametrize("classes", [3, 5, 8])
def test_arrows_keep_their_heads_in_view_and_their_names_apart(launch, classes):
    tight = View((-0.65, 0.65), (-0.65, 0.65), equal_axes=False)
    app = solved(launch, replace(clouds(80, classes, spread=0.03, lam=0.001), view=tight))
    app.press("weight_arrows")
    app.settle()
    artist = app.canvas.artist
    assert artist.view.contains(np.array([mark.tip for mark in artist.marks])).all()
    assert [mark.text for mark in artist.marks[:classes]] == [*app.scene.class_names]
    boxes = [box for box, *_ in artist.mark_labels.placed]
    assert len(boxes) >= classes and not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert not any(box.intersects(mark.boxes[0]) for box in boxes for mark in artist.marks)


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


def test_an_export_names_every_class_below_the_plot(prepared_app):
    scene = clouds(100, 10, lam=0.01)
    scene = described(scene, classes=tuple(f"a long name, number {n}" for n in range(10)))
    figure = OffscreenCanvas(fit_all(scene, 5, ()), scene.view, ViewOptions(), QSize(600, 500))
    assert {*scene.class_names, "boundary"} <= {entry.text for entry in figure.key}
    assert figure.tiles[0].height() < 500 - 3 * 17


def test_feasible_speaks_of_green_only_when_it_is_seen(launch):
    for scene in (example_scene("circles"), example_scene("moons"), clouds(6, 2, 0.1, lam=0.01)):
        panel = solved(launch, scene).open_panel("feasible")
        picture = pixels_of(panel.chart)
        green = (np.abs(picture - (rgb(THEME.card) + rgb(THEME.good)) / 2).max(axis=-1) < 3).sum()
        assert green > 100 or "green" not in panel.verdict.text()
    assert "green" in panel.verdict.text()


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


def test_stacks_count_each_kind():
    places = np.array([(0, 0), (1, 0), (0, 0), (0, 1), (0, 0), (1, 0)], dtype=float)
    stacks = find_stacks(places, np.array([1, 0, 0, 0, 1, 0]))
    assert stacks == [((0, 0), ((0, 1), (1, 2))), ((1, 0), ((0, 2),))]


def test_a_chart_settles_when_its_ticks_depend_on_its_shape(prepared_app, qtbot):
    chart, shapes = Chart(), []
    qtbot.addWidget(chart)

    def suggest():
        """Long ticks when it is wide, and short ones when they have made it narrow."""
        shapes.append(chart.view.width)
        chart.suggest_ranges((0, 1), (-1000, 0) if shapes[-1] == max(shapes) else (0, 1))

    chart.reshaped.connect(suggest)
    chart.show()
    for _ in range(20):
        prepared_app.processEvents()
    settled = len(shapes)
    prepared_app.processEvents()
    assert len(set(shapes)) > 1 and len(shapes) == settled < 10
