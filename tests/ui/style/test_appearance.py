"""Themes and the size of text."""

import gc
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
)

from playground.ui.style import appearance
from playground.ui.style.appearance import Appearance
from playground.ui.style.theme import THEMES, rgb
from tests.scenes import clouds
from tests.ui.driver import pixels_of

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
