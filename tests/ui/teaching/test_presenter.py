"""Presenting, by the keys that a clicker sends."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground.scene.view_options import Tool
from playground.training.status import Status
from playground.ui.teaching.lesson_player import Phase
from tests.ui.driver import pixels_of
from tests.ui.teaching.test_lesson_player import in_lesson

Key, SHIFT, CONTROL = Qt.Key, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def presenting(launch, lesson, page=1):
    app = launch()
    in_lesson(app, lesson, page)
    app.key(Key.Key_F5, SHIFT)
    app.wait_until(QApplication.focusWidget)
    app.lay_out()
    return app, app.window.lesson_player


def test_the_click_lifts_the_veil(launch):
    app, _ = presenting(launch, "validation")
    assert app.find("veil").isVisible()
    app.key(Key.Key_PageDown)
    assert app.rest().goal and app.find("sweep").study.results
    in_lesson(app, "regularization", 3)
    assert "1.52" not in app.equations and "= ?" in app.equations
    in_lesson(app, "gradient-descent", 2)
    table = app.find("matrix")
    assert table.table.isVisible()
    assert not (table.means.isVisible() or table.update_text.isVisible())


def test_neither_a_pause_nor_playing_by_hand_shows_the_answer(launch):
    app, player = presenting(launch, "gradient-descent", 3)
    app.key(Key.Key_PageDown)
    app.key(Key.Key_Space)
    app.rest()
    assert player.phase is Phase.PLAYING
    app.key(Key.Key_Home)
    app.session.playback.set_speed(np.inf)
    app.key(Key.Key_Space)
    app.rest()
    assert app.frame.status is Status.CONVERGED and player.phase is Phase.OPENING


@pytest.mark.parametrize(
    ("forward", "back"), [(Key.Key_Right, Key.Key_Left), (Key.Key_Down, Key.Key_Up)]
)
def test_arrows_turn_pages_even_from_a_slider(launch, forward, back):
    app, player = presenting(launch, "learning-rate", 2)
    app.window.page_controls.controls["alpha"].alpha.slider.setFocus()
    app.key(back)
    app.key(forward)
    assert (player.number, player.phase) == (0, Phase.PLAYING)


@pytest.mark.parametrize("key", [Key.Key_B, Key.Key_Period])
def test_blank_and_f5_and_escape(launch, key):
    app, player = presenting(launch, "half-spaces", 5)
    for lift in (key, Key.Key_PageDown, Key.Key_Escape):
        app.key(key)
        assert not pixels_of(app.window).any() and app.session.options.tool is Tool.POINT
        app.key(lift)
        assert pixels_of(app.window).any() and player.number == 4
    app.key(Key.Key_F5)
    assert app.window.isFullScreen() and player.number == 4
    app.key(Key.Key_Escape)
    app.wait_until(QApplication.focusWidget)
    app.key(Key.Key_B)
    assert not app.window.isFullScreen() and app.session.options.tool is Tool.PAINT
    app.key(Key.Key_F5)
    assert app.window.isFullScreen() and player.number == 0


def test_the_class_draws_its_guess_over_a_hidden_model(launch):
    app, _ = presenting(launch, "forecast", 2)
    app.key(Key.Key_H)
    app.rest()
    assert app.canvas.picture.progress is None and "cost" not in app.status
    app.key(Key.Key_D)
    ink, before = app.find("ink"), pixels_of(app.window)
    app.drag_through(ink, [QPoint(100, 300), QPoint(300, 200), QPoint(500, 100)])
    height = ink.height()
    app.key(Key.Key_H)
    app.key(Key.Key_Escape)
    app.rest()
    at = ink.mapTo(app.window, QPoint(300, round(200 * ink.height() / height)))
    assert pixels_of(app.window)[at.y(), at.x(), 0] < 60 < before[at.y(), at.x(), 0]
    assert len(app.coordinates) == 4 and app.canvas.picture.progress and app.window.isFullScreen()
    app.key(Key.Key_X)
    QTest.mouseMove(ink, QPoint(200, 80))
    at = ink.mapTo(app.window, QPoint(200, 80))
    assert pixels_of(app.window)[at.y(), at.x(), 1] < 80
    app.key(Key.Key_PageUp)
    assert not ink.strokes


def test_jumping_to_a_page_all_controls_and_text_size(launch):
    app, player = presenting(launch, "losses")
    app.key(Key.Key_G)
    QTest.keyClick(QApplication.activePopupWidget(), Key.Key_5)
    assert player.page.script.title == "The hinge"
    size = app.canvas.magnification
    app.key(Key.Key_Plus, CONTROL)
    assert app.canvas.magnification == pytest.approx(1.1 * size, abs=0.01)
    app.key(Key.Key_A)
    assert app.window.sidebar.isVisible() and not app.window.page_controls.isVisible()


def test_a_what_if_shows_its_result_and_the_click_still_plays_the_page(launch):
    app, player = presenting(launch, "polynomials", 4)
    app.type_into("degree", "1")
    assert app.rest().model.weights[0, 1] < -0.3 and player.phase is Phase.OPENING
    app.key(Key.Key_PageDown)
    assert app.rest().problem.basis.size == 10 and player.phase is Phase.ANSWERED


def test_leaving_full_screen_from_outside_ends_presenting(launch):
    app, _ = presenting(launch, "xor")
    app.window.showNormal()
    app.wait_until(app.window.menuBar().isVisible)
    assert not app.window.presenter.is_on and app.canvas.magnification == 1


TWO_SCREENS = """
from pathlib import Path
from PySide6.QtTest import QTest
from playground.lessons.course import built_in
from playground.lessons.drafting import change_page
from playground.scene.scene import Scene
from playground.ui.app import create_application
from playground.ui.window.main_window import MainWindow

app = create_application()
window = MainWindow(Scene(), folder=Path("app"))
window.show()
window.lesson_player.open(change_page(built_in("xor"), 0, notes="Wait for the vote."))
window.presenter.start()
QTest.qWait(400)
speaker = window.presenting.speaker
assert (window.screen().name(), speaker.screen().name()) == ("projector", "laptop")
assert "Wait for the vote." in speaker.notes.text() and "A new feature" in speaker.coming.text()
assert window.isFullScreen() and window.presenter.scale == 2.25
window.presenting["swapScreens"].trigger()
QTest.qWait(400)
assert (window.screen().name(), speaker.screen().name()) == ("laptop", "projector")
assert window.presenter.is_on and window.presenter.scale == 1.5
window.close()
"""


def test_notes_and_the_next_page_stay_on_the_lecturer_s_screen(tmp_path, pytestconfig):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1280, "height": 720},
        {"name": "projector", "x": 1280, "y": 0, "width": 1920, "height": 1080},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    platform = "offscreen:configfile=screens.json"
    environment = os.environ | {
        "QT_QPA_PLATFORM": platform,
        "PYTHONPATH": str(pytestconfig.rootpath),
    }
    command = [sys.executable, "-c", TWO_SCREENS]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
