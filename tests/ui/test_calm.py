"""The first screen is mostly canvas, keeps still, and explains itself."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QSettings, QSizeF, Qt
from PySide6.QtGui import QCursor, QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QTabBar,
    QTextBrowser,
    QToolTip,
    QWidget,
)

from playground.cli import main
from playground.lessons.course import NAMES, built_in
from playground.live.trail import Trail
from playground.scene.edits import change_settings, for_watching
from playground.scene.examples import EXAMPLES, example_scene
from playground.training.fit import fit
from playground.ui.canvas.overlay import hint_box
from playground.ui.plotting.painting import Labels
from playground.ui.style.glossary import glossary, terms_in
from tests.files.test_tables import load
from tests.ui.driver import LEFT, pixels_of

CONTROLS = (QAbstractButton, QSlider, QComboBox, QTabBar, QLineEdit)


@pytest.fixture
def app(launch):
    return launch(for_watching(example_scene("clouds")), play=True)


def controls_of(app):
    found = (each for kind in CONTROLS for each in app.window.findChildren(kind))
    return [each for each in found if each.isVisible()]


@pytest.mark.parametrize("task", ["binary", "regression", "multiclass"])
def test_the_first_screen_is_mostly_canvas_with_few_controls(app, task):
    app.press(task)
    app.settle()
    assert app.canvas.width() * app.canvas.height() >= 0.55 * 1280 * 720
    assert len(controls_of(app)) <= 28
    for name in ("degreeBox", "lambdaBox", "alphaBox", "playButton", "costCurve", "equation"):
        assert app.find(name).isVisible()


def test_a_task_gets_an_example_that_suits_it_until_the_points_are_edited(app):
    app.press("regression")
    assert app.scene.sample.example == "line"
    app.press("multiclass")
    assert app.scene.sample.example == "blobs"
    app.click((0, 0))
    edited = app.scene.points
    app.press("binary")
    assert app.scene.points == edited


def test_nothing_moves_during_a_run(launch):
    app = launch(for_watching(example_scene("clouds")), speed=300.0)
    app.open_panel("matrix")
    seen = set()

    def note_places():
        widgets = (each for each in app.window.findChildren(QWidget) if each.isVisible())
        seen.add(tuple(each.geometry().getRect() for each in widgets))

    app.lay_out()
    app.session.playback.frame_ready.connect(note_places)
    app.press("playButton")
    assert app.rest().step > 100 and len(seen) == 1


def test_closing_a_panel_gives_the_keys_back_to_the_canvas(app):
    for name in ("typePointsButton", "close-matrix"):
        app.press(name)
    assert app.canvas.hasFocus()


def test_what_was_opened_is_remembered(launch):
    first = launch()
    first.press("more")
    first.open_panel("losses")
    first.window.close()
    second = launch()
    second.window.recall_layout()
    assert second.window.panels.keys == ["losses"] and second.find("optimizer").isVisible()


def test_of_an_earlier_releases_three_panels_those_that_were_chosen_open(launch, tmp_path):
    settings = QSettings(str(tmp_path / "app" / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("panels", "cost weights equations")
    settings.sync()
    app = launch()
    app.window.recall_layout()
    assert app.window.panels.keys == ["weights"]


def test_a_lesson_shows_only_its_pages_controls_until_all_are_asked_for(app):
    lesson = built_in("polynomials")
    number = next(n for n, page in enumerate(lesson.pages) if page.script.controls == ["degree"])
    app.window.lesson_player.open(lesson, number)
    app.lay_out()
    sliders = {each.objectName() for each in controls_of(app) if isinstance(each, QSlider)}
    assert sliders == {"degreeSlider", "timeline"} and not app.find("explore").isVisible()
    app.press("allControlsButton")
    assert app.find("explore").isVisible() and app.find("alphaBox").isVisible()


def test_each_entry_of_the_key_is_its_own_switch(app):
    app.settle()
    key = app.find("key")
    along = (QPointF(x, 8) for x in range(key.width()))
    at = next(x for x in along if (entry := key.entry_at(x)) and entry.text == "earlier steps")
    with_trail = pixels_of(app.canvas)
    for is_shown in (False, True):
        QTest.mouseClick(key, LEFT, pos=at.toPoint() + QPoint(5, 0))
        app.settle()
        assert app.session.options.trail is is_shown
        assert bool(np.abs(pixels_of(app.canvas) - with_trail).max() < 25) is is_shown


def trail_of(alpha):
    trail = Trail()
    trail.follow(fit(change_settings(example_scene("line"), alpha=alpha), 12))
    return trail.footprints


def test_a_trail_tells_slow_good_and_overshooting_rates_apart():
    slow, good, wild = map(trail_of, (0.03, 0.5, 1.9))
    moves = [np.abs(np.diff([each.weights for each in t], axis=0)).max() for t in (slow, good)]
    assert 4 * moves[0] < moves[1]
    assert not any(each.overshot for each in (*slow, *good))
    assert all(each.overshot for each in wild[1:]) and len(wild) > 8


def test_the_trail_is_exported(prepared_app, tmp_path):
    def lines_after(steps):
        main(["render", "--example", "line", "--lr", "0.2", "--steps", steps, "-o", str(path)])
        return path.read_text(encoding="utf-8").count("<polyline")

    path = tmp_path / "out.svg"
    assert lines_after("8") >= lines_after("0") + 8


def test_a_double_click_adds_one_point_and_none_through_a_pop_up(app):
    at = app.position((0.1, 0.8))
    QTest.mouseClick(app.canvas.viewport(), LEFT, pos=at)
    QTest.mouseDClick(app.canvas.viewport(), LEFT, pos=at)
    assert len(app.coordinates) == 21
    QCursor.setPos(app.canvas.viewport().mapToGlobal(at))
    app.pick_from("examples", "example-moons")
    QTest.mouseClick(app.canvas.viewport(), LEFT, pos=at)
    assert len(app.coordinates) == 120


def test_a_table_has_no_drawing_tools(app):
    app.session.load("Open", load("a,b,y\n1,2,3\n2,1,5\n4,4,6\n5,1,2\n").scene)
    assert not any(app.find(name).isVisible() for name in ("tool", "typePointsButton", "addClass"))


@pytest.fixture
def painted_labels(monkeypatch):
    """Those that one painting of a canvas draws, by their boxes."""
    drawn, draw = [], Labels.draw

    def recording(labels, painter):
        drawn.extend((box, text) for box, text, *_ in labels.placed)
        draw(labels, painter)

    def of(canvas):
        drawn.clear()
        canvas.show_options(canvas.options)
        canvas.prepare_export()
        pixels_of(canvas)
        return [*{(box.getRect(), text): (box, text) for box, text in drawn}.values()]

    monkeypatch.setattr(Labels, "draw", recording)
    return of


def check_labels(app, painted_labels):
    """Returns how many there are."""
    app.lay_out()
    app.rest()
    count = 0
    for canvas in (each for each in app.window.workspace.canvases.canvases if not each.solid):
        labels = painted_labels(canvas)
        pixels = canvas.view.to_pixels(canvas.artist.places(canvas.shown_scene))
        for box, text in labels:
            near = box.adjusted(-4, -4, 4, 4) if not text.startswith("×") else box
            assert not any(near.contains(x, y) for x, y in pixels.tolist()), text
        for (first, one), (second, other) in combinations(labels, 2):
            assert not first.intersects(second), (one, other)
        count += len(labels)
    return count


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "blank"])
def test_no_label_covers_a_point_or_a_label_on_any_example(launch, painted_labels, name):
    app = launch(for_watching(example_scene(name)))
    count = check_labels(app, painted_labels)
    app.press("playButton")
    assert count + check_labels(app, painted_labels) > 0
    hint = hint_box(app.canvas.picture, QSizeF(270, 30))
    pixels = app.canvas.view.to_pixels(app.canvas.artist.places(app.scene))
    assert not any(hint.contains(x, y) for x, y in pixels.tolist())


def has_got_far(frame):
    return not frame.busy or any(each.step > 300 for each in frame.progresses)


@pytest.mark.parametrize("name", NAMES)
def test_no_label_covers_a_point_or_a_label_on_any_lesson_page(launch, painted_labels, name):
    app, lesson = launch(), built_in(name)
    for number, page in enumerate(lesson.pages):
        app.window.lesson_player.open(lesson, number)
        check_labels(app, painted_labels)
        if page.has_action:
            app.window.lesson_player.forward()
            app.session.playback.set_speed(np.inf)
            app.wait_until(lambda: has_got_far(app.frame))
            app.session.playback.pause()
            check_labels(app, painted_labels)


@pytest.mark.parametrize(
    "text", ["preconditioned", "Held out", "logit", "RMSE", "u₁", "t", "z₂", "ψ", "J", "x²"]
)
def test_the_glossary_has_what_students_asked_about(text):
    assert len(terms_in(f"({text})")) == 1


def test_the_glossary_finds_no_symbol_inside_a_word():
    assert terms_in("it isn’t by a way up, a t-shirt, jazz") == []


def test_terms_explain_themselves_on_hover_on_focus_and_under_help(app):
    app.settle()
    for name, meaning in (
        ("status", "more of them would change nothing"),
        ("optimizerInUse", "each against the gradient"),
        ("equation", "each term times its weight"),
    ):
        widget, at = app.find(name), QPoint(20, 5)
        QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
        assert meaning in QToolTip.text()
    app.find("degreeBox").setFocus()
    while QApplication.focusWidget().objectName() != "alphaBox":
        app.key(Qt.Key.Key_Tab)
    assert "gradient is multiplied by it" in QToolTip.text()
    app.window.commands["glossary"].trigger()
    listed = app.window.findChild(QTextBrowser).toPlainText()
    assert all(term.sentence in listed for term in glossary())
