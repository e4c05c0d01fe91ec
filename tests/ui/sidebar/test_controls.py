"""Typing and sliding the settings, and which of them are offered."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit

from playground.scene.edits import for_watching, with_auto
from playground.scene.examples import example_scene
from playground.scene.scene import view_around
from playground.scene.settings import Scale
from tests.scenes import clouds, described, forecast
from tests.ui.driver import LEFT, turn_wheel

Key = Qt.Key


def test_a_click_in_a_box_selects_its_number_and_a_second_places_the_cursor(plain):
    box = plain.find("degreeBox")
    QTest.mouseClick(box, LEFT)
    QTest.keyClicks(box, "2\r")
    assert plain.scene.settings.degree == 2
    QTest.mouseClick(box, LEFT)
    assert box.selectedText() == "2"
    QTest.mouseClick(box, LEFT)
    assert not box.hasSelectedText()


def test_the_wheel_over_a_control_without_the_focus_changes_nothing(launch):
    app = launch(example_scene("moons"))
    app.press("more")
    before = (app.scene, app.session.options)
    for kind in (QComboBox, QLineEdit, QAbstractSlider):
        for control in app.window.sidebar.findChildren(kind):
            turn_wheel(control, QPoint(5, 5), -1)
    assert (app.scene, app.session.options) == before


@pytest.mark.parametrize("example", ["blobs", "sine", "moons", "plane", "labels"])
def test_no_setting_on_show_is_disabled(launch, example):
    app = launch(with_auto(example_scene(example)), play=True)
    app.press("more")
    app.rest()
    kinds = (QAbstractButton, QComboBox, QLineEdit)
    controls = [each for kind in kinds for each in app.window.sidebar.findChildren(kind)]
    assert all(each.isEnabled() for each in controls if each.isVisible())


@pytest.mark.parametrize(("text", "value"), [("0,5", 0.5), ("1e-3", 0.001), ("0.001", 0.001)])
def test_typed_numbers(launch, text, value):
    app = launch(forecast())
    app.type_into("lambda", text)
    assert app.scene.settings.lam == value


@pytest.mark.parametrize(
    ("name", "text"), [("lambda", "-1"), ("alpha", "0"), ("alpha", "nan"), ("degree", "2.5")]
)
def test_a_bad_number_is_refused_and_changes_nothing(launch, name, text):
    app = launch(forecast())
    app.type_into(name, text)
    assert f"not “{text}”" in app.notice
    assert app.scene == forecast()
    assert app.find(name + "Box").text() != text


def test_the_lambda_slider_has_a_true_zero(launch):
    app = launch(forecast(lam=1))
    app.slide("lambdaSlider", 0.5, 0)
    assert app.scene.settings.lam == 0


def test_a_focused_control_owns_its_keys(launch):
    app = launch(clouds(20, 3))
    app.find("degreeSlider").setFocus()
    app.key(Key.Key_Right)
    app.find("lambdaBox").setFocus()
    for key in "2e ":
        app.key(key)
    options = app.session.options
    assert (app.scene.settings.degree, app.progress.step, app.frame.playing) == (2, 0, False)
    assert (options.point_class, options.tool) == (0, "Point")
    app.key(Key.Key_Escape)
    app.key(Key.Key_Space)
    assert app.frame.playing


def test_scaling_can_be_switched_and_is_shown(launch):
    scene = forecast()
    view = view_around(scene.points.coordinates, False)
    app = launch(described(replace(scene, view=view), frame=((1, 4), (18, 24))))
    app.press("more")
    app.lay_out()
    app.choose("scale", "To [−1, 1]")
    app.press("solveButton")
    app.rest()
    equations = app.equations
    assert app.scene.settings.scale is Scale.UNIT
    assert "y = 1.900 x + 16.00" in equations
    assert "u = (x − 2.5) / 1.5" in equations


def test_senseless_combinations_are_disabled_with_their_reason(launch):
    app = launch(clouds(20, 2))
    app.choose("loss", "Hinge")
    box = app.find("optimizer")
    newton = box.model().item(box.findText("Newton"))
    assert not newton.isEnabled()
    assert "curvature" in newton.toolTip()
    app.press("regression")
    app.choose("optimizer", "Newton")
    app.press("binary")
    assert box.currentText() == "Gradient descent"


def test_each_setting_is_shown_only_with_an_optimizer_that_uses_it(launch):
    app = launch(for_watching(example_scene("line")))
    for title, expected in {
        "Auto": [], "Gradient descent": ["decay"], "Mini-batch SGD": ["batch", "decay"],
        "Adam": ["momentum", "decay"], "Newton": [],
    }.items():  # fmt: skip
        app.choose("optimizer", title)
        assert [
            n for n in ("momentum", "batch", "decay") if app.find(f"{n}Box").isVisible()
        ] == expected
