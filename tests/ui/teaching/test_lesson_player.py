from itertools import accumulate
from math import inf
from operator import or_

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QMessageBox,
    QSlider,
)

from playground.files.scene_file import Saved, decode, save_scene
from playground.files.scene_format import PANEL_KEYS
from playground.lessons.course import NAMES, built_in
from playground.scene.examples import example_scene
from playground.scene.view_options import Shading
from playground.ui.panels.kinds import QUESTIONS
from playground.ui.sidebar.show import SHADINGS
from playground.ui.style.theme import THEME
from playground.ui.widgets.prose import ProseDocument
from tests.scenes import clouds, forecast
from tests.ui.driver import LEFT, pixels_of
from tests.ui.moves import controls_of

Key = Qt.Key


def in_lesson(app, name, page=1):
    app.window.lesson_player.open(built_in(name), page - 1)
    app.rest()
    return app.window.lesson_bar


def test_the_formats_name_what_the_window_has():
    assert sorted(kind.key for kinds in QUESTIONS.values() for kind in kinds) == sorted(PANEL_KEYS)
    assert [mode.name.lower() for mode in Shading] == list(SHADINGS)


def test_the_browser_has_a_picture_of_each_lesson_and_opens_it(launch):
    app = launch()
    app.press("lessonsButton")
    browser = app.window.teaching.browser
    app.wait_until(lambda: pixels_of(browser.cards[NAMES[-1]])[20:60, 20:100].std() > 10)
    assert len({pixels_of(card)[10:80].tobytes() for card in browser.cards.values()}) == len(NAMES)
    QTest.mouseClick(browser.cards["xor"], LEFT)
    assert (app.window.lesson_bar.title.text(), len(app.coordinates)) == ("No line will do", 4)


def test_a_clicker_asks_plays_answers_and_turns_the_page(launch):
    app = launch()
    bar = in_lesson(app, "gradient-descent", 2)
    assert bar.prompt.text().startswith("Predict") and not app.frame.playing
    app.lay_out()
    size = app.canvas.size()
    app.key(Key.Key_PageDown)
    assert app.rest().next_update.weights[0].tolist() == pytest.approx([2.075, 5.425])
    assert "5.425" in bar.prompt.text() and app.canvas.size() == size
    app.key(Key.Key_PageUp)
    assert bar.prompt.text().startswith("Predict") and bar.title.text() == "One step by hand"
    for _ in range(2):
        app.key(Key.Key_PageUp)
    assert (bar.title.text(), len(app.coordinates)) == ("A whole season", 100)


def test_a_press_just_as_the_run_ends_does_not_skip_the_answer(launch, monkeypatch):
    app = launch()
    monkeypatch.setattr("playground.ui.teaching.lesson_player.REACTION_MS", 600_000)
    bar = in_lesson(app, "slope", 2)
    app.key(Key.Key_PageDown)
    app.session.playback.set_speed(inf)
    app.wait_until(lambda: "They shrink" in bar.prompt.text())
    app.key(Key.Key_PageDown)
    assert "They shrink" in bar.prompt.text()
    app.key(Key.Key_PageDown)
    assert bar.title.text() == "A larger α"


def test_one_press_answers_a_vote_on_a_page_of_text(launch):
    app = launch()
    bar = in_lesson(app, "same-update", 2)
    app.key(Key.Key_PageDown)
    app.rest()
    assert "the same rule" in bar.prompt.text()


def test_wandering_off_and_one_key_back(launch):
    app = launch()
    in_lesson(app, "rain")
    view = app.canvas.plane_view
    app.click((10, 28))
    app.type_into("degree", "4")
    app.press("vectors")
    app.key(Key.Key_Plus)
    app.key(Key.Key_Home)
    assert app.scene == built_in("rain").pages[0].opening.scene
    assert (app.canvas.plane_view, app.canvas.options.vectors) == (view, True)


def test_the_users_scene_waits_with_its_weights_its_undo_and_its_autosave(launch):
    app = launch(clouds(20, 2))
    app.click((0.9, 0.9))
    app.key(Key.Key_Right)
    own, weights, slot = app.scene, app.progress.now.weights, app.window.files.autosave.slot
    in_lesson(app, "xor")
    app.click((0.5, 1.4))
    QTest.qWait(1200)
    assert decode("s", slot.path.read_bytes()).scene.points == own.points
    app.key(Key.Key_End)
    assert app.scene is own and np.array_equal(app.progress.now.weights, weights)
    assert app.window.sidebar.isVisible() and not app.window.lesson_bar.isVisible()
    app.undo()
    assert len(app.coordinates) == 20


def test_closing_in_a_lesson_asks_about_the_users_scene(launch, monkeypatch):
    app = launch()
    app.click((0.5, 0.5))
    in_lesson(app, "xor")
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Cancel)
    assert not app.window.close() and len(app.coordinates) == 1


def test_dragging_the_weights_solves_and(launch):
    app = launch()
    bar = in_lesson(app, "logic-gates", 4)
    assert "mistakes" in bar.prompt.text()
    app.slide("sliceSlider", 0.2)
    app.rest()
    app.click((2, 2), plot=app.find("feasible").chart)
    app.rest()
    assert bar.prompt.text().startswith("Solved")


def test_changing_what_a_challenge_holds_fixed_is_called_out_until_restored(launch):
    app = launch()
    bar = in_lesson(app, "logic-gates", 4)
    app.type_into("degree", "2")
    app.rest()
    assert bar.prompt.text().startswith("Not like that: the degree setting")
    app.canvas.setFocus()
    app.key(Key.Key_Home)
    app.rest()
    assert bar.prompt.text().startswith("Challenge")


def test_a_lecturers_own_lesson_opens_and_its_words_stay_text(launch, tmp_path):
    save_scene(tmp_path / "a.playground", Saved(forecast(degree=2)))
    path = tmp_path / "mine.lesson"
    path.write_text(
        "version = 1\n[[page]]\nscene = 'a.playground'\ntext = '<b>x</b> $y$'\nformula = '\\frac{'"
    )
    app = launch()
    app.window.files.open(path)
    app.rest()
    text = app.window.lesson_bar.text
    assert ProseDocument(text.text(), text.font(), 500).toPlainText() == "<b>x</b> $y$ \\frac{"
    assert app.scene.settings.degree == 2


def test_presenting_keeps_only_the_pages_controls_and_they_work(launch):
    app = launch()
    in_lesson(app, "polynomials", 4)
    app.key(Key.Key_F5, Qt.KeyboardModifier.ShiftModifier)
    window, controls = app.window, app.window.page_controls.controls
    assert window.isFullScreen() and not (window.sidebar.isVisible() or window.top_bar.isVisible())
    assert [name for name, control in controls.items() if control.isVisible()] == ["degree"]
    assert app.canvas.magnification == window.presenter.scale
    QTest.keyClick(controls["degree"].slider, Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert app.scene.settings.degree == 4
    window.activateWindow()
    app.wait_until(QApplication.focusWidget)
    app.key(Key.Key_Escape)
    assert window.menuBar().isVisible() and not window.isFullScreen()


def pinned_pair(launch):
    app = launch(example_scene("moons", size=30))
    app.press("pinButton")
    app.type_into("degree", "1")
    return app, app.window.workspace.canvases.canvases


def test_pin_change_and_step_together(launch):
    app, (left, right) = pinned_pair(launch)
    for _ in range(3):
        app.key(Key.Key_Right)
    app.rest()
    assert [(c.heading.name, c.heading.state) for c in (left, right)] == [
        ("degree 3", "step 3"),
        ("degree 1", "step 3"),
    ]
    chart = pixels_of(app.open_panel("cost").chart)
    assert all(
        (np.abs(chart - rgb).sum(axis=2) < 30).sum() > 40 for rgb in ((79, 70, 229), (213, 94, 0))
    )


def test_compared_models_are_painted_together(launch, monkeypatch):
    app, _ = pinned_pair(launch)
    paints, paint = [], app.session.playback.scheduler.paint

    def noting_each_paint(draw):
        paints.append({})
        paint(draw)

    def note_heading(painter, heading, area):
        paints[-1][heading.index] = heading.state

    app.session.playback.set_speed(5.0)  # with idle frames between the steps
    app.press("playButton")
    app.wait_until(lambda: app.progress.step > 0)
    monkeypatch.setattr(app.session.playback.scheduler, "paint", noting_each_paint)
    monkeypatch.setattr("playground.ui.canvas.scene_view.draw_heading", note_heading)
    app.wait_until(lambda: len({states.get(0) for states in paints}) > 10)
    # One heading may be painted again unchanged, so what counts is what is on the screen.
    on_screen = [states for states in accumulate(paints, or_) if len(states) == 2]
    assert len({states[0] for states in on_screen}) > 1
    assert all(states[0] == states[1] for states in on_screen)


def test_a_point_and_the_axes_are_shared(launch):
    app, (left, right) = pinned_pair(launch)
    app.click((0.9, 0.9), plot=right)
    app.drag(app.coordinates[-1], (0.5, 1.0), (0.2, 1.1), plot=left)
    for progress in app.frame.progresses:
        np.testing.assert_allclose(progress.problem.training.x[:, -1], (0.2, 1.1), atol=0.03)
    before = left.view
    app.drag((-0.8, -1.1), (-0.5, -1.1), (-0.2, -1.0), plot=right)
    assert left.view == right.view != before


def test_choosing_and_removing_a_model_and_undoing_it(launch):
    app, (left, _) = pinned_pair(launch)
    QTest.mouseClick(left.viewport(), LEFT, pos=QPoint(60, 10))
    assert app.find("degreeBox").text() == "3"
    app.press("unpin1")
    assert (app.scene.settings.degree, app.scene.pinned, left.heading) == (1, (), None)
    app.undo()
    assert [each.scene.settings.degree for each in app.frame.progresses] == [3, 1]


def test_the_users_run_keeps_its_history_through_a_lesson(launch):
    app = launch(example_scene("sine"), play=True)
    before = app.rest().curves
    app.window.lesson_player.open(built_in("xor"))
    app.rest()
    app.key(Qt.Key.Key_End)
    np.testing.assert_array_equal(app.rest().curves, before)


def test_a_lesson_opened_before_a_reset_is_shown_leaves_the_run_on_its_history(launch):
    app = launch(example_scene("line"), play=True)
    app.rest()
    app.session.playback.reset()
    app.window.lesson_player.open(built_in("xor"))
    app.rest()
    app.key(Qt.Key.Key_End)
    back = app.rest()
    assert back.history[-1].step == back.step


def test_undo_rests_in_a_lesson_and_takes_back_ones_own_edit_after_it(launch):
    app = launch(example_scene("line", 10))
    app.click((0.5, -0.5))
    in_lesson(app, "xor")
    assert not app.window.commands["undo"].isEnabled()
    app.press("leaveLessonButton")
    assert len(app.coordinates) == 11
    app.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert len(app.coordinates) == 10


def test_pinning_hides_no_point_that_was_in_view(launch):
    app = launch(example_scene("moons"))
    app.click((app.canvas.view.right - 0.05, 0))
    app.press("pinButton")
    app.rest()
    assert app.canvas.view.contains(app.canvas.view.to_pixels(app.coordinates)).all()


def test_a_switch_that_one_page_turns_off_is_on_again_for_the_next(launch):
    app = launch()
    in_lesson(app, "goodness-of-fit", 4)
    assert not app.find("showTests").isChecked()
    in_lesson(app, "uncertainty", 4)
    app.key(Key.Key_PageDown)
    app.rest()
    assert app.find("showTests").isChecked() and app.find("summary").isVisible()


def test_the_perceptron_rings_its_next_point_only_until_it_has_arrived(launch, monkeypatch):
    ringed = []

    def note_ring(painter, picture, places, colour, size):
        ringed.extend([picture.progress.step] if colour == THEME.accent else [])

    monkeypatch.setattr("playground.ui.artists.points.draw_rings_at", note_ring)
    app = launch()
    in_lesson(app, "margins")
    app.canvas.grab()
    app.key(Key.Key_PageDown)
    app.session.playback.set_speed(inf)
    last = app.settle().step
    app.canvas.grab()
    assert 0 in ringed and last == 8 and last not in ringed


def test_a_lesson_shows_only_its_pages_controls_until_all_are_asked_for(app):
    lesson = built_in("polynomials")
    number = next(n for n, page in enumerate(lesson.pages) if page.script.controls == ["degree"])
    app.window.lesson_player.open(lesson, number)
    app.lay_out()
    sliders = {each.objectName() for each in controls_of(app) if isinstance(each, QSlider)}
    assert sliders == {"degreeSlider", "timeline"} and not app.find("explore").isVisible()
    app.press("allControlsButton")
    assert app.find("explore").isVisible() and app.find("alphaBox").isVisible()


def test_a_vote_s_pick_stands_once_the_page_is_played_and_is_not_kept(launch):
    app = launch()
    app.window.lesson_player.open(built_in("slope"))
    app.lay_out()
    app.press("vote2")
    app.press("nextPageButton")
    app.press("vote1")
    assert [app.find(f"vote{n}").isChecked() for n in (1, 2)] == [False, True]
    app.press("restorePageButton")
    assert not app.find("vote2").isChecked() and not app.window.teaching.work.attempts
