"""Themes, text size, the keyboard, and what is remembered."""

import gc
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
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

from playground.scene.examples import example_scene
from playground.ui.panels.kinds import PANELS
from playground.ui.state.preferences import Preferences
from playground.ui.style import appearance
from playground.ui.style.appearance import Appearance
from playground.ui.style.theme import THEMES, rgb
from playground.ui.window.appearance_menu import recall_appearance
from tests.scenes import clouds, suiting
from tests.ui.driver import pixels_of

Key, SHIFT, CONTROL = Qt.Key, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
CONTROLS = (QAbstractButton, QComboBox, QLineEdit, QSlider, QTabBar, QAbstractItemView)
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "typical": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    value = rgb(colour) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def lab(colour, vision):
    xyz = TO_XYZ @ np.clip(VISION[vision] @ linear(colour), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def closest(colours, vision):
    return min(np.linalg.norm(lab(a, vision) - lab(b, vision)) for a, b in combinations(colours, 2))


def contrast(first, second):
    dark, light = sorted(TO_XYZ[1] @ linear(colour) + 0.05 for colour in (first, second))
    return light / dark


@pytest.fixture(autouse=True)
def usual_look(prepared_app):
    yield
    Appearance.shared().choose("system", 1.0)


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("name", THEMES)
def test_classes_and_models_stay_apart_under_red_green_colour_blindness(name, vision):
    assert closest(THEMES[name].classes, vision) > 15
    assert closest(THEMES[name].models, vision) > 20


def test_the_simulation_does_confuse_red_with_green():
    pair = ("#c86432", "#648c32")
    assert closest(pair, "protanopia") < 20 < 60 < closest(pair, "typical")


@pytest.mark.parametrize("name", THEMES)
def test_text_contrast_meets_wcag(name):
    theme, least = THEMES[name], 7 if name == "high contrast" else 4.5
    for ink in (theme.ink, theme.muted, theme.accent, theme.danger):
        assert (
            min(contrast(ink, ground) for ground in (theme.card, theme.window, theme.info)) > least
        )
    assert min(contrast(theme.on_accent, ground) for ground in (theme.accent, theme.good)) > least


def test_a_theme_reaches_every_panel_and_going_back_leaves_no_trace(launch):
    app = launch(clouds(30, 2, lam=0.01), play=True)
    app.rest()
    app.canvas.prepare_export()
    light = pixels_of(app.window)
    app.window.appearance_actions["dark"].trigger()
    assert (pixels_of(app.window).min(axis=2) > 245).mean() < 0.001
    app.window.appearance_actions["light"].trigger()
    app.rest()
    app.canvas.prepare_export()
    assert np.abs(pixels_of(app.window) - light).mean() < 0.3


def test_the_system_is_followed_until_a_theme_is_chosen(launch, monkeypatch):
    app = launch()
    monkeypatch.setattr(appearance, "system_theme", lambda: "dark")
    QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert pixels_of(app.canvas).mean() < 60
    app.window.appearance_actions["light"].trigger()
    QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert pixels_of(app.canvas).mean() > 200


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


def test_points_are_placed_moved_and_removed_with_keys_alone(launch):
    app = launch()
    for key in (Key.Key_K, Key.Key_Return, Key.Key_2, Key.Key_Right, Key.Key_Up, Key.Key_Return):
        app.key(key)
    stride = 16 * app.canvas.view.units_per_pixel[0]
    np.testing.assert_allclose(app.coordinates, [(0, 0), (stride, stride)], atol=1e-9)
    assert (app.scene.points.classes.tolist(), app.progress.step) == ([0, 1], 0)
    app.key(Key.Key_N)
    app.key(Key.Key_Return, SHIFT)
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Return, Key.Key_N, Key.Key_Delete):
        app.key(key)
    np.testing.assert_allclose(app.coordinates, [(0, -2 * stride)], atol=1e-9)
    app.undo()
    for key in (Key.Key_Escape, Key.Key_Right):
        app.key(key)
    assert app.progress.step == 1


def shown_controls(window):
    return [
        widget
        for widget in window.findChildren(QWidget)
        if isinstance(widget, CONTROLS)
        and widget.isVisible()
        and not isinstance(widget.parent(), QAbstractItemView)
    ]


@pytest.mark.parametrize("kind", PANELS.values())
def test_every_control_has_a_name_and_is_reached_by_tab(launch, kind):
    key, settings = kind.key, {"lam": 0.01, "holdout": 0.2}
    app = launch(clouds(20, 3, **settings) if key == "link" else suiting(kind, **settings))
    app.press("more")
    app.press("pinButton")
    app.open_panel(key)
    reached = []
    while len(reached) < 120 and reached.count(app.canvas) < 2:  # a whole round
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


def test_no_widget_is_collected_while_qt_restyles_them_all(launch):
    collecting = []

    class Witness(QLineEdit):
        def changeEvent(self, event):
            if event.type() == QEvent.Type.StyleChange:
                collecting.append(gc.isenabled())

    app, witness = launch(), Witness()
    witness.setParent(app.window)
    witness.show()
    collecting.clear()
    for theme in ("dark", appearance.SYSTEM):
        Appearance.shared().choose(theme, 1.0)
    assert collecting and not any(collecting) and gc.isenabled()
