"""A loaded table keeps its meaning, whatever is pressed."""

import numpy as np
import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest

from playground.files.scene_file import decode, encode
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.scene.point_edits import Paint, add_points
from playground.scene.scene import Scene
from playground.ui.panels.point_cells import with_cells
from playground.ui.style.theme import THEME, mix, rgb
from tests.scenes import described
from tests.ui.driver import LEFT, RIGHT, pixels_of

RANDOM = np.random.default_rng(3)
TV, RADIO = RANDOM.uniform(0, 300, 30).round(1), RANDOM.uniform(0, 50, 30).round(1)
SALES = (3 + 0.05 * TV + 0.2 * RADIO + RANDOM.normal(0, 1, 30)).round(1)
ADVERTS = "TV,Radio,Sales\n" + "".join(map("{},{},{}\n".format, TV, RADIO, SALES))
ONE, SMALL = np.ones(30), np.arange(30) % 2
TAKINGS, SIZES = SALES - 15 * SMALL, np.array(["big", "small"])[SMALL]
SHOPS = "TV,Radio,Size,Takings\n" + "".join(map("{},{},{},{}\n".format, TV, RADIO, SIZES, TAKINGS))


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


def exam_results(*students):
    scene = change_settings(described(Scene(title="Exam"), names=("hours", "")), inputs=1)
    for hours, result in students:
        scene = add_points(scene, (hours, 0), Paint.of_class(result))
    return scene


def columns(app):
    button = app.find("columns")
    assert button.isVisible() and not app.find("1").isVisible()
    button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))  # a click would block
    return button.menu()


def best(app):
    progress = app.rest()
    return progress.problem.model(progress.goal.weights).in_user_units.weights[0]


def least_squares(targets, *terms):
    return pytest.approx(np.linalg.lstsq(np.transpose(terms), targets)[0], rel=1e-6)


def test_inputs_and_target_change_in_place_and_undo_brings_them_back(opened):
    app = opened(ADVERTS)
    first, menu = app.scene, columns(app)
    app.tick("inputs", "Radio")
    assert best(app) == least_squares(SALES, ONE, TV)
    assert app.canvas.axes["left"].labelText == "Sales"
    app.tick("inputs", "TV")
    assert "at least one input" in app.notice and app.scene.input_names == ("TV",)
    app.choose("target", "Radio")
    assert best(app) == least_squares(RADIO, ONE, TV)
    menu.close()
    app.window.activateWindow()
    app.wait_until(app.window.isActiveWindow)
    app.undo()
    app.undo()
    assert app.scene == first and not app.session.document.has_unsaved_work


def test_choosing_an_input_as_the_target_swaps_them(opened):
    app = opened(ADVERTS, accept=False)
    app.choose("target", "Radio")
    app.rest()
    assert app.window.files.dialog.preview.loaded.described == "regression of Radio on TV, Sales"


def test_a_numeric_target_becomes_three_bands_and_comes_back(opened):
    app = opened(ADVERTS)
    app.press("multiclass")
    assert app.scene.class_names == ("low", "middle", "high") and "cut at" in app.notice
    assert "Sales" not in app.scene.input_names
    assert (np.diff(app.scene.points.classes[SALES.argsort()]) >= 0).all()
    assert app.scene.class_counts().min() >= 9
    app.press("regression")
    assert best(app) == least_squares(SALES, ONE, TV, RADIO)


def test_a_line_for_each_level_is_parallel_until_degree_2(opened):
    app = opened(SHOPS)
    menu = columns(app)
    app.tick("inputs", "Radio")
    app.tick("inputs", "Size  (text, 2 kinds)")
    menu.close()
    bias, slope, lift = best(app)
    assert [bias, slope, lift] == least_squares(TAKINGS, ONE, TV, SMALL)
    assert "Size: big" in app.find("key").text()
    for name in ("vectors", "residuals", "optimum"):
        app.press(name)
    app.rest()
    for level in (0, 1):
        places = [(x, bias + slope * x + lift * level) for x in np.linspace(40, 260, 30)]
        colour = rgb(mix(THEME.classes[level], THEME.ink, 0.2).name())
        assert np.median(np.abs(app.colours_at(places) - colour).max(axis=1)) < 40
    app.type_into("degree", "2")
    app.press("more")
    app.lay_out()
    app.tick("terms", "TV²")
    assert best(app) == least_squares(TAKINGS, ONE, TV, SMALL, TV * SMALL)


def test_the_others_are_held_at_their_means_until_a_slider_moves(opened, tmp_path):
    app = opened(SHOPS)
    menu = columns(app)
    app.press("allInputs")
    menu.close()
    app.choose("up", "Takings (predicted)")
    app.choose("across", "TV")
    app.rest()
    bias, per_tv, per_radio, lift = best(app)
    assert f"line for one slice:  Radio = {RADIO.mean():.4g}" in app.find("key").text()
    app.type_into("held1", "1,000")
    app.choose("held2", "small")
    step = app.rest().step
    assert "slice:  Radio = 1000" in app.find("key").text() and app.rest().step == step
    shown = app.canvas.artist.model.logits((100, 0))[0, 0]
    assert shown == pytest.approx(bias + 100 * per_tv + 1000 * per_radio + lift, rel=1e-3)
    saved = app.window.workspace.snapshot()
    assert decode("", encode(saved)).scene == saved.scene
    app.press("heldAtMeans")
    assert app.scene.held[1] == pytest.approx(RADIO.mean())
    panel = app.open_panel("errors")
    expected = bias + per_tv * TV + per_radio * RADIO + lift * SMALL
    assert panel.places[:, 1] == pytest.approx(expected, abs=0.01)


def test_edited_points_outlast_a_change_of_columns(opened):
    app = opened(SHOPS)
    app.click((TV[0], RADIO[0]), RIGHT)
    app.drag((TV[1], RADIO[1]), (150, 25))
    moved = app.coordinates[0, 0]
    columns(app)
    app.tick("inputs", "Size  (text, 2 kinds)")
    assert app.coordinates[:, 0].tolist() == [moved, *TV[2:]] and abs(moved - 150) < 2
    assert app.coordinates[:, 2].tolist() == SMALL[1:].tolist()
    assert app.session.document.has_unsaved_work


def test_classes_and_the_positive_one_are_chosen(opened):
    app = opened("x,kind\n" + "".join(f"{n},{'abc'[n % 3]}\n" for n in range(12)))
    app.press("binary")
    columns(app)
    app.tick("classes", "a")
    app.choose("positive", "b")
    assert app.scene.class_names == ("c", "b") and len(app.coordinates) == 8


def test_the_preview_asks_what_it_cannot_tell(opened):
    app = opened("доза,1,2,3,4,5\nкласс,3,5,7,9,11\n".encode("cp1251"), accept=False)
    dialog = app.window.files.dialog
    assert "Choose under Sideways" in dialog.summary.text() and not dialog.open_button.isEnabled()
    app.press("transpose")
    app.rest()
    assert "Windows-1252 was assumed. To change that, see Encoding." in dialog.summary.text()
    app.choose("encoding", "Cyrillic")
    app.rest()
    app.tick("columnTerms", "intercept (bias)")
    app.rest()
    QTest.mouseClick(dialog.open_button, LEFT)
    assert app.scene.input_names == ("доза",)
    assert best(app) == least_squares([3, 5, 7, 9, 11], [1, 2, 3, 4, 5])


@pytest.mark.parametrize(
    ("locale", "text", "value"),
    [
        ("en_GB", "1,000", 1000),
        ("en_GB", "200,000", 200_000),
        ("en_GB", "0,001", 0.001),
        ("en_GB", "2,5", 2.5),
        ("de_DE", "1,000", 1),
        ("de_DE", "1.5", 1.5),
    ],
)
def test_a_box_reads_thousands(launch, locale, text, value):
    app, usual = launch(), QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        app.type_into("lambda", text)
    finally:
        QLocale.setDefault(usual)
    assert app.scene.settings.lam == value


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


def test_a_point_added_to_an_example_gets_its_value_as_the_others_do(launch):
    app = launch(example_scene("moons"))
    app.click((0.9, 0.9))
    app.press("regression")
    app.press("2")
    points = app.scene.points
    assert np.array_equal(points.values[:, 0], np.where(points.classes, 0.8, -0.8))


def test_a_painted_point_gets_the_value_of_its_new_class(launch):
    app = launch(example_scene("moons"))
    before = app.scene.points.classes
    app.key("2")
    app.key("b")
    app.click(app.coordinates[before == 0][0])
    points = app.scene.points
    assert points.classes.sum() > before.sum()
    assert np.array_equal(points.values[:, 0], np.where(points.classes, 0.8, -0.8))


def test_a_typed_point_gets_the_value_of_its_class():
    scene = example_scene("moons")
    typed = with_cells(scene, len(scene.points), 0, [[0.9, 0.9, 1]])
    assert typed.points.values[-1, 0] == 0.8


def test_painting_leaves_values_that_are_data_alone(launch):
    app = launch(example_scene("plane"))
    app.click((0.9, 0.9))
    app.press("binary")
    before = app.scene.points
    app.key("2")
    app.key("b")
    app.click(app.coordinates[before.classes == 0][0])
    assert app.scene.points.classes.sum() > before.classes.sum()
    assert np.array_equal(app.scene.points.values, before.values)


def test_a_point_added_to_named_classes_is_predicted_with_them(launch):
    app = launch(exam_results((1, 0), (2, 0), (3, 1)))
    app.key("2")
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(app.canvas.viewport(), LEFT, shift, app.position((0.5, 0)))
    app.press("regression")
    assert app.scene.regression_targets[:, 0].tolist() == [0, 0, 1, 1]


def test_one_named_point_can_be_switched_to_regression(launch):
    app = launch(exam_results((1, 0)))
    app.press("regression")
    assert app.scene.is_curve and app.scene.column_names == ("hours", "y")


def test_a_click_adds_to_a_table_only_with_shift(opened):
    app = opened(ADVERTS)
    app.click((150, 25))
    assert len(app.coordinates) == 30 and "Shift+click" in app.notice
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(app.canvas.viewport(), LEFT, shift, app.position((150, 25)))
    assert len(app.coordinates) == 31 and "differ from table.csv" in app.notice
    app.press("clearButton")
    for x in (-0.5, 0.5):
        app.click((x, 0.25))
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
