"""Homework and slides, through the window."""

import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from playground.cli import main
from playground.lessons.handin import read_handin, save_handin
from playground.lessons.lesson import read_lesson
from playground.lessons.prose import literal
from playground.scene.edits import for_watching
from playground.scene.examples import example_scene
from playground.ui.widgets.prose import ProseDocument
from tests.lessons.homework import SAMPLE_HOMEWORK, work_of
from tests.scenes import loaded
from tests.ui.authoring.test_editor import Key, activate, add_page, open_tab, saving  # noqa: F401
from tests.ui.driver import answer_with


def write_homework(app, saving):  # noqa: F811
    editor = add_page(app, title="Slope")
    QTest.keyClicks(app.find("lessonTitleBox"), "Week 4")
    app.press("personal")
    open_tab(editor, 3)
    app.choose("questionKind", "a number")
    QTest.keyClicks(app.find("questionBox"), "The slope?")
    app.type_into("worth", "2")
    for tolerance, finding in (("0.2", "copied answer would be right"), ("0.001", "✓ For 20")):
        app.type_into("tolerance", tolerance)
        app.rest()
        assert finding in editor.forms["Question"].verdict.text()
    app.press("addWordsButton")
    open_tab(editor, 3)
    app.choose("questionKind", "a choice")
    app.find("choicesBox").setFocus()
    for choice in ("Up", "Down"):
        QTest.keyClicks(app.find("choicesBox"), choice)
        QTest.keyClick(app.find("choicesBox"), Key.Key_Return)
    app.choose("key-right", "Down")
    add_page(app, title="Bend it")
    open_tab(editor, 2)
    app.press("hasChallenge")
    app.rest()
    assert "✓" not in editor.forms["Challenge"].verdict.text()
    app.choose("measure1", "terms, with the bias")
    app.choose("side1", "at least")
    app.type_into("limit1", "4")
    own = saving("week4.lesson")
    app.press("saveLessonButton")
    published = saving("for students.lesson")
    app.press("publishDraftButton")
    app.press("savePublished")
    editor.close()
    return own, published


def do_homework(app, lesson, saving, name, student, copied=None):  # noqa: F811
    app.window.files.open(lesson)
    # On a busy machine, the dialog for a slow file comes first.
    app.wait_until(lambda: app.window.findChild(QWidget, "idBox"))
    assert not app.find("idBox").text()
    app.type_into("id", student)
    app.wait_until(lambda: not QApplication.activeModalWidget())
    activate(app, app.window)
    assert app.find("yourAnswerBox").text() == ""
    app.click((0, -0.9))
    app.rest()
    assert "Press Restore" in app.window.lesson_bar.prompt.text()
    app.press("restorePageButton")
    app.rest()
    assert "The slope?" in app.window.lesson_bar.prompt.text()
    slope = copied or f"{np.polyfit(*app.coordinates.T, 1)[0]:.4f}"
    app.type_into("yourAnswer", slope)
    player = app.window.lesson_player
    while player.number < 1:
        app.key(Key.Key_PageDown)
    assert not app.canvas.isVisible()
    app.lay_out()
    assert app.find("choice2").width() > 100
    app.press("choice2")
    app.press("nextPageButton")
    assert "You may change the degree" in app.window.lesson_bar.prompt.text()
    app.type_into("degree", "3")
    app.rest()
    saving(f"class/{name}.handin")
    hand_in(app, name)
    return slope


def hand_in(app, name, student=None):
    """Returns what the dialog said before the file was saved."""
    app.press("handInNow")
    dialog = QApplication.activeModalWidget()
    said = dialog.note.text()
    assert not dialog.name.text()
    if student:
        assert not dialog.student.text()
        QTest.keyClicks(dialog.student, student)
    app.type_into("student", name)
    assert dialog.note.text().startswith("✓ Saved")
    app.press("cancelHandIn")
    app.wait_until(lambda: not QApplication.activeModalWidget())
    activate(app, app.window)
    return said


def test_a_personal_homework_is_written_done_and_marked(launch, saving, tmp_path, monkeypatch):  # noqa: F811
    own, published = write_homework(launch(example_scene("line")), saving)
    (tmp_path / "class").mkdir()
    slope = do_homework(launch(), published, saving, "Ada", "s001")
    do_homework(launch(), published, saving, "Bob", "s002", copied=slope)
    bobs = json.loads((tmp_path / "class" / "Bob.handin").read_text(encoding="utf-8"))
    assert (len(bobs["answers"]), len(bobs["solutions"])) == (2, 1)  # none of them Ada's

    app = launch()
    app.window.authoring["mark"].trigger()
    answer_with(monkeypatch, own)
    app.press("chooseLessons")
    answer_with(monkeypatch, tmp_path / "class")
    app.press("chooseFolder")
    app.wait_until(app.find("saveMarks").isEnabled)
    marks = saving("marks.csv")
    app.press("saveMarks")
    answer_with(monkeypatch, tmp_path / "class")
    app.press("saveFeedback")
    ada, bob = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
    assert [(row["id"], row["points"]) for row in (ada, bob)] == [("s001", "4"), ("s002", "2")]
    assert "Same answer to week4:1 as Ada.handin" in bob["flags"]
    assert "Total: 2 of 4" in (tmp_path / "class" / "s002.feedback.txt").read_text("utf-8")


PLOTS = "x,y\n" + "".join(f"{n},{(n - 6) ** 2 + n % 3 + 0.5}\n" for n in range(20))


def write_week(launch, saving):  # noqa: F811
    """With nothing but the editor's defaults, the words and the goal."""
    app = launch(for_watching(loaded(PLOTS).scene), play=True)
    app.rest()
    editor = add_page(app)
    open_tab(editor, 3)
    app.choose("questionKind", "a number")
    QTest.keyClicks(app.find("questionBox"), "The slope?")
    app.rest()
    assert "✓" in editor.forms["Question"].verdict.text()
    app.press("mayLook")
    app.rest()
    assert "can be read on the page" in editor.forms["Question"].verdict.text()
    app.press("mayLook")
    add_page(app)
    open_tab(editor, 2)
    app.press("hasChallenge")
    app.type_into("limit1", "2")
    app.rest()
    assert "✓" in editor.forms["Challenge"].verdict.text()
    own = saving("week.lesson")
    app.press("saveLessonButton")
    published = saving("for-students.lesson")
    app.press("publishDraftButton")
    app.press("savePublished")
    return app, editor, own, published


def open_lesson(app, path):
    activate(app, app.window)
    app.window.files.open(path)
    app.wait_until(lambda: app.window.lesson_player.lesson)
    return app.rest()


def test_a_week_of_defaults_hides_its_answer_and_can_be_done(launch, saving, tmp_path, capsys):  # noqa: F811
    _, editor, own, published = write_week(launch, saving)
    editor.close()
    app = launch()
    open_lesson(app, published)
    steps = app.frame.steps
    slope = np.polyfit(*app.coordinates.T, 1)[0]
    app.hover((5, 50))
    shown = [app.status, app.find("equation").text(), app.find("readout").text()]
    assert "cost" not in shown[0] and not shown[1] and "y =" not in shown[2]
    assert not any(app.window.commands[name].isEnabled() for name in ("play", "step", "solve"))
    app.canvas.setFocus()
    for key in (Key.Key_O, Key.Key_Space, Key.Key_Right):
        app.key(key)
    app.rest()
    assert app.frame.steps == steps
    assert app.open_panel("matrix").table.rows.columnCount() == 2
    app.type_into("yourAnswer", f"{slope:.3f}")
    app.press("nextPageButton")
    app.press("handInNow")
    assert "Not finished: page 2." in QApplication.activeModalWidget().note.text()
    app.press("cancelHandIn")
    activate(app, app.window)
    app.type_into("degree", "2")
    app.rest()
    assert app.window.lesson_bar.prompt.text().startswith("Solved!")
    handin = saving("a.handin")
    assert "Not finished" not in hand_in(app, "Ada", "s1")
    assert main(["mark", str(handin), "--lesson", str(own)]) == 0
    assert next(csv.DictReader(capsys.readouterr().out.splitlines()))["points"] == "2"


def test_on_a_shared_machine_earlier_work_is_shown_only_on_request(launch, saving):  # noqa: F811
    writer, editor, _, published = write_week(launch, saving)
    first = launch()
    open_lesson(first, published)
    assert not first.find("earlierWork").isVisible()
    first.type_into("yourAnswer", "7")
    first.wait_until(lambda: not first.window.teaching.work._unsaved)
    app = launch()
    open_lesson(app, published)
    assert not app.find("yourAnswerBox").text()
    app.press("earlierWork")
    (visit,) = app.window.teaching.earlier_list.actions()
    visit.trigger()
    app.window.teaching.earlier_list.close()
    assert app.find("yourAnswerBox").text() == "7" and not app.find("earlierWork").isVisible()

    activate(writer, editor)
    saving("next week.lesson")
    writer.press("saveLessonAsButton")
    saving(published.name).unlink()
    writer.press("publishDraftButton")
    writer.press("savePublished")
    editor.close()
    app.window.lesson_player.leave()
    open_lesson(app, published)
    assert not app.find("yourAnswerBox").text() and not app.find("earlierWork").isVisible()
    app.type_into("yourAnswer", "8")
    app.press("nextPageButton")
    handin = saving("a.handin")
    hand_in(app, "Ada", "s1")
    assert [each.text for each in read_handin(handin).attempts] == ["8"]


def test_the_marking_dialog_needs_the_lesson_and_writes_a_gradebook(
    launch,
    saving,  # noqa: F811
    tmp_path,
    monkeypatch,
):
    (tmp_path / "class").mkdir()
    save_handin(
        tmp_path / "class" / "a.handin", "A", work_of(read_lesson(SAMPLE_HOMEWORK), "a1"), "a1"
    )
    (roster := tmp_path / "list.csv").write_text("a1\nb2\n", "utf-8")
    answer_with(monkeypatch, tmp_path / "class")
    app = launch()
    app.window.authoring["mark"].trigger()
    dialog = app.find("chooseFolder").window()
    app.press("chooseFolder")
    app.wait_until(lambda: "Choose your own copy of it" in dialog.note.text())
    assert dialog.note.text().startswith("0 of 1 marked")
    answer_with(monkeypatch, SAMPLE_HOMEWORK)
    app.press("chooseLessons")
    answer_with(monkeypatch, roster)
    app.press("chooseRoster")
    app.wait_until(app.find("saveGradebook").isEnabled)
    app.wait_until(lambda: "Not handed in (1): b2" in dialog.note.text())
    assert dialog.table.item(0, 3).text() == "8 + 2 to read"
    book = saving("book.csv")
    app.press("saveGradebook")
    assert book.read_text("utf-8-sig").splitlines()[1:] == ["a1,8", "b2,"]


def test_publishing_tries_the_class_list(launch, tmp_path, monkeypatch):
    (roster := tmp_path / "list.csv").write_text("ID,Login\n1,a1\n2,b2\n", "utf-8")
    answer_with(monkeypatch, roster)
    app = launch()
    app.window.lesson_player.open(read_lesson(SAMPLE_HOMEWORK), asks_for_id=False)
    app.window.authoring["publish"].trigger()
    app.wait_until(lambda: "No real ID was tried" in app.find("tried").text())
    app.press("chooseRoster")
    assert "Choose the column" in app.find("tried").text()
    app.choose("idColumn", "IDs in “Login”")
    app.wait_until(lambda: "the 2 IDs on the list" in app.find("tried").text())


def test_a_new_page_opens_as_it_looked(launch):
    app = launch(example_scene("sine"))
    app.key(Key.Key_O)
    solved = app.rest().now.weights
    add_page(app)
    app.press("tryPageButton")
    np.testing.assert_array_equal(app.rest().now.weights, solved)


def test_the_click_changes_the_words_and_the_canvas_keeps_its_size(launch, table):
    text = """version = 3
    scenes.a.sample = { example = "line", size = 5, noise = 0.1 }
    [[page]]
    scene = "a"
    text = "Before"
    text_after = "After\\n- one\\n- two"
    """
    app = launch()
    app.window.lesson_player.open(read_lesson(table(text, "a.lesson")))
    app.lay_out()
    size, words = app.canvas.size(), app.window.lesson_bar.text
    assert words.text() == "Before"
    app.key(Key.Key_PageDown)
    app.rest()
    assert (words.text()[:5], app.canvas.size()) == ("After", size)


@pytest.mark.parametrize(
    ("freedom", "control"),
    [("lambda", "lambdaBox"), ("drop", "pageTerms"), ("formula", "formulaBox"), ("loss", "loss")],
)
def test_what_may_change_is_on_screen_while_presenting(launch, table, freedom, control):
    name = {"loss": "regression_loss"}.get(freedom, freedom)
    text = f"""version = 3
    scenes.a.sample = {{ example = "sine", size = 9, noise = 0.1 }}
    [[page]]
    scene = "a"
    panels = ["cost", "summary"]
    enlarged = true
    challenge = {{ task = "Go.", goal = {{ r2 = {{ min = 2 }} }}, may_change = ["{name}"] }}
    """
    app = launch()
    app.window.lesson_player.open(read_lesson(table(text, "a.lesson")))
    app.key(Key.Key_F5)
    app.rest()
    app.wait_until(lambda: any(w.isVisible() for w in app.window.findChildren(object, control)))
    assert not app.window.panels.cards[0].closer.isVisible()


def test_words_are_markdown_and_load_nothing(prepared_app):
    words = "One **bold** $a*b*c$\ntwo <b>x</b>\n\n- three\n- four"
    document = ProseDocument(words, QFont(), 400)
    assert document.toPlainText().split("\n") == [
        "One bold \ufffc",
        "two <b>x</b>",
        "three",
        "four",
    ]
    assert document.find("bold").charFormat().fontWeight() > QFont.Weight.Normal
    assert document.lastBlock().textList().count() == 2


@given(st.lists(st.sampled_from([*"ab1 *_`\\[]()<>&#;:.-+~=!$\n", "amp", "a:b"]), max_size=12))
def test_the_words_of_an_older_lesson_look_as_they_did(prepared_app, pieces):
    text = "".join(pieces)
    shown = ProseDocument(literal(text), QFont(), 400).toPlainText()
    assert shown == " ".join(text.split())
