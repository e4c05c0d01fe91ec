"""Typing into the table of points, and the sums that it works out."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyleOptionHeader

from playground.model.tasks import Task
from playground.scene.edits import change_settings, for_watching
from playground.scene.examples import example_scene
from playground.scene.scene import Scene
from tests.scenes import clouds, forecast, loaded
from tests.ui.driver import pixels_of
from tests.ui.moves import click_cell, type_cells, typed

CONTROL = Qt.KeyboardModifier.ControlModifier
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
ROWS = [(n, n * 7 % 11, round(3 + n + n * 7 % 11 / 3, 2)) for n in range(30)]
PLOTS = "a,b,y\n" + "".join("{},{},{}\n".format(*row) for row in ROWS)


def row_of(table, row):
    return [table.rows.index(row, n).data() for n in range(table.rows.columnCount())]


def test_a_student_types_four_points_and_checks_one_step_by_hand(four_points):
    app, panel = four_points, four_points.find("matrix")
    assert app.coordinates.tolist() == [[1, 2], [2, 4], [3, 5], [4, 8]]
    assert row_of(panel.table, 3) == ["4", "8", "0", "−8", "−32"]
    assert list(panel.means.means.values()) == ["−4.75", "−14.25"]
    titles = [panel.means.title_within(panel.fontMetrics(), width) for width in (900, 90)]
    assert titles == ["gradient for b and w = the means", "gradient = the means"]
    working = panel.update_text.toPlainText()
    assert "w ← 0 − 0.01×(−14.25) = 0.1425" in working and "(−4.75) = 0.0475" in working
    app.press("stepButton")
    assert app.rest().now.weights[0] == pytest.approx([0.0475, 0.1425])
    assert "At step 1: w = 0.1425, b = 0.0475" in panel.update_text.toPlainText()
    assert app.find("equation").text() == "y = 0.1425 x + 0.0475"
    view = app.canvas.view
    assert view.contains(view.to_pixels([(1, 0.19), (4, 0.6175), (4, 8)])).all()


def test_points_can_be_typed_before_the_worker_has_first_answered(launch):
    app = launch(change_settings(Scene(), task=Task.REGRESSION))
    app.rest()
    app.session.playback.frame = None
    app.press("typePointsButton")
    type_cells(app, "1", "2")
    assert app.coordinates.tolist() == [[1, 2]]


def test_a_cell_is_edited_a_row_deleted_and_rows_pasted_each_with_undo(four_points):
    app, table = four_points, four_points.find("pointTable")
    click_cell(table, 1, 1)
    type_cells(app, "-4.5")
    assert app.coordinates[1].tolist() == [2, -4.5]
    click_cell(table, 0, 0)
    app.key(Qt.Key.Key_Delete)
    assert app.coordinates[:, 0].tolist() == [2, 3, 4]
    click_cell(table, 3, 0)
    QApplication.clipboard().setText("x\ty\n5\t9\n6\t11\n")
    app.key(Qt.Key.Key_V, CONTROL)
    click_cell(table, 5, 0)
    type_cells(app, "(7, 12)")
    assert app.coordinates[3:].tolist() == [[5, 9], [6, 11], [7, 12]]
    for _ in range(4):
        app.undo()
    assert app.coordinates.tolist() == [[1, 2], [2, 4], [3, 5], [4, 8]]


def test_enter_begins_a_new_point_when_no_cell_is_chosen(app):
    app.open_panel("matrix").table.setFocus()
    app.find("pointTable").selectionModel().clear()
    app.key(Qt.Key.Key_Return)
    type_cells(app, "0.5", "0.25", "B")
    assert app.coordinates[20:].tolist() == [[0.5, 0.25]]


def test_enter_leaves_a_worked_out_cell_alone(four_points):
    table = four_points.find("pointTable")
    click_cell(table, 0, table.rows.typed_columns)
    four_points.key(Qt.Key.Key_Return)
    assert QApplication.focusWidget() is table and table.currentIndex().row() == 0


def test_enter_closes_a_cell_that_stayed_open_while_a_row_went(four_points):
    app = four_points
    click_cell(app.find("pointTable"), 0, 1)
    QTest.keyClicks(QApplication.focusWidget(), "7")
    while len(app.coordinates) == 4:
        app.window.commands["undo"].trigger()
    app.wait_until(lambda: app.find("pointTable").rows.rowCount() == 4)
    app.key(Qt.Key.Key_Return)
    app.wait_until(lambda: app.coordinates.tolist() == [[1, 7], [2, 4], [3, 5]])


def test_the_covered_table_leaves_the_key_that_uncovers_it_alone(app):
    app.key(Qt.Key.Key_H)
    app.press("typePointsButton")
    assert not app.find("pointTable").isVisible()
    app.key(Qt.Key.Key_H)
    assert app.find("pointTable").isVisible()


def test_a_title_of_two_lines_is_cut_only_where_one_line_is_too_long(app):
    table = app.open_panel("matrix").table
    header, last, option = (
        table.horizontalHeader(),
        len(table.rows.columns) - 1,
        QStyleOptionHeader(),
    )
    table.setColumnWidth(last, header.fontMetrics().horizontalAdvance("error") + 9)
    header.initStyleOptionForIndex(option, last)
    assert option.text == "error\n× x₂" and header.textElideMode() is Qt.TextElideMode.ElideNone
    header.initStyleOptionForIndex(option, 3)
    assert option.text == "prediction"
    table.setColumnWidth(3, table.columnWidth(last))
    header.initStyleOptionForIndex(option, 3)
    assert option.text.startswith("p") and option.text.endswith("…")


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("5,9\n6,abc\n", "Line 2"),
        ("5\n6\n", "needs 2 cells"),
        ("1,2,3\n", "3 cells"),
        ("", "no points"),
    ],
)
def test_a_bad_paste_names_its_cause_and_changes_nothing(four_points, pasted, cause):
    click_cell(four_points.find("pointTable"), 4, 0)
    QApplication.clipboard().setText(pasted)
    four_points.key(Qt.Key.Key_V, CONTROL)
    assert cause in four_points.notice and len(four_points.coordinates) == 4


def test_a_class_is_typed_by_name_or_number_and_a_wrong_one_is_refused(app):
    app.press("typePointsButton")
    type_cells(app, "0.5", "0", "b", "-1", "0", "0", "1", "1", "Q")
    assert app.scene.points.classes[20:].tolist() == [1, 0]
    assert "“Q” is not one of the classes: A, B" in app.notice
    type_cells(app, "A")
    assert app.coordinates[22].tolist() == [1, 1]


@pytest.mark.parametrize("example", ["clouds", "sine", "plane", "blobs", "labels"])
def test_the_last_row_is_the_mean_of_the_rows_above_and_the_slope_of_the_loss(launch, example):
    app = launch(for_watching(change_settings(example_scene(example, 12), holdout=0.25)))
    panel, progress = app.open_panel("matrix"), app.rest()
    rows, objective = panel.table.rows, progress.problem.objective
    trained = [worked for n in range(12) if (worked := rows.worked(n))]
    assert len(trained) == 9 and len(panel.means.means) == progress.now.weights.shape[1]
    for column, shown in panel.means.means.items():
        nudge = np.zeros_like(progress.now.weights)
        nudge[0, rows.columns[column].term] = 1e-6
        losses = [objective.mean_loss(progress.now.weights + way * nudge) for way in (1, -1)]
        mean = np.mean([rows.columns[column].of(each) for each in trained])
        assert mean == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)
        assert float(shown.replace("−", "-")) == pytest.approx(mean, abs=6e-4)


def test_the_table_works_out_only_the_rows_in_view(launch):
    app = launch(clouds(100_000, 2))
    table = app.open_panel("matrix").table
    table.scrollToBottom()
    pixels_of(table)
    assert table.rows.rowCount() == len(app.scene.points) + 1
    assert 0 < table.rows.worked.cache_info().currsize < 100


@pytest.mark.parametrize(
    ("text", "place"), [("1\t1,250\n2\t2,5\n3\t3,125\n", 0), ("1,250\n2,5\n3,125\n", 1)]
)
def test_a_pasted_column_has_one_decimal_mark(launch, text, place):
    app = launch()
    click_cell(typed(app, "regression", *"192939"), 0, place)
    QApplication.clipboard().setText(text)
    app.key("v", CTRL)
    assert app.coordinates.tolist() == [[1, 1.25], [2, 2.5], [3, 3.125]]


def test_a_digit_in_a_cell_picks_no_class(launch):
    app = launch()
    typed(app, "multiclass", "0.5", "7", "B")
    assert app.scene.class_names == ("A", "B", "C") and app.session.options.point_class == 0
    assert app.coordinates.tolist() == [[0.5, 7]]


def test_cut_takes_only_the_rows_that_are_selected(launch):
    app = launch()
    click_cell(typed(app, "regression", *"122438"), 1, 0)
    app.key("x", CTRL)
    assert app.coordinates.tolist() == [[1, 2], [3, 8]]
    assert QApplication.clipboard().text().split() == ["x", "y", "2.0", "4.0"]


def test_decimal_commas_never_spill_into_the_next_column(launch):
    app = launch(loaded(PLOTS).scene)
    app.key("t")
    app.rest()
    before, table = app.scene, app.find("pointTable")
    QApplication.clipboard().setText("1,250\n2,5\n3,125\n")
    click_cell(table, 0, 0)
    app.key("v", CTRL)
    assert app.scene == before and "decimal marks" in app.notice
    click_cell(table, 0, 1)
    app.key("v", CTRL)
    assert app.coordinates[:3, 1].tolist() == [1.25, 2.5, 3.125]
    assert np.array_equal(app.scene.points.values, before.points.values)


def test_matrix_shows_the_design_and_times_both_ways(launch):
    app = launch(forecast(degree=2))
    panel = app.open_panel("matrix")
    app.press("showTerms")
    rows = panel.table.rows
    assert [rows.index(2, n).data() for n in range(5)] == ["1", "3", "9", "21", "0"]
    app.press("race")
    app.rest()
    assert panel.race.isVisible() and panel.race.verdict.endswith("times slower")
