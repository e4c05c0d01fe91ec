"""A week of a course: write a lesson from a table, present it, hand it out, and mark it."""

import json
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from playground.lessons.course import built_in
from playground.lessons.lesson import read_lesson
from playground.scene.examples import example_scene
from playground.scene.formulas import with_formula
from playground.ui.authoring.publish_dialog import PublishDialog
from playground.ui.style.theme import THEME
from playground.ui.teaching.lesson_player import Phase
from tests.ui.driver import LEFT, answer_with
from tests.ui.teaching.test_lesson_player import in_lesson

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
SAMPLES = Path(__file__).parents[3] / "assets" / "samples"


@pytest.fixture
def saving(monkeypatch, tmp_path):
    """Answers the system's file dialog with a name."""

    def answer(name):
        answer_with(monkeypatch, tmp_path / name)
        return tmp_path / name

    return answer


def activate(app, window):
    window.activateWindow()
    app.wait_until(lambda: QApplication.activeWindow() is window)


def add_page(app, **words):
    activate(app, app.window)
    app.canvas.setFocus()
    app.rest()
    app.key(Key.Key_E, CONTROL)
    editor = app.find("lessonEditor")
    activate(app, editor)
    for key, text in words.items():
        QTest.keyClicks(app.find(f"{key}Box"), text)
    return editor


def open_tab(editor, index):
    QTest.mouseClick(editor.tabs, LEFT, pos=editor.tabs.tabRect(index).center())


def titles(editor):
    return [script.title for script in editor.draft.lesson.document.page]


def write_lesson(app, table):
    app.window.files.open(table)
    app.wait_until(
        lambda: app.window.files.dialog and app.window.files.dialog.open_button.isEnabled()
    )
    QTest.mouseClick(app.window.files.dialog.open_button, LEFT)
    app.choose("start", "Zero")
    editor = add_page(app, title="A line", text="The slope is $w_1$.", ask="Fit?", answer="Poorly.")
    QTest.keyClicks(app.find("lessonTitleBox"), "Seasons")
    for degree, title in ((2, "A bend"), (9, "Too much")):
        app.type_into("degree", str(degree))
        add_page(app, title=title, notes="Only for me.")
    app.type_into("lambda", "0.1")
    open_tab(editor, 1)
    app.press("thenScene")
    app.press("keep-lambda")
    app.type_into("lambda", "0")
    app.open_panel("summary")
    add_page(app, title="Sure?", formula="R^2")
    open_tab(editor, 1)
    app.choose("plays", "jumps to the best fit")
    app.type_into("degree", "1")
    add_page(app, title="Your turn")
    open_tab(editor, 2)
    app.press("hasChallenge")
    QTest.keyClicks(app.find("taskBox"), "Get the RMSE down to 3.")
    for limit, verdict in (
        ("100", "solved already"),
        ("12", "alone solves it"),
        ("0", "No setting that was tried"),
        ("3", "can be met"),
    ):
        app.type_into("limit1", limit)
        app.rest()
        assert verdict in editor.forms["Challenge"].verdict.text()
    app.press("saveLessonButton")
    editor.close()


def test_a_week_of_a_course(launch, saving, tmp_path, monkeypatch):
    app, path = launch(), saving("week.lesson")
    write_lesson(app, table := Path(shutil.copy(SAMPLES / "seasons.csv", tmp_path)))
    table.unlink()
    assert path.read_text(encoding="utf-8").count('"cells"') == 1

    app = launch()
    app.press("lessonsButton")
    app.wait_until(lambda: app.window.findChild(QDialog).findChild(object, "lesson-week"))
    app.press("lesson-week")
    activate(app, app.window)
    app.key(Key.Key_F5)
    app.wait_until(QApplication.focusWidget)
    player, seen = app.window.lesson_player, []
    for _ in range(8):
        app.session.playback.set_speed(float("inf"))
        app.key(Key.Key_Right)
        progress = app.rest()
        if player.phase is Phase.ANSWERED:
            seen.append((app.scene.settings.degree, app.scene.settings.lam, progress.has_arrived))
    assert app.window.isFullScreen() and player.number == 4
    assert seen == [(1, 0, True), (2, 0, True), (9, 0.1, True), (9, 0, True)]
    app.key(Key.Key_Escape)

    pdf = saving("week.pdf")
    app.window.authoring["handout"].trigger()
    app.press("handoutAnswers")
    app.press("saveHandout")
    app.wait_until(pdf.exists)
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())
    assert all(part in text for part in ("Seasons", "Too much", "Poorly.", "p-value", "down to 3"))
    assert "Only for me" not in text
    app.wait_until(lambda: not QApplication.activeModalWidget())

    app.type_into("degree", "4")
    app.rest()
    right = saving("right.handin")
    app.window.authoring["handIn"].trigger()
    app.type_into("student", "=Student 1")
    handin = json.loads(right.read_text(encoding="utf-8"))
    wrong, tampered = json.loads(json.dumps(handin)), json.loads(json.dumps(handin))
    wrong["solutions"][0] |= {"solved": True}
    wrong["solutions"][0]["settings"]["degree"] = 1
    tampered["solutions"][0]["settings"]["holdout"] = 0.9
    paths = [right, tmp_path / "wrong.handin", tmp_path / "tampered.handin"]
    for file, content in zip(paths[1:], (wrong, tampered), strict=True):
        file.write_text(json.dumps(content))

    app.window.authoring["mark"].trigger()
    for name, files in (("chooseHandIns", paths), ("chooseLessons", [path])):
        answer_with(monkeypatch, *files)
        app.press(name)
    app.rest()
    app.wait_until(app.find("saveMarks").isEnabled)
    QTest.qWait(150)
    marks = saving("marks.csv")
    app.press("saveMarks")
    header, *rows = (line.split(",") for line in marks.read_text("utf-8-sig").splitlines())
    assert header == ["student", "file", "id", "points", "flags", "week:5", "solved", "notes"]
    assert rows[0][0] == "'=Student 1" and [row[5] for row in rows] == ["1", "0", "0"]
    assert "RMSE" in rows[1][7] and "holdout" in rows[2][7]


def test_reordering_duplicating_and_deleting_are_undone(launch):
    app = launch(example_scene("line"))
    for title in "ABC":
        editor = add_page(app, title=title * 3)
    for name in ("pageUp", "duplicatePage"):
        app.press(f"{name}Button")
    QTest.mouseClick(editor.pages.viewport(), LEFT, pos=QPoint(20, 8))
    app.press("deletePageButton")
    assert titles(editor) == ["CCC", "CCC", "BBB"]
    app.find("titleBox").setFocus()
    for _ in range(4):
        app.undo()
    assert titles(editor) == ["AAA", "BBB", ""] and app.find("titleBox").toPlainText() == ""
    app.key(Key.Key_Y, CONTROL)
    assert titles(editor) == ["AAA", "BBB", "CCC"]


def test_a_copy_of_a_built_in_lesson_is_changed_and_saved(launch, saving):
    app = launch()
    app.window.authoring["editLesson"].trigger()
    app.find("copyBuiltIn").menu().actions()[0].menu().actions()[0].trigger()
    app.press("tryPageButton")
    activate(app, app.window)
    app.click((5, 15))
    app.window.authoring["editLesson"].trigger()
    app.press("replaceSceneButton")
    path = saving("mine.lesson")
    app.press("saveLessonButton")
    mine = read_lesson(path)
    assert [len(page.opening.scene.points) for page in mine.pages] == [5, 4, 100]
    assert mine.pages[0].script.ask == built_in("forecast").pages[0].script.ask


def test_an_unsaved_lesson_is_asked_about_and_survives_a_crash(launch, monkeypatch):
    app = launch(example_scene("line"))
    slot = add_page(app, title="Not yet saved").draft.slot
    app.wait_until(lambda: slot.path.exists() and "Not yet saved" in slot.path.read_text("utf-8"))
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Cancel)
    assert not app.window.close()
    slot.let_go()  # as the end of its process would
    other = launch()
    other.window.files.recover_action.trigger()
    editor = other.find("lessonEditor")
    assert titles(editor) == ["Not yet saved"] and editor.draft.is_modified


def test_a_solved_challenge_is_remembered(launch):
    app = launch()
    in_lesson(app, "rain", 3)
    app.press("more")
    app.type_into("threshold", "-1.75")
    app.rest()
    other = launch()
    other.press("lessonsButton")
    cards = other.window.teaching.browser.cards
    assert cards["rain"].text().endswith("✓") and cards["xor"].text().endswith("★")


def test_the_editor_publishes_a_copy_without_the_notes(launch, saving):
    app = launch(example_scene("line"))
    add_page(app, ask="Fit?", answer="Poorly.", notes="Wait for hands.")
    own = saving("own.lesson")
    app.press("saveLessonButton")
    app.press("publishDraftButton")
    app.press("savePublished")
    assert "replace your own copy" in app.window.findChild(PublishDialog).note.text()
    copy = saving("copy.lesson")
    app.press("savePublished")
    mine, theirs = (read_lesson(path).pages[0].script for path in (own, copy))
    assert (mine.notes, mine.answer) == ("Wait for hands.", "Poorly.")
    assert (theirs.notes, theirs.answer, theirs.ask) == ("", "", "Fit?")


def test_a_pages_picture_is_grey_where_its_formula_has_no_value(launch):
    app = launch(with_formula(example_scene("clouds"), "y ~ x1 + log(x2)").scene)
    editor = add_page(app)
    app.wait_until(lambda: not editor.picture.pixmap().isNull())
    image = editor.picture.pixmap().toImage()
    top, bottom = (image.pixelColor(5, y).name() for y in (5, image.height() - 5))
    assert bottom == THEME.track != top
