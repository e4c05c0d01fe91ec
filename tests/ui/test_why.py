"""A newcomer's paths to why the model moves: pulls, the table of points, and their own turn."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyleOptionHeader

from playground.files.scene_file import decode, encode
from playground.model.tasks import Task
from playground.scene.edits import change_settings, for_watching
from playground.scene.examples import example_scene
from playground.training.fit import fit
from playground.training.status import Status
from playground.ui.artists.pulls import halo_radii
from playground.ui.style.theme import THEME, rgb
from tests.scenes import clouds, make_scene
from tests.ui.driver import LEFT, pixels_of

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def app(launch):
    return launch(for_watching(example_scene("clouds")), play=True)


def type_cells(app, *texts):
    for text in texts:
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        app.key(Qt.Key.Key_Return)
        QApplication.processEvents()


def row_of(table, row):
    return [table.rows.index(row, n).data() for n in range(table.rows.columnCount())]


def click_cell(table, row, column):
    index = table.rows.index(row, column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    table.setFocus()


@pytest.fixture
def four_points(app):
    for name in ("regression", "clearButton", "typePointsButton"):
        app.press(name)
    type_cells(app, *"12243548")
    app.choose("start", "Zero")
    app.type_into("alpha", "0.01")
    app.rest()
    return app


def test_a_student_types_four_points_and_checks_one_step_by_hand(four_points):
    app, panel = four_points, four_points.find("matrix")
    assert app.coordinates.tolist() == [[1, 2], [2, 4], [3, 5], [4, 8]]
    assert row_of(panel.table, 3) == ["4", "8", "0", "−8", "−32"]
    assert list(panel.means.means.values()) == ["−4.75", "−14.25"]
    working = panel.update_text.toPlainText()
    assert "w ← 0 − 0.01·(−14.25) = 0.1425" in working and "(−4.75) = 0.0475" in working
    app.press("stepButton")
    assert app.rest().now.weights[0] == pytest.approx([0.0475, 0.1425])
    assert "At step 1: w = 0.1425, b = 0.0475" in panel.update_text.toPlainText()
    assert app.find("equation").text() == "y = 0.1425 x + 0.0475"
    view = app.canvas.view
    assert view.contains(view.to_pixels([(1, 0.19), (4, 0.6175), (4, 8)])).all()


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


def test_the_view_comes_back_once_a_slip_is_mended(four_points):
    before = four_points.canvas.view.top
    for text in ("50", "5"):
        click_cell(four_points.find("pointTable"), 2, 1)
        type_cells(four_points, text)
        assert four_points.canvas.view.top > float(text)
    assert four_points.canvas.view.top == pytest.approx(before)


def test_after_choosing_zero_clear_does_not_start_training(four_points):
    for name in ("stepButton", "clearButton", "typePointsButton"):
        four_points.press(name)
    type_cells(four_points, *"1224")
    assert four_points.rest().step == 0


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


def test_when_paused_each_point_pulls_by_its_part_in_the_gradient_and_the_hardest_is_named(app):
    app.rest()
    assert app.canvas.artist.pulls is None
    app.press("resetButton")
    progress = app.settle()
    b, *w = progress.now.weights[0]
    signed = 1 / (1 + np.exp(-b - app.coordinates @ w)) - app.scene.points.classes
    parts = signed[:, None] * np.column_stack([np.ones(20), app.coordinates])
    errors = np.linalg.norm(parts, axis=1)
    radii = halo_radii(app.canvas.artist, app.canvas.artist.pulls.strengths[None])
    assert radii**2 / errors == pytest.approx(np.full(20, radii[0] ** 2 / errors[0]))
    (box,) = (box for box, text, *_ in app.canvas.artist.mark_labels.placed if "hardest" in text)
    errors *= parts @ parts.mean(axis=0) > 0
    hardest = app.canvas.view.to_pixels(app.coordinates[errors.argmax()])
    assert box.adjusted(-50, -50, 50, 50).contains(*hardest)
    assert app.open_panel("matrix").table.rows.hardest_row == errors.argmax()


def test_the_dotted_line_is_where_the_next_step_goes(launch):
    app = launch(make_scene([(-1, -1), (1, 1)], task=Task.REGRESSION, alpha=0.5))
    app.press("vectors")
    app.settle()
    places = [(x, 0.5 * x) for x in np.linspace(0.3, 0.6, 40)]
    is_dot = np.abs(app.colours_at(places) - rgb(THEME.accent)).sum(axis=1) < 120
    assert 5 < is_dot.sum() < 35
    ghost = app.canvas.artist.next_model.weights
    app.press("stepButton")
    assert app.rest().now.weights == pytest.approx(ghost)


def drag_knob(app, name, place):
    app.settle()
    knob = next(each for each in app.canvas.artist.knobs if each.name == name)
    start = app.position(app.canvas.view.to_data(knob.pixel))
    app.drag_through(app.canvas.viewport(), [start, start + QPoint(9, 9), app.position(place)])
    return app.settle()


def test_a_student_tries_to_beat_the_computer_and_play_carries_on(app):
    app.press("regression")
    slope, intercept = np.polyfit(*app.coordinates.T, 1)
    best = np.mean((slope * app.coordinates[:, 0] + intercept - app.coordinates[:, 1]) ** 2) / 2
    app.press("yourTurnButton")
    first = app.settle()
    assert app.status == f"Your cost {first.cost:#.3g}  ·  the best {best:#.3g}"
    assert app.canvas.artist.best_model is None and not app.frame.playing
    app.click((0.5, -0.8))
    assert len(app.coordinates) == 20
    for _ in range(2):
        pivot = app.canvas.view.to_data(app.canvas.artist.knobs[0].pixel)[0]
        slid = drag_knob(app, "slide", (pivot, slope * pivot + intercept))
        placed = drag_knob(app, "tilt", (0.9, slope * 0.9 + intercept))
    assert slid.step == placed.step == 0 and placed.cost < 1.05 * best < first.cost
    assert "within" in app.status
    app.press("playButton")
    assert app.rest().history[0].cost == placed.cost and app.frame.status is Status.CONVERGED
    assert not app.canvas.artist.knobs and not app.find("yourTurnButton").isChecked()


def test_a_boundary_is_slid_and_tilted_to_where_its_knobs_are_dropped(app):
    app.press("yourTurnButton")
    before = app.settle().now.weights[0]
    slid = drag_knob(app, "slide", (-0.3, -0.4)).now.weights[0]
    assert slid[1:] == pytest.approx(before[1:]) and abs(slid @ (1, -0.3, -0.4)) < 0.05
    tilted = drag_knob(app, "tilt", (0.6, 0.5)).now.weights[0]
    assert abs(tilted @ (1, 0.6, 0.5)) < 0.05
    knobs = app.canvas.view.to_data([each.pixel for each in app.canvas.artist.knobs])
    assert knobs == pytest.approx(np.array([(-0.3, -0.4), (0.6, 0.5)]), abs=0.02)
    assert np.hypot(*tilted[1:]) == pytest.approx(np.hypot(*before[1:]))


def test_the_guess_is_saved_as_the_start_and_a_script_begins_there(app, capsys):
    first = app.rest().history[0].weights
    QTest.keyClick(app.find("start"), Qt.Key.Key_Down)
    guess = app.rest().now.weights
    assert app.progress.step == 0 and not np.allclose(guess, first)
    assert app.find("start").currentText() == "A wrong guess"
    saved = decode("a.playground", encode(app.window.workspace.snapshot()))
    assert fit(saved.scene, 0).now.weights == pytest.approx(guess)
    app.press("stepButton")
    second = app.rest().now.weights
    exec(app.open_panel("code").script, {})
    assert json.loads(capsys.readouterr().out)[0] == pytest.approx(second[0])
