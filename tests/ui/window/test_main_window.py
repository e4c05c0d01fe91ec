"""The first screen, its layout, and what is remembered of it."""

import threading

import pytest
from PySide6.QtCore import QEvent, QObject, QSettings, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from playground.cli import main
from playground.scene.edits import for_watching
from playground.scene.examples import EXAMPLES, example_scene
from playground.ui.app import open_windows
from playground.ui.panels.kinds import PANELS
from playground.ui.state.preferences import Preferences
from playground.ui.style.appearance import SYSTEM, Appearance
from playground.ui.window.appearance_menu import recall_appearance
from tests.files.test_tables import load
from tests.scenes import clouds, suiting
from tests.ui.moves import controls_of

Key, SHIFT, CONTROL = Qt.Key, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
CONTROLS = (QAbstractButton, QComboBox, QLineEdit, QSlider, QTabBar, QAbstractItemView)


def shown_controls(window):
    return [
        widget
        for widget in window.findChildren(QWidget)
        if isinstance(widget, CONTROLS)
        and widget.isVisible()
        and not isinstance(widget.parent(), QAbstractItemView)
    ]


@pytest.mark.parametrize("task", ["binary", "regression", "multiclass"])
def test_the_first_screen_is_mostly_canvas_with_few_controls(app, task):
    app.press(task)
    app.settle()
    assert app.canvas.width() * app.canvas.height() >= 0.55 * 1280 * 720
    assert len(controls_of(app)) <= 28
    for name in ("degreeBox", "lambdaBox", "alphaBox", "playButton", "costCurve", "equation"):
        assert app.find(name).isVisible()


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


def test_a_table_has_no_drawing_tools(app):
    app.session.load("Open", load("a,b,y\n1,2,3\n2,1,5\n4,4,6\n5,1,2\n").scene)
    assert not any(app.find(name).isVisible() for name in ("tool", "typePointsButton", "addClass"))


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


def test_closing_in_mid_run(launch):
    app = launch(clouds(3000, 10, degree=8), play=True)
    app.wait_until(lambda: app.progress.step > 0)
    app.window.close()
    assert not {"trainer", "solver"} & {thread.name for thread in threading.enumerate()}


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_opens_and_every_control_has_a_tooltip(launch, name):
    app = launch()
    menu = app.window.top_bar.example_menu
    menu.popup(app.window.pos())
    app.press(f"example-{name}")
    assert app.scene.points == example_scene(name).points
    assert app.frame.playing
    for kind in (QAbstractButton, QSlider, QComboBox):
        for control in app.window.findChildren(kind):
            if control.isVisible() and control.objectName() != "remedy":
                tips = (control.toolTip(), control.parent().toolTip(), control.whatsThis())
                assert any(tips), control.objectName()


def test_look_and_layout_are_remembered(launch, tmp_path, monkeypatch):
    monkeypatch.setattr("playground.ui.window.appearance_menu.NARROWEST_WINDOW", 400)
    app = launch(example_scene("blobs"))
    app.key(Key.Key_Equal, CONTROL)
    assert (app.canvas.magnification, app.find("degreeBox").font().pixelSize()) == (1.15, 15)
    app.window.appearance_actions["high contrast"].trigger()
    app.open_panel("confusion")
    app.window.workspace.moveSplitter(600, 1)
    app.window.close()
    Appearance.shared().choose("light", 1.0)
    recall_appearance(Preferences(tmp_path / "app"))
    again = launch(example_scene("blobs"))
    again.window.workspace.recall_layout(Preferences(tmp_path / "app"))
    assert (Appearance.shared().theme, again.canvas.magnification) == ("high contrast", 1.15)
    again.lay_out()
    assert again.window.panels.cards[0].current is again.find("confusion")
    assert again.find("confusion").isVisible()
    assert again.window.workspace.sizes()[0] == pytest.approx(
        app.window.workspace.sizes()[0], abs=3
    )


@pytest.mark.parametrize("kind", PANELS.values())
def test_every_control_has_a_name_and_is_reached_by_tab(launch, kind):
    key, settings = kind.key, {"lam": 0.01, "holdout": 0.2}
    app = launch(clouds(20, 3, **settings) if key == "link" else suiting(kind, **settings))
    app.press("more")
    app.press("pinButton")
    app.open_panel(key)
    app.canvas.setFocus()
    reached = []
    while len(reached) < 120 and app.canvas not in reached:  # a whole round
        app.key(Key.Key_Tab)
        reached.append(QApplication.focusWidget())
    assert app.canvas in reached
    for control in shown_controls(app.window):
        spoken = QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
        assert spoken.strip(), control
        assert control.accessibleName() or isinstance(control, QAbstractButton), control
        # Arrows move within a group of buttons, and along the timeline.
        group = control.group().buttons() if getattr(control, "group", bool)() else [control]
        by_other_keys = control.objectName() == "timeline" or not control.isEnabled()
        assert by_other_keys or set(reached) & set(group), control


def test_tab_goes_from_more_to_the_first_control_under_it(launch):
    app = launch()
    app.press("more")
    app.find("more").setFocus()
    app.key(Key.Key_Tab)
    assert QApplication.focusWidget() is app.find("optimizer")


@pytest.mark.parametrize("text_scale", [1.0, 1.15])
def test_the_axes_stay_put_through_training_and_notices(launch, text_scale):
    Appearance.shared().choose(SYSTEM, text_scale)
    app = launch(example_scene("sine"), play=True)
    view = app.canvas.view
    app.type_into("alpha", "50")
    app.rest()
    app.hover((0, 0))
    app.press("binary")
    app.key(Qt.Key.Key_Space)
    app.rest()
    assert app.canvas.view == view
