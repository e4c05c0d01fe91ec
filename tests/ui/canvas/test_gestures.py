"""Placing, moving and removing points, and moving the view."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QInputDialog,
)

from playground.model.tasks import Task
from playground.scene import point_edits
from playground.scene.examples import example_scene
from playground.scene.scene import Scene
from tests.scenes import clouds, described, make_scene
from tests.ui.driver import LEFT, RIGHT
from tests.ui.watchdog import Watchdog

A_PIXEL = 0.006
THREE = [(-0.5, 0.2), (0.0, -0.4), (0.6, 0.5)]
Key, SHIFT, CONTROL = Qt.Key, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def test_one_click_places_one_point_exactly_there(launch):
    app = launch()
    position = QPoint(311, 187)
    QTest.mouseClick(app.find("canvas").viewport(), LEFT, pos=position)
    np.testing.assert_allclose(app.coordinates, [app.place(position)], atol=1e-12)


def test_a_shaky_click_counts_but_a_click_on_an_axis_does_not(launch):
    app = launch()
    app.drag_through(app.canvas.viewport(), [QPoint(300, 200), QPoint(302, 201)])
    QTest.mouseClick(app.canvas.viewport(), LEFT, pos=QPoint(20, 200))
    assert len(app.coordinates) == 1


def test_a_drag_moves_a_point_as_one_edit(launch):
    app = launch(make_scene(THREE))
    view = app.canvas.view
    app.drag(THREE[1], (0.1, 0), (0.3, 0.8), (0.4, -0.7))
    np.testing.assert_allclose(app.coordinates, [THREE[0], (0.4, -0.7), THREE[2]], atol=A_PIXEL)
    assert app.canvas.view == view
    app.undo()
    assert app.scene == make_scene(THREE)


def test_a_drag_elsewhere_pans_and_fit_brings_the_points_back(launch):
    app = launch(make_scene(THREE))
    left = app.canvas.view.left
    app.drag((-1, -1), (1, -1))
    assert app.canvas.view.left == pytest.approx(left - 2, abs=A_PIXEL)
    assert app.scene == make_scene(THREE)
    app.key("f")
    view = app.canvas.view
    assert view.contains(view.to_pixels(THREE)).all()
    assert view.has_equal_axes


def test_the_wheel_zooms_about_the_pointer_and_stretches_one_axis(launch):
    app = launch()
    position, before = QPoint(400, 120), app.canvas.view
    place = app.place(position)
    app.wheel(position, 3)
    assert app.canvas.view.top - app.canvas.view.bottom < 0.7 * (before.top - before.bottom)
    assert app.place(position) == pytest.approx(place)
    app.wheel(QPoint(20, 200), 3)
    assert not app.canvas.view.has_equal_axes


def test_right_click_removes_only_a_point_under_it(launch):
    app = launch(make_scene(THREE))
    app.click((0.9, -0.9), RIGHT)
    app.click(THREE[0], RIGHT)
    assert app.coordinates.tolist() == [list(place) for place in THREE[1:]]


def test_spray_stays_in_the_brush_stops_on_release_and_is_one_edit(launch):
    app = launch()
    app.choose("tool", "Spray")
    app.key("2")
    app.drag((0.3, 0.3), release=False)
    app.wait_until(lambda: len(app.coordinates) >= 10)
    app.release((0.3, 0.3))
    sprayed = app.scene.points
    app.rest()  # which a spray that went on would never allow
    assert app.scene.points is sprayed
    assert set(sprayed.classes) == {1}
    offsets = (sprayed.coordinates - 0.3) / app.canvas.view.units_per_pixel
    assert np.hypot(*offsets.T).max() < 33
    app.undo()
    assert not len(app.coordinates)


def test_a_fast_erase_takes_everything_on_its_way(launch):
    app = launch(make_scene([(-0.5, 0), (0, 0), (0.5, 0), (0, 0.8)]))
    app.choose("tool", "Erase")
    app.drag((-1, 0), (1, 0))
    assert app.coordinates.tolist() == [[0, 0.8]]


def test_clear_in_mid_run_takes_hidden_points_too_and_can_be_undone(launch):
    scene = point_edits.add_points(clouds(200, 3, degree=5), (50, 50))
    app = launch(scene, play=True)
    app.wait_until(lambda: app.progress.step > 5)
    app.press("clearButton")
    assert "no points" in app.notice
    assert app.canvas.picture.progress is None
    app.undo()
    assert app.scene == scene
    app.wait_until(lambda: app.progress.step > 5)


def test_every_edit_is_undone_and_redone(launch):
    app = launch(example_scene("blobs"), play=True)
    scenes = [app.scene]
    for edit in (
        lambda: app.click((0.9, 0.9)),
        lambda: app.press("addClass"),
        lambda: app.slide("lambdaSlider", 0.3, 0.5, 0.8),
        lambda: app.type_into("alpha", "0.2"),
        lambda: app.slide("degreeSlider", 0.2, 0.4),
        lambda: app.press("regression"),
        lambda: app.click((0.9, 0.9), RIGHT),
        lambda: app.press("clearButton"),
    ):
        edit()
        assert app.scene != scenes[-1]
        scenes.append(app.scene)
    for expected in scenes[-2::-1]:
        app.undo()
        assert app.scene == expected
    for expected in scenes[1:]:
        app.key(Qt.Key.Key_Y, Qt.KeyboardModifier.ControlModifier)
        assert app.scene == expected


def test_undo_in_mid_drag_lets_go_of_the_point(launch):
    app = launch()
    app.click((0, 0))
    app.drag((0, 0), (0.5, 0.5), release=False)
    app.undo()
    app.undo()
    app.hover((0.7, 0.7))
    app.release((0.7, 0.7))
    assert not len(app.coordinates)


def test_ten_classes_by_key(launch):
    app = launch(make_scene(np.empty((0, 2)), task=Task.MULTICLASS))
    for index, key in enumerate("1234567890"):
        app.key(key)
        app.lay_out()
        app.click((index / 6 - 0.8, index % 3 / 3))
    assert app.scene.points.classes.tolist() == list(range(10))
    app.rest()
    assert [chip.count for chip in app.window.canvas_card.chips.chips] == [1] * 10
    assert "limit" in app.find("addClass").toolTip()
    assert app.window.size().toTuple() == (1280, 720)


def test_long_class_names_get_their_own_row_at_once(launch):
    app = launch(clouds(30, 3, spread=0.3))
    app.open_panel("weights")
    card = app.window.canvas_card
    one_row = card.toolbar.sizeHint().height()
    names = ("Iris versicolor", "Iris virginica", "Iris setosa")
    app.session.load("Open", described(app.scene, classes=names))
    app.session.playback.pause()
    app.rest()
    app.lay_out()
    assert card.toolbar.height() > 1.5 * one_row
    app.undo()
    app.rest()
    app.lay_out()
    assert card.toolbar.height() == one_row


def test_a_class_name_stays_text(launch):
    app = launch(clouds(20, 2, lam=0.1))
    QTest.mouseDClick(app.find("class2"), LEFT)
    dialog = app.window.findChild(QInputDialog)
    QTest.keyClicks(dialog.focusWidget(), "<b>x</b>")
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    app.rest()
    assert app.scene.class_names[1] == "<b>x</b>"
    assert "&lt;b&gt;x" in app.find("class2").toolTip()
    assert "“<b>x</b>”" in app.equations


def test_among_many_points_a_dragged_one_leaves_its_place_and_stays_where_it_is_dropped(launch):
    crowd = np.column_stack([np.linspace(-0.9, 0.9, 300), np.full(300, -0.8)])
    start, end = (-0.5, 0.5), (0.5, 0.5)
    app = launch(make_scene([*crowd, start], [0] * 301))
    app.rest()
    marker, ground = app.colours_at([start, end])
    assert np.abs(marker - ground).max() > 50

    app.drag(start, (0, 0.5), end, release=False)
    np.testing.assert_allclose(app.colours_at([start, end]), [ground, marker], atol=25)
    app.wait_until(lambda: app.canvas.picture.at_rest)
    app.colours_at([end])
    app.release(end)
    np.testing.assert_allclose(app.colours_at([start, end]), [ground, marker], atol=25)


def test_the_undo_history_is_long_but_not_endless(launch):
    app = launch()
    document = app.session.document
    for count in range(1, 1011):
        document.edit("Reseed", lambda scene, seed=count: replace(scene, seed=seed))
    document.undo_stack.setIndex(0)
    assert app.scene.seed == 10


def test_a_double_click_adds_one_point_and_none_through_a_pop_up(app):
    at = app.position((0.1, 0.8))
    QTest.mouseClick(app.canvas.viewport(), LEFT, pos=at)
    QTest.mouseDClick(app.canvas.viewport(), LEFT, pos=at)
    assert len(app.coordinates) == 21
    QCursor.setPos(app.canvas.viewport().mapToGlobal(at))
    app.pick_from("examples", "example-moons")
    QTest.mouseClick(app.canvas.viewport(), LEFT, pos=at)
    assert len(app.coordinates) == 120


@pytest.mark.parametrize("task", Task)
@pytest.mark.parametrize(
    "scene",
    [
        Scene(),
        make_scene([(0, 0)]),
        make_scene([(0, 0), (0.5, 0.2)], 1),
        make_scene([(0, 0), (0.5, 0.2), (0.1, 0.7)], [0, 1, 0]),
        make_scene([(0.3, 0), (0.3, 0.2), (0.3, 0.7)], [0, 1, 2]),
    ],
    ids=["no points", "one point", "one class", "an empty last class", "a vertical line"],
)
def test_awkward_points_can_be_played_and_hovered_over(launch, scene, task):
    app = launch(scene, play=True, speed=30.0)
    with Watchdog(app.window) as watchdog:
        app.press(task.value)
        for place in ((0, 0), (0.4, 0.6)):
            app.hover(place)
            watchdog.check(catch_up=True)
    assert app.frame.progress or app.notice == app.frame.notices[0].text


def test_points_can_be_erased_and_cleared_in_mid_run_also_those_off_screen(launch):
    app = launch(clouds(300, 3, spread=1.0, degree=6), play=True)
    assert not app.canvas.view.contains(app.canvas.view.to_pixels(app.coordinates)).all()
    with Watchdog(app.window) as watchdog:
        app.choose("tool", "Erase")
        app.drag((-1, 0), (1, 0))
        watchdog.check(catch_up=True)
        assert app.frame.is_moving and app.progress.problem.objective.points < 300
        app.press("clearButton")
        watchdog.check(catch_up=True)
    assert len(app.coordinates) == 0
    app.choose("tool", "Point")
    app.click((0.2, 0.3))
    assert len(app.coordinates) == 1


def test_spraying_among_thousands_ends_with_the_release(launch):
    app = launch(clouds(5000, 3), play=True)
    app.choose("tool", "Spray")
    app.drag((0, 0), (0.5, 0.5), release=False)
    app.wait_until(lambda: len(app.coordinates) > 5010)
    app.release((0.5, 0.5))
    sprayed = len(app.coordinates)
    QTest.qWait(300)
    assert len(app.coordinates) == app.progress.problem.objective.points == sprayed


def test_points_are_placed_moved_and_removed_with_keys_alone(launch):
    app = launch()
    for key in (Key.Key_K, Key.Key_Return, Key.Key_2, Key.Key_Right, Key.Key_Up, Key.Key_Return):
        app.key(key)
    stride = 16 * app.canvas.view.units_per_pixel[0]
    np.testing.assert_allclose(app.coordinates, [(0, 0), (stride, stride)], atol=1e-9)
    assert (app.scene.points.classes.tolist(), app.progress.step) == ([0, 1], 0)
    app.key(Key.Key_N)
    app.key(Key.Key_Return, SHIFT)
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Return, Key.Key_N, Key.Key_Delete):
        app.key(key)
    np.testing.assert_allclose(app.coordinates, [(0, -2 * stride)], atol=1e-9)
    app.undo()
    for key in (Key.Key_Escape, Key.Key_Right):
        app.key(key)
    assert app.progress.step == 1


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
