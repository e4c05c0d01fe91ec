"""What several tests do in the window, or read from it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QTabBar,
)

from playground.scene import edits
from playground.scene.examples import example_scene
from playground.scene.scene import View
from playground.ui.panels.kinds import PANELS
from tests.hand import clicks
from tests.scenes import make_scene
from tests.ui.driver import LEFT, pixels_of

CONTROLS = (QAbstractButton, QSlider, QComboBox, QTabBar, QLineEdit)
TEN = list(zip(np.linspace(-0.9, 0.9, 10), (0, 5, 7, 3, 1, -5, -3, -7, -1, 1), strict=True))
CTRL = Qt.KeyboardModifier.ControlModifier
TWO = [(-0.9, -0.9), (0.9, 0.9)]
CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def controls_of(app):
    found = (each for kind in CONTROLS for each in app.window.findChildren(kind))
    return [each for each in found if each.isVisible()]


def solved(launch, scene, hide=()):
    app = launch(scene)
    app.canvas.invites_click = False
    for switch in hide:
        app.press(switch)
    app.press("solveButton")
    app.rest()
    app.wait_until(lambda: app.canvas.picture.at_rest)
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


def type_cells(app, *texts):
    for text in texts:
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        app.key(Qt.Key.Key_Return)
        QApplication.processEvents()


def click_cell(table, row, column):
    index = table.rows.index(row, column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    table.setFocus()


def pasted(app, text):
    QApplication.clipboard().setText(text)
    app.key("v", CTRL)
    app.rest()
    return app.window.files.dialog


def open_pasted(app, text):
    QTest.mouseClick(pasted(app, text).open_button, LEFT)
    return app.rest()


def starting_at(weights, scene=None, classes=(0, 1)):
    return edits.start_from(scene or make_scene(TWO, [0, 1]), np.array(weights, float), classes)


def unfold(app):
    app.press("more")
    app.lay_out()


def typed(app, task, *cells):
    app.press(task)
    app.key("t")
    app.rest()
    type_cells(app, *cells)
    return app.find("pointTable")


def gate(classes):
    return replace(make_scene(CORNERS, classes), view=View((-0.5, 1.5), (-0.5, 1.5)))


def stepped(app, steps):
    for _ in range(steps):
        app.press("stepButton")
    return app.rest()


def every_panel(app, place):
    """Opens each panel that is offered, with the pointer on this place of the canvas."""
    for key, kind in PANELS.items():
        if not kind.why_not(app.scene):
            panel = app.open_panel(key)
            app.hover(place)
            yield panel


def paint_every_panel(launch, example, inputs):
    app = launch(edits.change_settings(example_scene(example), holdout=0.2, degree=1))
    app.press(inputs)
    app.key(Qt.Key.Key_Right)
    for panel in every_panel(app, (0.1, 0.1)):
        assert pixels_of(panel).std() > 0
    assert app.window.size().toTuple() == (1280, 720)
