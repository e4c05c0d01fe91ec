"""A loaded table keeps its meaning, whatever is pressed."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from playground.scene.examples import example_scene
from playground.ui.style.theme import THEME, rgb
from tests.ui.driver import LEFT, pixels_of

RANDOM = np.random.default_rng(3)
TV, RADIO = RANDOM.uniform(0, 300, 30).round(1), RANDOM.uniform(0, 50, 30).round(1)
SALES = (3 + 0.05 * TV + 0.2 * RADIO + RANDOM.normal(0, 1, 30)).round(1)
ADVERTS = "TV,Radio,Sales\n" + "".join(map("{},{},{}\n".format, TV, RADIO, SALES))


@pytest.fixture
def opened(launch, table):
    def open_table(text, accept=True):
        app = launch()
        app.window.files.open(table(text))
        app.rest()
        if accept:
            QTest.mouseClick(app.window.files.dialog.open_button, LEFT)
            app.window.activateWindow()
        return app

    return open_table


def test_one_input_keeps_the_target_and_two_bring_the_other_back(opened):
    app = opened(ADVERTS)
    both = app.rest().cost
    app.press("1")
    fitted = app.rest().model.in_user_units.weights[0]
    assert fitted == pytest.approx(np.polyfit(TV, SALES, 1)[::-1], rel=1e-3)
    assert app.canvas.axes["left"].labelText == "Sales"
    app.press("2")
    assert app.rest().cost == pytest.approx(both)


@pytest.mark.parametrize("task", ["regression", "multiclass"])
def test_the_target_never_becomes_a_second_input(opened, task):
    app = opened("TV,Sales\n" + "".join(map("{},{}\n".format, TV, SALES)))
    app.press(task)
    app.press("2")
    assert app.scene.input_names == ("TV",) and "one input" in app.notice
    assert app.find("1").isChecked()


def test_choosing_an_input_as_the_target_swaps_them(opened):
    app = opened(ADVERTS, accept=False)
    dialog = app.window.files.dialog
    app.choose("target", "Radio")
    app.rest()
    assert str(dialog.preview.choice) == "regression of Radio on TV, Sales"


@pytest.mark.parametrize("presses", [["multiclass"], ["1", "multiclass"]])
def test_a_numeric_target_becomes_three_bands(opened, presses):
    app = opened(ADVERTS)
    for name in presses:
        app.press(name)
    assert app.scene.class_names == ("low", "middle", "high") and "cut at" in app.notice
    assert "Sales" not in app.scene.input_names
    assert (np.diff(app.scene.points.classes[SALES.argsort()]) >= 0).all()
    assert app.scene.class_counts().min() >= 9


def test_classes_become_numbers_to_predict(opened):
    app = opened("hours,result\n1,fail\n2,fail\n3,pass\n4,fail\n5,pass\n")
    app.press("regression")
    assert app.progress.problem.objective.targets.tolist() == [[0, 0, 1, 0, 1]]
    assert "class number" in app.notice


def test_clicked_points_get_values_from_their_classes(launch):
    app = launch(example_scene("blank"))
    for key, place in (("1", (-0.5, 0)), ("2", (0.5, 0.2))):
        app.key(key)
        app.click(place)
    app.press("regression")
    app.press("2")
    assert app.scene.points.values.ravel().tolist() == [-0.8, 0.8]


def test_a_click_adds_to_a_table_only_with_shift(opened):
    app = opened(ADVERTS)
    app.click((150, 25))
    assert len(app.coordinates) == 30 and "Shift+click" in app.notice
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(app.canvas.viewport(), LEFT, shift, app.position((150, 25)))
    assert len(app.coordinates) == 31 and "differ from table.csv" in app.notice
    app.press("clearButton")
    for x in (100, 200):
        app.click((x, 25))
    assert len(app.coordinates) == 2


def test_the_weights_say_that_they_are_scaled(opened):
    app = opened(ADVERTS)
    app.open_panel("weights")
    assert app.find("scaledWeights").isVisible()


def test_a_class_under_another_is_seen_in_proportion(opened):
    app = opened("a,b,kind\n" + "".join(f"{a},{a},no\n" + f"{a},{a},yes\n" * 3 for a in (1, 2, 3)))
    app.rest()
    app.press("vectors")
    at = app.position((1, 1))
    patch = pixels_of(app.canvas)[at.y() - 9 : at.y() + 10, at.x() - 9 : at.x() + 10]
    no, yes = ((np.abs(patch - rgb(c)).max(axis=2) < 30).sum() for c in THEME.classes[:2])
    assert no > 10 and 2 < yes / no < 5
