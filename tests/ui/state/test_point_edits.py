"""What is done to the points outlasts every change of model, and what is removed is gone."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from playground.files.scene_file import decode, save_scene
from playground.lessons.drafting import add_page, blank_lesson
from playground.lessons.publishing import publish_lesson
from tests.scenes import loaded
from tests.ui.driver import LEFT, RIGHT
from tests.ui.moves import typed

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
ROWS = [(n, n * 7 % 11, round(3 + n + n * 7 % 11 / 3, 2)) for n in range(30)]
PLOTS = "a,b,y\n" + "".join("{},{},{}\n".format(*row) for row in ROWS)


def back_in(app):
    app.window.activateWindow()
    app.wait_until(app.window.isActiveWindow)
    app.canvas.setFocus()


def write(app, formula):
    app.open_panel("formula")
    app.type_into("formula", formula)
    app.rest()
    back_in(app)


def paint(app, place, key):
    app.key(key)
    app.key("b")
    app.click(place)
    app.key("p")


def in_columns(app, change):
    menu = app.find("columns").menu()
    menu.popup(app.window.pos())
    change()
    menu.close()
    back_in(app)


def column(scene, name):
    return scene.table.columns[scene.data.names.index(name)].values.tolist()


def files_of(app, folder):
    saved = app.window.workspace.snapshot()
    told = save_scene(folder / "a.playground", saved)
    publish_lesson(folder / "a.lesson", add_page(blank_lesson(), 0, saved), with_answers=False)
    return told, [(folder / name).read_text("utf-8") for name in ("a.playground", "a.lesson")]


@pytest.mark.parametrize("change", ["multiclass", "y ~ a * b", "regression"])
def test_points_that_are_added_to_bands_and_a_new_label_stay(launch, change):
    app = launch(loaded(PLOTS).scene)
    app.press("binary")
    assert "“y band”" in app.notice and app.scene.points.classes[0] == 0
    for place in ((10.5, 0.5), (20.5, 9.5)):
        QTest.mouseClick(app.canvas.viewport(), LEFT, SHIFT, app.position(place))
    paint(app, (0, 0), "2")
    edited = app.scene.points
    assert len(edited) == 32 and edited.classes[0] == 1
    write(app, change) if "~" in change else app.press(change)
    if change == "regression":
        assert "2 rows with a missing value in “y”" in app.notice
        assert app.scene.regression_targets[:, 0].tolist() == [y for *_, y in ROWS]
        app.press("binary")
    assert app.scene.points == edited


def test_typed_classes_outlast_a_formula_on_the_target(launch):
    app = launch()
    typed(app, "binary", *"12A", *"24B", *"35A", *"48B")
    before = app.scene.points
    app.press("regression")
    write(app, "log(y) ~ x")
    assert app.scene.regression_targets[:, 0] == pytest.approx(np.log([2, 4, 5, 8]))
    write(app, "y ~ x")
    app.press("binary")
    assert app.scene.points == before and app.scene.settings.inputs == 2


def test_a_formula_leaves_a_point_all_its_labels(launch):
    app = launch()
    typed(app, "multilabel", *"12", "A+C", *"24B", *"15", "none", *"28", "B+C")
    for formula in ("y ~ C(x1) + x2", "y ~ x1 * x2"):
        write(app, formula)
        assert app.scene.points.labels.tolist() == [0b101, 0b010, 0, 0b110]
        assert app.scene.settings.formula == formula[4:]


def test_a_value_outlasts_a_visit_to_another_class(launch):
    app = launch()
    app.press("regression")
    app.press("2")
    typed(app, "regression", *"11", "10", *"25", "20", *"51", "30", *"55", "20")
    app.press("multiclass")
    back_in(app)
    for key in "21":
        paint(app, (1, 1), key)
        assert app.scene.points.classes.tolist() == [int(key) - 1, 1, 2, 1]
    app.press("regression")
    assert app.scene.regression_targets[:, 0].tolist() == [10, 20, 30, 20]


def test_deleting_one_of_a_rows_points_lowers_its_count(launch):
    text = "x,n,y\n" + "".join(f"{x / 2},{n},{x * x}\n" for x, n in enumerate([5, 1, 3, 3, 1, 6]))
    app = launch(loaded(text, counts="n").scene)
    app.click((0, 0), RIGHT)
    in_columns(app, lambda: app.choose("counts", "one point"))
    assert column(app.scene, "n") == [4, 1, 3, 3, 1, 6] and len(app.coordinates) == 6


def test_two_formulas_are_tested_on_the_same_rows(launch):
    app = launch(loaded(PLOTS).scene)
    app.type_into("holdout", "30")
    held_out = {*app.scene.points.rows[app.scene.held_out]}
    write(app, "y ~ log(a) + b")
    assert len(app.coordinates) == 29 and len(held_out) == 9
    assert {*app.scene.points.rows[app.scene.held_out]} == held_out - {0}


def test_a_deleted_row_is_in_no_file_and_the_run_goes_on(launch, tmp_path):
    text = "who,born,a,y\n" + "".join(
        f"p{n % 3},2001-02-{n + 1:02},{n % 7},{n}\n" for n in range(20)
    )
    app = launch(
        loaded(text + "Secret,1987-06-05,77.125,44.375\n", inputs="a,born,who", target="y").scene
    )
    for _ in range(5):
        app.press("stepButton")
    before = app.rest()
    assert all("77.125" in each for each in files_of(app, tmp_path)[1])
    app.click(app.scene.places[-1], RIGHT)
    after = app.rest()
    assert app.scene.origin_of(1) == "2001-02-01" and app.scene.levels_of(2) == ("p0", "p1", "p2")
    app.wait_until(app.window.files.autosave.slot.path.exists)
    autosave = app.window.files.autosave.slot.path.read_text("utf-8")
    for content in (*files_of(app, tmp_path)[1], autosave):
        assert not any(each in content for each in ("77.125", "44.375", "Secret", "6364"))
    app.undo()
    assert app.scene == before.scene and after.scene.ranges[0] == (0, 6)


def test_the_model_stays_where_it_was_when_the_farthest_row_goes(launch):
    app = launch(loaded(PLOTS, inputs="a").scene)
    for _ in range(5):
        app.press("stepButton")
    before = app.rest().model.in_user_units.weights
    app.click(app.scene.places[-1], RIGHT)
    assert app.scene.ranges[0] == (0, 28) and app.rest().step == 5
    assert app.rest().model.in_user_units.weights == pytest.approx(before)


def test_the_rows_of_a_class_that_is_not_in_use_are_left_out_of_files(launch, tmp_path):
    text = "x,kind\n" + "".join(f"{n}.125,{['oak', 'elm', 'yew'][n % 3]}\n" for n in range(12))
    app = launch(loaded(text).scene)
    in_columns(app, lambda: app.tick("classes", "yew"))
    told, contents = files_of(app, tmp_path)
    assert "not in use were left out: yew." in told
    assert not any(each in content for each in ("yew", "11.125") for content in contents)
    assert decode("a", contents[0].encode()).scene.points == app.scene.points


def test_the_positive_class_can_be_renamed(launch):
    text = "a,b,kind\n" + "".join(f"{n},{n % 5},{'ill' if n % 3 else 'well'}\n" for n in range(12))
    app = launch(loaded(text, positive="ill").scene)
    QTest.mouseDClick(app.find("class2"), LEFT)
    dialog = app.window.findChild(QInputDialog)
    dialog.setTextValue("poorly")
    dialog.accept()
    in_columns(app, lambda: app.tick("inputs", "b"))
    write(app, "kind ~ a + b")
    assert app.scene.class_names == ("well", "poorly") and app.scene.input_names == ("a", "b")


def test_a_second_label_gives_each_class_of_a_table_a_column(launch):
    text = "a,b,kind\n" + "".join(f"{n},{n % 5},{'xyz'[n % 3]}\n" for n in range(12))
    app = launch(loaded(text).scene)
    app.press("multilabel")
    app.press("class3")
    app.key("b")
    app.click((1, 1))
    write(app, "~ a * b")
    assert app.scene.points.labels[:3].tolist() == [0b001, 0b101, 0b100]
    assert column(app.scene, "kind") == [0, 1, 2] * 4
