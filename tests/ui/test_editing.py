from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from playground.model.tasks import Task
from playground.scene import point_edits
from playground.scene.examples import example_scene
from tests.scenes import clouds, described, make_scene
from tests.ui.driver import LEFT, RIGHT

A_PIXEL = 0.006
THREE = [(-0.5, 0.2), (0.0, -0.4), (0.6, 0.5)]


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


def test_switching_task_loses_no_points(launch):
    scene = clouds(40, 4)
    app = launch(scene)
    for task, trained in (("regression", 40), ("binary", 20), ("multiclass", 40)):
        app.press(task)
        assert len(app.progress.problem.training.rows) == trained
    assert app.scene == scene


def test_ten_classes_by_key(launch):
    app = launch(make_scene(np.empty((0, 2)), task=Task.MULTICLASS))
    for index, key in enumerate("1234567890"):
        app.key(key)
        app.lay_out()
        app.click((index / 6 - 0.8, index % 3 / 3))
    assert app.scene.points.classes.tolist() == list(range(10))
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
