"""The 3-D views."""

from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from playground.cli import main
from playground.files.scene_file import decode, encode
from playground.geometry.camera import Camera, floor_grid
from playground.geometry.section import Section
from playground.scene.examples import example_scene
from playground.ui.artists.lift import split_logit
from tests.ui.driver import pixels_of

VIEWS = {"surface": "3-D prediction", "bowl": "3-D cost bowl", "lift": "3-D lift"}


@pytest.mark.parametrize("view", VIEWS)
def test_it_follows_training_turns_by_dragging_and_is_saved(launch, view):
    app = launch(example_scene("circles"))
    app.choose("view", VIEWS[view])
    pictures, points = [], app.scene.points

    def look():
        app.rest()
        app.wait_until(lambda: app.canvas.picture.at_rest)
        pictures.append(pixels_of(app.canvas))

    look()
    app.press("solveButton")
    look()
    app.drag_through(app.canvas.viewport(), [QPoint(200, 200), QPoint(300, 220)])
    look()
    assert all((a != b).any(axis=2).sum() > 100 for a, b in pairwise(pictures))
    assert app.scene.points is points
    saved = decode("scene", encode(app.window.workspace.snapshot())).arrangement.view_options
    assert (saved["view"], saved["turn"]) == (view, app.session.options.turn)


def test_a_view_that_stops_applying_gives_way_to_the_flat_one(launch):
    app = launch(example_scene("circles"))
    app.choose("view", VIEWS["lift"])
    app.type_into("degree", "1")
    assert app.canvas.solid is None and app.find("view").currentText() == "Flat"
    app.click((0, 1))
    assert len(app.coordinates) == 121


def test_the_lift_of_a_ring_is_the_squared_radius():
    scene = example_scene("circles")
    linear, lift = split_logit(Section.of(scene, np.array([[-1.0, 2, 0, 1, 0, 1]])), scene.places)
    assert lift == pytest.approx((scene.places**2).sum(axis=1))
    assert linear == pytest.approx(2 * scene.places[:, 0] - 1)


def test_the_bowl_is_the_cost_and_is_lowest_at_the_optimum(launch):
    app = launch(example_scene("moons"), play=True)
    app.choose("view", VIEWS["bowl"])
    progress = app.rest()
    app.wait_until(lambda: app.canvas.picture.at_rest)
    bowl, objective = app.canvas.solid, progress.problem.objective
    plane, costs = bowl.landscape.plane, bowl.landscape.costs(48)
    direct = [objective.cost(plane.weights_at(node)) for node in bowl.nodes[::97]]
    assert costs[::97] == pytest.approx(direct)
    assert costs.min() == pytest.approx(progress.goal.cost, rel=0.05)


def test_a_wall_hides_what_is_behind_it_and_not_what_is_before():
    heights = np.where(np.abs(floor_grid(20)[..., 1]) < 0.2, 1.0, -1.0)
    places = np.array([(0, -0.8, -1), (0, 0.8, -1)])
    for turn, hidden in ((0, [False, True]), (180, [True, False])):
        assert Camera(turn, 20, (0, 0), (99, 99)).hidden_by(heights, places).tolist() == hidden


@pytest.mark.parametrize("view", VIEWS)
def test_it_exports_as_shapes(prepared_app, tmp_path, view):
    path = tmp_path / "out.svg"
    options = f"render --example circles --degree 2 --lambda 0.01 --view {view} -o"
    assert main([*options.split(), str(path)]) == 0
    drawing = path.read_text(encoding="utf-8")
    assert "<image" not in drawing and "off the direct way" * (view == "bowl") in drawing
    assert drawing.count("<path") + drawing.count("<poly") > 200


@pytest.mark.parametrize(
    "options, reason",
    [
        ("--example sine --view surface", "two inputs"),
        ("--example circles --view lift", "degree 2"),
        ("--example blobs --degree 2 --view lift", "binary"),
        ("--example line --degree 0 --view bowl", "two weights"),
    ],
)
def test_a_view_that_does_not_apply_is_refused(refusal, tmp_path, options, reason):
    assert reason in refusal("render", *options.split(), "-o", tmp_path / "out.png")
    assert reason in refusal(*options.split())


def test_a_lesson_can_ask_for_it(launch, table):
    page = 'version = 2\n[scenes.ring]\nsample = {example = "circles", size = 40, noise = 0.1}\n'
    page += '[[page]]\nscene = "ring"\nshow = {view = "lift", turn = 10}\n'
    app = launch()
    app.window.files.open(table(page, "ring.lesson"))
    app.wait_until(lambda: app.canvas.solid)
    assert (app.session.options.view, app.session.options.turn) == ("lift", 10)
