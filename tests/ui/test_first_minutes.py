"""What a newcomer does first, through real clicks: every control must answer."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit

from playground.cli import main
from playground.live.trail import Trail
from playground.scene.edits import change_settings, with_auto
from playground.scene.examples import example_scene
from playground.training.status import Status
from playground.ui.app import open_windows
from playground.ui.panels.cost import COST
from tests.scenes import clouds, forecast
from tests.ui.driver import LEFT, pixels_of, turn_wheel

TEN = list(zip(np.linspace(-0.9, 0.9, 10), (0, 5, 7, 3, 1, -5, -3, -7, -1, 1), strict=True))


@pytest.fixture
def plain(launch):
    return launch(with_auto(example_scene("blobs")), play=True)


@pytest.fixture
def ten_clicks(plain):
    plain.press("clearButton")
    plain.press("regression")
    for x, y in TEN:
        plain.click((x, y / 10))
    return plain


def test_clear_ten_clicks_and_degree_nine_overfit_and_one_click_tames_it(ten_clicks):
    app = ten_clicks
    assert app.scene.settings.lam == 0
    assert app.window.windowTitle().startswith("Untitled")
    assert "gradient descent" in app.find("optimizerInUse").text()
    app.type_into("degree", "9")
    wild = app.rest()
    assert wild.training.value < 1e-4
    assert "preconditioned" in app.find("optimizerInUse").text()
    assert "overfitting" in app.notice
    app.press("remedy")
    tamed = app.rest()
    assert app.scene.settings.lam > 0 and app.frame.status is Status.CONVERGED
    assert np.abs(tamed.now.weights).max() < np.abs(wild.now.weights).max() / 10
    assert "overfitting" not in app.notice


def test_points_held_out_after_training_are_not_remembered(ten_clicks):
    app = ten_clicks
    app.type_into("degree", "9")
    app.rest()
    app.type_into("holdout", "30")
    shown = app.rest().held_out.value
    app.press("playButton")
    assert shown == pytest.approx(app.rest().held_out.value) and shown > 0.1


def test_the_earlier_cost_curve_is_of_the_same_points_and_settings(ten_clicks):
    app = ten_clicks
    app.click((0.9, -0.9))
    for name, text in (("degree", "9"), ("lambda", "0.1"), ("alpha", "0.5")):
        app.type_into(name, text)
        progress = app.rest()
    start, before = progress.history[0].cost, progress.ghost.curves[COST]
    assert before[0] == before.max() == start
    assert before.min() >= progress.optimum.cost - 1e-12
    assert start < app.find("costCurve").chart.view.top < 5 * start


def test_a_click_in_a_box_selects_its_number_and_a_second_places_the_cursor(plain):
    box = plain.find("degreeBox")
    QTest.mouseClick(box, LEFT)
    QTest.keyClicks(box, "2\r")
    assert plain.scene.settings.degree == 2
    QTest.mouseClick(box, LEFT)
    assert box.selectedText() == "2"
    QTest.mouseClick(box, LEFT)
    assert not box.hasSelectedText()


def test_an_edit_that_turns_the_run_back_is_not_called_an_overshoot(ten_clicks):
    app = ten_clicks
    app.type_into("degree", "9")
    app.rest()
    app.press("remedy")
    trail = Trail()
    trail.follow(app.rest())
    assert trail.footprints and not any(each.overshot for each in trail.footprints)


def test_the_strip_speaks_of_the_dotted_line_only_while_there_is_one(plain):
    app = plain
    app.rest()
    app.key(Qt.Key.Key_Left)
    app.rest()
    assert app.canvas.artist.next_model and "dotted line" in app.notice
    app.key(Qt.Key.Key_Right)
    app.rest()
    assert not app.canvas.artist.next_model and "in balance" in app.notice


def test_a_replay_names_the_earlier_alpha_only_if_it_was_another(plain):
    plain.rest()
    plain.press("playButton")
    plain.rest()
    assert "the run before" in [entry.text for entry in plain.find("costCurve").key_entries]


def test_a_higher_degree_never_ends_in_a_worse_fit(ten_clicks):
    errors = []
    for degree in (1, 3, 6, 9, 15):
        ten_clicks.type_into("degree", str(degree))
        errors.append(ten_clicks.rest().training.value)
    x, t = ten_clicks.coordinates.T
    exact = [np.std(np.polyval(np.polyfit(x, t, degree), x) - t) for degree in (1, 3, 6)]
    assert errors == pytest.approx([*exact, 0, 0], abs=1e-4)


def test_auto_gives_its_reason_and_the_equations_show_its_real_update(ten_clicks):
    app = ten_clicks
    app.type_into("degree", "9")
    app.rest()
    app.press("optimizerInUse")
    assert "valley" in app.notice
    app.key(Qt.Key.Key_Left)
    assert "− 0.05·" in app.equations


@pytest.mark.parametrize("task", ["regression", "binary", "multiclass"])
def test_alpha_replays_a_finished_run_beside_its_ghost_and_can_break_it(plain, task):
    app = plain
    app.press(task)
    first = app.rest()
    assert app.find("playButton").text() == "Replay"
    app.type_into("alpha", f"{first.alpha / 2:.3f}")
    second = app.rest()
    assert second.step > 1.5 * first.step and second.history[0].cost == first.history[0].cost
    assert np.array_equal(second.ghost.curves, first.curves, equal_nan=True)
    assert any("before" in entry.text for entry in app.find("costCurve").key_entries)
    app.slide("alphaSlider", 1)
    app.wait_until(lambda: app.frame.status.is_alarming)
    assert "overshoot" in app.notice
    app.press("remedy")
    assert app.rest().step == first.step
    assert app.find("optimizer").currentText() == "Auto"


def test_a_hand_set_alpha_stays_until_it_is_given_back_to_auto(ten_clicks):
    app = ten_clicks
    app.type_into("degree", "9")
    app.rest()
    assert app.find("alphaBox").property("source") == "auto"
    app.type_into("alpha", "0.5")
    for leave in ("binary", "clearButton"):
        app.press(leave)
        assert (app.scene.settings.optimizer, app.scene.settings.alpha) == ("preconditioned", 0.5)
    assert app.find("alphaBox").property("source") == "user"
    app.press("autoAlpha")
    assert (app.scene.settings.optimizer, app.scene.settings.alpha) == ("auto", None)


def test_a_named_optimizer_and_hand_set_values_outlast_clear(plain):
    plain.choose("optimizer", "Gradient descent")
    plain.type_into("alpha", "0.5")
    plain.type_into("lambda", "0.2")
    plain.press("clearButton")
    settings = plain.scene.settings
    assert (settings.optimizer, settings.alpha, settings.lam) == ("gd", 0.5, 0.2)


def test_replay_and_reset_keep_playing_only_if_it_was(launch):
    app = launch(forecast(), play=True)
    last = app.rest().step
    app.session.playback.set_speed(1.0)
    app.rest()
    for name in ("playButton", "resetButton"):
        app.press(name)
        assert app.frame.playing and app.progress.step < last
    app.press("playButton")
    app.press("resetButton")
    assert not app.frame.playing


@pytest.mark.parametrize(
    "arguments, optimizer, plays",
    [
        ([], "auto", True),
        (["--example", "blank"], "auto", True),
        (["--example", "sine"], "auto", False),
        (["--example", "sine", "--lr", "0.1"], "gd", False),
        (["--example", "sine", "--optimizer", "gd"], "gd", False),
        (["--lesson", "gradient-descent"], "gd", False),
        (["tests/files/scenes-v1/binary.playground"], None, False),
    ],
)
def test_what_a_launch_starts_with(
    prepared_app, monkeypatch, tmp_path, arguments, optimizer, plays
):
    def run_window(launch):
        (window,) = open_windows(launch, tmp_path)
        seen.extend((window.session.scene.settings.optimizer, window.session.playback.playing))
        window.hide()
        window.close()
        return 0

    seen = []
    monkeypatch.setattr("playground.cli.commands.why_no_window", lambda: None)
    monkeypatch.setattr("playground.ui.app.run_window", run_window)
    assert main(arguments) == 0
    assert seen[0] == optimizer if optimizer else seen[0] != "auto"
    assert seen[1] == plays


@pytest.mark.parametrize("example, degree", [("circles", 2), ("xor", 2), ("sine", 3)])
def test_a_stiff_model_is_offered_the_degree_that_helps(launch, example, degree):
    app = launch(with_auto(change_settings(example_scene(example), degree=1)), play=True)
    app.rest()
    assert app.find("remedy").text() == f"Try degree {degree}"
    app.press("remedy")
    app.rest()
    assert app.scene.settings.degree == degree and not app.find("remedy").isVisible()


def test_separable_classes_look_like_a_success(launch):
    app = launch(clouds(20, 2, spread=0.05), play=True)
    app.rest()
    assert app.status.startswith("Separable")
    assert app.find("notice").property("tone") == "good"


def test_the_cost_curve_says_what_each_edit_changed(plain):
    first = plain.rest().step
    plain.click((0.9, -0.9))
    second = plain.rest().step
    plain.type_into("lambda", "0.1")
    assert plain.rest().edits == {first: "points", second: "λ"}


def test_the_readout_leaves_the_key_and_the_picture_alone(plain):
    plain.rest()
    plain.wait_until(lambda: plain.canvas.picture.at_rest)
    before = pixels_of(plain.canvas)
    assert "boundary" in plain.find("key").text()
    plain.hover((0.9, -0.9))
    assert "P = " in plain.find("readout").text() and plain.find("readout").isVisible()
    assert "boundary" in plain.find("key").text() and "probability" in plain.find("key").text()
    assert np.array_equal(pixels_of(plain.canvas), before)


def test_squares_have_the_residuals_for_their_sides(launch):
    app = launch(change_settings(example_scene("blank"), task=forecast().settings.task, degree=0))
    for place in ((-0.8, 0.6), (0.8, -0.6)):
        app.click(place)
    app.rest()
    inside, outside = [(-0.3, 0.5), (0.3, -0.5)], [(-0.1, 0.5), (-0.5, 0.7), (0.1, -0.5)]
    before = app.colours_at(inside + outside)
    app.press("squares")
    assert (app.colours_at(inside + outside) != before).any(axis=1).tolist() == [1, 1, 0, 0, 0]


def test_the_wheel_over_a_control_without_the_focus_changes_nothing(launch):
    app = launch(example_scene("moons"))
    app.press("more")
    before = (app.scene, app.session.options)
    for kind in (QComboBox, QLineEdit, QAbstractSlider):
        for control in app.window.sidebar.findChildren(kind):
            turn_wheel(control, QPoint(5, 5), -1)
    assert (app.scene, app.session.options) == before


@pytest.mark.parametrize("example", ["blobs", "sine", "moons", "plane", "labels"])
def test_no_setting_on_show_is_disabled(launch, example):
    app = launch(with_auto(example_scene(example)), play=True)
    app.press("more")
    app.rest()
    kinds = (QAbstractButton, QComboBox, QLineEdit)
    controls = [each for kind in kinds for each in app.window.sidebar.findChildren(kind)]
    assert all(each.isEnabled() for each in controls if each.isVisible())


@pytest.mark.parametrize("alpha", ["0.000123456", "1.23456e-12", "123456"])
def test_alpha_fits_its_box(launch, alpha):
    app = launch(forecast())
    app.type_into("alpha", alpha)
    box = app.find("alphaBox")
    assert box.fontMetrics().horizontalAdvance(box.text()) <= box.width() - 14
    assert app.scene.settings.alpha == float(alpha)


def test_weight_space_has_the_optimum_at_its_lowest_place(ten_clicks):
    app = ten_clicks
    app.choose("optimizer", "Gradient descent")
    app.key(Qt.Key.Key_Space, Qt.KeyboardModifier.ShiftModifier)
    app.type_into("degree", "9")
    for _ in range(20):
        QTest.mouseClick(app.find("stepButton"), LEFT)
    progress, panel = app.rest(), app.open_panel("weightSpace")
    plane, best = panel.shown_plane, progress.goal.weights
    assert plane.weights_at(plane.project(best)) == pytest.approx(best)
    assert plane.view.contains(plane.view.to_pixels(plane.project(np.array(progress.route)))).all()
    assert "narrow valley" in panel.caption.text()


def test_no_stray_window_flashes_up(launch, prepared_app):
    class Watcher(QObject):
        def eventFilter(self, target, event):
            if event.type() is QEvent.Type.Show and target.isWidgetType() and target.isWindow():
                shown.add(type(target).__name__)
            return False

    shown, watcher = set(), Watcher()
    prepared_app.installEventFilter(watcher)
    try:
        launch(example_scene("moons")).key(Qt.Key.Key_F5)
    finally:
        prepared_app.removeEventFilter(watcher)
    assert shown == {"MainWindow"}
