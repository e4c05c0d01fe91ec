"""What a screen reader is told, and the jobs that are done by keys alone."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from playground.model.tasks import Task
from playground.scene.examples import EXAMPLES, example_scene
from playground.ui.panels.kinds import PANELS
from playground.ui.speech import picture
from tests.scenes import clouds, forecast, make_scene, suiting
from tests.ui.teaching.test_lesson_player import in_lesson

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
SYSTEM_PYTHON = "/usr/bin/python3"
QUESTION = """
version = 4
title = "One"
scenes.days = { points = [[1, 18], [2, 20]], settings = { task = "regression" } }
[[page]]
scene = "days"
question = { task = "What is the slope?", kind = "number" }
"""


def description_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)


def solved(launch, scene):
    app = launch(scene)
    app.key(Key.Key_O)
    app.rest()
    return app


def places_in(sentence):
    return np.array(re.findall(r"\(([-\d.]+), ([-\d.]+)\)", sentence.replace("−", "-")), float)


def test_the_canvas_tells_the_points_the_line_the_worst_miss_and_the_cost(launch):
    said = description_of(solved(launch, forecast()).canvas)
    assert "They are at (1, 18), (2, 20), (3, 21) and (4, 24)." in said
    assert "y = 1.9 x + 16." in said and "starts at (1, 17.9) and rises to (4, 23.6)" in said
    assert "at (3, 21), which is 0.7 below" in said and "from 218 to 0.0875" in said


def test_a_boundary_is_told_where_its_logit_is_zero(launch):
    app = solved(launch, clouds(40, 2, spread=0.6, lam=0.01))
    said = description_of(app.canvas)
    ends = places_in(re.search(r"runs straight from .*?\)\.", said)[0])
    b, *w = app.progress.now.weights[0]
    assert len(ends) == 2 and np.abs(ends @ w + b).max() < 0.02 * np.hypot(*w)
    assert f"It makes {app.progress.training.wrong.sum()} mistake" in said


def test_a_ring_is_a_loop_and_a_wave_has_its_turns(launch):
    said = description_of(solved(launch, example_scene("circles")).canvas)
    assert "is a loop round" in said and re.search(r"bottom right; [AB] around \(", said)
    said = description_of(solved(launch, example_scene("sine")).canvas)
    assert re.search(r"starts at .*, rises to .*, falls to .* and rises to", said)


def test_every_example_is_described(launch):
    app = launch()
    for name in EXAMPLES:
        app.session.load_example(name)
        app.session.playback.pause()
        app.rest()
        said = description_of(app.canvas)
        assert ("no points" if name == "blank" else "The cost") in said and "nan" not in said


def test_what_a_page_hides_is_not_told(launch):
    app = launch()
    in_lesson(app, "forecast")
    assert "lowest possible" not in description_of(app.canvas)
    in_lesson(app, "roc")
    assert not re.search("accuracy|cost|model is", description_of(app.canvas))
    in_lesson(app, "multi-label", 2)
    assert "boundary" not in description_of(app.canvas)


@pytest.mark.parametrize("kind", PANELS.values())
def test_each_panel_tells_its_numbers_and_follows_an_edit(launch, kind):
    own = {"link": clouds(20, 2, lam=0.1), "biasVariance": example_scene("sine")}
    app = solved(launch, own.get(kind.key) or suiting(kind))
    panel = app.open_panel(kind.key)
    before = description_of(panel)
    assert before.endswith(".") and "nan" not in before
    assert kind.key == "formula" or re.search(r"\d", before)
    app.click((app.canvas.view.right * 0.9, app.canvas.view.top * 0.9))
    app.type_into("degree", "2")
    app.rest()
    assert description_of(panel) != before or kind.key in ("biasVariance", "code", "formula")


def test_nothing_is_put_into_words_while_no_reader_runs(launch, monkeypatch):
    asked = []
    monkeypatch.setattr(picture.PictureWords, "__init__", lambda *each: asked.append(each))
    app = launch(forecast(), play=True)
    app.click((2, 22))
    app.settle()
    app.qtbot.wait(300)
    assert asked == []


def test_your_turn_is_played_by_keys(launch):
    app = launch(make_scene([(-0.8, -0.5), (0, 0.1), (0.8, 0.5)], task=Task.REGRESSION))
    app.key(Key.Key_Y)
    costs = [app.settle().cost]
    app.key(Key.Key_K)
    for _ in range(2):  # the knob that slides, and the one that tilts
        app.key(Key.Key_N)
        app.key(Key.Key_Return, SHIFT)
        app.key(Key.Key_Up)
        app.key(Key.Key_Return)
        costs.append(app.settle().cost)
    assert len(set(costs)) == 3 and len(app.coordinates) == 3


def test_a_challenge_on_the_map_of_the_cost_is_solved_by_keys(launch):
    app = launch()
    bar = in_lesson(app, "gradient-descent", 4)
    chart = app.find("weightSpace").chart
    for _ in range(30):
        if QApplication.focusWidget() is not chart:
            app.key(Key.Key_Tab)
    for _ in range(200):
        b, w = app.rest().now.weights[0] - (16, 1.9)
        if bar.prompt.text().startswith("Solved!"):
            break
        across, up = (
            (Key.Key_Left if w > 0 else Key.Key_Right),
            Key.Key_Down if b > 0 else Key.Key_Up,
        )
        app.key(across if abs(w) > abs(b) else up)
    assert bar.prompt.text().startswith("Solved!")


@pytest.mark.parametrize("opener", ["explore", "examples"])
def test_a_pop_up_is_used_by_keys(launch, opener):
    app = launch(forecast())
    button = app.find(opener)
    button.setFocus()
    button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
    visited = []
    for key in (Key.Key_Down, Key.Key_Tab, Key.Key_Return):
        visited.append(button.menu().focusWidget().objectName())
        QTest.keyClick(button.menu().focusWidget(), key)
    assert len(set(visited)) == 3 and not button.menu().isVisible()
    chosen = app.window.panels.keys or [app.scene.sample.example]
    assert visited[-1].endswith(f"-{chosen[0]}")


@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Down])
def test_a_button_s_menu_opens_by_the_keys_that_people_try(launch, key):
    button, opened = launch(forecast()).find("explore"), []
    button.menu().aboutToShow.connect(lambda: opened.append(True))
    QTimer.singleShot(0, button.menu().close)
    QTest.keyClick(button, key)
    assert opened


def test_no_description_holds_markup(launch):
    app = launch(forecast())
    app.reach("optimizer")
    app.open_panel("matrix")
    stops = [w for w in app.window.findChildren(QWidget) if w.focusPolicy() and w.isVisible()]
    assert [each.objectName() for each in stops if "<" in description_of(each)] == []


def test_a_typed_answer_that_is_no_number_keeps_the_keys(launch, tmp_path):
    app = launch()
    (lesson := tmp_path / "one.lesson").write_text(QUESTION)
    app.window.files.open(lesson)
    app.wait_until(lambda: app.window.lesson_player.lesson)
    for text, stays in (("abc", True), ("1.9", False)):
        app.type_into("yourAnswer", text)
        assert app.find("yourAnswerBox").hasFocus() is stays


def has_bus():
    if sys.platform != "linux" or not all(
        map(shutil.which, ("xvfb-run", "xdotool", "dbus-run-session"))
    ):
        return False
    found = Path(SYSTEM_PYTHON).exists()
    return found and not subprocess.run([SYSTEM_PYTHON, "-c", "import pyatspi"]).returncode


@contextmanager
def screen_reader(folder, *arguments):
    """Yields a function that gives an order to screen_reader.py, and returns its answer."""
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb", "GSETTINGS_BACKEND": "memory"}
    environment |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", "dbus-run-session", "--"]
    command += [SYSTEM_PYTHON, Path(__file__).parents[1] / "screen_reader.py"]
    command += [sys.executable, "-m", "playground", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment, **pipes) as client:

        def order(line):
            print(line, file=client.stdin, flush=True)
            return json.loads(next(each for each in client.stdout if each.startswith("[")))

        yield order


def heard_after(order, line, ending):
    heard = order(line)
    for _ in range(60):
        if any(ending in each for each in heard):
            break
        heard += order("wait 0.5")
    return heard


@pytest.mark.skipif(not has_bus(), reason="it needs Xvfb, xdotool, D-Bus and the system's pyatspi")
def test_a_real_client_reads_the_window_and_hears_what_happens(tmp_path):
    with screen_reader(tmp_path, "--lesson", "forecast") as order:
        order("wait 1")
        shown = order("read")
        assert [each for each in shown if each["focusable"] and not each["name"]] == []
        assert any(each["name"].startswith("Predict: Which way") for each in shown)
        assert "is level, at 20" in next(e for e in shown if e["role"] == "canvas")["description"]
        assert "Paused at step 1, cost" in " ".join(heard_after(order, "keys Right", "Paused"))
        run = heard_after(order, "keys Next", "Converged")
        assert len(run) <= 3 and "rises to (4, 23.6)" in run[-1] and "w = 1.9" in " ".join(run)
        assert "Add point. 5 points." in " ".join(heard_after(order, "keys k Return", "5 points"))
        canvas = next(each for each in order("read") if each["role"] == "canvas")
        assert canvas["focused"] and canvas["description"].startswith("5 points.")
        left = " ".join(heard_after(order, "keys Escape End", "Left the lesson"))
        assert "Left the lesson." in left and "Add point" not in left
