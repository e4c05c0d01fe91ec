"""Opening, saving and recovering, through the window."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QListView, QMessageBox

from playground.files.scene_file import Saved, decode, save_scene
from playground.files.tables.grids import read_grid
from playground.scene.examples import example_scene
from playground.scene.point_edits import add_points
from playground.scene.scene import Scene
from playground.ui.app import Launch, open_windows
from tests.scenes import forecast
from tests.ui.driver import LEFT, NO_KEYS, answer_with, pixels_of
from tests.ui.moves import open_pasted

CTRL = Qt.KeyboardModifier.ControlModifier
TABLES = Path(__file__).parents[2] / "files" / "tables"
BUTTONS = QMessageBox.StandardButton


def preview(app, source):
    app.window.files.open(source)
    app.rest()
    return app.window.files.dialog


def test_the_preview_shows_what_is_skipped_and_names_axes_and_classes(launch, table, monkeypatch):
    path = table("mass,height,kind\n4,25,cat\n30,60,dog\nNA,1,cat\n5,2e,cat\n5,23,cat\n")
    answer_with(monkeypatch, path)
    app = launch()
    app.key(Qt.Key.Key_O, Qt.KeyboardModifier.ControlModifier)
    app.rest()
    dialog = app.window.files.dialog
    assert dialog.summary.text().startswith("3 rows used; 2 skipped (such as line 5: “2e”")
    assert dialog.view.rows.item(2, 4).text() == "no value in column “mass”"
    QTest.mouseClick(dialog.open_button, LEFT)
    assert app.scene.class_names == ("cat", "dog")
    assert app.canvas.axes["left"].labelText == "height"
    assert app.canvas.view.contains(app.canvas.view.to_pixels(app.coordinates)).all()


FAULTS = Path(__file__).parents[2] / "files" / "faults"


def tick_line(app, line):
    view = app.window.files.dialog.view
    lines = [view.rows.verticalHeaderItem(n).text() for n in range(view.rows.rowCount())]
    view.scrollTo(index := view.rows.index(lines.index(str(line)), 0))
    box = view.visualRect(index)
    QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(box.left() + 10, box.center().y()))
    app.rest()


def test_a_tick_on_a_row_overrules_the_reader(launch):
    app = launch()
    dialog = preview(app, FAULTS / "footer-count.csv")
    assert dialog.summary.text().startswith("12 rows used")
    for line, used in [(15, 13), (2, 12), (3, 11), (2, 12)]:
        tick_line(app, line)
        assert dialog.summary.text().startswith(f"{used} rows used")
    QTest.mouseClick(dialog.open_button, LEFT)
    assert [4.33, 19.24] in app.coordinates.tolist()
    assert [5.0, 19.9] not in app.coordinates.tolist()


def test_the_preview_can_keep_capitals_apart(launch, table):
    app = launch()
    dialog = preview(app, table("x,type\n1,AA\n2,Aa\n3,bb\n4,AA\n"))
    assert "“Aa” is taken for “AA”" in dialog.summary.text()
    app.press("matchCase")
    app.rest()
    QTest.mouseClick(dialog.open_button, LEFT)
    assert app.scene.class_names == ("AA", "Aa", "bb")


def test_a_panic_in_a_library_is_a_refusal_and_the_next_file_opens(launch):
    app = launch()
    preview(app, FAULTS / "bad-date.xlsx")
    assert "bad-date.xlsx is damaged" in app.notice
    assert preview(app, FAULTS / "xor.csv").summary.text().startswith("4 rows used")


def test_a_pasted_table_asks_what_is_ambiguous_and_gets_a_date_axis(launch):
    app = launch()
    QApplication.clipboard().setText("when\tsales\n1/2/2024\t5\n1/3/2024\t7\n1/8/2024\t8\n")
    app.key("v", CTRL)
    app.rest()
    dialog = app.window.files.dialog
    assert "day or the month first" in dialog.summary.text()
    assert not dialog.open_button.isEnabled()
    app.choose("dateOrder", "Day first")
    app.rest()
    QTest.mouseClick(dialog.open_button, LEFT)
    assert app.coordinates[:, 0].tolist() == [0, 29, 182]
    axis = app.canvas.axes["bottom"]
    ((spacing, ticks),) = axis.tickValues(*axis.range, 500)
    assert dict(zip(ticks, axis.tickStrings(ticks, 1, spacing), strict=True))[29] == "Mar 2024"


def test_a_point_before_the_calendar_begins_is_refused(launch):
    app = launch()
    QApplication.clipboard().setText("when,sales\n2024-02-01,5.5\n2024-03-01,7\n2024-08-01,8\n")
    app.key("v", CTRL)
    app.rest()
    QTest.mouseClick(app.window.files.dialog.open_button, LEFT)
    before = app.scene
    app.window.session.document.edit("Add point", lambda scene: add_points(scene, [(-1e6, 6)]))
    assert "outside the years 1 to 9999" in app.notice and app.scene is before


def test_a_dropped_workbook_offers_its_sheets(launch):
    app, content = launch(), QMimeData()
    content.setUrls([QUrl.fromLocalFile(TABLES / "workbook.xlsx")])
    at, copy = app.canvas.mapTo(app.window, app.canvas.rect().center()), Qt.DropAction.CopyAction
    QApplication.sendEvent(
        app.window.windowHandle(), QDragEnterEvent(QPointF(at), copy, content, LEFT, NO_KEYS)
    )
    QApplication.sendEvent(
        app.window.windowHandle(), QDropEvent(QPointF(at), copy, content, LEFT, NO_KEYS)
    )
    app.rest()
    app.choose("sheet", "Forecast")
    app.rest()
    QTest.mouseClick(app.window.files.dialog.open_button, LEFT)
    assert app.scene.column_names == ("day", "temperature")


def test_a_long_load_shows_progress_and_can_be_cancelled(launch, table, monkeypatch):
    def read_again_and_again(name, content, reading, report):
        for _ in range(1000):  # until `report` finds that it is cancelled
            read_grid(name, content, reading, report)
            time.sleep(0.05)

    monkeypatch.setattr("playground.ui.storage.loading.read_grid", read_again_and_again)
    app = launch(forecast())
    app.window.files.open(table("".join(f'{n}.5,{n}.25,"{n % 7}"\n' for n in range(5000))))
    app.wait_until(lambda: app.window.files.dialog and app.window.files.dialog.progress.value() > 0)
    QTest.keyClick(app.window.files.dialog, Qt.Key.Key_Escape)
    app.rest()
    assert not app.window.files.dialog.isVisible()
    assert app.scene == forecast()


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.csv", "Cannot read"), ("cut.playground", "damaged")]
)
def test_a_failed_load_leaves_the_scene(launch, tmp_path, name, cause):
    (tmp_path / "cut.playground").write_text('{"format": "linear-play')
    app = launch(forecast())
    preview(app, tmp_path / name)
    assert cause in app.notice
    assert app.scene == forecast()


def answering(*answers):
    """Answer the modal dialogs that are about to open: a button, or a file's name."""

    def answer():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            named = (each for each in dialog.buttons() if each.text() == answers[0])
            QTest.mouseClick(next(named, None) or dialog.button(answers[0]), LEFT)
        else:
            dialog.findChild(QListView, "listView").clearSelection()  # or it would go first
            box = dialog.findChild(QLineEdit)
            box.setText(str(answers[0]))
            dialog.accept()
        if answers[1:]:
            answering(*answers[1:])

    QTimer.singleShot(30, answer)


def test_a_scene_reopens_exactly_as_it_was(launch, tmp_path):
    app = launch(example_scene("moons"))
    app.click((0.9, 0.9))
    app.drag((-1, -1), (-0.8, -0.9))
    app.choose("shading", "Logit")
    app.press("trail")
    app.choose("optimizer", "Momentum")
    app.open_panel("weightSpace")
    app.press("followPath")
    app.choose("weightSpaceUp", "w₃")
    app.open_panel("cost")
    app.press("logCost")
    for _ in range(6):
        app.press("stepButton")
    app.rest()
    assert app.window.isWindowModified()
    answering(tmp_path / "lecture")
    app.key("s", CTRL)
    assert app.window.windowTitle().startswith("lecture.playground")
    assert not app.window.isWindowModified()

    again = launch()
    again.window.files.recent_menu.aboutToShow.emit()
    again.window.files.recent_menu.actions()[0].trigger()
    again.wait_until(lambda: len(again.coordinates))
    assert (again.rest().step, again.status) == (6, app.status)
    assert (
        again.window.workspace.snapshot().arrangement == app.window.workspace.snapshot().arrangement
    )
    assert np.array_equal(again.progress.curves, app.progress.curves, equal_nan=True)
    for each in (app, again):
        each.canvas.leaveEvent(None)
        each.press("stepButton")
        each.rest()
        each.wait_until(lambda each=each: each.canvas.picture.at_rest)
    assert np.array_equal(pixels_of(again.canvas), pixels_of(app.canvas))


def test_closing_asks_about_points_but_not_about_sliders(launch, tmp_path):
    app = launch(example_scene("line"))
    app.type_into("degree", "3")
    assert not app.session.document.has_unsaved_work
    app.click((0.2, -0.8))
    answering(BUTTONS.Cancel)
    assert not app.window.close()
    answering(BUTTONS.Save, tmp_path / "kept.playground")
    assert app.window.close()
    assert len(decode("s", (tmp_path / "kept.playground").read_bytes()).scene.points) == 21


def test_after_undoing_an_open_save_goes_to_the_earlier_file(launch, tmp_path):
    app, paths = launch(), [tmp_path / "a.playground", tmp_path / "b.playground"]
    for path, name in zip(paths, ("line", "xor"), strict=True):
        save_scene(path, Saved(example_scene(name)))
        preview(app, path)
    app.undo()
    app.click((0, 1))
    app.key("s", CTRL)
    assert [len(decode("s", path.read_bytes()).scene.points) for path in paths] == [21, 100]


def test_two_windows_on_one_file_do_not_overwrite_each_other(launch, tmp_path):
    path, other = tmp_path / "shared.playground", tmp_path / "other.playground"
    save_scene(path, Saved(example_scene("line")))
    first, second = launch(), launch()
    for clicks, app in enumerate((first, second), 1):
        preview(app, path)
        for click in range(clicks):
            app.click((click / 2 - 0.9, 0.9))

    def save(app, *answers):
        if answers:
            answering(*answers)
        app.window.commands["save"].trigger()
        app.wait_for_files()
        return len(decode("s", path.read_bytes()).scene.points)

    assert save(first) == 21
    assert save(second, BUTTONS.Cancel) == 21
    assert save(second, "Replace") == 22
    assert save(second) == 22
    assert save(first, "Save as…", other) == 22
    assert len(decode("s", other.read_bytes()).scene.points) == 21


def test_only_ticked_columns_are_saved_but_an_autosave_has_them_all(launch, table, tmp_path):
    app, path = launch(), tmp_path / "marks.playground"
    rows = "".join(f"P{n},{n},{'ab'[n % 2]},{n * n}\n" for n in range(8))
    QTest.mouseClick(preview(app, table("name,hours,group,mark\n" + rows)).open_button, LEFT)
    (menu := app.find("columns").menu()).popup(QPoint())
    app.tick("savedColumns", "group")
    menu.close()
    slot = app.window.files.autosave.slot
    app.wait_until(slot.path.exists)
    recovered = decode("s", slot.path.read_bytes())
    assert len(recovered.scene.table.columns) == 4
    assert "left out: name." in save_scene(path, recovered)
    answering(tmp_path / "again")
    app.window.commands["save"].trigger()
    app.wait_for_files()
    assert "left out: name." in app.notice
    columns = decode("s", (tmp_path / "again.playground").read_bytes()).scene.table.columns
    assert [column.name for column in columns] == ["hours", "group", "mark"]


@pytest.mark.parametrize("lock", ["", "4321\npython\nanother-machine\nabc\ndef\n"])
def test_an_empty_or_foreign_lock_does_not_hide_an_autosave(launch, tmp_path, lock):
    (folder := tmp_path / "app" / "autosave").mkdir(parents=True)
    save_scene(folder / "left.playground", Saved(forecast()))
    (folder / "left.lock").write_text(lock)
    app = launch()
    app.window.files.recover_action.trigger()
    assert app.scene == forecast()


WORKER = """
import sys
from pathlib import Path
from playground.scene import edits, point_edits
from playground.scene.scene import Scene
from playground.ui.app import create_application
from playground.ui.window.main_window import MainWindow
app = create_application()
window = MainWindow(Scene(), folder=Path(sys.argv[1]))
window.session.document.edit("Add", lambda s: point_edits.add_points(s, (float(sys.argv[2]), 0)))
app.exec()
"""


def test_two_killed_windows_are_both_recovered_but_a_living_one_is_left_alone(
    prepared_app, qtbot, tmp_path
):
    def recovered():
        windows = open_windows(
            Launch(Saved(Scene()), None, False, None, (), recovers=True), tmp_path
        )
        found = [x for window in windows for x in window.session.scene.points.coordinates[:, 0]]
        for window in windows:
            assert window.session.document.has_unsaved_work == bool(found)
            window.hide()
            window.close()
            window.deleteLater()
        return sorted(found)

    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    others = [
        subprocess.Popen([sys.executable, "-c", WORKER, tmp_path, x], env=environment) for x in "12"
    ]
    try:
        qtbot.waitUntil(
            lambda: len(list(tmp_path.glob("autosave/*.playground"))) == 2, timeout=60_000
        )
        assert recovered() == []
    finally:
        for process in others:
            process.kill()
            process.wait()
    assert recovered() == [1, 2]
    assert recovered() == []


def test_a_load_waits_until_an_open_question_is_answered(launch, tmp_path):
    save_scene(tmp_path / "other.playground", Saved(forecast()))
    app = launch(example_scene("moons"))
    app.window.files.open(tmp_path / "other.playground")
    question = QMessageBox(app.window)
    question.open()
    app.rest()
    assert app.scene == example_scene("moons")
    question.reject()
    app.wait_until(lambda: app.scene == forecast())


def test_missing_values_are_skipped_and_counted(launch):
    app = launch()
    open_pasted(app, "x,t\n1,1.5\nNA,2.5\n3,\n4,?\n5,2.5\n6,4.5")
    assert app.coordinates[:, 0].tolist() == [1, 5, 6]
    assert app.notice.startswith("3 rows used; 3 skipped")


@pytest.mark.parametrize("name", ["labels", "blank"])
def test_saving_loses_no_points_or_labels_and_an_empty_scene_opens(launch, tmp_path, name):
    path = tmp_path / "saved.playground"
    save_scene(path, launch(example_scene(name)).window.workspace.snapshot())
    app = launch(forecast())
    app.window.files.open(path)
    app.rest()
    assert app.scene.points == example_scene(name).points
    assert app.scene == decode(path.name, path.read_bytes()).scene


def test_a_file_of_no_bytes_is_refused(launch, table):
    app = launch(forecast())
    app.window.files.open(table(b"", "empty.playground"))
    app.rest()
    assert "empty.playground" in app.notice and app.scene == forecast()
