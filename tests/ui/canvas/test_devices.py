"""Touch screens, trackpads, other keyboards and macOS, through synthesized events."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from playground.model.tasks import Task
from playground.scene.examples import example_scene
from playground.ui.window.digit_keys import place_in_digit_row
from tests.scenes import make_scene
from tests.ui.driver import LEFT, NO_KEYS, touch, touch_screen

AT = QPoint(300, 200)
CONTROL, NO_BUTTON = Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.NoButton


def span(app):
    return app.canvas.view.right - app.canvas.view.left


def scroll(app, pixels, phase=Qt.ScrollPhase.ScrollUpdate, held=NO_KEYS):
    event = QWheelEvent(QPointF(AT), QPointF(AT), pixels, 2 * pixels, NO_BUTTON, held, phase, False)
    QApplication.sendEvent(app.canvas.viewport(), event)


def test_a_wobbly_tap_places_one_point_where_it_began(launch):
    app = launch()
    place = app.place(AT)
    touch(app.canvas.viewport(), [AT, AT + QPoint(9, 8), AT + QPoint(-3, 12)])
    for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):  # Windows's echo
        echo = QMouseEvent(kind, QPointF(AT), QPointF(AT), LEFT, LEFT, NO_KEYS, touch_screen())
        QApplication.sendEvent(app.canvas.viewport(), echo)
    assert app.coordinates == pytest.approx(np.array([place]))


def test_so_does_a_whiteboard_that_poses_as_a_mouse(launch):
    app = launch()
    place = app.place(AT)
    app.drag_through(app.canvas.viewport(), [AT, AT + QPoint(9, 8)])
    assert app.coordinates == pytest.approx(np.array([place]))


def test_a_finger_drags_a_point_that_it_only_nearly_hits(launch):
    app = launch(make_scene([[0.0, 0.0]]))
    start = app.position((0, 0)) + QPoint(12, 0)
    touch(app.canvas.viewport(), [start, start + QPoint(30, 30), AT])
    assert app.coordinates == pytest.approx(np.array([app.place(AT)]))


@pytest.mark.parametrize("tool", "PSE")
def test_two_fingers_pinch_and_pan_and_edit_nothing(launch, tool):
    app = launch(example_scene("moons"))
    app.key(Qt.Key[f"Key_{tool}"])
    scene, before, place = app.scene, span(app), app.place(AT)
    reach, end = QPoint(40, 0), AT + QPoint(50, 30)
    touch(app.canvas.viewport(), [AT - reach, end - 2 * reach], [AT + reach, end + 2 * reach])
    assert span(app) == pytest.approx(before / 2, rel=0.01)
    assert (app.position(place) - end).manhattanLength() <= 3
    assert app.scene is scene


def test_a_trackpad_pans_by_scrolling_and_zooms_by_pinching(launch):
    app = launch()
    before, place = span(app), app.place(AT)
    scroll(app, QPoint(20, -30))
    assert app.position(place) == AT + QPoint(20, -30) and span(app) == pytest.approx(before)

    at, place = QPointF(AT), app.place(AT)
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, at, at, at, 0.25, QPointF())
    QApplication.sendEvent(app.canvas.viewport(), pinch)
    assert span(app) == pytest.approx(before / 1.25, rel=0.01)
    assert (app.position(place) - AT).manhattanLength() <= 3

    scroll(app, QPoint(0, 60), Qt.ScrollPhase.NoScrollPhase, CONTROL)  # a pinch on Windows
    assert span(app) < before / 1.4


@pytest.mark.parametrize(
    ("system", "scan_code", "key_code"),
    [("win32", 3, 0x32), ("linux", 11, 0xE9), ("darwin", 1, 19)],
)
def test_a_digit_key_is_known_by_its_position(monkeypatch, system, scan_code, key_code):
    monkeypatch.setattr(sys, "platform", system)
    codes = (scan_code, key_code, 0)
    czech_two = QKeyEvent(QEvent.Type.KeyPress, 0x11A, NO_KEYS, *codes, "ě")
    at_sign = QKeyEvent(QEvent.Type.KeyPress, 0x40, Qt.KeyboardModifier.ShiftModifier, *codes, "@")
    assert (place_in_digit_row(czech_two), place_in_digit_row(at_sign)) == (1, None)


def test_azerty_digits_pick_classes_and_minus_still_zooms(launch):
    app = launch(make_scene([[0.0, 0.0]], task=Task.MULTICLASS))
    for place, text in ((2, '"'), (8, "ç"), (0, "&")):
        key = QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), NO_KEYS, text)
        QApplication.sendEvent(app.canvas, key)
        assert app.session.options.point_class == place
    before = span(app)
    app.key(Qt.Key.Key_Minus)
    assert span(app) > before


def test_enter_renames_a_class_as_f2_does(launch):
    app = launch(example_scene("moons"))
    QTest.keyClick(app.find("class1"), Qt.Key.Key_Return)
    assert isinstance(QApplication.activeModalWidget(), QInputDialog)
    QApplication.activeModalWidget().reject()


def test_cut_takes_the_points_as_a_table_that_pastes_back(launch):
    app = launch(example_scene("moons"))
    points = app.coordinates
    app.key(Qt.Key.Key_X, CONTROL)
    assert not len(app.coordinates)
    app.key(Qt.Key.Key_V, CONTROL)
    files = app.window.files
    app.wait_until(lambda: files.dialog and files.dialog.preview)
    assert files.dialog.preview.loaded.scene.points.coordinates == pytest.approx(points)
    files.dialog.reject()


def test_the_edit_menu_acts_on_a_text_box_that_has_the_focus(launch):
    app = launch(example_scene("moons"))
    box = app.find("lambdaBox")
    box.setFocus()
    for name in ("selectAll", "copy"):
        app.window.clipboard[name].trigger()
    assert QApplication.clipboard().text() == box.text() != ""
