"""The key under the canvas."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from playground.ui.plotting.key import ROW_PIXELS, key_height
from tests.files.test_tables import load
from tests.ui.driver import LEFT, pixels_of

LEVELS = ["African American", "Asian", "Caucasian", "Pacific Islander", "Native American", "Other"]
GROUPS = "Ethnicity,x,y\n" + "".join(f"{LEVELS[n % 6]},{n},{n * n % 17}\n" for n in range(36))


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


def test_the_readout_leaves_the_key_and_the_picture_alone(plain):
    plain.rest()
    plain.wait_until(lambda: plain.canvas.picture.at_rest)
    before = pixels_of(plain.canvas)
    assert "boundary" in plain.find("key").text()
    plain.hover((0.9, -0.9))
    assert "P = " in plain.find("readout").text() and plain.find("readout").isVisible()
    assert "boundary" in plain.find("key").text() and "probability" in plain.find("key").text()
    assert np.array_equal(pixels_of(plain.canvas), before)


def test_the_presenters_key_names_every_level(launch):
    app = launch(load(GROUPS, ["Ethnicity", "x"], ["y"]).scene, play=True)
    app.rest()
    app.key(Qt.Key.Key_F5, Qt.KeyboardModifier.ShiftModifier)
    app.wait_until(lambda: app.window.presenter.is_on)
    app.window.resize(480, 600)
    app.lay_out()
    app.canvas.leaveEvent(None)
    app.rest()
    key = app.find("key")
    levels = [entry for entry in key.entries if isinstance(entry.swatch, int)]
    assert len(levels) == 6
    assert ROW_PIXELS < key_height(levels, key.width() / key.scale - 8) <= key.height() / key.scale
