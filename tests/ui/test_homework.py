"""Homework and slides, through the window."""

import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from playground.lessons.lesson import read_lesson
from playground.lessons.prose import literal
from playground.scene.examples import example_scene
from playground.ui.state.preferences import Preferences
from playground.ui.widgets.prose import ProseDocument
from tests.ui.test_authoring import Key, activate, add_page, open_tab, saving  # noqa: F401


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
    app.wait_until(QApplication.activeModalWidget)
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
    app.press("choice2")
    app.press("nextPageButton")
    assert "You may change the degree" in app.window.lesson_bar.prompt.text()
    app.type_into("degree", "3")
    app.rest()
    saving(f"class/{name}.handin")
    app.window.authoring["handIn"].trigger()
    app.type_into("student", name)
    app.wait_until(lambda: not QApplication.activeModalWidget())
    return slope


def test_a_personal_homework_is_written_done_and_marked(launch, saving, tmp_path, monkeypatch):  # noqa: F811
    own, published = write_homework(launch(example_scene("line")), saving)
    (tmp_path / "class").mkdir()
    slope = do_homework(launch(), published, saving, "Ada", "s001")
    do_homework(launch(), published, saving, "Bob", "s002", copied=slope)
    bobs = json.loads((tmp_path / "class" / "Bob.handin").read_text(encoding="utf-8"))
    assert (len(bobs["answers"]), len(bobs["solutions"])) == (2, 1)  # none of them Ada's

    app = launch()
    app.window.authoring["mark"].trigger()
    monkeypatch.setattr(Preferences, "ask_for_folder", lambda *_: tmp_path / "class")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(own)], ""))
    app.press("chooseLessons")
    app.press("chooseFolder")
    app.wait_until(app.find("saveMarks").isEnabled)
    marks = saving("marks.csv")
    app.press("saveMarks")
    app.press("saveFeedback")
    ada, bob = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
    assert [(row["id"], row["points"]) for row in (ada, bob)] == [("s001", "4"), ("s002", "2")]
    assert "Same answer to week4:1 as Ada.handin" in bob["flags"]
    assert "Total: 2 of 4" in (tmp_path / "class" / "s002.feedback.txt").read_text("utf-8")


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
