"""Which part of the plane is in view."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from playground.model.tasks import Task
from playground.scene import edits
from playground.scene.examples import example_scene
from playground.ui.canvas.range_dialog import RangeDialog
from tests.ui.driver import LEFT
from tests.ui.moves import clear, click_cell, draw, type_cells, unfold


def in_view(app):
    view = app.canvas.view
    return view.contains(view.to_pixels(app.scene.places))


def test_points_stay_in_view_when_a_panel_opens_and_the_view_comes_back(cleared):
    app = cleared
    draw(app, "line", Task.REGRESSION)
    before = app.canvas.view
    app.open_panel("equations")
    assert app.canvas.view.width < 0.7 * before.width and in_view(app).all()
    app.canvas.setFocus()
    app.key("b", Qt.KeyboardModifier.ControlModifier)
    app.lay_out()
    assert app.canvas.view.corners == pytest.approx(before.corners, abs=0.02)


@pytest.mark.parametrize("inset", [11, 80], ids=["mark", "label"])
def test_points_that_were_panned_away_get_a_mark_that_brings_them_back(cleared, inset):
    app = cleared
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


def test_the_view_comes_back_once_a_slip_is_mended(four_points):
    before = four_points.canvas.view.top
    for text in ("50", "5"):
        click_cell(four_points.find("pointTable"), 2, 1)
        type_cells(four_points, text)
        assert four_points.canvas.view.top > float(text)
    assert four_points.canvas.view.top == pytest.approx(before)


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
